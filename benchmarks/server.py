"""A guess in a full database, and a start: `python -m benchmarks.server`."""

import asyncio
import secrets
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from sqlalchemy import insert, select

from benchmarks.guesses import Player, Turn, per_second
from benchmarks.measuring import Table
from bpe.store.attempts import attempts
from bpe.store.database import Database
from bpe.store.learners import learners
from tests.support.remote import remote_learner
from tests.support.server import Server

STORED_LEARNERS = 100_000
SPELLS = 9
SPELL_SECONDS = 1.5


async def rates(*loads: Turn) -> list[float]:
    """Each load's median rate. They take turns, after a spell to warm up."""
    spells = [[await per_second(load, SPELL_SECONDS) for load in loads] for _ in range(SPELLS + 1)]
    return [median(column) for column in zip(*spells[1:], strict=True)]


def fill(server: Server) -> None:
    """Store many learners, each with a copy of one game that was really played."""
    learner = remote_learner(server)
    for pair in (("e", "s"), ("w", "e"), ("es", "t"), ("l", "o")):
        learner.guess(*pair)
    ids = [secrets.token_urlsafe(16) for _ in range(STORED_LEARNERS)]
    url = f"sqlite:///{server.data_dir / 'bpe.sqlite3'}"
    with closing(Database(url)) as database, database.writing() as connection:
        game = connection.execute(select(attempts)).one()._asdict()
        connection.execute(insert(learners), [{"id": i, "active_at": time.time()} for i in ids])
        connection.execute(insert(attempts), [game | {"owner": i, "learner_id": i} for i in ids])


async def when_full(table: Table, full: Server, empty: Server) -> None:
    players = [await Player.arrive(server.port) for server in (full, empty)]
    slow, quick = (1000 / rate for rate in await rates(*(player.move for player in players)))
    for player in players:
        await player.check()
    job = f"A guess with {STORED_LEARNERS:,} learners stored"
    table.row(job, f"{slow:.2f} ms", f"empty {quick:.2f} ms", slow / quick, at_most=1.2)


def seconds_to_start(server: Server) -> float:
    started = time.perf_counter()
    server.launch()
    server.wait_until_up("/")
    seconds = time.perf_counter() - started
    server.kill()
    return seconds


def main(folder: Path) -> bool:
    table = Table()
    with Server(folder / "full") as full, Server(folder / "empty") as empty:
        fill(full)
        asyncio.run(when_full(table, full, empty))
    seconds = median(seconds_to_start(full) for _ in range(5))
    table.row("A warm start, until `/` is served", "median of 5", "", seconds, " s", at_most=2)
    return table.missed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
