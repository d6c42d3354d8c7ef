"""What each migration does to the rows that were already stored. Nothing else may change.

A migration that changes rows has a module here, vN_what.py, with a function `apply(tables)`.
`tables` maps each table's name to a list of its rows, and a row is a dict. The function changes
them in place into what the database must hold afterwards: it may change, add, move or delete rows,
columns and whole tables. A column or table that it deletes must be gone from the database, and
a new one that it leaves out is not checked. `unittest.mock.ANY` stands for a random value.
"""

from importlib import import_module
from pathlib import Path


def apply_effects(tables, after):
    """Applies the effects of the migrations whose number is above `after`, in order."""
    names = [file.stem for file in Path(__file__).parent.glob("v*.py")]
    for number, name in sorted((int(name[1:].partition("_")[0]), name) for name in names):
        if number > after:
            import_module(f"{__name__}.{name}").apply(tables)
