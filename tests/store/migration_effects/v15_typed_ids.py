"""A code becomes the personal link's secret. Whoever has not been shown it gets another code.

Ids in other digits, and those that collide, are in tests/courses/test_upgrade.py.
"""

from unittest.mock import ANY

DAY = 24 * 3600


def apply(tables):
    if "assignments" not in tables:
        return
    assignments = {row["id"]: row for row in tables["assignments"]}
    with_work = {row["student_key"] for row in tables["drafts"] + tables["submissions"]}
    begun = with_work | {row["key"] for row in tables["students"] if row["is_claimed"]}
    for row in tables["overrulings"]:
        row["attempt"] = None if row["student_key"] in begun else 0
    for row in tables["students"]:
        row |= {"link": None, "chosen_by": None, "typed_by": None}
        if not row["student_id"]:
            continue
        assignment = assignments[row["assignment_id"]]
        if assignment["has_roster"] or not row["is_claimed"]:
            row["link"] = row["code"]
        if not row["is_claimed"]:
            row |= {"code": ANY, "is_claimed": row["key"] in with_work}
        if row["closes_at"]:
            assignment["expires_at"] = max(assignment["expires_at"], row["closes_at"] + 200 * DAY)
