"""A finished lab run no longer changes. A later try that stood on one becomes a run of its own."""

import json
import secrets

import sqlalchemy as sa
from alembic import op

revision = "12"
down_revision = "11"

_COPIED = (
    "learner_id, name, sample, is_file, size, recipe, fingerprint, state, asked_at, "
    "heartbeat_at, progress, refusal, preview"
)
_STEPS = (
    f"INSERT INTO lab_runs (id, {_COPIED}) SELECT :new, {_COPIED} FROM lab_runs WHERE id = :id",
    "INSERT INTO lab_texts (run_id, content) "
    "SELECT :new, content FROM lab_texts WHERE run_id = :id",
    # The fingerprint was the later try's. An empty one matches no job.
    "UPDATE lab_runs SET recipe = trained_with, state = 'done', fingerprint = '', ticket = NULL, "
    "progress = NULL, refusal = NULL, preview = :preview WHERE id = :id",
)


def upgrade() -> None:
    connection = op.get_bind()
    tried_again = sa.text(
        "SELECT id, recipe, trained_with, preview FROM lab_runs "
        "WHERE trained_with IS NOT NULL AND state <> 'done'"
    )
    for run in connection.execute(tried_again).all():
        # The first rows may be those that the later try read in another encoding.
        is_alike = json.loads(run.recipe)["encoding"] == json.loads(run.trained_with)["encoding"]
        preview = run.preview if is_alike else None
        values = {"id": run.id, "new": secrets.token_hex(8), "preview": preview}
        for step in _STEPS:
            connection.execute(sa.text(step), values)
    with op.batch_alter_table("lab_runs") as table:
        table.drop_column("trained_with")
