"""The queue of the lab's runs, which every server on the database works from."""

import secrets
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select, update

from bpe import limits
from bpe.engine.messages import Message, to_stored
from bpe.store.lab.runs import SILENCE_SECONDS, Run, load_result, run_from, runs, save_result
from bpe.store.server_values import set_value
from bpe.teaching.lab.job import Progress
from bpe.teaching.preview import Preview

# A short text goes ahead of a long one, but not for ever: 10 MB yields for about 100 seconds.
_BYTES_A_SECOND_OF_WAITING = 100_000.0
_TURN = runs.c.asked_at + runs.c.size / _BYTES_A_SECOND_OF_WAITING


class Claim(NamedTuple):
    run: Run
    ticket: str


def next_in_line(connection: Connection, now: float) -> str | None:
    """The id of a run that may start now. No learner has two going at once."""
    is_alive = (runs.c.state == "running") & (runs.c.heartbeat_at >= now - SILENCE_SECONDS)
    busy = connection.scalars(select(runs.c.learner_id).where(is_alive)).all()
    if len(busy) >= limits.LAB_RUNS_AT_ONCE:
        return None
    waiting = select(runs.c.id).where(runs.c.state == "queued", runs.c.learner_id.not_in(busy))
    run_id: str | None = connection.scalar(waiting.order_by(_TURN).limit(1))
    return run_id


def runs_ahead(connection: Connection, run_id: str) -> int:
    turn = connection.scalar(select(_TURN).where(runs.c.id == run_id)) or 0
    ahead = select(func.count()).where(runs.c.state == "queued", runs.c.id != run_id, turn > _TURN)
    return connection.scalar(ahead) or 0


def claim_next(connection: Connection, now: float) -> Claim | None:
    # Writing this row locks it, so that servers count the runs and claim one in turn.
    set_value(connection, "lab_queue", "")
    ticket = secrets.token_hex(8)
    while run_id := next_in_line(connection, now):
        taking = update(runs).where(runs.c.id == run_id, runs.c.state == "queued")
        taken = connection.execute(taking.values(state="running", ticket=ticket, heartbeat_at=now))
        if taken.rowcount:  # It may have been cancelled this instant.
            row = connection.execute(select(runs).where(runs.c.id == run_id)).one()
            return Claim(run_from(row, now), ticket)
    return None


def beat(connection: Connection, claim: Claim, progress: Progress, now: float) -> bool:
    """Show that a run lives. False once it has been cancelled, deleted or asked for afresh."""
    return _change(connection, claim, progress=progress, heartbeat_at=now)


def keep_preview(connection: Connection, claim: Claim, preview: Preview | None) -> None:
    if preview:
        _change(
            connection, claim, preview=vars(preview) | {"encoding": to_stored(preview.encoding)}
        )


def finish(connection: Connection, claim: Claim, result: str) -> None:
    if _change(connection, claim, ticket=None):
        save_result(connection, claim.run.id, result)


def give_up(connection: Connection, claim: Claim, refusal: Message | None) -> None:
    """End a run without a result. With no reason to give, it has died."""
    state = "refused" if refusal else "died"
    _change(connection, claim, state=state, refusal=to_stored(refusal), ticket=None)


def known_result(connection: Connection, run: Run) -> str | None:
    """The result of the same job on the same sample, which a whole class may be asking for."""
    if not run.sample:
        return None
    is_twin = (runs.c.fingerprint == run.fingerprint) & (runs.c.sample == run.sample)
    twin = select(runs.c.id).where(is_twin, runs.c.state == "done")
    twin_id = connection.scalar(twin.limit(1))
    return load_result(connection, twin_id) if twin_id else None


def _change(connection: Connection, claim: Claim, **values: Any) -> bool:
    is_held: ColumnElement[bool] = (runs.c.id == claim.run.id) & (runs.c.ticket == claim.ticket)
    return bool(connection.execute(update(runs).where(is_held).values(values)).rowcount)
