"""What a text loses on its way into tokens. A count that hides such a loss is lossy.

Case, accents, Unicode form, single spaces and white space at the text's ends are no loss. An
unknown token makes a count lossy too, but it shows among the tokens, and is not looked for here.
"""

import unicodedata
from collections import Counter
from dataclasses import dataclass

import regex

# A vowel sign of Hindi or Thai is a mark too, but it is a letter of its word and not an accent.
_IGNORED = regex.compile(r"(?V1)[\s[\p{M}&&[\p{Diacritic}\p{Script=Inherited}]]]")
_LINE_END = regex.compile(r"\r\n|[\n\v\f\r\x85\u2028\u2029]")
# An indent, a run of spaces, or a tab: white space that does more than part two words.
_SPACING = regex.compile(r"(?<=\n)[^\S\n]+|[^\S\n]{2,}|\t")


@dataclass(frozen=True)
class Loss:
    """It is true if anything was lost."""

    # The characters, other than white space, that no token stands for.
    characters: str = ""
    line_ends: bool = False
    # Indents, runs of spaces or tabs.
    spacing: bool = False

    def __bool__(self) -> bool:
        return bool(self.characters or self.line_ends or self.spacing)


def loss_of(text: str, kept: str) -> Loss:
    """What `text` has and `kept` lacks. `kept` is what its tokens spell, joined."""
    text, kept = _trimmed(text), _trimmed(kept)
    missing = _letters(text) - _letters(kept)
    characters = (
        sign for sign in dict.fromkeys(text) if not missing.keys().isdisjoint(_fold(sign))
    )
    return Loss(
        "".join(characters),
        line_ends=kept.count("\n") < text.count("\n"),
        spacing=_spacing(kept) < _spacing(text),
    )


def _trimmed(text: str) -> str:
    """A text with no byte-order mark, no white space at its ends, and one kind of line end."""
    return _LINE_END.sub("\n", text.lstrip().lstrip("\ufeff").strip())


def _letters(text: str) -> Counter[str]:
    letters: Counter[str] = Counter()
    for sign, count in Counter(text).items():
        for letter in _fold(sign):
            letters[letter] += count
    return letters


def _fold(sign: str) -> str:
    """A character without case, accent or form: É is e, ﬁ is fi, and a space is nothing."""
    return _without_accents(_without_accents(sign).casefold())


def _without_accents(text: str) -> str:
    return _IGNORED.sub("", unicodedata.normalize("NFKD", text))


def _spacing(text: str) -> int:
    return sum(map(len, _SPACING.findall(text)))
