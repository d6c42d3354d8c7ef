"""Unigram boards that were stored before a start could grow, or a look-alike rise could win."""

import hashlib
import json
from contextlib import closing
from importlib import import_module

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import text

from bpe.store.database import Database
from bpe.store.migrations import migrate
from bpe.tasks.methods.unigram import usual_start
from tests.support.learner import Learner, fields_of
from tests.support.releases import RELEASED, STORED_AT, restore

PLAY = [["play", 5], ["played", 3], ["playing", 4], ["player", 2]]
TIGER = [["tiger", 8], ["bright", 1], ["longer", 7], ["night", 6]]
# As the release stored them. The first game is over, and the second ends on a miss.
PLAY_MOVES = [["answer", "0-4,4-5,5-6,6-7"], ["onward"], ["onward"]]
TIGER_MOVES = [["answer", "0-2,2-5"], ["onward"], ["onward"], ["guess", "ig"]]
COLUMNS = (
    *("games.setup", "rooms.setup", "saved_corpora.setup", "posts.board", "post_reports.board"),
    *("drafts.parts", "submissions.parts"),
)


def unigram_on(words):
    budget = {"merges": None, "vocab_size": None, "min_count": 1}
    method = {"method": "unigram", "start_pieces": None, "new_words": []}
    return {"words": words, "conventions": {}, "budget": budget} | method


def as_stored(value):
    return json.dumps(value, separators=(",", ":"))


def query_of(words):
    return {"method": "unigram", "words": ",".join(f"{word}:{seen}" for word, seen in words)}


def link(words, path="/play"):
    return f"{path}?words={query_of(words)['words']}&method=unigram"


@pytest.fixture
def folder(database_kind):
    return RELEASED / ("11" if database_kind == "sqlite" else "11-postgresql")


@pytest.fixture
def released(folder, database_url, clock):
    restore(folder, database_url)
    clock.now = STORED_AT + 60
    with closing(Database(database_url)) as database:
        yield database


@pytest.fixture
def returning(make_app, released, folder, database_url):
    """Puts a game in place of the learner's own, upgrades, and gives the learner."""

    def upgrade_with(words, moves, slot=None):
        digest = hashlib.sha256(repr(sorted(query_of(words).items())).encode()).hexdigest()
        values = {"setup": as_stored(unigram_on(words)), "moves": as_stored(moves)}
        change = "UPDATE games SET slot = :slot, setup = :setup, moves = :moves WHERE slot = 'own'"
        with released.writing() as connection:
            connection.execute(text(change), values | {"slot": slot or f"link:{digest[:32]}"})
        learner = Learner(make_app(database_url=database_url).test_client())
        learner.client.set_cookie("bpe", (folder / "cookie.txt").read_text().strip())
        return learner

    return upgrade_with


@given(st.lists(st.text("abcé ", min_size=1, max_size=7), min_size=1, max_size=20, unique=True))
def test_the_migration_names_the_usual_start(words):
    [file] = (RELEASED.parents[2] / "bpe/store/migrations/versions").glob("v*_unigram_starts.py")
    migration = import_module(f"bpe.store.migrations.versions.{file.stem}")
    assert migration.start_for(words) == usual_start(dict.fromkeys(words, 2))


@pytest.mark.both_databases
def test_a_setup_is_named_in_every_table_that_holds_one(released):
    setup = unigram_on(PLAY)
    shapes = {
        "setup": setup,
        "board": {"setup": setup, "merges": []},
        "parts": [{"points": 1, "mark": [0, []], "moves": [], "setup": setup}],
    }
    columns = [name.split(".") for name in COLUMNS]
    with released.writing() as connection:
        for table, column in columns:
            change = text(f"UPDATE {table} SET {column} = :value")
            connection.execute(change, {"value": as_stored(shapes[column])})
    migrate(released)
    with released.reading() as connection:
        # Games, classes and homework have become attempts. So have quizzes, which were not changed.
        changed = "attempts WHERE slot NOT LIKE 'quiz:%' AND slot NOT LIKE 'review:%'"
        for table, column in [(changed, "task"), *columns[2:5]]:
            stored = set(connection.scalars(text(f"SELECT {column} FROM {table}"))) - {None}
            assert {'"start_pieces":16' in each for each in stored} == {True}, table


def test_a_linked_game_without_a_round_stays_as_it_was_and_at_its_link(returning):
    learner = returning(PLAY, PLAY_MOVES)
    page = learner.visit(link(PLAY))
    assert (page.text("[data-round]"), page.text("[data-vocabulary]")) == ("0 rounds", "11")
    assert page.link("Unigram") == link(PLAY)
    assert learner.visit("/play/classic").select(f"a[href='{link(PLAY)}']")


def test_the_form_of_an_own_game_does_not_keep_a_start_that_nobody_typed(returning):
    page = returning(PLAY, PLAY_MOVES, "own").visit("/play/new")
    assert fields_of(page.button("Play this corpus").around("form"))["start_pieces"] == ""


def test_a_miss_that_would_now_be_right_stays_a_miss(returning):
    learner = returning(TIGER, [*TIGER_MOVES, ["guess", "ti"]])
    page = learner.visit(link(TIGER))
    assert (page.verdict, page.row("night")) == ("correct", ["n", "ig", "h", "t"])
    assert "1 after a miss" in page.text("[data-score]")


def test_a_game_that_ended_on_such_a_miss_goes_on_by_todays_rule(returning):
    learner = returning(TIGER, TIGER_MOVES)
    page = learner.visit(link(TIGER))
    assert (page.verdict, page.row("night")) == (None, ["n", "ig", "h", "t"])
    assert learner.press(page.select_one("button[data-piece=ig]")).verdict == "correct"


def test_embedded_boards_that_were_left_open_stay_as_they_were(make_app):
    """The release signed these forms with the key "k"."""
    learner = Learner(make_app(secret_key="k").test_client(use_cookies=False))
    moves = (
        ".eJyLNtZRiI5WSswrLk8tUgKylQx0TXRMdE11THXNdMx0zZViY0Gi-XnliUUpIAWY_NhYAJBnE08"
        ".dHu3Fg2J7ag1PmoXmdasyMBJJqY"
    )
    learner.post(link(PLAY, "/embed/play"), {"moves": moves, "revision": "3", "action": "undo"})
    assert learner.press("Sweep them away").text("[data-round]") == "0 rounds"
    moves = (
        ".eJyLNtFRiI5WSswrLk8tUgKylQx0jXSMdE2VYmNBvPy88sSiFJAEdn56aWpxMVhfZjpQS2wsAKDMF0k"
        ".4vRj15IU--wDfQufeoKhLPYOPkg"
    )
    fields = {"moves": moves, "revision": "4", "action": "hint"}
    page = learner.post(link(TIGER, "/embed/play"), fields)
    assert learner.press(page.select_one("button[data-piece=ig]")).verdict == "correct"
