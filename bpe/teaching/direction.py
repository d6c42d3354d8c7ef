"""Which way a text runs, so that its cells, pairs and merges can all run that way."""

from collections.abc import Iterable

import regex

# Signs such as ‹D8›, </w> and [UNK] are written in Latin letters, but belong to no script.
_SIGN = regex.compile(r"‹[^‹›]*›|</?[a-z]+>|\[[A-Z]+\]")
_LETTER = regex.compile(r"(?P<ltr>\p{Bidi_Class=L})|(?P<rtl>[\p{Bidi_Class=R}\p{Bidi_Class=AL}])")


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
