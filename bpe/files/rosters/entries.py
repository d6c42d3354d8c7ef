"""The students in a class list's chosen columns, and each row that is left out, with its cause."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from bpe import limits
from bpe.engine.errors import InputError
from bpe.files.rosters import (
    ID_CELL,
    ID_HEADING,
    Entry,
    checked_id,
    checked_name,
    folded,
)
from bpe.files.rosters.layout import CANVAS, ClassList, Columns
from bpe.files.tables.rows import COMMENT, TOTAL, Row

# How spreadsheets and data frames write an id of digits: '007, ="007" and 7.0.
_WRAPPED = re.compile(r"""'(\d+)|="(.*)"|(\d+)\.0""")
_NO_VALUE = ("NaN", "NULL", "N/A", "n/a", "#N/A")
_KEPT_CHARACTERS = 200


class Remark(NamedTuple):
    row: Row
    message: str


@dataclass
class Roster:
    """With a `refusal`, it cannot be used. `stand_ins` are students known by another column."""

    entries: list[Entry] = field(default_factory=list)
    left_out: list[Remark] = field(default_factory=list)
    stand_ins: list[Remark] = field(default_factory=list)
    refusal: str = ""


def roster_of(table: ClassList, columns: Columns) -> Roster:
    if columns.student_id is None:
        return Roster(refusal="Choose the ID column: what students will type to start.")
    if columns.name is not None and columns.name == columns.surname:
        return Roster(refusal="The name and the surname cannot be in the same column.")
    above = [row for row in table.rows if table.header and row.number < table.header.number]
    roster = Roster(left_out=[Remark(row, "It stands above the headings.") for row in above])
    seen: dict[str, tuple[Row, Entry]] = {}
    for row in table.body:
        try:
            place = _id_place(table, row, columns.student_id)
            entry = _entry(table, row, columns, place)
        except InputError as error:
            roster.left_out.append(Remark(row, str(error)))
            continue
        first, same = seen.setdefault(folded(entry.student_id), (row, entry))
        if first is row:
            roster.entries.append(entry)
            if place != columns.student_id:
                message = f"The ID is {entry.student_id}, from “{table.headings[place]}”."
                roster.stand_ins.append(Remark(row, message))
        elif same.name == entry.name:
            roster.left_out.append(Remark(row, f"Line {first.number:,} has the same student."))
        else:
            roster.left_out.append(Remark(row, f"Line {first.number:,} has the same ID."))
            roster.refusal = roster.refusal or (
                f"Lines {first.number:,} and {row.number:,} give the ID {entry.student_id} to two "
                "students. Choose another ID column, or correct the list."
            )
    if len(roster.entries) > limits.ASSIGNMENT_STUDENTS:
        roster.refusal = f"A roster holds up to {limits.ASSIGNMENT_STUDENTS:,} students."
    elif not roster.entries:
        roster.refusal = "With this ID column, the roster lists nobody."
    return roster


def _id_places(table: ClassList) -> list[int]:
    known = table.platform.ids if table.platform else ()
    return [at for at in map(table.place, known) if at is not None]


def _id_place(table: ClassList, row: Row, chosen: int) -> int:
    places = _id_places(table)
    return next(filter(row.cell, places), chosen) if places[:1] == [chosen] else chosen


def _entry(table: ClassList, row: Row, columns: Columns, id_place: int) -> Entry:
    cell, parts = row.cell(id_place), [row.cell(at) for at in columns[1:] if at is not None]
    name = checked_name(" ".join(parts))
    _check_is_student(table, row, cell, name)
    if any("\n" in part and table.separator in part for part in (cell, *parts)):
        raise InputError("A stray quote has joined it to the lines below, which are left out too.")
    if wrapped := _WRAPPED.fullmatch(cell):
        cell = "".join(wrapped.groups(""))
    student_id = checked_id("" if cell in _NO_VALUE else cell)
    kept = table.platform.kept if table.platform else ()
    listing = {each: row.cell(at) for each in kept if (at := table.place(each)) is not None}
    assert columns.student_id is not None
    listing[ID_HEADING] = table.headings[columns.student_id]
    listing[ID_CELL] = cell if id_place == columns.student_id else ""
    return Entry(student_id, name, {key: text[:_KEPT_CHARACTERS] for key, text in listing.items()})


def _check_is_student(table: ClassList, row: Row, cell: str, name: str) -> None:
    if table.header and row.cells == table.header.cells:
        raise InputError("It repeats the headings.")
    if table.platform == CANVAS and name in ("Student, Test", "Test Student"):
        raise InputError("It is the student that Canvas adds for testing.")
    if table.platform == CANVAS and not any(map(row.cell, _id_places(table))):
        raise InputError("It has none of Canvas’s IDs, so it is no student.")
    is_remark = len(row.filled) == 1 < len(table.headings) and " " in cell
    if is_remark or COMMENT.match(row.line) or TOTAL.fullmatch(cell.rstrip(":")):
        raise InputError("It looks like a remark or a total, not a student.")
    if len(row.cells) > len(table.headings):
        raise InputError(
            "It has more cells than the list has columns. Put quotes around a name with a comma."
        )
