import json
import re
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

from bpe.store.quiz.asked import question_from_json, question_to_json
from bpe.tasks.generated.dice import Dice
from bpe.teaching.progress.standing import QUIZ_QUESTIONS
from bpe.teaching.quiz.concepts import bank
from bpe.teaching.quiz.question import Aim
from bpe.teaching.quiz.topics import COMPUTED, ask, ask_again, draw_quiz
from tests.support.quiz import plain, right_answers

AIMS = {Aim.WHY, Aim.TRAIN, Aim.SPLIT}

SEEDS = 120


@cache
def asked(topic):
    return [ask(topic, Dice(seed)) for seed in range(SEEDS)]


def texts(question):
    return [plain(option.text) for option in question.options]


def accepted(question):
    return {place for place in range(len(question.options)) if question.accepts(place)}


@pytest.mark.parametrize("topic", COMPUTED)
def test_the_grader_accepts_exactly_the_right_answers(topic):
    for question in asked(topic):
        rows = [("·".join(row.symbols), row.seen) for row in question.rows]
        right = right_answers(plain(question.prompt), texts(question), rows, question.merges)
        assert accepted(question) == right, question
        assert 1 <= len(right) <= 2
        assert len(set(texts(question))) == len(question.options) == 4
        assert all(option.is_right or option.why for option in question.options)


def test_both_pairs_of_a_tie_are_accepted():
    assert all(len(accepted(question)) == 2 for question in asked("tied-merge"))


@pytest.mark.parametrize(
    ("topic", "slip"),
    [
        ("first-merge", "counted just once"),
        ("second-merge", "before merging"),
        ("new-word", "longest token"),
    ],
)
def test_the_misconception_is_always_on_offer(topic, slip):
    for question in asked(topic):
        assert any(slip in option.why for option in question.options if not option.is_right)


def test_a_wrong_split_is_blamed_only_on_a_merge_that_fires():
    blamed = 0
    for question in asked("new-word"):
        right = next(plain(option.text) for option in question.options if option.is_right)
        for option in question.options:
            for pair in re.findall(r"(\w+) \+ (\w+)", plain(option.why)):
                rank = question.merges.index(pair) + 1
                assert f"merge {rank} gives" in question.explanation, (right, option)
                blamed += 1
    assert blamed > SEEDS / 2


@pytest.mark.parametrize("topic", COMPUTED)
def test_numbers_are_new_each_time(topic):
    different = {(question.prompt, question.rows, question.merges) for question in asked(topic)}
    assert len(different) == SEEDS


@pytest.mark.parametrize("topic", [*COMPUTED, "bank"])
def test_neither_place_nor_size_gives_the_answer_away(topic):
    def size(option):
        return int(option.text) if option.text.isdigit() else len(option.text)

    if topic == "bank":
        questions = [ask(name, Dice(f"{name}{seed}")) for name in bank() for seed in range(5)]
    else:
        questions = asked(topic)
    by_chance = sum(len(accepted(question)) for question in questions) / 4
    for arrange in (list, lambda options: sorted(options, key=size)):
        hits = Counter(
            place
            for question in questions
            for place, option in enumerate(arrange(question.options))
            if option.is_right
        )
        assert max(hits.values()) < 1.6 * by_chance


def test_the_bank_covers_each_aim_and_explains_each_option():
    assert len(bank()) >= 18
    assert bank().keys().isdisjoint(COMPUTED)
    assert all(sum(question.aim == aim for question in bank().values()) >= 6 for aim in AIMS)
    for question in bank().values():
        assert len(set(texts(question))) == 4
        assert question.explanation
        assert all(option.why for option in question.options[1:])


def test_a_quiz_covers_all_three_aims_and_avoids_the_last_one():
    for seed in range(15):
        first = draw_quiz(Dice(seed))
        topics = {question.topic for question in first}
        assert len(first) == len(topics) == QUIZ_QUESTIONS
        assert {question.aim for question in first} == AIMS
        second = draw_quiz(Dice(-seed), topics)
        assert topics & {question.topic for question in second} == {"new-word"}


def test_a_retired_topic_comes_back_as_it_was():
    retired = ask("ties", Dice(1))._replace(topic="retired")
    again = ask_again(retired, Dice(2))
    assert (again.prompt, set(again.options)) == (retired.prompt, set(retired.options))


@pytest.mark.parametrize("topic", [*COMPUTED, "bytes"])
def test_a_question_is_stored_whole(topic):
    question = ask(topic, Dice(1))
    assert question_from_json(json.loads(json.dumps(question_to_json(question)))) == question


def test_a_number_that_two_slips_give_is_blamed_on_neither():
    ambiguous = 0
    for question in asked("pair-count"):
        pair = re.search(r"(\w) \+ (\w)", plain(question.prompt)).groups()
        places = [(list(pairwise(row.symbols)).count(pair), row.seen) for row in question.rows]
        once = sum(seen for times, seen in places if times)
        others = {sum(times for times, _ in places), max(times * seen for times, seen in places)}
        for option in question.options:
            if option.text == str(once):
                ambiguous += once in others
                assert once not in others or option.why == "That is too few."
    assert ambiguous


@pytest.mark.parametrize("topic", ["first-merge", "tied-merge"])
def test_weights_are_blamed_only_where_they_single_a_pair_out(topic):
    for question in asked(topic):
        places = Counter(pair for row in question.rows for pair in pairwise(row.symbols))
        picks = [" + ".join(pair) for pair in places if places[pair] == max(places.values())]
        for option in question.options:
            if "each word counted just once" in option.why:
                assert plain(option.text) in picks
                assert len(picks) <= len(places) / 2
