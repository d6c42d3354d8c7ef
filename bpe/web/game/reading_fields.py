"""The fields that say how to read a corpus: the kind of input, its encoding and its columns."""

from typing import Any

from bpe.engine.errors import InputError
from bpe.files.corpora import INPUT_KINDS, InputKind
from bpe.files.tables.decoding import ENCODINGS
from bpe.web.site.fields import Fields


def input_kind(fields: Fields) -> InputKind:
    kind = fields.get("input") or "auto"
    if kind not in INPUT_KINDS:
        raise InputError("The input must be read as one of: auto, counts, text.")
    return kind


def encoding_from(fields: Fields) -> str | None:
    encoding = fields.get("encoding") or None
    if encoding and encoding not in ENCODINGS:
        raise InputError(f"The encoding must be one of: {', '.join(ENCODINGS)}.")
    return encoding


def columns_from(fields: Fields) -> dict[str, Any]:
    """The pickers, as `read_corpus` takes them. A column without counts holds running text."""
    column, count = fields.get("column"), fields.get("count_column")
    if column and count:
        return {} if fields.get("input") == "text" else {"columns": (column, count)}
    if count:
        raise InputError("Choose the column that holds the words, too.")
    return {"field": column} if column else {}
