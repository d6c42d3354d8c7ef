"""JSON, JSON lines and Python's `("hug", 10), ("pug", 5)`, as a table."""

import ast
import json
import re
from contextlib import suppress
from typing import Any

from bpe.engine.errors import InputError, require_unicode
from bpe.files.corpora.counts import is_number
from bpe.files.corpora.table import SAMPLE_ROWS, Table
from bpe.files.tables.rows import MOST_CELLS, LineError, Row

_SURELY_JSON = re.compile(r'\s*(?:(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*\[\s*")')
_SURELY_PAIRS = re.compile(r"""[\s\[(]*[({]\s*(["']).{1,200}?\1\s*[,:]\s*\d+\s*[),]""")
# A code fence or comment lines around it.
_WRAPPING = re.compile(r"(?m)^(?:```|//|# ).*")
# `vocab = {…}` and `Counter({…})`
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
            raise InputError("This JSON is a saved tokenizer, not a corpus to train on.")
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
        rows.append(Row(number, ", ".join(cells)[:100], cells))
    is_list = not names and all(len(row.cells) == 2 for row in rows)
    if not any(any(row.cells) for row in rows) or not (names or is_list or rows[1:]):
        raise LineError("This is JSON, but it holds neither words with counts nor a field of text.")
    left, right = (sum(is_number(row.cell(at)) for row in rows[:SAMPLE_ROWS]) for at in (0, 1))
    order = ((1, 0) if left > right else (0, 1)) if is_list else None
    return Table(rows, "", rows[:SAMPLE_ROWS], order, list(map(str, names)))


def _parse(text: str) -> list[Any]:
    """The values, one after another. Empty for prose that only starts as JSON does."""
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
            cause = f"This JSON is broken or cut short ({getattr(error, 'msg', 'too large')})."
            raise LineError(cause, getattr(error, "lineno", None)) from None
        if len(text) > _LITERAL_CHARACTERS and _SURELY_PAIRS.match(text):
            cause = f"Python’s pairs are read up to {_LITERAL_CHARACTERS:,} characters."
            raise LineError(f"{cause} Save these as JSON or CSV.") from None
    return values if all(isinstance(value, dict | list | tuple) for value in values) else []


def _add_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        record[key] = record[key] + value if type(record.get(key)) is type(value) is int else value
    return record
