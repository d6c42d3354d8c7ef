"""The costliest request that the limits allow on each of a lab run's routes.

    python -m benchmarks.lab

Times are CPU time in the worker. The lab keeps no cache, so every request is a cold one.
"""

import random
import re
import string
import tempfile
import time
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

from flask.testing import FlaskClient

from benchmarks.measuring import Table
from bpe import limits
from bpe.teaching.lab.job import QUICK_BYTES
from bpe.web import create_app
from bpe.web.site.settings import Settings

MOST = {"budget": str(limits.MERGES), "input": "text"}
# Up to this size, the request itself trains on a text.
AT_ONCE_BYTES = 3_000
DICE = random.Random(0)
CHINESE = "".join(map(chr, range(0x20000, 0x20000 + limits.LAB_ALPHABET_SYMBOLS)))
INVISIBLE = "".join(map(chr, range(0xE0100, 0xE01F0)))


def scrambled(signs: str, length: int) -> str:
    return "".join(DICE.choices(signs, k=length))


# Each is costly in its own way: a text to train on, and its conventions.
RUNS = {
    "many words": (scrambled("etaoinshrdlcumw  ", 300_000), {"preset": "gpt2"}),
    "two letters": (scrambled("ab" * 9 + " ", 500_000), {"split": "words"}),
    "the largest alphabet": (
        scrambled(CHINESE[:500] + " " * 99, 99_000) + " ".join(CHINESE),
        {"split": "words"},
    ),
    "invisible passages": (scrambled(INVISIBLE, 2_500), {"split": "none", "alphabet": "bytes"}),
}


def cpu_seconds(request: Callable[[], Any], runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        started = time.thread_time()
        status = request().status_code
        times.append(time.thread_time() - started)
        assert status < 500, status
    return min(times)


def post(client: FlaskClient, path: str, text: str | None = None, **fields: str) -> Any:
    file = {"file": (BytesIO(text.encode()), "text.txt")} if text else {}
    return client.post(path, data=fields | file)


def trained(client: FlaskClient, text: str, conventions: dict[str, str]) -> str:
    url: str = post(client, "/lab", text, **MOST, **conventions).location
    while "HX-Refresh" not in client.get(f"{url}/progress").headers:
        time.sleep(0.5)
    assert 'data-run="done"' in client.get(url).text, conventions
    return url


def reading_requests(client: FlaskClient, url: str, text: str) -> dict[str, Callable[[], Any]]:
    typed = text[-limits.LAB_TEXT_CHARACTERS :]
    size = re.search(r"See all ([\d,]+)", client.get(url).text)
    assert size
    last = int(size[1].replace(",", "")) - 1

    def get(path: str, **query: object) -> Callable[[], Any]:
        return partial(client.get, url + path, query_string=query)

    return {
        "a slider move, short text": get("", text=typed[:160], merges=limits.MERGES // 2),
        "the page, no merge": get("", text=typed, merges=0),
        "the page, all merges but one": get("", text=typed, merges=limits.MERGES - 1),
        "a search that finds nothing": get("/vocabulary", q=" ␣Z</w> "),
        "a search's longest tokens": get("/vocabulary", q=typed.strip()[0], page=10**6),
        "the last token": get(f"/vocabulary/{last}"),
        "tokenizer.json": get("/files/tokenizer.json"),
        "merges.txt": get("/files/merges.txt"),
        "vocab.json": get("/files/vocab.json"),
        "play": partial(post, client, f"{url}/play"),
    }


def writing_requests(client: FlaskClient, text: str, **fields: str) -> dict[str, Callable[[], Any]]:
    url = post(client, "/lab", text, **MOST, **fields).location
    budgets = map(str, range(limits.MERGES, 0, -1))
    return {
        "start": partial(post, client, "/lab", text, **MOST, **fields),
        "again": lambda: post(client, f"{url}/again", budget=next(budgets), **fields),
        "text": partial(client.get, f"{url}/text"),
        "cancel": partial(post, client, f"{url}/cancel"),
        "delete": partial(post, client, f"{url}/delete"),
    }


def main() -> None:
    table = Table()
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(data_dir=Path(folder), cache_dir=Path(folder), chores=False))
        app.config["WTF_CSRF_ENABLED"] = False
        costliest: dict[str, tuple[float, str]] = {}

        def measure(name: str, requests: dict[str, Callable[[], Any]]) -> None:
            for job, request in requests.items():
                # Each "again" stores the text once more, and a full lab would refuse it.
                cost = cpu_seconds(request, 1 if job in ("again", "delete") else 3), name
                costliest[job] = max(cost, costliest.get(job, cost))

        for name, (text, conventions) in RUNS.items():
            client = app.test_client()
            measure(name, reading_requests(client, trained(client, text, conventions), text))
        for size in (AT_ONCE_BYTES, QUICK_BYTES, limits.CORPUS_BYTES):
            text = (scrambled("абвгдежзиклмноп ", 50_000) * 120).encode()[:size]
            if size == AT_ONCE_BYTES:  # Few pairs repeat, so the tokens grow into passages.
                text = scrambled(string.ascii_letters + string.punctuation, size).encode()
            cut = "none" if size == AT_ONCE_BYTES else "words"
            requests = writing_requests(
                app.test_client(), text.decode(errors="ignore"), split=cut, alphabet="bytes"
            )
            measure(f"{size:,} bytes", requests)
        for job, (cost, name) in costliest.items():
            table.page(f"{job} ({name})", cost)
    raise SystemExit(table.missed)


if __name__ == "__main__":
    main()
