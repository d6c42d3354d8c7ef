"""Class lists as people type and save them."""

import pytest

from bpe import limits
from bpe.engine.errors import InputError
from bpe.files.rosters import checked_id, folded
from tests.support.rosters import CANVAS, MOODLE, read_roster

CLASS = [("007", "Ada Lovelace"), ("008", "Grace Hopper")]


def students(text):
    return [entry[:2] for entry in read_roster(text).entries]


def left_out(text):
    return {row.number: cause for row, cause in read_roster(text).left_out}


@pytest.mark.parametrize(
    "text",
    [
        "007, Ada Lovelace\r\n\r\n008, Grace Hopper\r\n",
        "007 Ada Lovelace\n008 Grace Hopper",
        "Ada Lovelace (007)\nGrace Hopper (008)",
        "Ada Lovelace,007\nGrace Hopper,008",
        "Ada Lovelace\t007\nGrace Hopper\t008",
        "Ada Lovelace;007\rGrace Hopper;008\r;;",
        "Class list\n007,Ada Lovelace\n008,Grace Hopper",
        "Family name,Given name,ID\nLovelace,Ada,007\nHopper,Grace,008",
        "Week 3\n\nName;Student ID;Year\nAda  Lovelace;007;2\nGrace Hopper;008;3",
        "student_id,first_name,surname\n007,Ada,Lovelace\n007,Ada,Lovelace\n008,Grace,Hopper",
        "| ID | Name |\n|---|---|\n| 007 | Ada Lovelace |\n| 008 | Grace Hopper |",
        'ID,Name\n="007",Ada Lovelace\n\'008,Grace Hopper',
        'ID,Name,Note\n007,Ada Lovelace,"late,\nand ill"\n008,Grace Hopper,',
        "ID,Name\n007,Ada Lovelace\nID,Name\n008,Grace Hopper\nTotal,2\n2 students",
        "ID,Email,Name\n,007,Ada Lovelace\n,008,Grace Hopper",
        "ID,Name,\n007,Ada Lovelace,\n008,Grace Hopper,joined late",
        "ID\tName\n007\tAda Lovelace\n008\tGrace Hopper\tjoined late",
        MOODLE.format("008"),
    ],
)
def test_lists_as_people_save_them(text):
    assert students(text) == CLASS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ada\ngrace", [("ada", ""), ("grace", "")]),
        ("A 124\nA 125", [("A 124", ""), ("A 125", "")]),
        ("ada, Ada L\ngrace, Grace H", [("ada", "Ada L"), ("grace", "Grace H")]),
        ("Ada <ada@example.edu>", [("ada@example.edu", "Ada")]),
        ("ID,Name\n20261.0,Ada", [("20261", "Ada")]),
    ],
)
def test_other_ids(text, expected):
    assert students(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "007, Ada, ada@example.edu",
        "Vorname,Matrikel\nAda,007",
        "Matrikel\n007\n008",
        "Benutzer;Person\nada;Ada L\ngrace;Grace H",
        "Ada Lovelace\nGrace Hopper",
    ],
)
def test_an_id_column_in_doubt_is_asked_for(text):
    assert "Choose the ID column" in read_roster(text).refusal


def test_of_two_columns_without_headings_neither_is_taken_for_the_name():
    assert students("007, Ada, Lab A\n008, Grace, Lab B") == [("007", ""), ("008", "")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (",Grace", "ID is missing"),
        ("#N/A,Grace", "ID is missing"),
        ("008,Hopper, Grace", "more cells"),
        ("1.23457E+11,Grace", "has rounded"),
        ("=1+1,Grace", "not a student ID"),
        ("008," + "G" * 200, "The limit is"),
        ("٠٠٧,Ada", "Line 2 has the same student"),
        ('008,"Grace\n009,Alan"', "stray quote"),
    ],
    ids=lambda value: value[:20],
)
def test_a_row_that_is_left_out_is_named(row, cause):
    text = f"ID,Name\n007,Ada\n{row}\n010,Kurt"
    assert students(text) == [("007", "Ada"), ("010", "Kurt")]
    assert list(left_out(text)) == [3]
    assert cause in left_out(text)[3]


def test_canvass_own_rows_are_named_and_a_student_may_lack_its_first_id():
    assert students(CANVAS) == [("007", "Lovelace, Ada"), ("grace@example.edu", "Hopper, Grace")]
    assert list(left_out(CANVAS)) == [2, 3, 6]
    [(row, message)] = read_roster(CANVAS).stand_ins
    assert row.number == 5
    assert "SIS Login ID" in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ID,Name\nab1,Ada\nAB1,Grace", "Lines 2 and 3"),
        ("ID,Name\n=1+1,Ada", "lists nobody"),
        ("Name,ID\nLovelace, Ada,007", "lists nobody"),
        ("\n".join(map(str, range(limits.ASSIGNMENT_STUDENTS + 1))), "up to 1,000 students"),
    ],
    ids=lambda value: value[:30],
)
def test_a_roster_that_cannot_be_used(text, cause):
    assert cause in read_roster(text).refusal


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('ID,Name\n007,"Ada\n008,Grace\n', "Line 2: .*a quote"),
        (",,\n,,", "lists nobody"),
        ("ID,Name", "lists nobody"),
        ("\n" * limits.ROSTER_LINES + "007", "up to 5,000 lines"),
    ],
    ids=range(4),
)
def test_a_list_that_cannot_be_read(text, cause):
    with pytest.raises(InputError, match=cause):
        read_roster(text)


@pytest.mark.parametrize(
    "typed", ["۴۰۱۲۳", "٤٠١٢٣", "４０１２３", "४०१२३", "\u200f40123", "#40123"]
)
def test_an_id_is_the_same_in_any_digits(typed):
    assert folded(checked_id(typed)) == "40123"


def test_case_and_spaces_do_not_tell_ids_apart_but_zeros_do():
    assert folded("AB 12") == folded("ab12")
    assert folded("007") != folded("7")
