"""Class lists: a student's entry, and what an id or a name may be.

`layout` finds the table in a list and its likely columns. `entries` makes a roster of its rows.
"""

import unicodedata
from typing import NamedTuple

import regex

from bpe import limits
from bpe.engine.errors import InputError

# What each needs back, to find a student again.
CANVAS_COLUMNS = ("ID", "SIS User ID", "SIS Login ID", "Section")
MOODLE_COLUMNS = ("ID number", "Email address", "Username")
# The keys of a listing that hold the id column's heading, and the student's cell in it.
ID_HEADING, ID_CELL = "id_heading", "id_cell"

# No id can start a formula or a new cell, so that every file can hold it as it is.
_ID = regex.compile(r"[\p{L}\p{N}_][\w.:@+/'’ -]*")
_ROUNDED = regex.compile(r"\d(?:[.,]\d+)?E\+\d+", regex.IGNORECASE)


class Entry(NamedTuple):
    """`listing` holds what the grade files need from the student's row."""

    student_id: str
    name: str
    listing: dict[str, str]


def one_line(text: str, what: str, longest: int) -> str:
    """Text with its spaces tidied, and without control characters."""
    line = " ".join(regex.sub(r"[\p{Cc}\u200b\ufeff\u202a-\u202e]", " ", text).split())
    if len(line) > longest:
        raise InputError(f"{what} has {len(line):,} characters. The limit is {longest:,}.")
    return line


def checked_id(text: str) -> str:
    """Without the # that Brightspace puts before an id, or the marks of a text's direction."""
    bare = regex.sub(r"^\s*#|\p{Bidi_Control}", "", text)
    student_id = one_line(bare, "The student ID", limits.STUDENT_ID_CHARACTERS)
    if not student_id:
        raise InputError("The student ID is missing.")
    if _ROUNDED.fullmatch(student_id):
        raise InputError(f"A spreadsheet has rounded the ID {student_id}. Use the original export.")
    if not _ID.fullmatch(student_id):
        raise InputError(
            f"“{student_id}” is not a student ID. One starts with a letter, a digit or _, "
            "and has only those, spaces and . : @ + / ' -"
        )
    return student_id


def checked_name(text: str) -> str:
    return one_line(text, "The name", limits.STUDENT_NAME_CHARACTERS)


def folded(student_id: str) -> str:
    """Ids are the same if these are: AB 12 is ab12 and ۴۰۱۲۳ is 40123, but 007 is not 7."""
    plain = unicodedata.normalize("NFKC", student_id).casefold().replace(" ", "")
    return "".join(str(unicodedata.decimal(sign, sign)) for sign in plain)
