"""The marks as files: plain, for Canvas, and for Moodle or another gradebook."""

import re
from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from bpe.files.rosters import CANVAS_COLUMNS, ID_CELL, ID_HEADING, MOODLE_COLUMNS
from bpe.files.tables.rows import as_csv, inert
from bpe.teaching.courses.attempts import Plan
from bpe.teaching.courses.gradebook import Line, Record

_HEADER = (
    "Name",
    "Student ID",
    "Mark",
    "Out of",
    "Status",
    "Attempts",
    "Handed in",
    "Note",
    "Percentage",
)
# Canvas takes a row or a column that holds one of these for its own. A no-break space hides it.
_CANVAS_WORDS = re.compile(r"Points Possible|(Current|Final|Override) (Score|Points|Grade)")
# Canvas would take such a title for one of its own columns, or its number for an assignment id.
_CANVAS_TITLES = re.compile("|".join(["Student", *CANVAS_COLUMNS, r".*\(\d+\)"]))


def plain(plan: Plan, records: Sequence[Record]) -> str:
    """It starts with a byte-order mark, without which Excel does not read UTF-8."""
    return "\ufeff" + as_csv([_HEADER, *map(_row, records)])


def every_mark(lines: Sequence[Line]) -> str:
    """The plain file, with each attempt's mark, and a further row for work that gives no grade."""
    rows: list[Sequence[object]] = [[*_HEADER, "Counts", "Marks of attempts"]]
    for line in lines:
        others = [work for work in line.marked if line.paper or work is not line.counting]
        for record in (line.record, *(work.without_paper for work in others)):
            counts = (
                "undecided" if line.record.undecided else "yes" if record is line.record else "no"
            )
            scores = "; ".join(f"{record.score(result):g}" for result in record.results)
            rows.append([*_row(record), counts, scores])
    return "\ufeff" + as_csv(rows)


def canvas(plan: Plan, records: Sequence[Record]) -> str:
    """Without Canvas's own roster, ID stays empty: Canvas would take it for one of its user ids."""
    title = _for_canvas(plan.title)
    title += " homework" if _CANVAS_TITLES.fullmatch(title) else ""
    rows: list[list[object]] = [
        ["Student", *CANVAS_COLUMNS, title],
        ["Points Possible", *[""] * len(CANVAS_COLUMNS), plan.total],
    ]
    for record in _enrolled(records):
        student = record.student
        listing = student.listing or {}
        if "ID" not in listing:
            listing = dict.fromkeys(("SIS User ID", "SIS Login ID"), student.student_id)
        columns = (inert(listing.get(name, "")) for name in CANVAS_COLUMNS)
        rows.append([_for_canvas(student.name), *columns, _mark(record)])
    return as_csv(rows)


def moodle(plan: Plan, records: Sequence[Record]) -> str:
    """It suits any gradebook that finds students by one column. "-" is Moodle's "no grade"."""
    records = _enrolled(records)
    heading, ids = _id_column(records)
    rows = (
        [inert(cell), inert(record.student.name), _mark(record) or "-"]
        for record, cell in zip(records, ids, strict=True)
    )
    return as_csv([[inert(heading), "Full name", inert(plan.title)], *rows])


FILES = {"grades": plain, "canvas": canvas, "moodle": moodle}


def _row(record: Record) -> list[object]:
    return [
        inert(record.student.name),
        record.student.student_id,
        _mark(record),
        record.plan.total,
        record.status,
        len(record.counted),
        _last_handed_in(record),
        inert(record.overruling.note) if record.overruling else "",
        _percentage(record),
    ]


def _enrolled(records: Sequence[Record]) -> Sequence[Record]:
    """With a roster, keep only its students: one unknown id makes Moodle refuse the whole file."""
    return [record for record in records if record.student.listing is not None] or records


def _id_column(records: Sequence[Record]) -> tuple[str, list[str]]:
    """The roster's id column, unchanged. If it has a gap, another of Moodle's columns is used."""
    listings = [record.student.listing or {} for record in records]
    own = listings[0].get(ID_HEADING) if listings else None
    for heading, key in [(own, ID_CELL), *zip(MOODLE_COLUMNS, MOODLE_COLUMNS, strict=True)]:
        if heading and all(listing.get(key) for listing in listings):
            return heading, [listing[key] for listing in listings]
    return "ID number", [record.student.student_id for record in records]


def _percentage(record: Record) -> str:
    return "" if record.mark is None else f"{round(100 * record.mark / record.plan.total, 2):g}"


def _mark(record: Record) -> str:
    return "" if record.mark is None else f"{record.mark:g}"


def _last_handed_in(record: Record) -> str:
    last = max((result.handed_in_at or 0 for result in record.results), default=0)
    zone = ZoneInfo(record.plan.time_zone)
    return datetime.fromtimestamp(last, zone).isoformat(" ", "seconds") if last else ""


def _for_canvas(text: str) -> str:
    return _CANVAS_WORDS.sub(lambda found: found[0].replace(" ", "\xa0"), inert(text))
