import io

import pytest

from bpe import limits
from bpe.tasks.generated.puzzles import generate
from bpe.teaching.classroom.room import run_of


def counts(page):
    return [" ".join(line.text.split()) for line in page.select(".count-line")]


def test_it_opens_on_the_classic_corpus_and_keeps_the_answer_back(learner):
    page = learner.visit("/present")
    assert page.row("newest") == list("newest")
    assert len(page.select("[data-board]")) == 1
    assert not page.select(".count-line, .lit")


def test_next_and_back_stop_at_the_ends(learner):
    learner.visit("/present")
    assert learner.press("Back").row("newest") == list("newest")
    assert learner.press("Next").row("newest") == ["n", "e", "w", "es", "t"]
    assert learner.press("Play all").row("newest") == ["newest"]
    page = learner.press("Next")
    assert "12 merges took the corpus from 79 tokens to 16" in page.text()
    assert learner.press("Back").row("lower") == ["lowe", "r"]


def test_the_counts_show_their_working_and_the_tie(learner):
    learner.visit("/present")
    page = learner.press("Show counts")
    assert counts(page)[:3] == ["e + s 6 + 3 = 9", "s + t 6 + 3 = 9", "w + e 2 + 6 = 8"]
    assert "Next takes the pair seen first, e + s" in page.text()
    assert counts(learner.press("Hide counts")) == []


@pytest.mark.parametrize("move", ["Next", "s + t"])
def test_a_merge_puts_the_counts_away_and_so_keeps_the_next_answer_back(learner, move):
    learner.visit("/present?counts=1")
    page = learner.press(move)
    assert not page.select(".count-line, .lit")
    assert "Merge 1 made" in page.text()


def test_a_pick_at_a_tie_lasts_through_back_and_goes_into_the_link(learner):
    learner.visit("/present?counts=1")
    assert learner.press("s + t").row("newest") == ["n", "e", "w", "e", "st"]
    learner.press("Back")
    learner.press("Show counts")
    assert "Next takes your earlier pick, s + t" in learner.page.text()
    page = learner.press("Next")
    link = page.select_one("[data-copy]")["data-copy"]
    assert link == "http://localhost/present?picks=1:2&step=1"
    assert learner.visit(link).row("newest") == ["n", "e", "w", "e", "st"]


def test_a_tie_can_be_taken_the_other_way_after_the_merge(learner):
    learner.visit("/present?step=1")
    assert learner.press("s + t").row("widest") == ["w", "i", "d", "e", "st"]
    assert learner.press("e + s").url.endswith("/present?step=1")


@pytest.mark.parametrize(
    ("tie", "split"),
    [("first-seen", "new est"), ("alphabetical", "n ewest"), ("greatest", "ne west")],
)
def test_a_link_carries_its_conventions(learner, tie, split):
    assert learner.visit(f"/present?tie={tie}&step=6").row("newest") == split.split()


def test_a_called_out_word_is_split_by_the_merges_so_far(learner):
    learner.visit("/present?step=2")
    assert learner.press("Split", **{"try": "lowest"}).row("lowest") == ["l", "o", "w", "est"]
    learner.press("Next")
    assert learner.press("Next").row("lowest") == ["low", "est"]
    assert learner.press("Split", **{"try": "lowly"}).row("lowly") == ["low", "l", "<unk>"]
    page = learner.press("Split", **{"try": "x" * 41})
    assert (page.status, page.select_one("#word")["value"]) == (422, "x" * 41)
    assert "up to 40" in page.refusal


def test_the_stepper_follows_newest_and_returns_to_the_same_board(learner):
    learner.visit("/present?picks=1:2&step=3")
    assert learner.press("Stepper").row("newest") == list("newest")
    assert learner.press("Next").row("newest") == ["n", "e", "w", "e", "st"]
    assert len(learner.page.select("[data-stepper] :is(#back, #next)")) == 2
    assert "cuts that into 2 words" in learner.press("Show", word="a b").refusal
    assert learner.press("The board").url.endswith("picks=1:2&step=3")


def test_the_stepper_follows_a_listed_word_that_holds_a_space(learner):
    learner.visit("/present/word?words=a+b:2")
    page = learner.press("Next")
    assert (page.status, page.row("a b")) == (200, ["a ", "b"])


def test_the_worksheet_is_on_the_corpus_on_show(learner):
    link = learner.visit("/present?words=hug:10,pug:5").select_one("a[href^='/handout']")
    assert learner.visit(link["href"]).row("pug") == list("pug")


def test_every_example_opens(learner):
    links = learner.visit("/present/corpus").select(".choices a")
    pages = [learner.visit(link["href"]) for link in links]
    assert {page.status for page in pages} == {200}
    assert pages[2].row("hugs") == list("hugs")


def test_a_generated_corpus_is_spelled_out_in_its_link(learner):
    learner.visit("/present/corpus")
    page = learner.press("Generate a corpus", level="2", seed="7")
    words = [row["data-word"] for row in page.select("[data-word]")]
    assert words == list(generate(7, 2).setup.corpus)
    assert "words=" in page.url
    learner.visit("/present/corpus")
    assert "The seed must be" in learner.press("Generate a corpus", seed="x").refusal


def test_the_instructors_own_corpus_typed_or_from_a_file(learner):
    learner.visit("/present/corpus")
    page = learner.press("Present this corpus", corpus="hug 10\r\n<b> 5", preset="sennrich")
    assert page.url.endswith("?words=hug:10,<b>:5&word_end=separate")
    assert page.row("<b>") == ["<", "b", ">", "</w>"]
    learner.visit("/present/corpus")
    file = io.BytesIO("Word;Count\r\nété;3\r\n".encode("utf-16")), "words.csv"
    assert learner.press("Present this corpus", file=file).row("été") == list("été")


def test_a_refused_corpus_stays_in_its_box(learner):
    learner.visit("/present/corpus")
    page = learner.press("Present this corpus", corpus="a" * 25)
    assert (page.status, page.text("textarea")) == (422, "a" * 25)
    assert "a row holds 24" in page.refusal


@pytest.mark.parametrize(("words", "is_warned"), [(6, False), (7, True), (30, True)])
def test_a_corpus_too_large_for_full_size_is_warned_of(learner, words, is_warned):
    corpus = ",".join(f"abcdefghij{number:02}:12" for number in range(words))
    assert bool(learner.visit(f"/present?words={corpus}").text("[data-shrunk]")) == is_warned


@pytest.mark.parametrize(
    ("query", "status"),
    [("step=-4", 200), ("step=" + "9" * 40, 200), ("picks=1:99,0:0", 200), ("picks=1", 400)],
)
def test_odd_links(learner, query, status):
    assert learner.visit(f"/present?{query}").status == status
    assert learner.visit(f"/present/word?{query}").status == status


# Thirty words of 24 symbols, in which every pair ties.
ALL_TIED = ",".join(
    "".join(chr(0x4E00 + 24 * word + place) for place in range(24)) + ":1" for word in range(30)
)


@pytest.mark.parametrize("move", ["Step through it", "Stepper"])
@pytest.mark.parametrize(("step", "split"), [(0, "l o w e s t"), (2, "l o w est"), (4, "low est")])
def test_the_stepper_takes_the_word_just_split_through_the_boards_merges(
    learner, move, step, split
):
    board = learner.visit(f"/present?step={step}&try=lowest")
    assert learner.press(move).text(".progress") == f"Step 0 of {step}"
    assert learner.press("Play all").row("lowest") == board.row("lowest") == split.split()
    assert learner.press("The board").row("lowest") == split.split()


def test_the_counts_at_a_wide_tie_take_one_run_and_offer_every_pair(learner):
    run_of.cache_clear()
    page = learner.visit(f"/present?words={ALL_TIED}&step=100&counts=1")
    assert run_of.cache_info().misses == 1
    choices = page.select(".count-line button")
    assert len(choices) == 30 * 23 - 100
    last = ALL_TIED[-26:-2]
    assert learner.press(choices[-1]).row(last)[-1] == last[-2:]


def test_an_empty_budget_stops_at_the_limit(learner):
    page = learner.visit(f"/present?words={ALL_TIED}&step=600")
    assert page.text(".progress").endswith(f" {limits.GAME_MERGES} merges")
    assert f"A board stops at {limits.GAME_MERGES} merges." in page.text()


def test_the_form_follows_its_preset_over_the_choices_that_the_preset_hides(learner):
    learner.visit("/present/corpus")
    page = learner.press("Present this corpus", preset="sennrich", tie="greatest")
    assert page.url.endswith("/present?word_end=separate")
    form = learner.visit("/present/corpus?word_end=separate")
    assert form.select_one("[name=preset] [selected]")["value"] == "sennrich"
