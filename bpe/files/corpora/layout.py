"""Finding the table in a text: a list, CSV, JSON, JSON lines or Python's `("hug", 10)`."""

import ast
import json
import re
from contextlib import suppress
from itertools import islice, takewhile
from statistics import mode
from typing import Any

from bpe.engine.errors import InputError, require_unicode
from bpe.engine.messages import Key, Message
from bpe.files.corpora.lists import UNIQ, entry_rows, is_number
from bpe.files.corpora.table import SAMPLE_ROWS, Table, named_columns
from bpe.files.tables.rows import COMMENT, MOST_CELLS, SEPARATORS, UNSPACED, LineError, TableRow

_TIME_OR_THOUSANDS = re.compile(r"\d+[,:]\d+(?: |$)")
_QUOTED = re.compile(r'^"(?:[^"]++|""|(?!))*+"?')
_SENTENCE = re.compile(r"[^\W\d][.,!?。](?:\s|$)| = ")
# A line is prose if it has four words, or three that begin a sentence, or the signs of a program.
_PROSE = re.compile(r"\S(?:\s+\S+){3}|^[A-Z]\S* \S+ \D|\w\(| = |[{}]|:$")
_TITLE = re.compile(r"(?i)\b(?:corpus|vocab\w*|word ?list|counts?|frequenc\w+|words|sep)\b|^word$")
_NUMBERED_TITLE = re.compile(r"(?:Chapter|Table|Top|List|Part|Section|Exercise|Example|Lesson) \d")


def find_table(text: str, *, is_counts: bool, is_chosen: bool) -> Table | None:
    """The table in a text, or None for running text.

    Where the user has said that it has counts, or has chosen columns, any rows count as a table.
    """
    samples = {
        mark: list(islice(entry_rows(text, mark, 3_000), SAMPLE_ROWS)) for mark in SEPARATORS
    }
    fits = {mark: [row for row in samples[mark] if _has_count(row, mark)] for mark in SEPARATORS}
    # Spaces fit "low, 5" too. They come last, and win only if nothing else fits half as well.
    most = max(map(len, fits.values()))
    mark = next((mark for mark in SEPARATORS if 2 * len(fits[mark]) > most), " ")
    table = Table(text, mark, samples[mark], order=(0, 1))
    width = mode(sorted(len(row.filled) for row in fits[mark])) if most else 0
    entries = [row for row in fits[mark] if len(row.filled) == width or (width > 2 and mark != " ")]
    if entries and _is_regular(table, entries, width, is_chosen):
        return table
    others = (_table_of_texts(text, mark, samples[mark], is_chosen) for mark in "\t;,")
    return next(filter(None, others), table if table.sample and (is_counts or is_chosen) else None)


def _has_count(row: TableRow, mark: str) -> bool:
    """True of "low 5" and "new york,5", but not of "In the spring, 1999" or "12:30"."""
    cells = row.filled
    if len(cells) < 2 or not any(map(is_number, cells)):
        return False
    if mark == " ":
        is_word_and_count = len(cells) == 2 and " = " not in row.line.strip()
        return is_word_and_count or not _SENTENCE.search(row.line[:200])
    if _TIME_OR_THOUSANDS.match(row.line) or "\t" in cells[0]:
        return False
    if mark in UNSPACED and row.line.split(maxsplit=1)[1:]:  # "!= 3" has the word "!="
        return False
    words = max(len(cell.split(maxsplit=4)) for cell in cells)
    is_tight = mark == "|" or mark + " " not in row.line
    return words == 1 or '"' in row.line or (is_tight and (words < 5 or len(cells) > 2))


def _is_regular(table: Table, entries: list[TableRow], width: int, is_chosen: bool) -> bool:
    """Whether the rows are regular enough for a table. It also sets the header and column order."""
    rows = table.sample
    # "Table 1" is an entry too, unless a wider gap than the others' sets it apart.
    if entries[2:] and _NUMBERED_TITLE.match(entries[0].line):
        first, second, third = (row.number for row in entries[:3])
        entries = entries[1:] if second - first > third - second else entries
    above = rows[: rows.index(entries[0])]
    for at, row in enumerate(above[:10]):
        order = named_columns(row.filled)
        if order and (table.separator != " " or len(row.filled) == width):
            table.order = order if len(row.filled) == width == 2 else None
            table.names, table.skipped = row.cells, at + 1
            return True
    if width > 2 or is_chosen:
        above = _above_the_data(above, entries[0], table.separator, width)
        table.order, table.skipped = None, len(above)
        table.names = above[-1].cells if above and len(above[-1].cells) >= width else ()
        is_lone_line = len(entries) == 1 and " " in entries[0].line  # "I am 5"
        return not (is_lone_line or above[10:]) and len(entries) >= 0.75 * (len(rows) - len(above))
    left, right = (sum(is_number(row.filled[at]) for row in entries) for at in (0, 1))
    if left > right or (left == right and UNIQ.match(entries[0].line)):
        table.order = (1, 0)
    titles = list(takewhile(lambda row: _is_title(row, table, entries[0]), above))
    table.skipped = len(titles)
    known = entries + [row for row in titles if _TITLE.search(row.line[:80])]
    others = [row.line[:200] for row in rows if row not in known and not COMMENT.match(row.line)]
    prose = list(filter(_PROSE.search, others))
    return len(entries) > len(prose) and 3 * len(entries) >= len(others)


def _above_the_data(
    above: list[TableRow], entry: TableRow, mark: str, width: int
) -> list[TableRow]:
    """The rows of titles and header. A row with an entry's columns is data, even a faulty one."""
    for at, row in enumerate(above):
        has_columns = len(row.cells) == width if mark == " " else len(row.cells) >= width
        is_spaced_alike = _is_tight(row, mark) == _is_tight(entry, mark)
        if has_columns and is_spaced_alike and not COMMENT.match(row.line):
            # Numbers alone are a header too: pandas writes "0,1".
            is_data = 0 < sum(map(is_number, row.filled)) < len(row.filled)
            if is_data or mark != " ":  # By spaces, any title of so many words has columns.
                return above[: at if is_data else at + 1]
    return above


def _is_tight(row: TableRow, mark: str) -> bool:
    """Whether no space follows the first separator outside quotes. In prose, one does."""
    return not _QUOTED.sub("", row.line, 1).partition(mark)[2].startswith(" ")


def _is_title(row: TableRow, table: Table, entry: TableRow) -> bool:
    """Above "apple 5", "Fruit basket" is a title, but "low abc" is a faulty entry."""
    line = row.line.strip(" ,;\t")
    if COMMENT.match(line) or _TITLE.search(line[:80]) or _NUMBERED_TITLE.match(line):
        return True
    if line.isdecimal():  # The number of entries, if it is right.
        return line == str(sum(other.number > row.number for other in table.rows()))
    is_heading = line.istitle() or (line[0].isupper() and line.replace(" ", "").isalpha())
    is_phrase = " " in line and len(row.filled) != 2
    is_unlike = is_phrase or (is_heading and not entry.line[0].isupper())
    return is_unlike and not (is_number(row.cell(1)) or line[-1].isdecimal())


def _table_of_texts(text: str, mark: str, rows: list[TableRow], is_chosen: bool) -> Table | None:
    """A table without counts, such as a data set. A first row without numbers is its header."""
    header = rows[0].cells if rows else []
    parted = [row for row in rows if is_chosen or _is_tight(row, mark)]
    regular = [row for row in parted if len(row.filled) == len(header) > 1]
    is_named = regular[:1] == rows[:1] and named_columns(header)
    if not is_named and len(regular) < max(3, 0.75 * len(rows)):
        return None
    names = () if any(map(is_number, header)) else header
    return Table(text, mark, rows, names=names, skipped=int(bool(names)))


_SURELY_JSON = re.compile(r'\s*(?:(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*\[\s*")')
_SURELY_PAIRS = re.compile(r"""[\s\[(]*[({]\s*(["']).{1,200}?\1\s*[,:]\s*\d+\s*[),]""")
# A code fence or comment lines may stand around the data.
_WRAPPING = re.compile(r"(?m)^(?:```|//|# ).*")
# The data may have a name before it, as in `vocab = {…}` and `Counter({…})`.
_NAMING = re.compile(r"""\s*(?:\w+ ?= ?)?(?:Counter)?(?=[\s\[(]*[({]\s*["'])""")
_STRING_LINES = re.compile(r'(?:"(?:[^"\\\n]++|\\.|(?!))*+"(?:\r?\n|\Z)\s*+|(?!))++')
_NEXT_VALUE = re.compile(r"[^\s,\ufeff\x1a]")
# Python's parser takes some 300 bytes of memory a character.
_LITERAL_CHARACTERS = 200_000


def find_records(text: str) -> Table | None:
    """A row for each record, or None if the text is not written in one of these forms."""
    text = _WRAPPING.sub("", text)
    text = text[name.end() :] if (name := _NAMING.match(text)) else text
    if "\\" in text and _STRING_LINES.fullmatch(text):  # Without an escape, it may be dialogue.
        text = re.sub(r'(?m)^.*"', r'{"text":\g<0>}', text)
    if not text.lstrip().startswith(("{", "[", "(")) or not (values := _parse(text)):
        return None
    if len(values) == 1 and isinstance(whole := values[0], dict):
        if isinstance(whole.get("model"), dict) and "vocab" in whole["model"]:
            raise InputError(Key.JSON_IS_TOKENIZER)
        if 2 * sum(is_number(str(value)) for value in whole.values()) > len(whole):
            values = list(whole.items())
    elif len(values) == 1 and all(isinstance(each, dict | list | tuple) for each in values[0]):
        values = values[0]
    records = (value for value in values[:SAMPLE_ROWS] if isinstance(value, dict))
    names = list(dict.fromkeys(name for record in records for name in record))[:MOST_CELLS]
    rows = []
    for number, value in enumerate(values, start=1):
        items = map(value.get, names) if isinstance(value, dict) else value[:MOST_CELLS]
        cells = [str(item) if type(item) in (str, int, float) else "" for item in items]
        require_unicode("".join(cells))
        rows.append(TableRow(number, ", ".join(cells)[:100], cells))
    is_list = not names and all(len(row.cells) == 2 for row in rows)
    if not any(any(row.cells) for row in rows) or not (names or is_list or rows[1:]):
        raise LineError(Message(Key.JSON_WITHOUT_WORDS))
    left, right = (sum(is_number(row.cell(at)) for row in rows[:SAMPLE_ROWS]) for at in (0, 1))
    order = ((1, 0) if left > right else (0, 1)) if is_list else None
    return Table(rows, "", rows[:SAMPLE_ROWS], order, list(map(str, names)))


def _parse(text: str) -> list[Any]:
    """Parse the values one after another. Prose that only starts as JSON does gives none."""
    decoder, values, end = json.JSONDecoder(object_pairs_hook=_add_repeats), [], 0
    try:
        while start := _NEXT_VALUE.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            values.append(value)
    except (ValueError, RecursionError) as error:
        values, source = [], re.sub(r"\)[ \t]*[\r\n]+", "),\n", text.strip())
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            values = [ast.literal_eval(f"({source}\n)")] if len(text) <= _LITERAL_CHARACTERS else []
        if not values and _SURELY_JSON.match(text):
            cause = Message(Key.JSON_BROKEN, cause=getattr(error, "msg", "too large"))
            raise LineError(cause, getattr(error, "lineno", None)) from None
        if len(text) > _LITERAL_CHARACTERS and _SURELY_PAIRS.match(text):
            raise LineError(Message(Key.TOO_MANY_PAIRS, most=_LITERAL_CHARACTERS)) from None
    return values if all(isinstance(value, dict | list | tuple) for value in values) else []


def _add_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        record[key] = record[key] + value if type(record.get(key)) is type(value) is int else value
    return record
