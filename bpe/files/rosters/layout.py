"""The table in a class list: its separator, its header, and the columns that its headings name."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from bpe import limits
from bpe.engine.errors import InputError
from bpe.files.rosters import CANVAS_COLUMNS, MOODLE_COLUMNS
from bpe.files.tables.rows import COMMENT, Row, check_quotes, lines_of, rows_of

# A header is looked for in so many rows.
TOP_ROWS = 20

# The surest first, each as `_plain` writes it.
_ID_HEADINGS = (
    *("sisuserid", "studentsisid", "idnumber", "orgdefinedid", "studentid", "studentnumber"),
    *("studentno", "sisloginid", "id", "username", "emailaddress", "email"),
)
_NAME_HEADINGS = (
    *("firstname", "givenname", "forename", "first", "vorname", "prénom", "nombre"),
    *("student", "name", "fullname", "studentname", "姓名", "الاسم"),
)
_SURNAME_HEADINGS = (
    *("lastname", "surname", "familyname", "last", "nachname", "nomdefamille", "nom"),
    *("apellido", "apellidos"),
)
_LIKE_AN_ID = re.compile(r"[\d@]")


class Platform(NamedTuple):
    """Headings of its export: those that tell it from others, those to keep, and those of ids.

    A student may go without the first kind of id, and is then known by the next.
    """

    signs: tuple[str, ...]
    kept: tuple[str, ...]
    ids: tuple[str, ...]


# Any list may have an ID and a Section. Only Canvas's has SIS Login ID beside them.
CANVAS = Platform(
    ("ID", "SIS Login ID", "Section"), CANVAS_COLUMNS, ("SIS User ID", "SIS Login ID", "ID")
)
MOODLE = Platform(
    ("First name", "ID number"), MOODLE_COLUMNS, ("ID number", "Username", "Email address")
)


class Columns(NamedTuple):
    """The place of each, from 0, if it is chosen."""

    student_id: int | None = None
    name: int | None = None
    surname: int | None = None


@dataclass(frozen=True)
class ClassList:
    """`rows` are all that hold anything, titles and the header among them."""

    rows: list[Row]
    separator: str
    header: Row | None

    @cached_property
    def body(self) -> list[Row]:
        return [row for row in self.rows if not self.header or row.number > self.header.number]

    @cached_property
    def headings(self) -> list[str]:
        """One for each column. It is empty where the column has none."""
        if not self.header:
            return [""] * _usual_width(self.rows)
        own = self.header.cells
        # Under "Name,ID", a third cell comes of a comma in a name. Under "Name,ID," it is a column.
        if self.separator == "\t" or self.header.line.rstrip().endswith(self.separator):
            return own + [""] * (max(len(row.cells) for row in self.body) - len(own))
        return own

    @cached_property
    def _places(self) -> dict[str, int]:
        return {_plain(heading): at for at, heading in reversed(list(enumerate(self.headings)))}

    def place(self, heading: str) -> int | None:
        return self._places.get(_plain(heading))

    @cached_property
    def platform(self) -> Platform | None:
        """The one that exported it, where its headings show that."""
        fits = (each for each in (CANVAS, MOODLE) if None not in map(self.place, each.signs))
        return next(fits, None)

    def likely_columns(self) -> Columns:
        """Those that the headings name. With no header, those that leave no doubt."""
        if self.header:
            known = (_ID_HEADINGS, _NAME_HEADINGS, _SURNAME_HEADINGS)
            return Columns(*map(self._first_filled, known))
        places = range(len(self.headings))
        shapes = [_usual_shape(self.rows, at) for at in places]
        ids = [at for at in places if shapes[at] == "id"]
        ids = ids or [at for at in places if shapes[at] == "lower"]
        # A second column of words may hold surnames, or just as well sections or remarks.
        names = [at for at in places if shapes[at] and at not in ids]
        return Columns(*(each[0] if len(each) == 1 else None for each in (ids, names)))

    def _first_filled(self, headings: Iterable[str]) -> int | None:
        places = (at for at in map(self._places.get, headings) if at is not None)
        return next((at for at in places if any(row.cell(at) for row in self.body)), None)


def find_class_list(text: str, header_line: int | None = None) -> ClassList:
    """`header_line` overrules the header that is found. 0 says that there is none."""
    lines = list(islice(lines_of(text), limits.ROSTER_LINES + 1))
    if len(lines) > limits.ROSTER_LINES:
        raise InputError(f"A roster has up to {limits.ROSTER_LINES:,} lines.")
    separator = _separator(lines)
    rows = [row for row in rows_of(iter(lines), separator) if row.cells]
    for row in rows if separator in ",;" else ():
        check_quotes(row, separator)
    if _usual_width(rows) == 1:
        rows = _ids_apart(rows)
    chosen = next((row for row in rows if row.number == header_line), None)
    table = ClassList(rows, separator, _header(rows) if header_line is None else chosen)
    if not table.body:
        raise InputError("The roster lists nobody. Give each student a line: an ID, then a name.")
    return table


def _separator(lines: list[tuple[int, str]]) -> str:
    """The one that sets an id's heading apart, or else the first that cuts most rows."""
    tops = {mark: list(islice(rows_of(iter(lines), mark), 2 * TOP_ROWS)) for mark in "\t;|,"}
    cut = {mark: [row for row in rows if row.cells[1:]] for mark, rows in tops.items()}
    named = (mark for mark, rows in cut.items() if any(map(_names_an_id, rows)))
    most = max(map(len, cut.values()))
    return next(named, None) or next((mark for mark in cut if 2 * len(cut[mark]) > most), ",")


def _ids_apart(rows: list[Row]) -> list[Row]:
    """Two cells of "007 Ada Lovelace" and "Ada <ada@example.edu>". "A 124" stays one."""
    parted = []
    for row in rows:
        words = row.cell(0)[:500].split()
        ids = [word.strip("<>():") for word in words if _LIKE_AN_ID.search(word)]
        name = " ".join(word for word in words if not _LIKE_AN_ID.search(word))
        has_both = len(ids) == len(row.cells) == 1 and name[1:] and not name.isupper()
        parted.append(row._replace(cells=[ids[0], name]) if has_both else row)
    return parted if _usual_width(parted) == 2 else rows


def _header(rows: list[Row]) -> Row | None:
    """The row that names an id. Failing that, the first full row, if it is unlike the others."""
    top, width = rows[:TOP_ROWS], _usual_width(rows)
    full = [row for row in top if len(row.filled) >= min(width, 2)]
    if named := next(filter(_names_an_id, full), None):
        return named
    first = next((row for row in top if len(row.cells) >= width), None)
    if not first or any(cell.isdecimal() or "@" in cell for cell in first.cells):
        return None
    if not set(map(_plain, first.cells)).isdisjoint(_NAME_HEADINGS + _SURNAME_HEADINGS):
        return first
    below = [row for row in rows if row.number > first.number]
    shapes = [_usual_shape(below, at) for at in range(width)]
    telling = "id" if "id" in shapes else "lower"
    unlike = (_shape(first.cell(at)) for at in range(width) if shapes[at] == telling)
    return first if {"lower", "words"}.difference([telling]).intersection(unlike) else None


def _names_an_id(row: Row) -> bool:
    return not set(map(_plain, row.cells)).isdisjoint(_ID_HEADINGS)


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading[:100]).casefold()


def _usual_width(rows: Sequence[Row]) -> int:
    """That of the wider half of the rows, since a row ends at its last filled cell."""
    widths = sorted(len(row.cells) for row in rows if not COMMENT.match(row.line))
    return widths[len(widths) // 2] if widths else 0


def _shape(cell: str) -> str:
    """The shape of "007" is id, of "ada" lower, and of "Ada" words. An empty cell has none."""
    if _LIKE_AN_ID.search(cell):
        return "id"
    return cell and ("lower" if cell.islower() and " " not in cell else "words")


def _usual_shape(rows: Sequence[Row], place: int) -> str:
    shapes = Counter(filter(None, (_shape(row.cell(place)) for row in rows[: 2 * TOP_ROWS])))
    return shapes.most_common(1)[0][0] if shapes else ""
