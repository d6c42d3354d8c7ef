"""The number that goes with a round's choice: a count, a score, or a rise in loss."""

import re
from fractions import Fraction
from typing import Any

from bpe.engine.errors import InputError
from bpe.engine.methods import Method
from bpe.tasks.methods.cheapest_path import least_sum, shown_costs, tenths
from bpe.tasks.methods.protocol import Choice

_FORMS = {
    "bpe": (r"\d{1,6}", "Type the count as one whole number, such as 12."),
    "wordpiece": (r"\d{1,6}(/[1-9]\d{0,8})?", "Type the score as a fraction, such as 3/60."),
    "unigram": (r"\d{1,6}(\.\d{1,6})?", "Type the rise as one number, such as 12.5."),
}


def read_figure(method: Method, typed: str) -> str:
    """Only its form is checked: a refusal must say nothing about its value."""
    pattern, advice = _FORMS[method]
    # Many phones offer only a decimal comma.
    figure = re.sub(r" ?[/÷] ?", "/", " ".join(typed.split())).replace(",", ".")
    if not re.fullmatch(pattern, figure):
        raise InputError(advice)
    return figure


def is_right(method: Method, current: Any, choice: Choice, figure: str) -> bool:
    value = Fraction(figure)
    if method == "unigram":
        least, most = right_rises(current, choice)
        return least <= round(value * 10) <= most
    return bool(value == (current.counts if method == "bpe" else current.scores)[choice])


def right_rises(current: Any, choice: Choice) -> list[int]:
    """In tenths, from and to. Students add costs shown to one decimal, so that sum is right too."""
    exact = tenths(float(current.priced.worth(choice[0])))
    return sorted((exact, _shown_rise(current, choice[0])))


def _shown_rise(current: Any, piece: str) -> int:
    prices = shown_costs(current.tokenizer)
    rest = {other: price for other, price in prices.items() if other != piece}
    return sum(
        row.seen * (least_sum(row.word, rest) - least_sum(row.word, prices)) for row in current.rows
    )
