"""Using the lab as a learner does."""

import json
import random
import threading
import time
from io import BytesIO

CLASSIC = "low 5\nlower 2\nnewest 6\nwidest 3\n"


def prose(size, seed=0):
    """So many bytes of made-up words, nearly all different."""
    letters = b"etaoinshrdlcumw  "
    table = bytes(letters[byte % len(letters)] for byte in range(256))
    return random.Random(seed).randbytes(size).translate(table).decode()


def upload(content, name="words.txt"):
    return BytesIO(content), name


def submit(learner, corpus="", **fields):
    learner.visit("/lab")
    return learner.press("Train", corpus=corpus, **fields)


def state(page):
    return page.select_one("[data-run]")["data-run"]


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)


def wait_for(learner, *states):
    """Reload the run's page until it is in one of these states, or by default, has ended."""
    url = learner.page.url
    until(lambda: state(learner.visit(url)) in (states or ("done", "refused", "cancelled", "died")))
    return learner.page


def train(learner, corpus="", **fields):
    page = submit(learner, corpus, **fields)
    assert page.status == 200, page.refusal
    return wait_for(learner)


def tokens(page):
    return json.loads(page.select_one("[data-tokens]").text)


def ids(page):
    return json.loads(page.text("[data-ids]"))


def join_trainers():
    while threads := [each for each in threading.enumerate() if each.name == "lab-trainer"]:
        threads[0].join()
