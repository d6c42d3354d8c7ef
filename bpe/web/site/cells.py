"""Words as rows of cells. Every template can call `cell`, `row` and `row_with_seams`.

These are not macros, because a board has hundreds of cells and seams, and Jinja takes several times
as long over each. So nothing is escaped for us here: all text must go through `escape`.
"""

from collections.abc import Callable, Collection, Sequence
from html import escape

from markupsafe import Markup

from bpe.engine.symbols import INSIDE_SIGN
from bpe.tasks.cells import Cell
from bpe.tasks.direction import order_of_labels

# What has no letters of its own follows the nearest data-direction: see static/site/cells.css.
_DIR_ATTRIBUTES = {"ltr": Markup(' dir="ltr"'), "rtl": Markup(' dir="rtl"'), "": Markup()}


def dir_attribute(text: str) -> Markup:
    return _DIR_ATTRIBUTES[order_of_labels(text)]


def cell(item: Cell, ids: bool = False) -> Markup:
    """One cell. With `ids`, its id stands beneath it."""
    return Markup(_cell(item, ids=ids))


def row(
    word: str,
    cells: Sequence[Cell],
    fusing: bool = False,
    ids: bool = False,
    caller: Callable[[int, Cell, Cell], str] | None = None,
) -> Markup:
    """A word as cells. A caller, given a seam's place and its two cells, fills in the seams.

    With `fusing`, site/fuse.js makes the newest merge's cell out of the two that it replaces.
    """
    parts = []
    for place, item in enumerate(cells):
        if caller and place:
            parts.append(caller(place - 1, cells[place - 1], item))
        parts.append(_cell(item, fusing, ids))
    kind = "row with-seams" if caller else "row"
    return Markup(
        f'<div class="{kind}" data-word="{escape(word)}"{dir_attribute(word)}>'
        f"{''.join(parts)}</div>"
    )


def row_with_seams(
    word: str,
    cells: Sequence[Cell],
    keys: Sequence[str | int | None],
    name: str,
    fusing: bool = False,
    marked: Collection[str | int] = (),
    caller: Callable[[int], str] = lambda place: "",
) -> Markup:
    """A word with a submit button in each seam. game/seams.js lights all of one key together.

    `name` starts their ids, and `marked` are keys. A caller fills in the places whose key is none.
    """

    def seam(place: int, left: Cell, right: Cell) -> str:
        key = keys[place]
        if key is None:
            return caller(place)
        return (
            f'<button type="submit" id="{escape(f"{name}-{place}-{key}")}" name="seam" '
            f'value="{escape(str(key))}" class="{"marked seam" if key in marked else "seam"}" '
            f'data-left="{escape(left.token)}" data-right="{escape(right.token)}" '
            f'aria-label="{escape(f"Merge {left.label} and {right.label}")}"></button>'
        )

    return row(word, cells, fusing, caller=seam)


def _cell(item: Cell, fusing: bool = False, ids: bool = False) -> str:
    kind, text = "cell", escape(item.label)
    if item.merged:
        kind += " merged"
    if item.newest:
        kind += " newest fusing" if fusing else " newest"
    if item.is_inside:
        kind += " inside"
        text = f'<span class="mark">{INSIDE_SIGN}</span>{text.removeprefix(INSIDE_SIGN)}'
    if item.unknown:
        kind += " unknown"
        text += "<small>unknown</small>"
    note = f' data-note="{escape(item.note)}"' if item.note else ""
    drawn = f'<span class="{kind}" data-token="{escape(item.token)}"{note}>{text}</span>'
    if not ids:
        return drawn
    beneath = f'<span class="token-id"><span class="visually-hidden">id </span>{item.id}</span>'
    return f'<span class="with-id">{drawn}{beneath}</span>'
