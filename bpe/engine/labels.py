"""Symbols as people should see them: nothing invisible, and no replacement sign."""

import unicodedata

import regex

from bpe.engine.conventions import Conventions
from bpe.engine.symbols import END, INSIDE, INSIDE_SIGN, Symbol, to_bytes

_SIGNS = {" ": "␣", "\n": "↵", "\t": "⇥"}
_INVISIBLE = regex.compile(r"[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\uFFFD]")
# Joiners and selectors shape the emoji or letters around them, and show through those.
_SHAPING = regex.compile(r"(?<=[^\p{C}\p{Z}])(?:\uFE0F|[\u200C\u200D](?=[^\p{C}\p{Z}]))")


def label(symbol: Symbol, conventions: Conventions) -> str:
    """A symbol made legible. A byte that is only part of a character shows as hex: ‹C3›."""
    if symbol.isascii() and symbol.isalnum():
        return symbol
    text = to_bytes(symbol, conventions).decode(errors="surrogateescape")
    mark = INSIDE_SIGN if symbol.startswith(INSIDE) else ""
    return mark + visible(text) + (conventions.marker if symbol.endswith(END) else "")


def visible(text: str) -> str:
    """Text with a sign for each character that would not show."""
    if text.isascii() and text.isalnum():
        return text
    shown = _INVISIBLE.sub(_sign, text)
    # A combining mark needs something to sit on.
    return "◌" + shown if shown and unicodedata.category(shown[0]).startswith("M") else shown


def _sign(found: regex.Match[str]) -> str:
    character = found[0]
    if character in _SIGNS:
        return _SIGNS[character]
    if "\udc80" <= character <= "\udcff":
        return f"‹{ord(character) - 0xDC00:02X}›"
    if _SHAPING.match(found.string, found.start()):
        return character
    return f"‹U+{ord(character):04X}›"
