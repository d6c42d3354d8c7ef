import io
from urllib.parse import urlencode

import pytest

from bpe import limits
from bpe.tasks.generated.puzzles import generate, generate_for
from bpe.web.game.setup_links import setup_query
from tests.support.html import text_of
from tests.support.learner import fields_of


def open_key(learner):
    return learner.visit(learner.page.link("Answer key"))


def texts(page, selector):
    return [text_of(element) for element in page.select(selector)]


def test_a_bare_address_gives_the_classic_sheet_without_its_answers(learner):
    page = learner.visit("/handout")
    assert page.row("newest") == list("newest")
    assert page.row("lowest") == list("lowest")
    assert page.text("[data-tie-rule]").startswith("A tie goes to the pair seen first, reading")
    assert not page.select(".merged, .solution")
    assert set(texts(page, ".counting td, .sheet-merges td")) == {"", "+→"}


def test_the_key_shows_the_working(learner):
    key = learner.visit("/handout/key")
    assert texts(key, ".answers li") == [
        "1. e + s → es (9)",
        "2. es + t → est (9)",
        "3. l + o → lo (7)",
        "4. lo + w → low (7)",
        "5. n + e → ne (6)",
    ]
    assert key.text("[data-split]") == "lowest splits as low·est"
    first = key.text(".solution")
    assert "6 + 3 = 9. The tie rule puts it ahead of s + t." in first
    assert "w + e: 2 + 6 = 8" in first
    assert "n·e·w·es·t ×6" in first
    assert "Merge 2 gives l·o·w·est." in key.text("[data-steps]")


def test_ones_own_corpus_reaches_the_sheet_the_key_and_the_form(learner):
    learner.visit("/handout")
    corpus = "hug 10\npug 5\npun 12\nbun 4\nhugs 5\n"
    page = learner.press("Make the sheet", corpus=corpus, budget="3", word="mug", tie="greatest")
    form = fields_of(page.select_one("form[method=post]"))
    assert (form["corpus"], form["word"], form["tie"]) == (corpus, "mug", "greatest")
    assert page.text("[data-tie-rule]").endswith("b g h n p s u")
    key = open_key(learner)
    assert key.text("[data-sheet]") == page.text("[data-sheet]")
    assert texts(key, ".answers li")[-1] == "3. h + ug → hug (15)"
    assert "m is not in the vocabulary" in key.text("[data-steps]")


def test_a_file_is_read_and_its_markup_stays_text(learner):
    learner.visit("/handout")
    file = io.BytesIO("<i>é& 3\r\n".encode("utf-16")), "words.txt"
    page = learner.press("Make the sheet", file=file, input="counts", word="<i>")
    assert page.row("<i>é&") == list("<i>é&")
    assert not page.select_one("i")
    assert not open_key(learner).select_one("i")


def test_the_projectors_link_is_accepted(learner):
    setup = generate(3, 2).setup
    page = learner.visit(f"/handout?{urlencode(setup_query(setup))}")
    assert [row["data-word"] for row in page.select(".sheet-corpus .row")] == [*setup.corpus]
    assert len(page.select(".sheet-merges tbody tr")) == setup.budget.merges


def test_each_generated_sheet_has_its_key(learner):
    learner.visit("/handout")
    page = learner.press("Make the sheets", sheets="3", seed="12", level="3")
    key = open_key(learner)
    assert len(set(texts(page, "[data-sheet]"))) == 3
    assert texts(key, "[data-sheet]") == texts(page, "[data-sheet]")
    assert texts(key, "[data-split] .word") == texts(page, ".new-word .row")


def test_a_budget_beyond_a_sheet_is_cut_short_with_a_note(learner):
    page = learner.visit("/handout?words=abcdefghijklmnopqrstuvwx:2&budget=100")
    assert len(page.select(".sheet-merges tbody tr")) == limits.HANDOUT_MERGES
    assert "stops short" in page.text(".handout-controls .notice")
    assert not learner.visit("/handout?budget=100").select(".handout-controls .notice")


@pytest.mark.parametrize(
    ("button", "typed", "cause"),
    [
        ("Make the sheet", {"corpus": "low 5\nlower x", "input": "counts"}, "Line 2"),
        ("Make the sheet", {"corpus": "a 3\nb 2"}, "no pair"),
        ("Make the sheet", {"word": "two words"}, "2 words"),
        ("Make the sheets", {"sheets": str(limits.HANDOUT_SHEETS + 1)}, "number of sheets"),
        ("Make the sheets", {"seed": "-1"}, "seed"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_form(learner, button, typed, cause):
    learner.visit("/handout")
    page = learner.press(button, **typed)
    assert page.status == 422
    assert cause in page.refusal
    assert fields_of(page.select_one("details[open] form")).items() >= typed.items()


@pytest.mark.parametrize("query", ["", "&sheets=2"])
def test_a_sheet_and_its_key_follow_a_preset(learner, query):
    page = learner.visit(f"/handout?preset=sennrich&tie=greatest{query}")
    assert {row.select(".cell")[-1].text for row in page.select(".row")} == {"</w>"}
    assert "last alphabetically" in page.text("[data-tie-rule]")
    assert texts(open_key(learner), "[data-sheet]") == texts(page, "[data-sheet]")
    assert "</w> marks a word’s end" in learner.press("Make the sheets", page).text(".paper")


def test_a_set_says_what_it_leaves_out_of_a_link(learner):
    page = learner.visit("/handout?sheets=2&words=hug:3&budget=2")
    assert page.text(".notice").endswith("this link’s words and budget.")


def test_a_long_set_is_drawn_apart_and_starts_with_the_same_keys(learner):
    generate_for.cache_clear()
    long = texts(learner.visit("/handout/key?sheets=12&level=3&seed=1"), ".paper")
    assert (len(long), generate_for.cache_info().misses) == (12, 1)
    assert long[:3] == texts(learner.visit("/handout/key?sheets=3&level=3&seed=1"), ".paper")


def test_the_key_of_a_large_corpus_lists_every_pair(learner):
    words = ["".join(chr(0x4E00 + 24 * word + place) for place in range(24)) for word in range(6)]
    key = learner.visit(f"/handout/key?words={':2,'.join(words)}:2&budget=20&preset=lesson")
    counts = [len(others.select("li")) for others in key.select(".other-counts")]
    assert counts == list(range(6 * 23 - 1, 6 * 23 - 21, -1))


def test_each_visit_is_offered_a_seed_of_its_own(learner):
    seeds = {learner.visit("/handout").select_one("[name=seed]")["value"] for _ in range(3)}
    assert len(seeds) == 3
    page = learner.press("Make the sheets")
    assert page.url.rpartition("seed=")[2] in seeds
    assert texts(open_key(learner), "[data-sheet]") == texts(page, "[data-sheet]")


@pytest.mark.parametrize("query", ["sheets=2", "sheets=2&seed=", "level=1&tie=greatest"])
def test_a_set_without_a_seed_gets_one_in_its_address_and_its_key_needs_it(learner, query):
    other, page = (learner.visit(f"/handout?{query}") for _ in range(2))
    assert query.removesuffix("&seed=") in page.url
    labels = texts(page, "[data-sheet]")
    assert labels != texts(other, "[data-sheet]")
    assert labels == texts(learner.visit(page.url), "[data-sheet]")
    assert labels == texts(learner.visit(page.url.replace("?", "/key?")), "[data-sheet]")
    key = learner.visit(f"/handout/key?{query}")
    assert (key.status, key.select(".answers")) == (422, [])
    assert "has no seed" in key.refusal


@pytest.mark.parametrize(
    ("method", "labels"),
    [
        ("bpe", ["1-96E4", "2-8FA4"]),
        ("wordpiece", ["1-310F", "2-2E1C"]),
        ("unigram", ["1-50A8", "2-E47A"]),
    ],
)
def test_a_seed_gives_the_sheets_that_were_printed_from_it(learner, method, labels):
    page = learner.visit(f"/handout?sheets=2&level=1&seed=1&method={method}")
    assert texts(page, "[data-sheet]") == labels


@pytest.mark.parametrize("path", ["/handout", "/handout/key"])
@pytest.mark.parametrize("method", ["bpe", "unigram"])
def test_a_typed_word_of_the_corpus_is_not_called_new(learner, path, method):
    assert "new word" in learner.visit(f"{path}?method={method}&word=slow").text(".paper")
    assert "new word" not in learner.visit(f"{path}?method={method}&word=low").text(".paper")
