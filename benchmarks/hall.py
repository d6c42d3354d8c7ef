"""1,000 phones vote beside slow uploads: `python -m benchmarks.hall [sqlite] [postgresql]`.

All phones are behind one address. Each opens the class, polls every second on a second connection,
and votes. The instructor then reveals. On PostgreSQL, two servers share the hall.
"""

import asyncio
import random
import re
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import quantiles
from urllib.parse import urlencode

from benchmarks.guesses import AS_HTMX, Connection
from benchmarks.measuring import Table
from bpe import limits
from bpe.cli.serve import raise_limit
from tests.support.classroom import reload, start_class, table
from tests.support.postgres import Postgres, find_programs
from tests.support.remote import remote_learner
from tests.support.server import Server

STUDENTS = 1_000
SLOW_UPLOADS = 40
# All join in the first span, and vote in the second.
JOINING_SECONDS = VOTING_SECONDS = 10
POLL_SECONDS = 1
IDLE_SECONDS = 2
GIVE_UP_SECONDS = 120


@dataclass
class Log:
    statuses: Counter[int] = field(default_factory=Counter)
    votes: list[float] = field(default_factory=list)
    # How long /play took, for somebody who is not in the hall.
    other_pages: list[float] = field(default_factory=list)
    chosen: Counter[str] = field(default_factory=Counter)
    # When each phone was sent its new screen.
    followed: list[float] = field(default_factory=list)
    # What the servers use of one core, while all poll and nothing happens.
    idle_load: float = 0
    miscounted: int = 0
    seconds_to_follow: float = 0

    @property
    def refused(self) -> int:
        return self.statuses.total() - self.statuses[200] - self.statuses[204]


@dataclass
class Ballot:
    poll_path: str
    vote_path: str
    fields: dict[str, str]
    pair: str


async def ask(line: Connection, log: Log, request: str, headers: str, body: str = "") -> str | None:
    """The reply, or None for a 204. Every status is counted."""
    status, content = await line.ask(request, headers, body)
    log.statuses[status] += 1
    return content.decode(errors="ignore") or None


def class_ballot(page: str, student: int) -> Ballot:
    seams = re.findall(r'value="([\d-]+)" class="seam" data-left="(.*?)" data-right="(.*?)"', page)
    seam, left, right = seams[student % len(seams)]
    fields = dict(re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', page), seam=seam)
    poll_path, vote_path = (re.findall(f'hx-{verb}="(.*?)"', page)[0] for verb in ("get", "post"))
    return Ballot(poll_path, vote_path, fields, f"{left} + {right}")


@dataclass
class Hall:
    servers: Sequence[Server]
    join_path: str
    log: Log = field(default_factory=Log)
    polling: list[asyncio.Task[None]] = field(default_factory=list)

    async def vote(self) -> None:
        dice, students = random.Random(0), range(STUDENTS)
        joins = sorted(dice.uniform(0, JOINING_SECONDS) for _ in students)
        votes = sorted(JOINING_SECONDS + dice.uniform(0, VOTING_SECONDS) for _ in students)
        browsing = asyncio.create_task(self._browse())
        await asyncio.gather(*map(self._student, students, joins, votes))
        browsing.cancel()
        before = self._cpu_seconds()
        await asyncio.sleep(IDLE_SECONDS)
        self.log.idle_load = (self._cpu_seconds() - before) / IDLE_SECONDS

    def _cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for it in self.servers for each in it.processes())

    async def _browse(self) -> None:
        line = await Connection.open(self.servers[0].port)
        while True:
            asked = time.perf_counter()
            await ask(line, self.log, "GET /play", "")
            self.log.other_pages.append(time.perf_counter() - asked)
            await asyncio.sleep(0.25)

    async def _student(self, student: int, joins_at: float, votes_at: float) -> None:
        """With two servers, a phone votes on one and polls the other."""
        port, polled = (self.servers[(student + n) % len(self.servers)].port for n in (0, 1))
        started = time.perf_counter()
        await asyncio.sleep(joins_at)
        line = await Connection.open(port)
        page = await ask(line, self.log, f"GET {self.join_path}", "")
        ballot = class_ballot(page or "", student)
        self.polling.append(asyncio.create_task(self._poll(polled, ballot.poll_path, line.cookie)))
        await asyncio.sleep(started + votes_at - time.perf_counter())
        tapped = time.perf_counter()
        await ask(line, self.log, f"POST {ballot.vote_path}", AS_HTMX, urlencode(ballot.fields))
        self.log.votes.append(time.perf_counter() - tapped)
        self.log.chosen[ballot.pair] += 1
        line.writer.close()

    async def _poll(self, port: int, path: str, cookie: str) -> None:
        line = await Connection.open(port)
        line.cookie = cookie
        asked = time.perf_counter()
        try:
            while True:
                # As htmx does: once a second, but never while the last is unanswered.
                await asyncio.sleep(POLL_SECONDS - (time.perf_counter() - asked) % POLL_SECONDS)
                asked = time.perf_counter()
                if await ask(line, self.log, f"GET {path}", AS_HTMX):
                    return self.log.followed.append(time.perf_counter())
        finally:
            line.writer.close()


async def upload_slowly(port: int) -> None:
    _, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(
        f"POST /lab HTTP/1.1\r\nHost: localhost\r\nContent-Length: {limits.CORPUS_BYTES}\r\n"
        "Content-Type: multipart/form-data; boundary=cut\r\n\r\n".encode()
    )
    try:
        while True:
            writer.write(b"a" * 2_000)
            await writer.drain()
            await asyncio.sleep(0.1)
    finally:
        writer.close()


async def beside_slow_uploads(servers: list[Server]) -> Log:
    async with asyncio.timeout(GIVE_UP_SECONDS), asyncio.TaskGroup() as group:
        ports = (servers[n % len(servers)].port for n in range(SLOW_UPLOADS))
        uploads = [group.create_task(upload_slowly(port)) for port in ports]
        log = await one_round(servers)
        for upload in uploads:
            upload.cancel()
    return log


async def one_round(servers: list[Server]) -> Log:
    instructor = remote_learner(*servers)
    code = await asyncio.to_thread(start_class, instructor)
    hall = Hall(servers, f"/join/{code}")
    await hall.vote()
    turnout = int((await asyncio.to_thread(reload, instructor)).text("[data-votes]"))
    pressed = time.perf_counter()
    revealed = await asyncio.to_thread(instructor.press, "Reveal")
    await asyncio.wait_for(asyncio.gather(*hall.polling), 30)
    log = hall.log
    counted = Counter({line[0]: int(line[2]) for line in table(revealed, "[data-tally]")})
    log.miscounted = ((counted - log.chosen) + (log.chosen - counted)).total()
    log.miscounted += abs(turnout - STUDENTS)
    log.seconds_to_follow = max(log.followed) - pressed
    return log


def measure(report: Table, database: str) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if database == "postgresql":
            postgres = Postgres(find_programs() or sys.exit("PostgreSQL is not installed."))
            stack.callback(postgres.remove)
            url = postgres.new_database()
            servers = [Server(folder / name, DATABASE_URL=url) for name in "ab"]
        else:
            servers = [Server(folder)]
        log = asyncio.run(beside_slow_uploads(list(map(stack.enter_context, servers))))
    job = f"A vote among {STUDENTS:,}, beside {SLOW_UPLOADS} slow uploads, on {database}"
    report.row(job, "p95", "", quantiles(log.votes, n=20)[-1] * 1000, " ms", at_most=250)
    report.row("Votes lost or counted twice", f"of {STUDENTS:,}", "", log.miscounted, "", at_most=0)
    asked = f"of {log.statuses.total():,}"
    report.row("Rate-limited or failed", asked, "", log.refused, "", at_most=0)
    report.row("`/play` meanwhile", "the slowest", "", max(log.other_pages), " s", at_most=1)
    report.row("Polls with no news", "of one core", "", log.idle_load * 100, "%")
    report.row("Phones follow Reveal", "the last", "", log.seconds_to_follow, " s", at_most=2)


def main(databases: list[str]) -> bool:
    raise_limit()
    report = Table()
    for database in databases:
        measure(report, database)
    return report.missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["sqlite", "postgresql"]))
