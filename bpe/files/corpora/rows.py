"""Cutting lines into cells, and writing a list that reads back as it was."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from bpe.engine.corpus import Corpus
from bpe.engine.errors import InputError
from bpe.files.corpora.decoding import BOM

# In the order of their trial. In "low;5,0" the comma belongs to the number.
SEPARATORS = {";": "semicolons", ":": "colons", "|": "bars", ",": "commas"}
# These part a word from its count only on a line without spaces.
UNSPACED = {"=": "equals signs", "，": "wide commas", "：": "wide colons"}
SEPARATORS |= UNSPACED | {"\t": "tabs", " ": "spaces"}
MOST_CELLS = 1_000
COMMENT = re.compile(r"\s*#+ ")
# How `uniq -c` pads its counts.
UNIQ = re.compile(r"(?=[ \d]{7} |[ \d]{4} ) {2,}\d+ ")
THOUSANDS = re.compile(r"(?:[\s,×]|\sx)\d{1,3}(?:,\d{3}){1,5}\s*\Z")

# What spreadsheets call the line that sums the others.
TOTAL = re.compile(
    r"(?i)(?:grand )?total(?:e| g[eé]n[eé]ral| geral)?|totaal|sum(?:me|a|ma)?|somme|razem"
    r"|gesamt(?:ergebnis|summe)?|(?:общий )?итого?|всего|合计|总计|合計|総計|합계"
)

# Unicode's White_Space. `str.strip` alone would also take U+001C to U+001F.
_BLANKS = "".join(filter(str.isspace, map(chr, chain(range(0x1C), range(0x20, 0x3001)))))
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")
# Blank rows of a spreadsheet, a table's ruling, a code fence, the braces of a dictionary.
_RULING = re.compile(r"""(?:[\s,;|"{}\x1a]|[-=:+_*]{3,}+|(?!))*+|```\w*\s*""")
# A quoted word or a bare one. A no-break space between digits marks thousands.
_SPACED_CELL = re.compile(
    rf'"((?:[^"]++|""|(?!))*+)"(?![^{_BLANKS}])'
    rf"|(?:[^{_BLANKS}×]++|(?<=\d)[\xa0\u202f\u2009](?=\d{{3}})|(?<![^{_BLANKS}])×"
    r"|×(?!\d++$)|(?!))++|×\d+"
)
# "low ×5, lower ×2"
_ONE_LINE = re.compile(r"[^\s,;]+[ :×][ ×x(]*[\d)]+(?:[,;] +[^\s,;]+(?: [^\s,;]+){0,2})+(?<=[\d)])")
_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")
_NEEDS_ESCAPE = re.compile(rf"(?! )[\x00-\x1f\x7f-\x9f\ufeff{_BLANKS}]|\\(?=u)")
_NEEDS_QUOTES = re.compile(rf"""[\x00-\x1f\x7f-\x9f\ufeff{_BLANKS},;:|"“]|^['‘{{#`]""")


class Row(NamedTuple):
    number: int
    line: str
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


class LineError(InputError):
    """A bad line in a list. The same input may still do as running text."""

    def __init__(self, message: str, line: int | None = None, unit: str = "Line") -> None:
        super().__init__(f"{unit} {line}: {message}" if line else message)


def rows_of(text: str, separator: str, most_lines: int | None = None) -> Iterator[Row]:
    """The lines that hold something. A spreadsheet's quoted cell may run over several."""
    lines: Iterator[tuple[int, str]] = enumerate((line[0] for line in _LINE.finditer(text)), 1)
    if len(text) <= 5_000 and _ONE_LINE.fullmatch(entries := text.strip().strip("{}.")):
        lines = ((1, entry) for entry in re.split(r"(?<=[\w)])[,;] +", entries))
    following = (line for _, line in lines) if separator in ",;" else ()
    for number, line in islice(lines, most_lines):
        # Files that were joined bring their byte-order marks along.
        if line[0].isalnum() or not _RULING.fullmatch(line := line.lstrip(BOM)):
            yield Row(number, line.rstrip("\r\n"), cells_of(line, separator, following))


def cells_of(line: str, separator: str, following: Iterable[str] = ()) -> list[str]:
    """`low × 5` by spaces, and `"low", 5,,` by commas, are both ["low", "5"]."""
    if separator == " ":
        found = islice(_SPACED_CELL.finditer(line.rstrip(_BLANKS)), MOST_CELLS)
        cells = [cell[0] if cell[1] is None else _unquoted(cell[1]) for cell in found]
        return cells[::2] if len(cells) == 3 and cells[1] in "xX×*-–=" else cells
    if separator == "," and THOUSANDS.search(line[-40:]) and line.count(",") < 4:
        # "low, 1,200" is clear. "Apollo 11,200" is not, and stays in one piece.
        word, gap, count = line.strip().rpartition(", ")
        if gap or " " in count:
            return [*cells_of(word, ","), count]
    if separator == "|":
        line = line.lstrip().removeprefix("|")
    cells = [cell.strip(_BLANKS) for cell in line.split(separator, MOST_CELLS)]
    if '"' in line:
        lines = chain([line if line.count('"') % 2 else line.rstrip(_BLANKS)], following)
        # Between tabs, a lone quote mark is a word. Between commas, it leaves the line uncut.
        cells = cells if separator in "\t|" else [line.strip()]
        with suppress(csv.Error):
            cells = next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
            cells = [_as_written(cell, line) for cell in cells[:MOST_CELLS]]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _as_written(cell: str, line: str) -> str:
    """`csv` does not say which cells were quoted, and only those keep their padding and escapes."""
    bare, inside = cell.strip(_BLANKS), cell.replace('"', '""')
    if bare == cell and "\\u" not in cell:
        return cell
    return _unquoted(inside) if "\n" in cell or f'"{inside}"' in line else bare


def _unquoted(inside: str) -> str:
    r"""Inside quotes, "" is a quote and \u000a is a character by its code."""
    return _ESCAPES.sub(lambda codes: json.loads(f'"{codes[0]}"'), inside.replace('""', '"'))


def write_counts(corpus: Corpus) -> str:
    """A word and its count on each line. It reads back as the same corpus, whatever the words."""
    return "".join(f"{_quote(word)} {seen}\n" for word, seen in corpus.items())


def _quote(word: str) -> str:
    if not _NEEDS_QUOTES.search(word) and not TOTAL.fullmatch(word):
        return word
    escaped = _NEEDS_ESCAPE.sub(lambda sign: f"\\u{ord(sign[0]):04x}", word)
    return '"' + escaped.replace('"', '""') + '"'


def excerpt(text: str, length: int = 40) -> str:
    """Some of the user's text, fit for a message on one line."""
    signs = text[:length].replace("\t", "⇥")
    shown = "".join(s if s.isprintable() or s in "\u200c\u200d" else ascii(s)[1:-1] for s in signs)
    return f"“{shown}{'…' if len(text) > length else ''}”"
