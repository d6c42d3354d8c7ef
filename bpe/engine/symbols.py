"""How words become symbols, and how symbols are written out.

A symbol is a string, so fusing two is joining them. Under the byte alphabet it has one character
for each byte, in GPT-2's notation. The end of a word is END, whatever marker is shown for it.
"""

import unicodedata
from codecs import charmap_decode
from collections.abc import Iterable

import regex

from bpe.engine.conventions import Conventions

Symbol = str
Pair = tuple[Symbol, Symbol]
Word = tuple[Symbol, ...]

# END is a lone surrogate. No text can spell it, not even text that contains the marker.
END = "\ud800"
UNKNOWN = "<unk>"
# WordPiece's mark on a symbol inside a word. It is written ##, and text cannot spell it either.
INSIDE = "\ud801"
INSIDE_SIGN = "##"


def _byte_notation() -> dict[int, str]:
    """GPT-2's sign for each byte, in id order: visible bytes as they are, the rest from U+0100."""
    visible = [byte for byte in range(256) if chr(byte).isprintable() and byte != ord(" ")]
    hidden = [byte for byte in range(256) if byte not in visible]
    return {byte: chr(byte) for byte in visible} | {
        byte: chr(0x100 + place) for place, byte in enumerate(hidden)
    }


BYTE_SIGNS = _byte_notation()
_SIGN_TABLE = "".join(BYTE_SIGNS[byte] for byte in range(256))
_SIGN_BYTES = {ord(sign): byte for byte, sign in BYTE_SIGNS.items()}


def to_signs(text: str, conventions: Conventions) -> str:
    """The text with one character for each of its first symbols."""
    if conventions.alphabet == "bytes":
        return charmap_decode(text.encode(), "strict", _SIGN_TABLE)[0]
    return text


def to_line(word: str, conventions: Conventions) -> str:
    """A word's first symbols, joined."""
    signs = to_signs(word, conventions)
    return signs if conventions.word_end == "none" else signs + END


def to_symbols(word: str, conventions: Conventions) -> Word:
    """A word before any merge."""
    signs = to_signs(word, conventions)
    if conventions.word_end == "separate":
        return (*signs, END)
    if conventions.word_end == "attached":
        return (*signs[:-1], signs[-1] + END)
    return tuple(signs)


def to_bytes(symbol: Symbol, conventions: Conventions) -> bytes:
    """The UTF-8 bytes that a symbol stands for, without its marks."""
    signs = symbol.removesuffix(END).removeprefix(INSIDE)
    if conventions.alphabet == "bytes":
        return signs.translate(_SIGN_BYTES).encode("latin-1")
    return signs.encode()


def spell(symbol: Symbol, conventions: Conventions) -> str:
    """A symbol as files and JSON write it."""
    return symbol.replace(END, conventions.marker).replace(INSIDE, INSIDE_SIGN)


def spell_pair(pair: Pair, conventions: Conventions) -> tuple[str, str]:
    return spell(pair[0], conventions), spell(pair[1], conventions)


def sort_key(symbol: Symbol, conventions: Conventions) -> bytes:
    """What `alphabetical` and `greatest` compare: raw bytes, with the marker as it is written."""
    marker = conventions.marker.encode() if symbol.endswith(END) else b""
    return to_bytes(symbol, conventions) + marker


def alphabet_of(words: Iterable[str], conventions: Conventions) -> tuple[Symbol, ...]:
    """The symbols that training starts from, in id order."""
    is_bytes = conventions.alphabet == "bytes"
    signs = list(BYTE_SIGNS.values()) if is_bytes else list(set("".join(words)))
    if conventions.word_end == "separate":
        signs.append(END)
    elif conventions.word_end == "attached":
        # Both forms, so that a known character is known at any place in a word.
        signs += [sign + END for sign in signs]
    if not is_bytes:
        signs.sort(key=lambda sign: (sort_key(sign, conventions), sign))
    return tuple(signs)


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
    # A combining mark is drawn on a dotted circle when no letter comes before it.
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
