"""Which way a text runs, so that its cells, pairs and merges can all run that way."""

from collections.abc import Iterable

import regex

# Signs such as ‹D8›, </w> and [UNK] are written in Latin letters, but belong to no script.
_SIGN = regex.compile(r"‹[^‹›]*›|</?[a-z]+>|\[[A-Z]+\]")
_LETTER = regex.compile(r"(?P<ltr>\p{Bidi_Class=L})|(?P<rtl>[\p{Bidi_Class=R}\p{Bidi_Class=AL}])")

# In UTF-8, the first byte of a letter tells its script. Those of signs and emoji are left out.
_FIRST_BYTE = regex.compile(r"‹(?:(?P<rtl>D[7-9A-F])|(?P<ltr>C[3-9AEF]|D[0-5]|E[013-9A-D]))›")
_DIGIT_OR_EMOJI = regex.compile(r"[\d\p{Emoji_Presentation}]")


def direction(text: str | Iterable[str]) -> str:
    """Gives "ltr" or "rtl" by a text's first letter, and "" if it has none.

    Several words run the way that most of them do: ["שלום", "עולם", "ok"] gives "rtl".
    """
    if isinstance(text, str):
        if "a" <= text[:1] <= "z":
            return "ltr"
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
    """For labels that do not tell their way: "rtl" only if no word runs to the right."""
    ways = set(map(order_of_labels, words))
    return "rtl" if "rtl" in ways and "ltr" not in ways else "ltr"
