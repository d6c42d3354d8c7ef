"""A light load generator: learners who play whole games on loopback, as htmx would send them."""

import asyncio
import random
import re
import time
from collections.abc import Awaitable, Callable
from urllib.parse import urlencode

from bpe.engine.methods import Budget
from bpe.tasks.cells import seam_key
from bpe.tasks.setup import Setup, first_round, next_round

WORDS = ("lower", "newest", "widest", "slowest", "tester", "nested", "renew", "western", "owlet")

Turn = Callable[[], Awaitable[object]]


class Connection:
    """One kept-alive HTTP connection with one cookie."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer, self.cookie = reader, writer, ""

    @classmethod
    async def open(cls, port: int) -> "Connection":
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def ask(self, request: str, headers: str = "", body: str = "") -> tuple[int, bytes]:
        """The status and the content of the reply to a request such as "GET /play"."""
        self.writer.write(
            f"{request} HTTP/1.1\r\nHost: localhost\r\nCookie: {self.cookie}\r\n{headers}"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        status, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().splitlines()[:-1]
        fields = dict(line.split(": ", 1) for line in lines)
        self.cookie = fields.get("set-cookie", self.cookie).partition(";")[0]
        content = await self.reader.readexactly(int(fields.get("content-length", 0)))
        return int(status.split()[1]), content

    async def send(self, request: str, headers: str = "", body: str = "") -> bytes:
        """The same, where only a 200 will do."""
        status, content = await self.ask(request, headers, body)
        if status != 200:
            raise SystemExit(f"{request} gave {status}")
        return content


AS_HTMX = "HX-Request: true\r\nAccept-Encoding: gzip, deflate, br\r\n"


def moves_in(setup: Setup, dice: random.Random) -> list[dict[str, str]]:
    """One whole game. One guess in three is a miss, and ties go either way."""
    moves, current = [], first_round(setup)
    while not setup.is_over(current):
        losers = [pair for pair in current.counts if pair not in current.winners]
        is_miss = losers and dice.random() < 1 / 3
        pair = dice.choice(losers if is_miss else current.winners)
        moves.append({"seam": seam_key(pair, current)})
        if not is_miss:
            current = next_round(current, pair)
    return moves


def new_setup(dice: random.Random) -> Setup:
    """Four words, as in the classic corpus, with counts that nobody else has."""
    words = dice.sample(WORDS, 4)
    return Setup(tuple((word, dice.randint(2, 99)) for word in words), budget=Budget(merges=10))


class Player:
    """Plays game after game, each on a corpus of its own that the server has never seen."""

    def __init__(self, connection: Connection, token: str) -> None:
        self.connection, self.token, self.dice = connection, token, random.Random(0)
        self.moves: list[dict[str, str]] = []
        self.revision = 0

    @classmethod
    async def arrive(cls, port: int) -> "Player":
        connection = await Connection.open(port)
        return cls(connection, await _field(connection, "csrf_token"))

    async def move(self) -> None:
        if not self.moves:
            await self._start_game()
        fields = {"csrf_token": self.token, "revision": self.revision, **self.moves.pop(0)}
        await self.connection.send("POST /play/own", AS_HTMX, urlencode(fields))
        self.revision += 1

    async def check(self) -> None:
        """A move that was turned away is cheap, and must not pass for a guess."""
        if int(await _field(self.connection, "revision")) != self.revision:
            raise SystemExit("Some moves were not applied.")

    async def _start_game(self) -> None:
        setup = new_setup(self.dice)
        corpus = "\n".join(f"{word} {seen}" for word, seen in setup.words)
        fields = {"csrf_token": self.token, "corpus": corpus, "budget": setup.budget.merges}
        status, _ = await self.connection.ask("POST /play/new", body=urlencode(fields))
        if status != 303:
            raise SystemExit(f"POST /play/new gave {status}")
        self.moves, self.revision = moves_in(setup, self.dice), self.revision + 1


async def _field(connection: Connection, name: str) -> str:
    page = (await connection.send("GET /play")).decode()
    return str(re.findall(f'name="{name}" value="(.*?)"', page)[0])


async def per_second(turn: Turn, seconds: float) -> float:
    """How often a turn completes, repeated as fast as the server answers."""
    started, done = time.perf_counter(), 0
    while time.perf_counter() - started < seconds:
        await turn()
        done += 1
    return done / (time.perf_counter() - started)
