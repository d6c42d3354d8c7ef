"""Seeded choices that come out the same on every version of Python."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """It uses `Random.random` alone, since Python promises to keep no other method's results."""

    def __init__(self, seed: int | str) -> None:
        self._random = Random(str(seed)).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self._random())
