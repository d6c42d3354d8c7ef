"""Costs that add up and compare exactly.

A cost is a sum of logarithms, which floats would round: ln 2 + ln 6 must tie with ln 3 + ln 4.
So a cost keeps its terms, and goes back to them whenever the floats are too close to call.
"""

from decimal import Decimal, localcontext
from functools import total_ordering
from math import gcd, log

# (n, k) stands for k × ln n.
Terms = tuple[tuple[int, int], ...]

# Floats this close, relative to the size of their terms, are compared exactly. The margin is far
# larger than their rounding error.
_TOO_CLOSE = 1e-11


@total_ordering
class Cost:
    """`Cost()` is zero, and `Cost.of(15, 210)` is −ln(15 / 210)."""

    __slots__ = ("_estimate", "_size", "_terms")

    def __init__(self, terms: Terms = (), estimate: float = 0.0, size: float = 0.0) -> None:
        self._terms, self._estimate, self._size = terms, estimate, size

    @classmethod
    def of(cls, count: int, total: int) -> "Cost":
        return cls(((total, 1), (count, -1)), log(total / count), 2 * log(total))

    def __add__(self, other: "Cost") -> "Cost":
        terms = self._terms + other._terms
        return Cost(terms, self._estimate + other._estimate, self._size + other._size)

    def __mul__(self, times: int) -> "Cost":
        terms = tuple((number, power * times) for number, power in self._terms)
        return Cost(terms, self._estimate * times, self._size * abs(times))

    def __sub__(self, other: "Cost") -> "Cost":
        return self + other * -1

    def __float__(self) -> float:
        """The result is exactly 0.0 where the terms cancel."""
        if abs(self._estimate) > self._size * _TOO_CLOSE:
            return self._estimate
        left = _cancelled(self._terms)
        with localcontext(prec=100):
            return float(sum(power * Decimal(number).ln() for number, power in left.items()))

    def __lt__(self, other: "Cost") -> bool:
        return self._minus(other) < 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cost) and self._minus(other) == 0

    def __bool__(self) -> bool:
        return float(self) != 0

    def __repr__(self) -> str:
        return f"<Cost {float(self):.4f}>"

    def _minus(self, other: "Cost") -> float:
        gap = self._estimate - other._estimate
        return gap if abs(gap) > (self._size + other._size) * _TOO_CLOSE else float(self - other)


def _cancelled(terms: Terms) -> dict[int, int]:
    """The same sum over numbers that share no factor. Such a sum is 0 only if it is empty."""
    gathered: dict[int, int] = {}
    for number, power in terms:
        gathered[number] = gathered.get(number, 0) + power
    waiting = list(gathered.items())
    apart: dict[int, int] = {}
    while waiting:
        number, power = waiting.pop()
        if number == 1 or power == 0:
            continue
        other = next((other for other in apart if gcd(number, other) > 1), None)
        if other is None:
            apart[number] = power
            continue
        shared, its_power = gcd(number, other), apart.pop(other)
        waiting += [(shared, power + its_power), (number // shared, power)]
        waiting += [(other // shared, its_power)]
    return apart
