"""Choosing what to ask, and asking it afresh."""

from collections.abc import Callable, Collection, Iterable

from bpe.tasks.generated.dice import Dice
from bpe.tasks.generated.traps import Trap
from bpe.teaching.quiz.concepts import bank
from bpe.teaching.quiz.methods import cheapest, missed_least, top_score, wordpiece_split
from bpe.teaching.quiz.numbers import pair_count, vocabulary_size
from bpe.teaching.quiz.pairs import first_merge, second_merge, tied_merge
from bpe.teaching.quiz.question import Aim, Question
from bpe.teaching.quiz.splits import new_word_split

# Review cards are stored under these names.
COMPUTED: dict[str, Callable[[Dice], Question]] = {
    "first-merge": first_merge,
    "pair-count": pair_count,
    "second-merge": second_merge,
    "tied-merge": tied_merge,
    "vocabulary-size": vocabulary_size,
    "new-word": new_word_split,
}
OF_METHODS: dict[str, Callable[[Dice], Question]] = {
    "top-score": top_score,
    "wordpiece-split": wordpiece_split,
    "cheapest-path": cheapest,
    "missed-least": missed_least,
}
_GENERATORS = COMPUTED | OF_METHODS

# The trap that practice should set for someone who misses a topic.
TRAPS = {"first-merge": Trap.WEIGHTS, "pair-count": Trap.OVERLAP, "second-merge": Trap.RECOUNT}


def ask(topic: str, dice: Dice) -> Question:
    return _shuffled(_GENERATORS[topic](dice) if topic in _GENERATORS else bank()[topic], dice)


def ask_again(question: Question, dice: Dice) -> Question:
    """The same topic with new numbers. A topic that is no longer set comes back as it was."""
    if question.topic in _GENERATORS or question.topic in bank():
        return ask(question.topic, dice)
    return _shuffled(question, dice)


def draw_quiz(dice: Dice, asked_lately: Collection[str] = ()) -> tuple[Question, ...]:
    """Three computed questions and three from the bank, which cover the three aims."""
    places = (
        _concepts(Aim.WHY),
        _concepts(Aim.WHY, Aim.TRAIN),
        ["first-merge", "pair-count"],
        ["second-merge", "tied-merge", "vocabulary-size"],
        ["new-word"],
        _concepts(Aim.SPLIT),
    )
    return _draw(places, dice, asked_lately)


def draw_methods_quiz(dice: Dice, asked_lately: Collection[str] = ()) -> tuple[Question, ...]:
    """Training and splitting under WordPiece and under Unigram, then one from the bank."""
    return _draw([*([topic] for topic in OF_METHODS), _concepts(Aim.COMPARE)], dice, asked_lately)


# By the part of the lesson that each one closes. Attempts are stored under these names.
QUIZZES = {"bpe": draw_quiz, "methods": draw_methods_quiz}


def _draw(
    places: Iterable[list[str]], dice: Dice, asked_lately: Collection[str]
) -> tuple[Question, ...]:
    topics: list[str] = []
    for candidates in places:
        unused = [topic for topic in candidates if topic not in topics]
        topics.append(dice.pick([topic for topic in unused if topic not in asked_lately] or unused))
    return tuple(ask(topic, dice) for topic in topics)


def _concepts(*aims: Aim) -> list[str]:
    return [topic for topic, question in bank().items() if question.aim in aims]


def _shuffled(question: Question, dice: Dice) -> Question:
    return question._replace(options=tuple(dice.shuffled(question.options)))
