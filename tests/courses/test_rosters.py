"""A roster is previewed, and stored with the columns and the encoding that are chosen."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from bpe import limits
from tests.support.courses import set_homework
from tests.support.html import text_of
from tests.support.workbooks import cells_of, workbook, workbook_of

# Each has its bytes, the columns to choose, its students, and the lines that are left out.
FILES = {
    # https://github.com/edulinq/lms-toolkit/issues/13
    "sections.csv": (
        (b"ID,Name,Section\n1042,Ada Lovelace,A\n1043,Alan Turing,B\n"),
        {},
        [("1042", "Ada Lovelace"), ("1043", "Alan Turing")],
        [],
    ),
    # moodle/moodle, grade/export/txt/grade_export_txt.php
    "moodle-de.csv": (
        (
            "Vorname;Nachname;ID-Nummer;Institution;Abteilung;E-Mail-Adresse;"
            '"Kurs gesamt (Punkte)";"Zuletzt aus diesem Kurs geladen"\n'
            "Emmy;Noether;00417;;;noether@example.edu;-;1790000000\n"
            "Kurt;Gödel;00418;;;goedel@example.edu;-;1790000000\n"
        ).encode(),
        {"ID column": "ID-Nummer", "Name column": "Vorname", "Surname column": "Nachname"},
        [("00417", "Emmy Noether"), ("00418", "Kurt Gödel")],
        [],
    ),
    # moodle/moodle, grade/export/txt/grade_export_txt.php
    "half-english.csv": (
        ("Vorname;Nachname;ID\nEmmy;Noether;00417\nKurt;Gödel;00418\n").encode(),
        {"ID column": "ID", "Name column": "Vorname", "Surname column": "Nachname"},
        [("00417", "Emmy Noether"), ("00418", "Kurt Gödel")],
        [],
    ),
    # https://kb.wisc.edu/page.php?id=4330
    "brightspace.csv": (
        (
            b"OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n"
            b"#00731,Lovelace,Ada,#\n"
            b"#00732,Turing,Alan,#\n"
        ),
        {"ID column": "OrgDefinedId", "Name column": "First Name", "Surname column": "Last Name"},
        [("00731", "Ada Lovelace"), ("00732", "Alan Turing")],
        [],
    ),
    # Google Classroom's grade export
    "classroom.csv": (
        (
            b"Last Name,First Name,Email Address,Essay\n"
            b"Date,,,2-Oct-2026\n"
            b"Points,,,100\n"
            b"Lovelace,Ada,ada@example.edu,90\n"
            b"Turing,Alan,alan@example.edu,85\n"
        ),
        {},
        [("ada@example.edu", "Ada Lovelace"), ("alan@example.edu", "Alan Turing")],
        [2, 3],
    ),
    # instructure/canvas-lms, lib/gradebook_exporter.rb
    "odd-ids.csv": (
        (b"Student ID,Name\nUGRD:123,Ada Lovelace\nA 124,Alan Turing\n_125_1,Grace Hopper\n"),
        {},
        [("UGRD:123", "Ada Lovelace"), ("A 124", "Alan Turing"), ("_125_1", "Grace Hopper")],
        [],
    ),
    # https://github.com/foundation50/classroom50/issues/742
    "mac.csv": (
        ("ID,Name\n21,Émile Borel\n22,Kurt Gödel\n").encode("mac_roman"),
        {},
        [("21", "Émile Borel"), ("22", "Kurt Gödel")],
        [],
    ),
    # https://github.com/TEAMMATES/teammates/issues/533
    "class.xlsx": (
        workbook(
            [
                ["Class list, autumn"],
                [],
                ["Student ID", "Name"],
                [20261, "Ada Lovelace"],
                ["00262", "Alan Turing"],
            ]
        ),
        {},
        [("20261", "Ada Lovelace"), ("00262", "Alan Turing")],
        [1],
    ),
}
UNKNOWN = "Kürzel;Rufname;Gruppe\nk21;Émile;A\n;Grace;A\nk22;Kurt Gödel;B\n"


@pytest.fixture
def gradebook(learner):
    return set_homework(learner)[0]


def preview(learner, gradebook, source):
    learner.visit(f"{gradebook}/roster")
    if isinstance(source, str):
        return learner.press("Preview", roster=source)
    return learner.press("Preview", file=(io.BytesIO(source), "list"))


def choices(page, texts):
    """The fields for the options with these texts, in the lists with these labels."""
    ids = {text_of(label): label["for"] for label in page.select("label")}
    fields = {}
    for label, text in texts.items():
        box = page.select_one(f"#{ids[label]}")
        [option] = (each for each in box.select("option") if text_of(each) == text)
        fields[box["name"]] = option["value"]
    return fields


def press(learner, button, texts):
    return learner.press(button, **choices(learner.page, texts))


def shown(page):
    rows = page.select("[data-students] tbody tr")
    return [tuple(map(text_of, row.select("td"))) for row in rows]


def left_out(page):
    return [int(text_of(line).split()[1]) for line in page.select("[data-left-out] li b")]


def stored(learner, gradebook):
    text = learner.client.get(f"{gradebook}/grades.csv").text
    return sorted((row[1], row[0]) for row in list(csv.reader(io.StringIO(text)))[1:])


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_previewed_and_then_stored(learner, gradebook, name):
    data, columns, students, lines = FILES[name]
    preview(learner, gradebook, data)
    page = press(learner, "Preview", columns)
    assert (sorted(shown(page)), left_out(page)) == (sorted(students), lines)
    assert stored(learner, gradebook) == []
    assert learner.press("Use this roster").url.endswith(gradebook)
    assert stored(learner, gradebook) == sorted(students)


def test_a_row_without_an_id_is_named(learner, gradebook):
    page = preview(learner, gradebook, "ID,Name,Section\n1042,Ada,A\n,Grace Hopper,A\n1043,Alan,B")
    assert "Line 3 ,Grace Hopper,A The student ID is missing." in page.text("[data-left-out]")


def test_it_is_refused_until_an_id_column_is_chosen_and_nothing_is_lost(learner, gradebook):
    page = preview(learner, gradebook, UNKNOWN.encode())
    options = [text_of(each) for each in page.select("#field-id_column option")]
    assert options == ["none", "Kürzel", "Rufname", "Gruppe"]
    assert "ID column" in press(learner, "Use this roster", {"Name column": "Rufname"}).refusal
    assert "two students" in press(learner, "Use this roster", {"ID column": "Gruppe"}).refusal
    assert stored(learner, gradebook) == []
    page = press(learner, "Use this roster", {"ID column": "Kürzel"})
    assert stored(learner, gradebook) == [("k21", "Émile"), ("k22", "Kurt Gödel")]
    assert left_out(page) == [3], "no preview had named this row"


def test_emile_comes_before_zoe(learner, gradebook):
    page = preview(learner, gradebook, "1, Zoe\n2, Émile\n3, Ada\n4, Łucja")
    assert [name for _, name in shown(page)] == ["Ada", "Émile", "Łucja", "Zoe"]


def test_a_list_without_a_name_column_says_so(learner, gradebook):
    page = preview(learner, gradebook, "ID,Rufname\n1,Emmy")
    assert "no names" in page.text(".notice")
    assert "Emmy" in page.text()


def test_the_encoding_is_shown_and_can_be_changed_at_the_last_moment(learner, gradebook):
    page = preview(learner, gradebook, b"ID,Name,Other\n21,x,Kurt G\x9adel\n22,y,\x83mile Borel\n")
    assert "MacRoman" in page.text("#field-encoding option[selected]")
    wrong = {"Encoding": "UTF-8", "Name column": "Other"}
    assert "Line 2 is not valid UTF-8" in press(learner, "Use this roster", wrong).refusal
    press(learner, "Use this roster", {"Encoding": "Windows-1252 (Western)"})
    assert stored(learner, gradebook) == [("21", "Kurt Gšdel"), ("22", "ƒmile Borel")]


def test_a_header_that_was_missed_can_be_chosen(learner, gradebook):
    page = preview(learner, gradebook, "Konto 1,Person\nk21,Ada\nk22,Kurt")
    assert len(shown(page)) == 3
    page = press(learner, "Preview", {"The headings are on": "line 1"})
    assert shown(page) == [("k21", "Ada"), ("k22", "Kurt")]


def test_a_workbooks_sheet_can_be_chosen(learner, gradebook):
    monday, friday = [("ID", "Name"), (1, "Ada"), (2, "Kurt")], [("Name", "ID"), ("Grace", 3)]
    data = workbook_of({"Monday": cells_of(monday), "Friday": cells_of(friday)})
    assert shown(preview(learner, gradebook, data)) == [("1", "Ada"), ("2", "Kurt")]
    assert not learner.page.select("[name=encoding]")
    assert shown(press(learner, "Use this roster", {"Sheet": "Friday"})) == [("3", "Grace")]
    assert stored(learner, gradebook) == []
    learner.press("Use this roster")
    assert stored(learner, gradebook) == [("3", "Grace")]


def test_a_pasted_list_can_be_corrected_in_its_preview(learner, gradebook):
    assert left_out(preview(learner, gradebook, "007, Ada\n, Grace")) == [2]
    page = learner.press("Use this roster", roster='007, Ada\n008, "Grace')
    assert "Line 2" in page.refusal
    assert '008, "Grace' in page.text("textarea")
    learner.press("Use this roster", roster="007, Ada\n008, Grace")
    assert stored(learner, gradebook) == [("007", "Ada"), ("008", "Grace")]


def test_a_refused_files_text_is_put_in_the_box(learner, gradebook):
    page = preview(learner, gradebook, b'ID,Name\n007,"Ada\n008,Grace')
    assert "Line 2" in page.refusal
    assert "008,Grace" in page.text("textarea")


@pytest.mark.parametrize(
    ("source", "cause"),
    [(" ", "paste a list"), (b"%PDF-1.4", "a PDF"), (b"1" * (limits.ROSTER_BYTES + 1), "2 MB")],
    ids=range(3),
)
def test_what_is_no_list_is_refused(learner, gradebook, source, cause):
    assert cause in preview(learner, gradebook, source).refusal


def test_the_largest_file_fits_in_its_previews_form(learner, gradebook):
    note = "x" * (limits.ROSTER_BYTES // 20 - 20)
    lines = ["ID,Name,Note", *(f"{number},Ada,{note}" for number in range(20))]
    preview(learner, gradebook, "\n".join(lines).encode())
    learner.press("Use this roster")
    assert len(stored(learner, gradebook)) == 20


def test_in_a_browser_the_preview_follows_each_choice(page, server):
    page.goto(f"{server.url}/teach/assignments/new")
    page.get_by_label("Title").fill("Week 3")
    page.get_by_role("button", name="Create assignment").click()
    page.get_by_role("link", name="Add a roster").click()
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": UNKNOWN.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("ID column").select_option("Kürzel")
    expect(page.locator("[data-left-out]")).to_contain_text("Line 3")
    page.get_by_label("Name column", exact=True).select_option("Rufname")
    expect(page.locator("[data-students]")).to_contain_text("Kurt Gödel")
    page.get_by_role("button", name="Use this roster").click()
    expect(page).not_to_have_url(re.compile("roster"))
    expect(page.locator("main")).to_contain_text("Kurt Gödel")
