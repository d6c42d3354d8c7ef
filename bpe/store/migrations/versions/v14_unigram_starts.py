"""Every stored Unigram setup names its start, and a game's guesses say how they were judged.

A board may now start with more pieces, and more pieces are right in a near tie. Neither may change
a board that is already stored.
"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "14"
down_revision = "13"

# The columns that hold setups, at any depth of their JSON.
_COLUMNS = {
    "games": "setup",
    "rooms": "setup",
    "saved_corpora": "setup",
    "posts": "board",
    "post_reports": "board",
    "drafts": "parts",
    "submissions": "parts",
}


def start_for(words: list[str]) -> int | str:
    """The start that a board of these words had if its setup named none."""
    strict = {
        word[start:end]
        for word in words
        for start in range(len(word))
        for end in range(start + 2, len(word) + 1)
        if end - start < len(word)
    }
    if 0 < len(strict) <= 12:
        return "strict"
    return len(set("".join(words))) + min(max(6, len(words) * 3 // 2), 24)


def _with_start(found: dict[str, Any]) -> dict[str, Any]:
    if found.get("method") == "unigram" and not found.get("start_pieces"):
        found["start_pieces"] = start_for([word for word, _seen in found["words"]])
    return found


def _text(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def upgrade() -> None:
    connection = op.get_bind()
    for name, column in _COLUMNS.items():
        table = sa.Table(name, sa.MetaData(), autoload_with=connection, resolve_fks=False)
        holding = sa.select(table).where(table.c[column].contains('"method":"unigram"'))
        for row in connection.execute(holding).mappings().all():
            changes = {column: _text(json.loads(row[column], object_hook=_with_start))}
            if name == "games":
                changes["moves"] = _text(
                    [
                        ["strict-guess" if kind == "guess" else kind, *choice]
                        for kind, *choice in json.loads(row["moves"])
                    ]
                )
            this_row = (key == row[key.name] for key in table.primary_key)
            connection.execute(table.update().where(*this_row).values(changes))
