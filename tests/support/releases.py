"""What a release stored, as files for tests/store/released/: making them, and opening them again.

Once, for each release that stores something new: python -m tests.support.releases
It writes a folder for SQLite and one for PostgreSQL, named for the last migration. Each holds a
database, its learner's cookie, and in shown.json what that learner's pages showed.
"""

import csv
import io
import json
import re
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest import mock
from urllib.parse import urlsplit

import platformdirs
import psycopg
from sqlalchemy import make_url, text

import bpe
from bpe.engine.methods import METHODS
from bpe.store.game.games import load_games
from bpe.teaching.courses.drawing import KINDS
from bpe.web import create_app
from bpe.web.site.settings import APP_NAME, Settings
from tests.support import classroom, courses, discussion, lab, lesson, quiz
from tests.support.hub import TOKENIZER
from tests.support.learner import Learner
from tests.support.postgres import Postgres, find_programs

RELEASED = Path(__file__).parents[1] / "store" / "released"
STORED_AT = 1_798_200_000
HUGS = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
_HUGS_QUERY = "words=" + ",".join(f"{word}:{seen}" for word, seen in HUGS.items())

# What a page shows of stored data, without the wording around it.
FACTS = {
    "words": lambda page: [
        " ".join(cell["data-token"] for cell in row.select("[data-token]"))
        for row in page.select("[data-word]")
    ],
    "verdicts": lambda page: [note["data-verdict"] for note in page.select("[data-verdict]")],
    "votes": lambda page: page.text("[data-votes]"),
    "state": lab.state,
    "tokens": lab.tokens,
    "sent": lambda page: page.text("[data-sent]"),
    "standing": lambda page: list(quiz.header(page)),
    "posts": discussion.bodies,
    # Columns may be added on the right.
    "rows": lambda page: [",".join(row[:5]) for row in csv.reader(io.StringIO(page.html))][1:],
}


def facts_of(learner, address, names):
    """Those of the named facts that the page has."""
    page = learner.visit(address)
    assert page.status == 200, (address, page.refusal)
    return {name: fact for name in names if (fact := FACTS[name](page))}


def restore(folder, url):
    """Fill an empty database from a folder's dump."""
    script = (folder / "database.sql").read_text(encoding="utf-8")
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(make_url(url).database)) as connection:
            connection.executescript(script)
    else:
        with psycopg.connect(url) as connection:
            connection.execute(script)


def dump(url):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(make_url(url).database)) as connection:
            return "\n".join(connection.iterdump()) + "\n"
    command = [find_programs() / "pg_dump", "--no-owner", "--no-privileges", "--inserts", url]
    script = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    # Without what only psql, or only some versions of PostgreSQL, would take.
    return re.sub(r"^(--.*|\\.*|SET .*|SELECT pg_catalog.set_config.*|)\n", "", script, flags=re.M)


def _here(learner):
    return learner.page.url.removeprefix("http://localhost").partition("#")[0]


def _tap(learner, place=0):
    seams = learner.page.select("main button[name=seam], main button[name=answer]")
    learner.press(seams[place % len(seams)])


def _find_the_paths(learner, database):
    """What a Unigram game asks for before its first round."""
    while True:
        with database.reading() as connection:
            owner = connection.scalar(text("SELECT learner_id FROM games"))
            games = load_games(connection, owner).values()
        [game] = (each for each in games if each.setup.method == "unigram")
        if not game.attempt:
            return
        if game.attempt.correct:
            learner.press(learner.page.select_one("#go-on"))
        else:
            tap = learner.page.select_one("button[name=answer]")
            learner.press(tap, answer=game.attempt.task.solution.key)


def _play(learner, database):
    learner.guess("e", "s")
    learner.guess("w", "e")
    learner.press("Hint")
    yield "/play/classic", "words"
    learner.visit("/play/new")
    learner.press("Play this corpus", corpus="hug 10\npug 5", word_end="separate")
    learner.guess("g", "</w>")
    learner.press("Undo")
    learner.guess("u", "g")
    yield "/play/own", "words", "verdicts"
    for method in METHODS:
        for address in (f"/play?{_HUGS_QUERY}", "/practice?seed=7&level=1"):
            learner.visit(f"{address}&method={method}")
            for place in (1, 0, -1):
                _tap(learner, place)
            if method == "unigram" and address.startswith("/play"):
                _find_the_paths(learner, database)
                _tap(learner)
            yield f"{address}&method={method}", "words", "verdicts"
    learner.visit("/practice?seed=7&level=1&drill=tally")
    _tap(learner)
    yield _here(learner), "words", "verdicts"


def _study(learner):
    lesson.do_level(learner, "fusing")
    lesson.open_level(learner, "counting")
    lesson.make(learner, *lesson.RIGHT_MOVES["counting"][:3])
    learner.visit("/lesson/methods/score")
    learner.press(learner.page.select_one("#desk form button"))
    for level in ("bpe/fusing", "bpe/counting", "methods/score"):
        yield f"/lesson/{level}", "verdicts"
    learner.post("/exercises/first-merge/passed", {})
    quiz.take_quiz(learner, 2)
    yield f"{_here(learner)}/3", "verdicts"
    learner.visit("/review")
    quiz.answer(learner, right=True)
    yield _here(learner), "verdicts"
    learner.visit("/quiz?part=methods")
    learner.press("Start the quiz")
    learner.press("Check", choice="0")
    yield _here(learner), "verdicts"
    learner.post("/progress/link", {})
    yield "/progress", "standing"


def _use_the_lab(learner):
    for method in METHODS:
        lab.train(learner, lab.CLASSIC, method=method, budget="20", budget_unit="tokens")
        yield f"{_here(learner)}?text=lowest+newer", "tokens"
    lab.train(learner, lab.CLASSIC, budget="2", budget_unit="tokens")
    yield _here(learner), "state"
    learner.post("/lab/tokenizers", {"file": lab.upload(TOKENIZER, "tokenizer.json")})
    yield f"{_here(learner)}&text=abba", "sent"


def _hold_classes(learner, student):
    def act(action):
        revision = classroom.reload(learner).select_one("[name=revision]")["value"]
        assert learner.post(_here(learner), {"action": action, "revision": revision}).status == 200

    def vote(code):
        student.visit(f"/join/{code}")
        _tap(student)

    endings = {"bpe": ["spread", "vote-again"], "wordpiece": ["reveal", "end"], "unigram": []}
    for method, ending in endings.items():
        code = classroom.start_class(learner, f"{_HUGS_QUERY}&method={method}")
        for actions in (["reveal", "merge"], ending):
            vote(code)
            for action in actions:
                act(action)
        if "end" not in ending:
            yield _here(learner), "words", "votes"
        yield f"{_here(learner)}/results.csv", "rows"
    learner.visit("/lecture")
    code = learner.press("Start the lecture").text("[data-room-code]")
    while not learner.page.text(".progress").startswith("Slide 5 of"):
        if student.visit(f"/join/{code}").select("[name=seam]"):
            _tap(student)
        learner.press(learner.page.select_one("[data-keys~=next]"))
    vote(code)
    yield _here(learner), "words", "votes"
    yield f"{_here(learner)}/results.csv", "rows"


def _set_homework(learner, student, database):
    learner.visit("/teach/corpora")
    learner.press("Save this corpus", name="Hugs", corpus="hug 10\npug 5")
    roster = "s1, First Student\ns2, Second Student\ns3, Third Student"
    gradebook, link = courses.set_homework(
        learner, roster=roster, level="1", **courses.only(*KINDS)
    )
    learner.press("Make an assistants’ link")
    courses.start(student, link, "First Student", "s1")
    courses.answer_all(student, database, link, student_id="s1")
    courses.hand_in(student, link)
    courses.start(learner, link, "Second Student", "s2")
    courses.answer_all(learner, database, link, right=False, student_id="s2")
    courses.hand_in(learner, link)
    learner.post(f"{link}/attempts", {"number": "2"})
    _tap(learner)
    yield f"{link}/tasks/1", "words"
    for student_id in ("s1", "s2"):
        courses.open_student(learner, gradebook, student_id)
        yield f"{_here(learner)}?attempt=1", "words", "verdicts"
    courses.open_student(learner, gradebook, "s3")
    learner.press("Overrule", mark="3.5", note="Marked on paper")
    yield f"{gradebook}/grades.csv", "rows"


def _discuss(learner, other):
    thread = discussion.ask(learner, name="Asker", board="classic")
    discussion.reply(other, thread, name="Replier")
    discussion.press_on(learner, thread, "It is 6 + 3.", "This helped")
    yield urlsplit(thread.url).path, "posts", "words"
    other.post(discussion.address_of(thread, "I counted") + "/report", {"reason": "Rude"})
    yield "/questions/moderate/for-tests-only", "posts"


def _embedded_forms(learner):
    """For each method, a form with signed moves in it, and the board that sending it gave."""
    for method in METHODS:
        learner.visit(f"/embed/play?{_HUGS_QUERY}&method={method}")
        for place in (1, 0, -1):
            _tap(learner, place)
        _, address, fields = learner.request_for("Hint")
        page = learner.press("Hint")
        yield {"address": address, "fields": fields, "words": FACTS["words"](page)}


def _write_json(file, value):
    file.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def _make(url, data_dir, suffix):
    settings = Settings(
        data_dir=data_dir,
        cache_dir=Path(platformdirs.user_cache_dir(APP_NAME)),
        database_url=url,
        chores=False,
    )
    database = create_app(settings).extensions["database"]
    with closing(database), database.writing() as connection:
        last_migration = connection.scalar(text("SELECT version_num FROM alembic_version"))
        connection.execute(text("DELETE FROM server_values"))
        values = "('secret_key', 'for tests only'), ('moderator_key', 'for-tests-only')"
        connection.execute(text(f"INSERT INTO server_values VALUES {values}"))
    app = create_app(settings)
    learner, other = Learner(app.test_client()), Learner(app.test_client())
    with closing(app.extensions["database"]) as database:
        pages = [
            *_play(learner, database),
            *_study(learner),
            *_use_the_lab(learner),
            *_hold_classes(learner, other),
            *_set_homework(learner, other, database),
            *_discuss(learner, other),
        ]
        cookie = learner.client.get_cookie("bpe").value
        shown = {address: facts_of(learner, address, names) for address, *names in pages}
        forms = list(_embedded_forms(learner))
    folder = RELEASED / f"{last_migration}{suffix}"
    folder.mkdir()  # which refuses to replace a release's files
    (folder / "database.sql").write_text(dump(url), encoding="utf-8")
    (folder / "cookie.txt").write_text(cookie + "\n")
    _write_json(folder / "shown.json", shown)
    shutil.copytree(settings.tokenizers_dir, folder / "tokenizers")
    return folder, forms


def main():
    clock, postgres = SimpleNamespace(time=lambda: STORED_AT), Postgres(find_programs())
    with (
        tempfile.TemporaryDirectory() as scratch,
        mock.patch("bpe.web.site.services.time", clock),
        mock.patch("itsdangerous.timed.time", clock),
    ):
        try:
            _make(postgres.new_database(), Path(scratch, "postgresql"), "-postgresql")
        finally:
            postgres.remove()
        folder, forms = _make(f"sqlite:///{scratch}/bpe.sqlite3", Path(scratch, "sqlite"), "")
    _write_json(folder / "embedded.json", forms)
    for method in METHODS:
        bpe.train(HUGS, method=method, vocab_size=12).save(folder / f"{method}.json")


if __name__ == "__main__":
    main()
