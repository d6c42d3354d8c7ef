"""Choosing what to ask, and asking it afresh."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bpe.engine.errors import translatable
from bpe.tasks.generated.dice import Dice
from bpe.tasks.generated.traps import Trap
from bpe.tasks.kinds.choice import MultipleChoice
from bpe.teaching.quiz import bank
from bpe.teaching.quiz.computed import GENERATORS

AIMS = {
    "why": translatable("Why subwords"),
    "train": translatable("Running the merges"),
    "split": translatable("Splitting a new word"),
    "wordpiece": translatable("WordPiece"),
    "unigram": translatable("Unigram"),
    "compare": translatable("Telling the methods apart"),
}
_COMPUTED_AIMS = {
    "first-merge": "train",
    "pair-count": "train",
    "second-merge": "train",
    "tied-merge": "train",
    "vocabulary-size": "train",
    "new-word": "split",
    "top-score": "wordpiece",
    "wordpiece-split": "wordpiece",
    "cheapest-path": "unigram",
    "missed-least": "unigram",
}

# The trap that practice should set for someone who misses a topic.
TRAPS = {"first-merge": Trap.WEIGHTS, "pair-count": Trap.OVERLAP, "second-merge": Trap.RECOUNT}


def aim_of(topic: str) -> str:
    """A key of AIMS."""
    return _COMPUTED_AIMS.get(topic) or bank.entries()[topic]["aim"]


def ask(topic: str, dice: Dice) -> MultipleChoice:
    question = GENERATORS[topic](dice) if topic in GENERATORS else bank.concept(topic)
    return replace(question, topic=topic, options=tuple(dice.shuffled(question.options)))


def draw_quiz(dice: Dice, asked_lately: Collection[str] = ()) -> tuple[MultipleChoice, ...]:
    """Three computed questions and three from the bank, which cover the three aims."""
    places = (
        _concepts("why"),
        _concepts("why", "train"),
        ["first-merge", "pair-count"],
        ["second-merge", "tied-merge", "vocabulary-size"],
        ["new-word"],
        _concepts("split"),
    )
    return _draw(places, dice, asked_lately)


def draw_methods_quiz(dice: Dice, asked_lately: Collection[str] = ()) -> tuple[MultipleChoice, ...]:
    """Training and splitting under WordPiece and under Unigram, then one from the bank."""
    computed = (["top-score"], ["wordpiece-split"], ["cheapest-path"], ["missed-least"])
    return _draw([*computed, _concepts("compare")], dice, asked_lately)


def _draw(
    places: Iterable[list[str]], dice: Dice, asked_lately: Collection[str]
) -> tuple[MultipleChoice, ...]:
    topics: list[str] = []
    for candidates in places:
        unused = [topic for topic in candidates if topic not in topics]
        topics.append(dice.pick([topic for topic in unused if topic not in asked_lately] or unused))
    return tuple(ask(topic, dice) for topic in topics)


def _concepts(*aims: str) -> list[str]:
    asked = {topic: entry for topic, entry in bank.entries().items() if not entry.get("retired")}
    return [topic for topic, entry in asked.items() if entry["aim"] in aims]
