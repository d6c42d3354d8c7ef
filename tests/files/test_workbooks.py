"""A corpus in a workbook reads as the same table does in text."""

import io
import json
import random
import zipfile

import pytest
from click.testing import CliRunner

import bpe
from bpe import limits
from bpe.cli.train import train
from tests.support import lab
from tests.support.workbooks import cells_of, workbook, workbook_of

CLASSIC = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
TABLE = [("word", "count"), *CLASSIC.items()]


@pytest.mark.parametrize(
    "rows",
    [
        TABLE,
        TABLE[1:],
        [["Words, chapter 3"], [], *TABLE, ["Total", 16]],
        [[], *(["", *row] for row in TABLE)],
    ],
)
def test_the_library_reads_a_workbook(rows):
    corpus = bpe.read_corpus(workbook(rows))
    assert corpus == CLASSIC
    assert "sheet “Sheet1” of a workbook" in corpus.description


def test_cells_keep_their_text():
    words = {"new, york": 2, '"hi"': 3, "a\tb": 4, "two\nlines": 5, 2024: 6, True: 1200}
    expected = {str(word): seen for word, seen in words.items()}
    expected["TRUE"] = expected.pop("True")
    assert bpe.read_corpus(workbook([TABLE[0], *words.items()])) == expected


def test_one_column_is_running_text():
    assert bpe.read_corpus(workbook([['"Go on," we say'], ["we go"]])) == {
        '"Go': 1,
        'on,"': 1,
        "we": 2,
        "say": 1,
        "go": 1,
    }


def test_a_line_has_the_number_of_its_row():
    with pytest.raises(bpe.InputError, match=r"Line 8: .*“2.5”"):
        bpe.read_corpus(workbook([[], [], *TABLE, ["wide", 2.5]]))


def test_the_table_is_found_among_notes_and_hidden_sheets():
    notes = cells_of([["Exported"], ["by", "hand"]])
    sheets = {"Old": cells_of(TABLE * 2), "Empty": {}, "Notes": notes, "Words": cells_of(TABLE)}
    corpus = bpe.read_corpus(workbook_of(sheets, hidden=["Old"]))
    assert corpus == CLASSIC
    assert "sheet “Words”" in corpus.description


def test_of_two_tables_neither_is_guessed_at():
    with pytest.raises(bpe.InputError, match="sheets “2025” and “2026”"):
        bpe.read_corpus(workbook_of({"2025": cells_of(TABLE), "2026": cells_of(TABLE[:4])}))


def test_the_command_reads_a_workbook():
    result = CliRunner().invoke(train, ["-", "--merges", "1", "--json"], input=workbook(TABLE))
    assert json.loads(result.stdout) == {"merges": [["e", "s", 9]]}


def test_the_corpus_box_reads_a_workbook(learner):
    page = learner.post("/play/new", {"file": (io.BytesIO(workbook(TABLE)), "words.xlsx")})
    assert page.row("newest") == list("newest")


def test_the_lab_reads_a_workbook_of_more_than_it_checks_at_once(learner):
    chance = random.Random(1)
    rare = [("".join(chance.choices("bcfghjkm", k=12)), 1) for _ in range(5_000)]
    data = workbook([TABLE[0], ("zq", 10**6), *rare])
    assert len(data) > 50_000
    page = lab.train(learner, file=lab.upload(data, "words.xlsx"), budget="1")
    assert "sheet “Sheet1” of a workbook" in page.text()
    assert lab.tokens(learner.visit(f"{page.url}?text=zq")) == ["zq"]


def test_a_workbook_that_unpacks_past_the_limit():
    file = io.BytesIO(workbook(TABLE))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/styles.xml", bytes(limits.WORKBOOK_UNPACKED_BYTES))
    with pytest.raises(bpe.InputError, match="limit of 100 MB"):
        bpe.read_corpus(file.getvalue())


def test_a_stray_cell_far_from_the_table_is_named():
    with pytest.raises(bpe.InputError, match="stray cell"):
        bpe.read_corpus(workbook_of({"Words": cells_of(TABLE) | {(1_000_000, "XFD"): "x"}}))


@pytest.mark.parametrize(
    ("data", "cause"), [(workbook(TABLE)[:-40], "damaged"), (workbook([]), "empty")], ids=[0, 1]
)
def test_a_workbook_with_nothing_to_read(data, cause):
    with pytest.raises(bpe.InputError, match=cause):
        bpe.read_corpus(data)
