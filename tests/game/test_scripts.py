"""Text in scripts that run right to left, or have no spaces."""

import re

import pytest

from bpe.tasks.cells import direction, order_of_labels, shared_direction

PARAGRAPH = "学而时习之不亦说乎有朋自远方来不亦乐乎人不知而不愠不亦君子乎温故而知新可以为师矣"


@pytest.mark.parametrize(
    ("text", "way"),
    [
        ("low", "ltr"),
        ("12 كتب", "rtl"),
        ("‹D8›ب", "rtl"),
        ("‹A8›</w>", ""),
        ("[UNK]<unk>של", "rtl"),
        (["ok", "שלום", "עולם", "1"], "rtl"),
        ([], ""),
    ],
)
def test_a_texts_direction_is_that_of_its_letters(text, way):
    assert direction(text) == way


@pytest.mark.parametrize(
    ("labels", "way"),
    [
        ("‹C3›‹A9›", "ltr"),
        ("‹E4›‹B8›", "ltr"),
        ("‹A8›‹D8›", "rtl"),
        ("‹D8›ب", "rtl"),
        ("2024", "ltr"),
        ("٢٠٢٤", "ltr"),
        ("‹80›‹8C›", ""),
    ],
)
def test_labels_without_a_letter_run_as_their_first_bytes_or_digits_do(labels, way):
    assert order_of_labels(labels) == way


def test_other_labels_run_right_to_left_only_if_no_word_runs_the_other_way():
    assert shared_direction(["كتب", "كتاب", "."]) == "rtl"
    assert shared_direction(["كتب", "كتاب", "中"]) == "ltr"


@pytest.mark.parametrize("preset", ["lesson", "gpt2", "sennrich"])
def test_the_advice_for_a_chinese_paragraph_works(learner, preset):
    learner.visit("/play/new")
    refusal = learner.press("Play this corpus", corpus=PARAGRAPH, preset=preset).refusal
    every = re.search(r"Put a space after every (\d+) characters", refusal)[1]
    spaced = " ".join(re.findall(f".{{1,{every}}}", PARAGRAPH))
    page = learner.press("Play this corpus", corpus=spaced, preset=preset)
    assert (page.refusal, page.text("[data-round]")) == ("", "Round 1 of 10")
