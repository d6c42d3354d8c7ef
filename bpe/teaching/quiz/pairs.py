"""Questions that ask which pair is merged next."""

from collections.abc import Iterator
from itertools import chain, count

from bpe.engine.bpe.rounds import Round
from bpe.engine.symbols import Pair
from bpe.tasks.generated.dice import Dice
from bpe.tasks.generated.puzzles import Puzzle, generate
from bpe.tasks.generated.traps import Trap, lures, trap_of
from bpe.tasks.methods.bpe import working
from bpe.tasks.methods.bpe_mistakes import diagnose
from bpe.teaching.quiz.question import OPTIONS, Aim, Option, Question

_TIES = "If pairs tie, any of them is right."
_NUDGES = {
    Trap.WEIGHTS: "It would be top if each word counted just once, however often it was seen.",
    Trap.OVERLAP: "It would be top if a pair counted just once in a word that holds it twice.",
    Trap.SPREAD: "It is in the commonest word, but counts add up across all the words.",
    Trap.MEANING: "It may mean something, but BPE only counts.",
}


def puzzles(dice: Dice, level: int) -> Iterator[Puzzle]:
    return (generate(seed, level) for seed in count(dice.below(2**48)))


def written(pair: Pair) -> str:
    return f"`{pair[0]}` + `{pair[1]}`"


def arithmetic(current: Round, pair: Pair) -> str:
    """For example "In *newest* and *widest*: 6 + 3 = 9."."""
    worked = working(current, pair)
    *others, last = (f"*{share.word}*{_times(share.occurrences)}" for share in worked.shares)
    words = f"{', '.join(others)} and {last}" if others else last
    return f"In {words}: {worked.sum}."


def overlap_note(current: Round) -> str:
    """A question that turns on this convention has to state it."""
    has_overlap = any(symbol * 3 in row.word for row in current.rows for symbol in row.symbols)
    return " Places that overlap all count." if has_overlap else ""


def _times(occurrences: int) -> str:
    return {1: "", 2: " twice"}.get(occurrences, f" {occurrences} times")


def first_merge(dice: Dice) -> Question:
    opening = next(puzzles(dice, 1)).rounds[0]
    return Question(
        "first-merge",
        Aim.TRAIN,
        f"Which pair does BPE merge first in this corpus? {_TIES}{overlap_note(opening)}",
        _options(dice, opening, lures(Trap.WEIGHTS, opening)[:1]),
        "Each word counts as often as it was seen, and the pair with the highest total wins.",
        opening.rows,
    )


def second_merge(dice: Dice) -> Question:
    before, after = next(
        puzzle.rounds[:2] for puzzle in puzzles(dice, 2) if lures(Trap.RECOUNT, puzzle.rounds[1])
    )
    merge = after.tokenizer.merges[0]
    # A loser that holds the new symbol too, so that the symbol does not mark the winner.
    decoys = [pair for pair in after.counts if merge.symbol in pair and pair not in after.winners]
    changed = ", ".join(
        f"`{'·'.join(row.symbols)}`" for row in after.rows if merge.symbol in row.symbols
    )
    return Question(
        "second-merge",
        Aim.TRAIN,
        f"The first merge in this corpus is {written(merge.pair)}. What is the second? "
        f"{_TIES}{overlap_note(after)}",
        _options(dice, after, lures(Trap.RECOUNT, after)[:1] + dice.shuffled(decoys)[:1]),
        f"Fuse first, then count again. The first merge leaves {changed}.",
        before.rows,
    )


def tied_merge(dice: Dice) -> Question:
    rounds = chain.from_iterable(puzzle.rounds for puzzle in puzzles(dice, 2))
    tied = next(current for current in rounds if len(current.winners) > 1)
    return Question(
        "tied-merge",
        Aim.TRAIN,
        f"Training has cut this corpus as shown. Which pair can BPE merge next? "
        f"{_TIES}{overlap_note(tied)}",
        _options(dice, tied, lures(Trap.WEIGHTS, tied)[:1]),
        f"{len(tied.winners)} pairs share the highest count, so each is a right answer. "
        "A program picks one by a fixed rule.",
        tied.rows,
    )


def _options(dice: Dice, current: Round, tempting: list[Pair]) -> tuple[Option, ...]:
    """Up to two winners, the tempting pairs, then what other slips lead to, then runners-up."""
    losers = [pair for pair, _ in current.counts.most_common() if pair not in current.winners]
    slips = [pair for trap in Trap for pair in dice.shuffled(lures(trap, current))[:1]]
    offered = dict.fromkeys(dice.shuffled(current.winners)[:2] + tempting + slips + losers)
    return tuple(_option(current, pair) for pair in list(offered)[:OPTIONS])


def _option(current: Round, pair: Pair) -> Option:
    why = f"{arithmetic(current, pair)} {_nudge(current, pair)}".strip()
    return Option(written(pair), pair in current.winners, why)


def _nudge(current: Round, pair: Pair) -> str:
    diagnosis, trap = diagnose(current, pair), trap_of(current, pair)
    if diagnosis and trap == Trap.RECOUNT:
        return f"It was {diagnosis.facts['earlier_count']} before merging."
    if trap == Trap.WEIGHTS and not lures(trap, current):
        return ""
    return _NUDGES[trap] if trap else ""
