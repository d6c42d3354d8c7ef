"""Cutting text into rows and rows into cells, and writing rows that a spreadsheet will open."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from bpe.engine.errors import InputError
from bpe.engine.messages import Key, Message

BOM = "\ufeff"
# Separators are tried in this order. In "low;5,0" the comma belongs to the number.
SEPARATORS = {";": Key.BY_SEMICOLONS, ":": Key.BY_COLONS, "|": Key.BY_BARS, ",": Key.BY_COMMAS}
# These separate a word from its count only on a line without spaces.
UNSPACED = {"=": Key.BY_EQUALS_SIGNS, "，": Key.BY_WIDE_COMMAS, "：": Key.BY_WIDE_COLONS}
SEPARATORS |= UNSPACED | {"\t": Key.BY_TABS, " ": Key.BY_SPACES}
MOST_CELLS = 1_000
COMMENT = re.compile(r"\s*#+ ")

# What spreadsheets call the line that sums the others.
TOTAL = re.compile(
    r"(?i)(?:grand )?total(?:e| g[eé]n[eé]ral| geral)?|totaal|sum(?:me|a|ma)?|somme|razem"
    r"|gesamt(?:ergebnis|summe)?|(?:общий )?итого?|всего|合计|总计|合計|総計|합계"
)

# Unicode's White_Space. `str.strip` alone would also take U+001C to U+001F.
BLANKS = "".join(filter(str.isspace, map(chr, chain(range(0x1C), range(0x20, 0x3001)))))
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")
# Blank rows of a spreadsheet, a table's ruling, a code fence, the braces of a dictionary.
_RULING = re.compile(r"""(?:[\s,;|"{}\x1a]|[-=:+_*]{3,}+|(?!))*+|```\w*\s*""")
# A quoted word or a bare one. A no-break space between digits marks thousands.
_SPACED_CELL = re.compile(
    rf'"((?:[^"]++|""|(?!))*+)"(?![^{BLANKS}])'
    rf"|(?:[^{BLANKS}×]++|(?<=\d)[\xa0\u202f\u2009](?=\d{{3}})|(?<![^{BLANKS}])×"
    r"|×(?!\d++$)|(?!))++|×\d+"
)
_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")


class TableRow(NamedTuple):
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

    def __init__(self, fault: Message, line: int | None = None, place: Key = Key.ON_LINE) -> None:
        whole = Message(place, number=str(line), fault=fault) if line else fault
        super().__init__(whole.message, **whole.values)


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its number and its end, which may be that of any system."""
    return enumerate((line[0] for line in _LINE.finditer(text)), 1)


def cells_of(line: str, separator: str, following: Iterable[str] = ()) -> list[str]:
    """`low × 5` by spaces, and `"low", 5,,` by commas, are both ["low", "5"]."""
    if separator == " ":
        found = islice(_SPACED_CELL.finditer(line.rstrip(BLANKS)), MOST_CELLS)
        cells = [cell[0] if cell[1] is None else _unquoted(cell[1]) for cell in found]
        return cells[::2] if len(cells) == 3 and cells[1] in "xX×*-–=" else cells
    if separator == "|":
        line = line.lstrip().removeprefix("|")
    cells = [cell.strip(BLANKS) for cell in line.split(separator, MOST_CELLS)]
    if '"' in line:
        lines = chain([line if line.count('"') % 2 else line.rstrip(BLANKS)], following)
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
    bare, inside = cell.strip(BLANKS), cell.replace('"', '""')
    if bare == cell and "\\u" not in cell:
        return cell
    return _unquoted(inside) if "\n" in cell or f'"{inside}"' in line else bare


def _unquoted(inside: str) -> str:
    r"""Inside quotes, "" is a quote and \u000a is a character by its code."""
    return _ESCAPES.sub(lambda codes: json.loads(f'"{codes[0]}"'), inside.replace('""', '"'))


def rows_of(
    lines: Iterator[tuple[int, str]],
    separator: str,
    cut: Callable[[str, str, Iterable[str]], list[str]] = cells_of,
) -> Iterator[TableRow]:
    """The lines that hold something. A spreadsheet's quoted cell may run over several."""
    following = (line for _, line in lines) if separator in ",;" else ()
    for number, line in lines:
        # Files that were joined bring their byte-order marks along.
        if line[0].isalnum() or not _RULING.fullmatch(line := line.lstrip(BOM)):
            yield TableRow(number, line.rstrip("\r\n"), cut(line, separator, following))


def check_quotes(row: TableRow, separator: str) -> None:
    """Refuse a row that a stray quote has left uncut. It may have taken the next rows with it."""
    line = row.line.strip()
    if row.cells == [line] and (line.startswith('"') or ('"' in line and separator in line)):
        raise LineError(Message(Key.QUOTE_ENDS_EARLY, line=excerpt(line)), row.number)


def excerpt(text: str, length: int = 40) -> str:
    """Some of the user's text, fit for a message on one line."""
    signs = text[:length].replace("\t", "⇥")
    shown = "".join(s if s.isprintable() or s in "\u200c\u200d" else ascii(s)[1:-1] for s in signs)
    return f"“{shown}{'…' if len(text) > length else ''}”"


# A spreadsheet that expects semicolons starts a cell at one, quotes or not.
_BEFORE_A_FORMULA = re.compile(r"""[,;](?=[\s"]*[-=+@－＝＋＠])""")


def inert(cell: str) -> str:
    """Put an apostrophe wherever a formula could start: "=1;+2" becomes "'=1;'+2"."""
    return _BEFORE_A_FORMULA.sub(r"\g<0>'", f",{cell}")[1:]


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
