"""The ways of writing a word and its count, and writing a list that reads back as it was."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from bpe.engine.corpus import Corpus
from bpe.files.corpora.spaced import join_spaced
from bpe.files.tables.rows import BLANKS, TOTAL, Row, cells_of, lines_of, rows_of

ESCAPED_SPACE = "\\u0020"
# How `uniq -c` pads its counts.
UNIQ = re.compile(r"(?=[ \d]{7} |[ \d]{4} ) {2,}\d+ ")
THOUSANDS = re.compile(r"(?:[\s,×]|\sx)\d{1,3}(?:,\d{3}){1,5}\s*\Z")
# "low ×5, lower ×2"
_ONE_LINE = re.compile(r"[^\s,;]+[ :×][ ×x(]*[\d)]+(?:[,;] +[^\s,;]+(?: [^\s,;]+){0,2})+(?<=[\d)])")
_NEEDS_ESCAPE = re.compile(rf"(?! )[\x00-\x1f\x7f-\x9f\ufeff{BLANKS}]|\\(?=u)")
_NEEDS_QUOTES = re.compile(rf"""[\x00-\x1f\x7f-\x9f\ufeff{BLANKS},;:|"“]|^['‘{{#`]""")


def entry_rows(text: str, separator: str, most_lines: int | None = None) -> Iterator[Row]:
    """A table's rows, where a count may have thousands, and a short list may be on one line."""
    lines = lines_of(text)
    if len(text) <= 5_000 and _ONE_LINE.fullmatch(entries := text.strip().strip("{}.")):
        lines = ((1, entry) for entry in re.split(r"(?<=[\w)])[,;] +", entries))
    if most_lines:
        lines = takewhile(lambda line: line[0] <= most_lines, lines)
    return rows_of(lines, separator, _entry_cells)


def _entry_cells(line: str, separator: str, following: Iterable[str]) -> list[str]:
    if separator == "," and THOUSANDS.search(line[-40:]) and line.count(",") < 4:
        # "low, 1,200" is clear. "Apollo 11,200" is not, and stays in one piece.
        word, gap, count = line.strip().rpartition(", ")
        if gap or " " in count:
            return [*_entry_cells(word, ",", ()), count]
    return cells_of(line, separator, following)


def write_counts(corpus: Corpus) -> str:
    """A word and its count on each line. It reads back as the same corpus, whatever the words."""
    # Escaped spaces tell the word "a b" from the word "ab", spaced into its symbols.
    space = ESCAPED_SPACE if join_spaced(corpus, words_have_spaces=False) else " "
    return "".join(f"{_quote(word).replace(' ', space)} {seen}\n" for word, seen in corpus.items())


def _quote(word: str) -> str:
    if not _NEEDS_QUOTES.search(word) and not TOTAL.fullmatch(word):
        return word
    escaped = _NEEDS_ESCAPE.sub(lambda sign: f"\\u{ord(sign[0]):04x}", word)
    return '"' + escaped.replace('"', '""') + '"'
