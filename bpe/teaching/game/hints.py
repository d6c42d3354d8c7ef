"""Help in three steps: what to work out, the working of a few candidates, the whole table."""

from typing import Any, NamedTuple

from bpe.tasks.methods.protocol import Round, Rules

LAST_HINT = 3
_CANDIDATES = 3


class Hint(NamedTuple):
    level: int
    # Workings, the best first, and how many of them win.
    counts: list[Any]
    winners: int = 0


def hint(rules: Rules[Any], current: Round, level: int) -> Hint:
    """Only the last level holds a winner."""
    if level == 1:
        return Hint(level, [])
    winners = dict.fromkeys(current.winners)
    others = [choice for choice in current.choices if choice not in winners]
    if level < LAST_HINT:
        return Hint(level, [rules.working(current, choice) for choice in others[:_CANDIDATES]])
    shown = [rules.working(current, choice) for choice in (*winners, *others)]
    return Hint(level, shown, len(winners))
