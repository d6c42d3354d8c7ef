"""Games and the work on levels become attempts. Setups name their method."""

import json
import re


def text(value):
    return json.dumps(value, separators=(",", ":"))


def with_method(found):
    if "words" in found and "budget" in found and "method" not in found:
        found |= {"method": "bpe", "start_pieces": None, "new_words": []}
    return found


def attempt(row, slot, revision, changed_at, moves, task=None):
    owner = {"owner": row["learner_id"], "learner_id": row["learner_id"], "slot": slot}
    return owner | {"revision": revision, "changed_at": changed_at, "moves": moves, "task": task}


def apply(tables):
    """Goes through every column of every table, so a setup that the migration misses is found."""
    for row in (row for rows in tables.values() for row in rows):
        for column, value in row.items():
            if isinstance(value, str) and '"words":[[' in value and '"budget":{' in value:
                row[column] = text(json.loads(value, object_hook=with_method))
    tables["attempts"], tables["own_corpora"] = [], []
    for row in tables.pop("games"):
        task = text({"kind": "game", "setup": json.loads(row["setup"])})
        kept = (row[name] for name in ("slot", "revision", "played_at", "moves"))
        tables["attempts"].append(attempt(row, *kept, task))
        if row["source"]:
            tables["own_corpora"].append({"learner_id": row["learner_id"], "source": row["source"]})
    for row in [row for row in tables["milestones"] if row["name"].startswith("work:")]:
        tables["milestones"].remove(row)
        slot = row["name"].replace("work:practice:", "drill:practice:").replace("work:", "level:")
        revision, *moves = json.loads(json.loads(row["answer"]))
        moves = text([["answer", move] for move in moves])
        tables["attempts"].append(attempt(row, slot, revision, row["reached_at"], moves))
    for learner in tables["learners"]:
        own = (row["name"] for row in tables["milestones"] if row["learner_id"] == learner["id"])
        chapters = sum(bool(re.fullmatch("chapter-[1-7]", name)) for name in own)
        learner["least_percent"] = 100 * chapters // 8
