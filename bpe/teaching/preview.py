"""A corpus's first rows as they were read."""

from dataclasses import dataclass, field

from bpe.engine.errors import InputError
from bpe.files.corpora import ChoiceNeededError, decode_text, excerpt, survey

_ROWS, _COLUMNS, _CHARACTERS = 5, 40, 60


@dataclass(frozen=True)
class Preview:
    """Running text has no `labels`. `likely` fills in the pickers of a table that is in doubt."""

    encoding: str | None
    rows: list[list[str]]
    labels: list[str] = field(default_factory=list)
    likely: dict[str, str] = field(default_factory=dict)


def preview_of(source: str | bytes, encoding: str | None = None) -> Preview | None:
    """The first rows, or None if the text cannot be read. The refusal then says why."""
    try:
        text, name = decode_text(source, encoding) if isinstance(source, bytes) else (source, None)
        table = survey(text)
    except InputError:
        return None
    if not table:
        lines = list(filter(str.strip, text[:10_000].splitlines()))[:_ROWS]
        return Preview(name, [[_shown(line)] for line in lines]) if lines else None
    labels, likely = table.labels[:_COLUMNS], {}
    if not table.plain_places:
        doubt = ChoiceNeededError(table)
        likely = column_fields(doubt.columns, doubt.field)
    rows = table.sample[table.skipped :][:_ROWS]
    cells = [[_shown(row.cell(at)) for at in range(len(labels))] for row in rows]
    return Preview(name, cells, labels, likely)


def column_fields(columns: tuple[str, str] | None, text: str | None) -> dict[str, str]:
    """The fields that the corpus form would read these back from."""
    column, count = columns or (text or "", "")
    return {"column": column, "count_column": count}


def _shown(cell: str) -> str:
    return excerpt(cell, _CHARACTERS)[1:-1]
