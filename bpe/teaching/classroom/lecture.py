"""The ready lecture: an activity of slides and votes. Its words are in lecture_words.py.

A class stores the activity when it starts, so a change here touches only later classes.
"""

from functools import cache
from typing import Any, NamedTuple

from bpe.engine.methods import Budget
from bpe.tasks.cells import text_cells
from bpe.tasks.generated.dice import Dice
from bpe.tasks.kinds.activity import Activity, ActivityStep
from bpe.tasks.kinds.choice import MultipleChoice, offering
from bpe.tasks.kinds.pick import Pick
from bpe.tasks.kinds.split import Split
from bpe.tasks.setup import CLASSIC_SETUP, Setup, first_round
from bpe.teaching.classroom.examples import UNIGRAM_CLASSIC, WORDPIECE_CLASSIC, WORDPIECE_HUGS
from bpe.teaching.lesson import examples
from bpe.teaching.quiz.computed import split_question
from bpe.teaching.quiz.drawing import concept

NAME = "three-parts"

_BPE = Setup(CLASSIC_SETUP.words, budget=Budget(merges=6))
# Here the rarest piece is not the one that would be missed least.
_PRUNING = Setup(
    (("beam", 3), ("cream", 4), ("bent", 5), ("beat", 1)), method="unigram", start_pieces=16
)


@cache
def ready_lecture() -> Activity:
    """A slide has no task. What it shows is in `figures`."""
    merges = _BPE.last_round().chosen
    tasks = {
        "welcome": None,
        "model-input": concept("model-input").with_right_at(2),
        "ids": None,
        "first-merge": Pick(_BPE),
        "second-merge": Pick(_BPE, chosen=merges[:1]),
        "third-merge": Pick(_BPE, chosen=merges[:2]),
        "trained": None,
        "new-word": None,
        "order": split_question(Dice("nest"), Split(_BPE, "nest")).with_right_at(1),
        "scores": None,
        "top-score": Pick(WORDPIECE_HUGS),
        "longest-match": None,
        "unknown": _splits(Split(WORDPIECE_HUGS, "hub"), "2,3", "1,2,3").with_right_at(2),
        "paths": None,
        "cheapest": _splits(_cheapest_path("west"), "0-1,1-3,3-4").with_right_at(1),
        "pruning": Pick(_PRUNING),
        "three-ways": None,
        "strawberry": concept("strawberry").with_right_at(3),
        "letters": None,
        "spaces": None,
        "digits": None,
        "bytes": concept("bytes"),
        "languages": None,
        "token-bill": concept("token-bill").with_right_at(1),
        "takeaways": None,
    }
    return Activity(tuple(ActivityStep(key, task) for key, task in tasks.items()))


class SlideFigure(NamedTuple):
    # This names a macro of templates/classroom/lecture/figures.html, which draws the subject.
    macro: str
    subject: Any = None


@cache
def figures() -> dict[str, SlideFigure]:
    """What each slide shows, by its step's key."""
    bpe = _BPE.last_round().tokenizer
    trained = {
        "bpe": bpe,
        "wordpiece": WORDPIECE_CLASSIC.last_round().tokenizer,
        "unigram": first_round(UNIGRAM_CLASSIC).unswept.tokenizer,
    }
    three_ways = {method: text_cells("newer", tokenizer) for method, tokenizer in trained.items()}
    return {
        "welcome": SlideFigure("joining"),
        "ids": SlideFigure("cuts", ["Tokenizers are unforgiving."]),
        "trained": SlideFigure("board", Pick(_BPE, chosen=None)),
        "new-word": SlideFigure("replay", ("lowest", _BPE.rules.frames(bpe, "lowest"))),
        "scores": SlideFigure("board", Pick(WORDPIECE_HUGS)),
        "longest-match": SlideFigure("solved", Split(WORDPIECE_HUGS, "bugs")),
        "paths": SlideFigure("solved", _cheapest_path("lowest")),
        "three-ways": SlideFigure("methods", ("newer", three_ways)),
        "letters": SlideFigure("cuts", ["How many r in strawberry?", "s t r a w b e r r y"]),
        "spaces": SlideFigure("cuts", [*examples.EGGS, " EGG"]),
        "digits": SlideFigure("cuts", [*examples.NUMBERS, "1234567"]),
        "languages": SlideFigure("cuts", [examples.ENGLISH, examples.HINDI]),
        "takeaways": SlideFigure("points"),
    }


def _cheapest_path(word: str) -> Split:
    return Split(UNIGRAM_CLASSIC, word, chosen=())


def _splits(board: Split, *other_keys: str) -> MultipleChoice:
    """The options are the solution, the split that each mistake gives, and other wrong ones."""
    answers = (board.splitter.solution, *board.splitter.lures.values())
    return offering(board, (*(each.key for each in answers), *other_keys))
