"""A lab run's refusal becomes a key and values, and a sample's run no longer stores its name.

A refusal in any wording but these is kept as text.
"""

import json
import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "16"
down_revision = "15"

# These values are wordings themselves, and these are numbers. All others are text.
_NESTED = {"fault", "form", "layout"}
_NUMBERS = {"characters", "count", "merges", "minutes", "most", "size", "symbols", "words"}
_WORDINGS = {
    "NOT_A_CHARACTER": "The text holds U+%(code)s, which is not a character. Save it as UTF-8.",
    "WRONG_ENCODING": (
        "Line %(line)s is not valid %(encoding)s: the file is cut short, mixes encodings, or is "
        "in another one. Name its encoding, or save it again as UTF-8."
    ),
    "JSON_IS_TOKENIZER": "This JSON is a saved tokenizer, not a corpus to train on.",
    "JSON_WITHOUT_WORDS": (
        "This is JSON, but it holds neither words with counts nor a field of text."
    ),
    "JSON_BROKEN": "This JSON is broken or cut short (%(cause)s).",
    "TOO_MANY_PAIRS": (
        "Python’s pairs are read up to %(most)s characters. Save these as JSON or CSV."
    ),
    "ON_LINE": "Line %(number)s: %(fault)s",
    "IN_ENTRY": "Entry %(number)s: %(fault)s",
    "COUNT_NOT_NUMBER": "the count of %(word)s is %(cell)s, which is not a number.",
    "COUNT_HAS_POINT": (
        "the count of %(word)s is %(cell)s, which has a point that could mark thousands or a "
        "fraction. Write it without one."
    ),
    "COUNT_NOT_POSITIVE": (
        "the count of %(word)s is %(cell)s, which is zero or negative. A count is 1 or more."
    ),
    "COUNT_TOO_LARGE": (
        "the count of %(word)s is %(cell)s, which is too large. The limit is %(most)s."
    ),
    "COUNT_NOT_WHOLE": "the count of %(word)s is %(cell)s, which is not a whole number.",
    "COUNTS_TOO_LARGE": "the counts of %(word)s add up to too many.",
    "QUOTE_NOT_CLOSED": "%(line)s opens a quote and never closes it.",
    "COMMA_IN_DOUBT": (
        "%(line)s has a comma that could part two fields or mark thousands. Leave that one out."
    ),
    "TOO_MANY_CELLS": "%(line)s has more than a word and a count. Put a phrase in double quotes.",
    "NO_COUNT": "%(line)s has no count, or another separator than the rest.",
    "NO_WORD": "%(line)s has no word.",
    "ONLY_A_HEADER": "The corpus is empty: there are no words below its header.",
    "CHOOSE_COLUMNS": (
        "This is %(form)s. It does not say which of these hold the word and its count: %(names)s."
    ),
    "CHOOSE_FIELD": "This is %(form)s. It does not say which of these holds the text: %(names)s.",
    "NO_SUCH_COLUMN": "There is no column or field %(wanted)s, only %(names)s.",
    "SAME_COLUMN": "The word and its count cannot be in the same column.",
    "EMPTY_CORPUS": "The corpus is empty: it needs at least one word.",
    "BAD_COUNT": "The count of %(word)s must be a whole number from 1 to %(most)s.",
    "TOO_MANY_WORDS": (
        "The corpus has %(words)s different words, and the limit is %(most)s. Train on a part of "
        "it."
    ),
    "ALPHABET_TOO_LARGE": (
        "This text needs an alphabet of %(symbols)s symbols, and the lab's limit is %(most)s. "
        "Choose the alphabet of all 256 bytes."
    ),
    "VOCABULARY_TOO_SMALL": (
        "A vocabulary of %(size)s is too small: the alphabet alone has %(symbols)s symbols."
    ),
    "VOCABULARY_TOO_SMALL_FOR_METHOD": (
        "A vocabulary of %(size)s is too small: under this method, the alphabet alone has "
        "%(symbols)s symbols. Ask for more than that."
    ),
    "VOCABULARY_TOO_LARGE": "The vocabulary size can be at most %(most)s.",
    "TOO_MANY_MERGES": (
        "A vocabulary of that size needs more than the limit of %(most)s merges. Ask for a "
        "smaller one."
    ),
    "TOKENS_TOO_LONG": (
        "After %(merges)s merges the tokens are whole passages of the text, and together pass the "
        "limit of %(most)s characters. Ask for at most %(merges)s merges, or a minimum count of "
        "%(count)s."
    ),
    "WORD_TOO_LONG": (
        "One word here has %(characters)s characters, and this method takes up to %(most)s. Have "
        "the text cut into words, or train BPE on it."
    ),
    "WORDS_TOO_LONG": (
        "The different words here have %(characters)s characters, and this method takes up to "
        "%(most)s. Use a part of the text, or train BPE on it."
    ),
    "LIBRARY_FAILED": "The library could not train on this text: %(cause)s.",
    "OUT_OF_MEMORY": "The server ran out of memory. Train on a part of the text.",
    "OUT_OF_TIME": (
        "Training was stopped at the limit of %(minutes)s minutes. Lower the budget, or train on "
        "a part of the text."
    ),
    "PDF_FILE": "This is a PDF document, not plain text. Open it, and copy its text.",
    "BY_SEMICOLONS": "separated by semicolons",
    "BY_COLONS": "separated by colons",
    "BY_BARS": "separated by bars",
    "BY_COMMAS": "separated by commas",
    "BY_EQUALS_SIGNS": "separated by equals signs",
    "BY_WIDE_COMMAS": "separated by wide commas",
    "BY_WIDE_COLONS": "separated by wide colons",
    "BY_TABS": "separated by tabs",
    "BY_SPACES": "separated by spaces",
    "TABLE": "a table %(layout)s",
}


def upgrade() -> None:
    op.execute("UPDATE lab_runs SET name = '' WHERE sample IS NOT NULL")
    connection = op.get_bind()
    refused = sa.text("SELECT id, refusal FROM lab_runs WHERE refusal IS NOT NULL")
    change = sa.text("UPDATE lab_runs SET refusal = :refusal WHERE id = :id")
    for run_id, stored in connection.execute(refused).all():
        if isinstance(text := json.loads(stored), str) and (keyed := _keyed(text)) != text:
            connection.execute(change, {"id": run_id, "refusal": json.dumps(keyed)})


def _keyed(text: str) -> Any:
    for key, wording in _WORDINGS.items():
        words, names = re.split(r"%\(\w+\)s", wording), re.findall(r"%\((\w+)\)s", wording)
        if found := re.fullmatch("(.+?)".join(map(re.escape, words)), text):
            return {"key": key, "values": dict(map(_value, names, found.groups()))}
    return text


def _value(name: str, text: str) -> tuple[str, Any]:
    if name in _NUMBERS and re.fullmatch(r"[0-9][0-9,]*", text):
        return name, int(text.replace(",", ""))
    return name, _keyed(text) if name in _NESTED else text
