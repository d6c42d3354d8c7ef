"""Revoking a private link signs out the other browsers. So far, none has been signed out."""

import sqlalchemy as sa
from alembic import op

revision = "13"
down_revision = "12"


def upgrade() -> None:
    count = sa.Column("revocations", sa.Integer, nullable=False, server_default="0")
    op.add_column("learners", count)
    op.add_column("learners", sa.Column("revoked_by", sa.Text))
