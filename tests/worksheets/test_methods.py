import pytest

from bpe.teaching.classroom.examples import UNIGRAM_HUGS
from bpe.teaching.worksheets import generated_sheets, worksheet

HUGS = "words=hug:10,pug:5,pun:12,bun:4,hugs:5"


def test_wordpieces_key_has_the_worked_merges_and_an_unknown_word(learner):
    sheet = learner.visit(f"/handout?{HUGS}&method=wordpiece&budget=3&word=bugs")
    assert sheet.row("hug") == ["h", "##u", "##g"]
    assert "##gs" not in sheet.text(".paper")
    key = learner.visit(sheet.url.replace("?", "/key?"))
    assert key.text("[data-sheet]") == sheet.text("[data-sheet]")
    assert [line.text for line in key.select(".answers li, .answers p")] == [
        "1. ##g + ##s → ##gs (1/20)",
        "2. h + ##u → hu (1/36)",
        "3. hu + ##gs → hugs (1/15)",
        "bugs splits as b·##u·##gs",
        "hub splits as [UNK]",
    ]


def test_unigrams_key_adds_the_costs_that_the_sheet_prints(learner):
    sheet = learner.visit(f"/handout?{HUGS}&method=unigram&word=unhug")
    assert sheet.text(".sheet-prices") == "Pieces cost pu 2.2 hug 2.3 bu 3.6"
    key = learner.visit(sheet.url.replace("?", "/key?"))
    assert key.text(".answers") == "Prune bu (5.6). unhug splits as u·n·hug"
    assert "bu·n becomes b·u·n: 4 × (7.2 − 5.8) = 5.6" in key.text("[data-worth]")


def test_unigram_refuses_a_word_that_has_no_path_and_says_when_it_stops_short(learner):
    assert "“m”" in learner.visit(f"/handout?{HUGS}&method=unigram&word=mug").refusal
    assert "up to 1 round" in learner.visit(f"/handout?{HUGS}&method=unigram&budget=2").text()
    assert len(worksheet(UNIGRAM_HUGS).played) == 1


def test_a_corpus_with_nothing_to_prune_still_has_paths(learner):
    key = learner.visit("/handout/key?words=abc:3&method=unigram")
    assert key.select("[data-path]")
    assert not key.select("[data-pruned]")


@pytest.mark.parametrize("method", ["wordpiece", "unigram"])
def test_a_set_differs_sheet_by_sheet_and_is_drawn_apart_with_its_keys(learner, method):
    sheets = generated_sheets(1, 1, 4, method=method)
    assert len({sheet.setup.words for sheet in sheets}) == 4
    assert all(sheet.new_word not in sheet.setup.corpus for sheet in sheets)
    key = learner.visit(f"/handout/key?sheets=4&level=1&seed=1&method={method}")
    assert [each.text for each in key.select("[data-sheet]")] == [s.label for s in sheets]


def test_the_piece_that_the_printed_costs_pick_is_the_engines():
    for sheet in generated_sheets(2, 1, 10, method="unigram"):
        assert sheet.worths[0].label == sheet.rounds[0].choice[0]
