"""The files that take marks back to a spreadsheet or a gradebook."""

import csv
import io
import re

import pytest

from bpe.teaching.courses import grade_files
from bpe.teaching.courses.attempts import Plan
from bpe.teaching.courses.records import Record, Result, Student
from tests.support.rosters import CANVAS, MOODLE, read_roster


def written(kind, entries, title="Week 3", has_roster=True):
    """The first student has 7.5, and the rest no mark."""
    plan = Plan(title, {"quiz": 10}, 1, 1, 0, 9, "UTC")
    records = [
        Record(
            plan,
            Student("", student_id, name, "", True, listing if has_roster else None, None, 0),
            [] if place else [Result(1, 7.5, [], 5)],
            [],
            10,
        )
        for place, (student_id, name, listing) in enumerate(entries)
    ]
    return list(csv.reader(io.StringIO(grade_files.FILES[kind](plan, records))))


def test_canvas_gets_its_own_columns_back():
    assert written("canvas", read_roster(CANVAS).entries) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 3"],
        ["Points Possible", "", "", "", "", "10"],
        ["Lovelace, Ada", "51", "007", "ada", "Lab 1", "7.5"],
        ["Hopper, Grace", "52", "", "grace@example.edu", "Lab 2", ""],
    ]


def test_a_typed_id_is_never_passed_off_as_canvass_own():
    rows = written("canvas", [("007", "Ada", {})], has_roster=False)
    assert rows[2] == ["Ada", "", "007", "007", "", "7.5"]


@pytest.mark.parametrize("title", ["Section", "ID", "Final Score", "Homework (3)"])
def test_no_title_or_name_misleads_canvas(title):
    """By lib/gradebook_importer.rb of instructure/canvas-lms."""
    header, _, student = written("canvas", [("1", "Points Possible", {})], title)
    assert header.index(header[-1]) == 5
    assert not re.search(r"Final Score|\(\d+\)$", header[-1])
    assert "Points Possible" not in student[0]


@pytest.mark.parametrize(
    ("graces_id", "column"),
    [
        ("008", ["ID number", "007", "008"]),
        ("", ["Email address", "ada@example.edu", "grace@example.edu"]),
    ],
)
def test_moodle_gets_a_column_without_a_gap(graces_id, column):
    """In grade/import/csv/classes/load_data.php, a row without one keeps the last row's user."""
    rows = written("moodle", read_roster(MOODLE.format(graces_id)).entries)
    assert [row[0] for row in rows] == column
    assert [row[2] for row in rows] == ["Week 3", "7.5", "-"]


@pytest.mark.parametrize("kind", grade_files.FILES)
def test_names_stay_text_and_ids_keep_their_zeros(kind):
    row = written(kind, [("007", '=HYPERLINK("x");+1', {})])[-1]
    assert {"007", "'=HYPERLINK(\"x\");'+1"} <= set(row)
