"""Several works may bear one id, links get secrets of their own, and overrulings an attempt.

An overruling so far has no attempt, which makes it a fixed final mark. If its student has not
begun, it is a mark on paper, which is attempt 0.
"""

import secrets
import unicodedata
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "15"
down_revision = "14"

_KEPT_SECONDS = 200 * 24 * 3600
_CODE_LETTERS = "BCDFGHJKMNPRSTVWXZ"
# SQLite left the constraint without a name. This is the one that PostgreSQL gave it.
_NAMES = {"uq": "%(table_name)s_%(column_0_N_name)s_key"}

_STUDENTS = """
    SELECT students.*, has_roster,
        key IN (SELECT student_key FROM drafts UNION SELECT student_key FROM submissions)
            AS has_work,
        key IN (SELECT student_key FROM overrulings) AS has_overruling
    FROM students JOIN assignments ON assignments.id = assignment_id
    WHERE student_id != '' ORDER BY listing IS NULL, student_id
"""
_CHANGE = """
    UPDATE students
    SET folded_id = :folded_id, code = :code, link = :link, listing = :listing,
        is_claimed = :is_claimed
    WHERE key = :key
"""
_LAST_CLOSING = """(
    SELECT max(closes_at) FROM students WHERE assignment_id = assignments.id AND student_id != ''
)"""


def upgrade() -> None:
    op.add_column("overrulings", sa.Column("attempt", sa.Integer))
    with op.batch_alter_table("students", naming_convention=_NAMES) as table:
        table.drop_constraint("students_assignment_id_folded_id_key", type_="unique")
        for name in ("link", "chosen_by", "typed_by"):
            table.add_column(sa.Column(name, sa.Text))
        table.create_foreign_key(
            "students_typed_by_fkey", "learners", ["typed_by"], ["id"], ondelete="SET NULL"
        )
    op.create_index("ix_students_typed_by", "students", ["typed_by"])
    op.create_index(
        "ix_students_assignment_id_folded_id", "students", ["assignment_id", "folded_id"]
    )
    assignment = sa.ForeignKey("assignments.id", ondelete="CASCADE")
    op.create_table(
        "unlisted_links",
        sa.Column("assignment_id", sa.Text, assignment, primary_key=True),
        sa.Column("links", sa.Text, nullable=False),
    )
    connection = op.get_bind()
    if changes := list(_changes(connection.execute(sa.text(_STUDENTS)).all())):
        connection.execute(sa.text(_CHANGE), changes)
    not_begun = "SELECT key FROM students WHERE NOT is_claimed"
    op.execute(f"UPDATE overrulings SET attempt = 0 WHERE student_key IN ({not_begun})")
    # An assignment is now kept as long after a student's own closing time as after the class's.
    expiry = f"{_LAST_CLOSING} + {_KEPT_SECONDS}"
    op.execute(f"UPDATE assignments SET expires_at = {expiry} WHERE expires_at < {expiry}")


def _changes(rows: Any) -> Iterator[dict[str, Any]]:
    """A code was also the link. It stays the link, and also the code of whoever has been shown it.

    Of two ids that now fold alike, one keeps the roster's entry. The other is work beside it,
    which its code or link still opens.
    """
    linked = set()
    for row in rows:
        place = (row.assignment_id, _folded(row.student_id))
        has_link = (row.has_roster or not row.is_claimed) and place not in linked
        if has_link:
            linked.add(place)
        is_unseen = has_link and not row.is_claimed
        yield {
            "key": row.key,
            "folded_id": place[1],
            "code": _new_code() if is_unseen else row.code,
            "link": row.code if has_link else None,
            "listing": row.listing if has_link else None,
            "is_claimed": bool(
                row.is_claimed or row.has_work or (row.has_overruling and not has_link)
            ),
        }


def _folded(student_id: str) -> str:
    plain = unicodedata.normalize("NFKC", student_id).casefold()
    return "".join(str(unicodedata.decimal(character, character)) for character in plain)


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(10))
