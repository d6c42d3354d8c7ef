"""Part 2's quiz, answered from what its pages show, by rules that are not the engine's."""

import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest

from bpe.tasks.generated.dice import Dice
from bpe.teaching.quiz.concepts import bank
from bpe.teaching.quiz.topics import OF_METHODS, ask
from tests.support.html import text_of
from tests.support.lesson import make
from tests.support.quiz import follow, header, plain, take_quiz


def longest_match(word, vocabulary):
    tokens = []
    while word:
        mark = "##" if tokens else ""
        end = max((n for n in range(1, len(word) + 1) if mark + word[:n] in vocabulary), default=0)
        if not end:
            return "[UNK]"
        tokens, word = [*tokens, mark + word[:end]], word[end:]
    return "·".join(tokens)


def least_cost(word, costs):
    starts = (piece for piece in costs if word.startswith(piece))
    return min((costs[p] + least_cost(word[len(p) :], costs) for p in starts), default=0)


def right_answer(prompt, options, rows, listed):
    """Texts are plain, rows are (symbols, seen), and `listed` has no caption."""
    concepts = {plain(question.prompt): question for question in bank().values()}
    if prompt in concepts:
        return plain(concepts[prompt].options[0].text)
    if found := re.search(r"WordPiece make of (\w+)", prompt):
        return longest_match(found[1], listed)
    figures = {name: Fraction(figure) for name, figure in map(str.split, listed)}
    if "merge first" in prompt:
        assert figures == Counter(symbol for symbols, seen in rows for symbol in symbols * seen)
        pairs = Counter(pair for symbols, seen in rows for pair in list(pairwise(symbols)) * seen)
        return " + ".join(max(pairs, key=lambda p: pairs[p] / figures[p[0]] / figures[p[1]]))
    if "prune" in prompt:

        def loss_without(gone):
            rest = {piece: cost for piece, cost in figures.items() if piece != gone}
            return sum(seen * least_cost("".join(symbols), rest) for symbols, seen in rows)

        return min((piece for piece in figures if len(piece) > 1), key=loss_without)
    return min(options, key=lambda option: sum(map(figures.get, option.split("·"))))


def answer(learner, *, right):
    form = learner.page.select_one("[data-question]")
    options = [text_of(label) for label in form.select("label")]
    cells = [[text_of(cell) for cell in row.select("td")] for row in form.select("tbody tr")]
    rows = [(cut.split("·"), int(seen.removeprefix("×"))) for cut, seen in cells]
    listed = [text_of(item) for item in form.select("[data-listed] span")]
    place = options.index(right_answer(text_of(form.select_one(".prompt")), options, rows, listed))
    return learner.press("Check", choice=place if right else (place + 1) % len(options))


def take_methods_quiz(learner, score):
    learner.visit("/quiz?part=methods")
    learner.press("Start the quiz")
    for place in range(5):
        answer(learner, right=place < score)
        follow(learner, "Next question" if place < 4 else "See your result")
    return learner.page


@pytest.mark.parametrize("topic", OF_METHODS)
def test_a_question_has_one_right_option_and_a_reason_against_each_other(topic):
    for seed in range(20):
        question = ask(topic, Dice(seed))
        options = [plain(option.text) for option in question.options]
        rows = [(list(row.symbols), row.seen) for row in question.rows]
        listed = [plain(item) for item in question.listed[1:]]
        right = right_answer(plain(question.prompt), options, rows, listed)
        assert len(set(options)) == 4
        assert [plain(option.text) for option in question.options if option.is_right] == [right]
        assert all(option.why for option in question.options if not option.is_right)
        assert not any("give up" in option.why for option in question.options if option.is_right)


def test_counting_as_bpe_does_never_finds_the_top_score():
    for seed in range(20):
        question = ask("top-score", Dice(seed))
        pairs = Counter(p for row in question.rows for p in list(pairwise(row.symbols)) * row.seen)
        (right,) = (plain(option.text) for option in question.options if option.is_right)
        assert pairs[tuple(right.split(" + "))] < max(pairs.values())


def test_the_progress_page_has_part_2s_levels_and_its_best_quiz(learner):
    learner.visit("/lesson/methods/three-cutters")
    make(learner, "WordPiece", "low lowest")
    for score in (4, 1):
        take_methods_quiz(learner, score)
    done = learner.visit("/progress").text("table.done")
    assert "Part 1 levels 0 of 12 done Part 2 levels 1 of 7 done" in done
    assert "Part 1 quiz Not taken Part 2 quiz Passed" in done
    assert "Best: 4 of 5 right" in done


@pytest.mark.both_databases
def test_passing_leaves_part_1s_progress_and_attempts_alone(learner):
    before = header(take_quiz(learner, 2))
    result = take_methods_quiz(learner, 5)
    assert result.text("h1") == "Passed: 5 of 5 right"
    assert header(result) == before
    assert learner.visit("/quiz").text("tbody") == "Attempt 1 2 of 6 Not passed"
    assert learner.visit("/quiz?part=methods").text("tbody") == "Attempt 1 5 of 5 Passed"


def test_misses_return_in_the_review(learner):
    assert take_methods_quiz(learner, 3).text("h1") == "Not yet: 3 of 5 right"
    follow(learner, "Review 2 questions")
    for onward in ("Next question", "Finish"):
        assert answer(learner, right=True).select("[data-verdict=correct]")
        follow(learner, onward)
    assert {text_of(topic) for topic in learner.page.select("tbody th")} == {
        "Unigram",
        "Telling the methods apart",
    }


def test_a_part_with_no_quiz_is_refused(learner):
    assert "must be one of: bpe, methods" in learner.visit("/quiz?part=chatbot").text("main")


def test_what_is_said_of_the_rarest_pair_is_what_the_counts_show():
    said = 0
    for seed in range(20):
        question = ask("top-score", Dice(seed))
        sums = (re.search(r"(\d+) ÷ \((\d+) × (\d+)\)", option.why) for option in question.options)
        scores = [tuple(map(int, found.groups())) for found in sums]
        for option, (together, *parts) in zip(question.options, scores, strict=True):
            assert "not rare" not in option.why
            if "No pair is rarer, but a part of it is more common than the pair" in option.why:
                said += 1
                assert min(scores)[0] == together < max(parts)
    assert said
