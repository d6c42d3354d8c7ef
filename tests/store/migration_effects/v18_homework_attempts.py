"""Drafts join the submissions, which keep their marks. Each task becomes an attempt.

That the tasks and moves are the same is shown by the pages that test_released.py compares.
"""

import json


def apply(tables):
    if "submissions" not in tables:
        return
    tables["submissions"] += [row | {"handed_in_at": None} for row in tables.pop("drafts")]
    for row in tables["submissions"]:
        parts, key, revision = json.loads(row.pop("parts")), row["student_key"], row.pop("revision")
        marks = [[part["points"], *part["mark"]] for part in parts]
        row["marks"] = json.dumps(marks, separators=(",", ":"))
        tables["attempts"] += [
            {"owner": key, "work_key": key, "slot": f"{row['number']}/{n}", "revision": revision}
            for n in range(1, len(parts) + 1)
        ]
