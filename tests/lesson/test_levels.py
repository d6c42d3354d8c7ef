"""Part 1, level by level, as a learner without JavaScript."""

import inspect

import pytest

from bpe.engine.bpe import merges
from bpe.teaching.progress import COUNTED_LEVELS, COUNTED_PART, LEVEL_OF_MERGES
from bpe.web.lesson.part_bpe import PART
from tests.support.lesson import RIGHT_MOVES, do_level, latest, make, open_level
from tests.support.quiz import follow

# The moves that lead up to a mistake, the mistake, and what it is told.
MISTAKES = {
    "ids": [(["3"], "you knew that from its letters")],
    "extremes": [(["A new id, made on the spot"], "The vocabulary is fixed")],
    "counting": [
        ([("newest", "w", "e")], "That is w + e, so it adds 0 to e + s"),
        ([("newest", "e", "s"), "That’s all"], "You have 6, with 1 place still to find"),
        ([("newest", "e", "s")], "Already counted. Your count stays at 6"),
        ([("widest", "e", "s"), "That’s all", 6], "6 is what newest gives"),
        ([7], "w + e is in lower (2) and newest (6)"),
    ],
    "fusing": [([6], "6 is what newest gives"), ([9, ("w", "e")], "8. Another pair has more")],
    "recounting": [(["Still 8"], "It was 2 + 6 = 8"), (["0"], "did not touch lower")],
    "budget": [(["6"], "10 − 4"), (["Still 10"], "needs an id too")],
    "collapse": [(["2"], "6 − 4"), (["5"], "6 − 1"), (["4", "Merge 5"], "some merges pass by")],
    "new-word": [
        (["Not here"], "l·o·w·e·s·t does hold e + s"),
        ([("l", "o")], "l + o is merge 3, and merge 1 has its turn first"),
        ([("w", "e")], "merge 1 joins only e + s"),
    ],
    "order": [
        ([("n", "e")], "n + e is merge 5, and merge 1 has its turn first"),
        ([("s", "t")], "No merge left on the list joins s + t"),
    ],
    "strangers": [(["Give up, and call it unknown"], "it replays merges")],
    "bill": [(["They cost the same"], "10 and 10")],
    "on-your-own": [([("t", "o")], "5 + 3 = 8"), ([("s", "t"), 2], "1 + 1 = 2 counts each place")],
}


def percent(page):
    return page.text("[data-progress]")


@pytest.mark.both_databases
def test_continue_leads_through_every_level_to_the_quiz(learner):
    learner.visit("/")
    page = follow(learner, "Start the lesson")
    for number, (slug, moves) in enumerate(RIGHT_MOVES.items(), 1):
        assert page.url.endswith(f"/{slug}")
        assert page.text("[data-place]") == f"Level {number} of 12"
        for move in moves:
            assert not learner.page.select("[data-shown]")
            assert latest(make(learner, move))[0] == "correct"
        assert learner.page.text("[data-shown]")
        assert percent(learner.page) == f"{100 * number // 13}%"
        page = follow(learner, "Continue")
    assert page.text("h1") == "What to take away"
    assert follow(learner, "Continue").url.endswith("/quiz")
    assert len(learner.visit("/").select("a[data-level].done")) == 12


def test_progress_counts_the_levels_that_part_1_has():
    assert (PART.slug, len(PART.levels)) == (COUNTED_PART, COUNTED_LEVELS)
    assert set(LEVEL_OF_MERGES.values()) < {PART.name_of(level) for level in PART.levels}


def test_every_mistake_is_explained_and_earns_nothing(learner):
    for slug, mistakes in MISTAKES.items():
        open_level(learner, slug)
        for moves, told in mistakes:
            verdict, words = latest(make(learner, *moves))
            assert verdict == "wrong"
            assert told in words
    assert percent(learner.page) == "0%"


def test_a_level_is_done_after_any_number_of_tries_and_stays_done(learner):
    open_level(learner, "collapse")
    assert percent(make(learner, "2", "5", "4")) == "0%"
    assert "whole after" not in learner.press("Next").text()
    assert percent(make(learner, "Merge 12", "Merge 7")) == "7%"
    page = learner.press("Start over")
    assert not page.select("[data-verdict], [data-shown]")
    assert (percent(page), page.text("[data-place]")) == ("7%", "Level 7 done ✓")


def test_work_outlasts_a_reload_and_is_the_learners_own(learner, new_learner):
    open_level(learner, "new-word")
    make(learner, ("e", "s"), ("es", "t"))
    assert open_level(learner, "new-word").row("lowest") == ["l", "o", "w", "est"]
    assert open_level(new_learner(), "new-word").row("lowest") == list("lowest")


def test_a_move_on_an_older_page_changes_nothing(learner):
    older = open_level(learner, "new-word")
    make(learner, ("e", "s"))
    page = learner.press("Not here", older)
    assert (page.verdict, page.row("lowest")) == (None, ["l", "o", "w", "es", "t"])
    assert "changed nothing" in page.text("#latest [data-stale]")


@pytest.mark.parametrize("slug", RIGHT_MOVES)
def test_a_move_that_was_not_offered_is_refused(learner, slug):
    page = learner.post(f"/lesson/bpe/{slug}", {"revision": "0", "answer": "<b>"})
    assert (page.status, bool(page.refusal)) == (422, True)
    assert not open_level(learner, slug).select("#latest")


def test_a_count_that_is_no_number_stays_in_its_box(learner):
    open_level(learner, "on-your-own")
    make(learner, ("s", "t"))
    page = learner.press("Check", figure="5+4")
    assert "whole number" in page.refusal
    assert page.select_one("#count")["value"] == "5+4"


def test_the_figures_are_the_classic_runs(learner):
    assert "tie with e + s" in latest(make_at(learner, "fusing", 9, ("s", "t")))[1]
    assert "If you took s + t" in open_level(learner, "recounting").text()
    grown = do_level(learner, "budget").text("[data-shown]")
    assert "grew from 10 to 14, and the corpus shrank from 79 tokens to 47" in grown
    assert "100,000 tokens and more" in grown
    assert "whole after merge 7" in do_level(learner, "collapse").text("[data-shown]")
    assert learner.press("Next").row("newest") == ["n", "e", "w", "es", "t"]
    assert do_level(learner, "new-word").row("cocoa") == ["co", "co", "a"]
    assert "“lowest” is low·est" in learner.page.text()
    assert inspect.getsource(merges.replay) in learner.page.select_one("pre").text
    assert "That gives ne·s·t" in do_level(learner, "order").text("#more")
    assert do_level(learner, "on-your-own").row("start") == ["st", "ar", "t"]


def test_the_list_of_counts_stays_until_the_top_pair_is_picked(learner):
    assert "s + t 9" in make_at(learner, "fusing", 9, ("w", "e")).text(".pair-list")
    assert not make(learner, ("s", "t")).select(".pair-list")


def test_a_blind_prediction_is_not_called_a_mistake(learner):
    assert latest(make_at(learner, "bill", "The English"))[1].startswith("A fair guess.")
    assert latest(make_at(learner, "recounting", "0"))[1].startswith("Not quite.")


def make_at(learner, slug, *moves):
    open_level(learner, slug)
    return make(learner, *moves)
