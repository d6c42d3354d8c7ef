"""The comparison never calls a count the cheapest if it hides a loss."""

from urllib.parse import urlencode

import pytest

from tests.support.lab import train
from tests.support.real_tokenizers import load_or_skip

CODE = "def area(r):\n    if r:\n        return 3 * r"


def compared(learner, text, *keys):
    return learner.visit(f"/lab/compare?{urlencode({'text': text, 'with': keys}, doseq=True)}")


def marked(page, mark):
    return [card["data-model"] for card in page.select(f"[data-model]:has([data-{mark}])")]


def test_code_is_cheapest_only_where_its_layout_is_kept(learner):
    load_or_skip("gpt2", "smollm2", "xlm-r")
    page = compared(learner, CODE, "gpt2", "smollm2", "xlm-r")
    assert (marked(page, "lossy"), marked(page, "cheapest")) == (["xlm-r"], ["smollm2"])
    assert "line ends and the spacing" in page.text("[data-model=xlm-r] [data-lost-layout]")


def test_case_accents_and_the_ends_are_no_loss(learner):
    load_or_skip("gpt2", "bert")
    page = compared(learner, " NAÏVE CAFÉ\n", "gpt2", "bert")
    assert (marked(page, "lossy"), marked(page, "cheapest")) == ([], ["bert"])


@pytest.mark.parametrize(
    ("recipe", "is_lossy"),
    [
        ({}, False),
        ({"preset": "gpt2"}, False),
        ({"method": "wordpiece"}, False),
        ({"preset": "lesson"}, True),
        ({"method": "wordpiece", "split": "words"}, True),
    ],
)
def test_a_lab_run_is_held_to_the_same_rule(learner, recipe, is_lossy):
    load_or_skip("gpt2")
    train(learner, f"{CODE}\n" * 5, **recipe)
    page = compared(learner, CODE, "gpt2", "own")
    assert "unknown" not in page.text("[data-model=own] .model")
    assert marked(page, "lossy") == marked(page, "lost-layout") == ["own"] * is_lossy
    assert ("↵" not in page.text("[data-model=own]")) == is_lossy
    assert marked(page, "cheapest") == ["own"] * (not is_lossy)
    assert marked(compared(learner, "return 3 * r\n", "gpt2", "own"), "lossy") == []
