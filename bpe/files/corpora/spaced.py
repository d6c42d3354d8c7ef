"""A list whose words are spaced into symbols, as in Sennrich's listing: `l o w </w>`."""

from dataclasses import dataclass, replace

import regex

from bpe.engine.conventions import Conventions, WordEnd
from bpe.engine.corpus import Corpus

# Repeats are bounded, since `regex` takes quadratic time to go back over a very long line.
_LETTERS = r"(?:\p{L}\p{M}*+ ){0,200}\p{L}\p{M}*+"
_SYMBOLS = r"(?:\S\p{M}*+ ){0,200}\S\p{M}*+"
# How each entry of a list may be written, and the end that this gives its words.
_FORMS: list[tuple[regex.Pattern[str], WordEnd, str]] = [
    (regex.compile(r"(?:\S++ ){1,200}</w>"), "separate", "</w>"),
    (regex.compile(f"{_SYMBOLS}</w>"), "attached", "</w>"),
    (regex.compile(f"{_SYMBOLS} _"), "separate", "_"),
    (regex.compile(_SYMBOLS), "none", ""),
]
# An entry without quotes, before or after its count.
_BARE = rf'(?:[^\s"] ){{0,200}}[^\s"](?: ?</w>| _)|{_LETTERS}'
_PAD = " {0,40}"
_GAP = rf"{_PAD}[ \t,;:]{_PAD}"
_BARE_ENTRY = regex.compile(
    rf"(?m)^{_PAD}\K(?:{_BARE})(?={_GAP}×?\d{{1,20}},?{_PAD}\r?$)"
    rf"|^{_PAD}\d{{1,20}}{_GAP}\K(?:{_BARE})(?={_PAD}\r?$)"
)


@dataclass(frozen=True)
class Ending:
    """How a corpus marks the end of its words."""

    word_end: WordEnd = "none"
    marker: str = ""

    def added_to(self, conventions: Conventions) -> Conventions:
        """Conventions that end words already are kept, so that no word has two ends."""
        if self.word_end == "none" or conventions.word_end != "none":
            return conventions
        is_chosen = conventions.marker != Conventions().marker
        marker = conventions.marker if is_chosen else self.marker
        return replace(conventions, word_end=self.word_end, marker=marker)


def join_spaced(corpus: Corpus, *, words_have_spaces: bool) -> tuple[dict[str, int], Ending] | None:
    """{"l o w </w>": 5} as {"low": 5}. None unless every entry is spaced in the same way."""
    for form, word_end, marker in _FORMS[: -1 if words_have_spaces else None]:
        if all(map(form.fullmatch, corpus)) and any(" " in entry for entry in corpus):
            joined: dict[str, int] = {}
            for entry, seen in corpus.items():
                word = entry.removesuffix(marker).replace(" ", "")
                joined[word] = joined.get(word, 0) + seen
            return joined, Ending(word_end, marker)
    return None


def quote_spaced(text: str) -> str:
    """`l o w </w> 5` as `"l o w </w>" 5`, if most lines are so. Bare, it has four columns."""
    lines = list(filter(str.strip, text[:2_000].splitlines()))
    entries = [found[0] for line in lines if (found := _BARE_ENTRY.search(line))]
    is_clear = any(entry.count(" ") > 1 or entry.endswith(" </w>") for entry in entries)
    if is_clear and 2 * len(entries) > len(lines):
        return _BARE_ENTRY.sub(r'"\g<0>"', text)
    return text
