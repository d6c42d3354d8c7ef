"""A Unigram setup names the start that it had, and its game's guesses become strict ones."""

import json

from bpe.tasks.methods.unigram import usual_start


def with_start(found):
    if found.get("method") == "unigram" and found["start_pieces"] is None:
        found["start_pieces"] = usual_start(dict(found["words"]))
    return found


def apply(tables):
    """Goes through every column of every table, so a setup that the migration misses is found."""
    for row in (row for rows in tables.values() for row in rows):
        for column, value in row.items():
            if isinstance(value, str) and '"start_pieces":null' in value:
                named = json.loads(value, object_hook=with_start)
                row[column] = json.dumps(named, separators=(",", ":"))
    for game in tables["games"]:
        if json.loads(game["setup"]).get("method") == "unigram":
            game["moves"] = game["moves"].replace('["guess",', '["strict-guess",')
