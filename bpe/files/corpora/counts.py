"""A count as people write it: 5, ×5, 5.0, 1,200."""

import re
from decimal import Decimal

from bpe import limits
from bpe.engine.errors import InputError
from bpe.files.tables.rows import excerpt

_NUMBER = re.compile(
    r"(?:[xX×*] ?|\()?([-+−]?)(\.?\d++(?:[,.'’_ \xa0\u202f\u2009]\d++|(?!))*+)([eE][-+]?\d{1,3})?"
    r"(?: ?[xX×]|\))?[,;]?"
)
# 1,200 and 1 200; India's 1,20,000; 1.200.000, whose second point shows that it is no fraction.
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(?:,\d\d)*(?:[^\d.]\d{3})+|(?:\.\d{3}){2,})(?=(?:\.0+)?$)")


def is_number(cell: str) -> bool:
    """Whether the cell was meant as a number, be it a usable count or not."""
    return cell.isdecimal() or _NUMBER.fullmatch(cell) is not None


def read_count(cell: str, word: str) -> int:
    """The count in a cell. `word` is for the message, if there is none."""
    if cell.isdecimal() and len(cell) < 10 and (count := int(cell)):
        return count
    sign, digits, exponent = number.groups("") if (number := _NUMBER.fullmatch(cell)) else ("",) * 3
    if grouped := _GROUPED.match(digits):
        digits = re.sub(r"\D", "", grouped[0])
    if not re.fullmatch(r"\d*[.,]?\d+", digits):
        fault = "is not a number"
    elif re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits + exponent):
        fault = "has a point that could mark thousands or a fraction. Write it without one"
    elif (value := Decimal(digits.replace(",", ".") + exponent)) == 0 or sign in ("-", "−"):
        fault = "is zero or negative. A count is 1 or more"
    elif value > limits.WORD_COUNT:
        fault = f"is too large. The limit is {limits.WORD_COUNT:,}"
    elif value != int(value):
        fault = "is not a whole number"
    else:
        return int(value)
    raise InputError(f"the count of {excerpt(word)} is {excerpt(cell)}, which {fault}.")
