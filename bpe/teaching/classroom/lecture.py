"""The ready lecture: slides and votes in a fixed order. Its words are in lecture.toml.

Votes are stored by a stop's number and an option's letter. A lecture that changes either needs a
new name, and the old one must stay for as long as its classes are kept.
"""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from typing import Any, NamedTuple

from bpe.engine.budget import Budget
from bpe.engine.errors import InputError
from bpe.tasks.cells import text_cells
from bpe.tasks.generated.dice import Dice
from bpe.tasks.methods.cheapest_path import CheapestPath
from bpe.tasks.methods.longest_match import LongestMatch
from bpe.tasks.methods.protocol import Choice, Splitter
from bpe.tasks.setup import CLASSIC_SETUP, Setup, first_round
from bpe.teaching.classroom.ballots import Ballot, RoundBallot, ballot_on
from bpe.teaching.classroom.examples import UNIGRAM_CLASSIC, WORDPIECE_CLASSIC, WORDPIECE_HUGS
from bpe.teaching.classroom.options import QuestionBallot, SplitBallot
from bpe.teaching.classroom.run import run_of
from bpe.teaching.lesson import oddities
from bpe.teaching.quiz.concepts import bank
from bpe.teaching.quiz.question import Question
from bpe.teaching.quiz.splits import split_question

NAME = "three-parts"

_BPE = Setup(CLASSIC_SETUP.words, budget=Budget(merges=6))
# Here the rarest piece is not the one that would be missed least.
_PRUNING = Setup(
    (("beam", 3), ("cream", 4), ("bent", 5), ("beat", 1)), method="unigram", start_pieces=16
)


@dataclass(frozen=True)
class Showing:
    """A stop with nothing to vote on. `figure` names a macro of lecture/figures.html."""

    number: int
    figure: str
    subject: Any = None

    kind = "showing"
    choices = winners = ()
    choice = ()
    answer = ""

    def labels(self, choice: Choice) -> Choice:
        return choice

    def choice_of(self, key: str) -> Choice:
        raise InputError("There is nothing to vote on here.")

    def mistake(self, choice: Choice) -> None:
        return None


class Stop(NamedTuple):
    ballot: Ballot
    part: str
    minutes: int
    title: str
    # For the instructor alone.
    note: str
    # What a slide says, under its figure and on the phones. A vote's goes on the projector alone.
    says: str = ""


@cache
def stops() -> tuple[Stop, ...]:
    text = (files("bpe.teaching.classroom") / "lecture.toml").read_text(encoding="utf-8")
    makers = _makers()
    return tuple(
        Stop(makers[name](number), **words)
        for number, (name, words) in enumerate(tomllib.loads(text).items(), 1)
    )


def _makers() -> dict[str, Callable[[int], Ballot]]:
    """What each table of lecture.toml shows or asks, given its number."""
    bpe, wordpiece = _BPE.last_round(), WORDPIECE_HUGS.last_round()
    pieces = first_round(UNIGRAM_CLASSIC).unswept.tokenizer
    trained = {
        "bpe": bpe.tokenizer,
        "wordpiece": WORDPIECE_CLASSIC.last_round().tokenizer,
        "unigram": pieces,
    }
    three_ways = {method: text_cells("newer", tokenizer) for method, tokenizer in trained.items()}

    def show(figure: str, subject: Any = None) -> Callable[[int], Ballot]:
        return partial(Showing, figure=figure, subject=subject)

    def round_of(setup: Setup, step: int) -> Callable[[int], Ballot]:
        return partial(RoundBallot, setup=setup, round=run_of(setup)[step])

    return {
        "welcome": show("joining"),
        "model-input": partial(_concept, "model-input", 2),
        "ids": show("cuts", ["Tokenizers are unforgiving."]),
        "first-merge": round_of(_BPE, 0),
        "second-merge": round_of(_BPE, 1),
        "third-merge": round_of(_BPE, 2),
        "trained": show("board", ballot_on(_BPE, bpe)),
        "new-word": show("replay", ("lowest", _BPE.rules.frames(bpe.tokenizer, "lowest"))),
        "order": partial(_bpe_split, "nest", bpe.tokenizer),
        "scores": show("board", ballot_on(WORDPIECE_HUGS, first_round(WORDPIECE_HUGS))),
        "top-score": round_of(WORDPIECE_HUGS, 0),
        "longest-match": show("solved", LongestMatch(wordpiece.tokenizer, "bugs")),
        "unknown": partial(_split, LongestMatch(wordpiece.tokenizer, "hub"), ["2,3", "1,2,3"], 2),
        "paths": show("solved", CheapestPath(pieces, "lowest")),
        "cheapest": partial(_split, CheapestPath(pieces, "west"), ["0-1,1-3,3-4"], 1),
        "pruning": round_of(_PRUNING, 0),
        "three-ways": show("methods", ("newer", three_ways)),
        "strawberry": partial(_concept, "strawberry", 3),
        "letters": show("cuts", ["How many r in strawberry?", "s t r a w b e r r y"]),
        "spaces": show("cuts", [*oddities.EGGS, " EGG"]),
        "digits": show("cuts", [*oddities.NUMBERS, "1234567"]),
        "bytes": partial(_concept, "bytes", 0),
        "languages": show("cuts", [oddities.ENGLISH, oddities.HINDI]),
        "token-bill": partial(_concept, "token-bill", 1),
        "takeaways": show("points"),
    }


def _placed(options: list[Any], place: int) -> list[Any]:
    """The right option, which comes first, moved to its place."""
    right, *wrong = options
    return [*wrong[:place], right, *wrong[place:]]


def _with_right_at(question: Question, place: int) -> Question:
    return question._replace(options=tuple(_placed(list(question.options), place)))


def _concept(topic: str, place: int, number: int) -> QuestionBallot:
    return QuestionBallot(number, _with_right_at(bank()[topic], place))


def _bpe_split(word: str, tokenizer: Any, number: int) -> QuestionBallot:
    return QuestionBallot(number, _with_right_at(split_question(Dice(word), tokenizer, word), 1))


def _split(task: Splitter, other_keys: list[str], place: int, number: int) -> SplitBallot:
    """The options are the solution, each misconception's answer, and some other wrong ones."""
    attempts = [task.solution, *task.lures.values(), *map(task.answer, other_keys)]
    different = list({attempt.key: attempt for attempt in attempts}.values())
    return SplitBallot(number, task, _placed(different, place))
