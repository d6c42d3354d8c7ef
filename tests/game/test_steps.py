import pytest


@pytest.mark.parametrize(
    ("step", "tokens"),
    list(
        enumerate(
            ["n e w e s t", "n e w es t", *["n e w est"] * 3, "ne w est", "new est", "newest"]
        )
    ),
)
def test_every_step_has_its_address(learner, step, tokens):
    assert learner.visit(f"/steps?word=newest&step={step}").row("newest") == tokens.split()


def test_next_and_back_change_the_ids(learner):
    def ids(page):
        return [tag.text.removeprefix("id ") for tag in page.select(".token-id")]

    assert ids(learner.visit("/steps")) == ["4", "1", "9", "1", "7", "8"]
    assert ids(learner.press("Next")) == ["4", "1", "9", "10", "8"]
    assert ids(learner.press("Back")) == ["4", "1", "9", "1", "7", "8"]


def test_a_merge_that_misses_the_word_passes_by(learner):
    assert "l + o → lo passes by" in learner.visit("/steps?word=newest&step=3").text(".caption")
    assert "passes by" not in learner.visit("/steps?word=newest&step=5").text(".caption")


def test_an_unknown_character_is_marked(learner):
    page = learner.visit("/steps?word=lowly&step=4")
    assert page.row("lowly") == ["low", "l", "<unk>"]
    assert page.text(".cell.unknown") == "yunknown"


@pytest.mark.parametrize(("step", "cells"), [("-3", 6), ("x", 6), ("", 6), ("999", 1)])
def test_a_step_out_of_range_lands_on_an_end(learner, step, cells):
    assert len(learner.visit(f"/steps?step={step}").row("newest")) == cells


@pytest.mark.parametrize(
    ("typed", "cause"), [("", "Type a word"), ("a <b>", "2 words"), ("a" * 41, "up to 40")]
)
def test_what_is_not_one_word_is_refused_and_kept(learner, typed, cause):
    learner.visit("/steps")
    page = learner.press("Show", word=typed)
    assert cause in page.refusal
    assert page.select_one("#stepper-word")["value"] == typed
