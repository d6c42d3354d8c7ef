"""Symbols as the cells that every figure is drawn from."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

from bpe.engine.bpe.merges import Merge
from bpe.engine.bpe.rounds import BpeRound
from bpe.engine.bpe.tokenizer import BpeTokenizer
from bpe.engine.symbols import INSIDE, Pair, Symbol, label, visible
from bpe.engine.training import AnyTokenizer
from bpe.engine.wordpiece.merges import ScoredMerge
from bpe.engine.wordpiece.rounds import WordPieceRound

# Signs such as ‹D8›, </w> and [UNK] are written in Latin letters, but belong to no script.
_SIGN = regex.compile(r"‹[^‹›]*›|</?[a-z]+>|\[[A-Z]+\]")
_LETTER = regex.compile(r"(?P<ltr>\p{Bidi_Class=L})|(?P<rtl>[\p{Bidi_Class=R}\p{Bidi_Class=AL}])")

# In UTF-8, the first byte of a letter tells its script. Those of signs and emoji are left out.
_FIRST_BYTE = regex.compile(r"‹(?:(?P<rtl>D[7-9A-F])|(?P<ltr>C[3-9AEF]|D[0-5]|E[013-9A-D]))›")
_DIGIT_OR_EMOJI = regex.compile(r"[\d\p{Emoji_Presentation}]")


def direction(text: str | Iterable[str]) -> str:
    """Return "ltr" or "rtl" by a text's first letter, and "" if it has none.

    Several words run the way that most of them do: ["שלום", "עולם", "ok"] gives "rtl".
    """
    if isinstance(text, str):
        letter = _LETTER.search(_SIGN.sub("", text))
        return (letter.lastgroup or "") if letter else ""
    ways = list(filter(None, map(direction, text)))
    return max(dict.fromkeys(ways), key=ways.count, default="")


def order_of_labels(text: str) -> str:
    """The way that the labels in a text follow one another, or "" if they do not tell.

    Without a whole letter, the first byte of one decides. Digits and emoji alone run to the right.
    """
    if way := direction(text):
        return way
    if first_byte := _FIRST_BYTE.search(text):
        return first_byte.lastgroup or ""
    return "ltr" if _DIGIT_OR_EMOJI.search(_SIGN.sub("", text)) else ""


def shared_direction(words: Iterable[str]) -> str:
    """The direction for labels without letters. It is "rtl" only if no word runs to the right."""
    ways = set(map(order_of_labels, words))
    return "rtl" if "rtl" in ways and "ltr" not in ways else "ltr"


class Cell(NamedTuple):
    token: str
    label: str
    id: int
    merged: bool
    unknown: bool
    # Whether the newest merge made it.
    newest: bool = False
    # Whether its label begins with WordPiece's mark.
    is_inside: bool = False
    # A number to show under it, such as its count.
    note: str = ""


def cells(
    symbols: Iterable[Symbol], tokenizer: AnyTokenizer, newest: Merge | ScoredMerge | None = None
) -> list[Cell]:
    """Make a cell of each symbol.

    Those that `newest` made are marked, so that they are animated.
    """
    alphabet, ids, made = set(tokenizer.alphabet), tokenizer.ids, newest and newest.symbol
    return [
        Cell(
            token=tokenizer.token(symbol),
            label=label(symbol, tokenizer.conventions),
            id=tokenizer.id_of(symbol),
            merged=symbol in ids and symbol not in alphabet,
            unknown=symbol not in ids,
            newest=symbol == made,
            is_inside=symbol.startswith(INSIDE),
        )
        for symbol in symbols
    ]


def text_cells(text: str, tokenizer: AnyTokenizer) -> list[Cell]:
    """The tokens of a text."""
    return cells(tokenizer.split(text), tokenizer)


def labels(pair: Pair, tokenizer: AnyTokenizer) -> tuple[str, str]:
    return label(pair[0], tokenizer.conventions), label(pair[1], tokenizer.conventions)


class MergeLine(NamedTuple):
    """A merge as it is listed: e + s → es, 9."""

    rank: int
    left: str
    right: str
    result: str
    frequency: int


def merge_line(rank: int, merge: Merge, tokenizer: BpeTokenizer) -> MergeLine:
    result = label(merge.symbol, tokenizer.conventions)
    return MergeLine(rank, *labels(merge.pair, tokenizer), result, merge.frequency)


def merge_lines(tokenizer: BpeTokenizer) -> list[MergeLine]:
    return [merge_line(rank, merge, tokenizer) for rank, merge in enumerate(tokenizer.merges, 1)]


PairRound = BpeRound | WordPieceRound


class BoardRow(NamedTuple):
    word: str
    label: str
    seen: int
    cells: list[Cell]
    seams: list[str]


def seam_key(pair: Pair, current: PairRound) -> str:
    """A pair's name in a form.

    It uses ids, because a form would change line ends and the marker.
    """
    id_of = current.tokenizer.id_of
    return f"{id_of(pair[0])}-{id_of(pair[1])}"


@lru_cache(maxsize=256)
def board_rows(current: PairRound) -> list[BoardRow]:
    tokenizer = current.tokenizer
    newest = tokenizer.merges[-1] if tokenizer.merges else None
    return [
        BoardRow(
            row.word,
            visible(row.word),
            row.seen,
            cells(row.symbols, tokenizer, newest),
            [seam_key(pair, current) for pair in pairwise(row.symbols)],
        )
        for row in current.rows
    ]
