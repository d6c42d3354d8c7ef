from contextlib import suppress

import pytest

from bpe import limits
from bpe.store.attempts import Place, save_attempt
from bpe.store.expiry import purge_expired
from bpe.store.game import drop_oldest, load_game, load_games
from bpe.store.learners import lock_learner
from bpe.tasks.setup import CLASSIC_SETUP
from bpe.teaching.game import PlayedGame
from tests.support.tasks import moved
from tests.support.together import all_at_once

pytestmark = pytest.mark.both_databases

NEW = PlayedGame.of(CLASSIC_SETUP)


def save_game(connection, learner, slot, game, now):
    save_attempt(connection, Place(learner, slot), game.attempt, now)
    drop_oldest(connection, learner)


def test_changes_at_the_same_moment_are_all_kept(database):
    def miss():
        with database.writing() as connection:
            lock_learner(connection, "a", 0)
            game = load_game(connection, "a", "classic") or NEW
            save_game(connection, "a", "classic", moved(game, ("w", "e")), 0)

    all_at_once([miss] * 50)
    with database.reading() as connection:
        assert len(load_game(connection, "a", "classic").attempt.moves) == 50


def test_a_failed_transaction_leaves_nothing(database):
    with suppress(ZeroDivisionError), database.writing() as connection:
        lock_learner(connection, "a", 0)
        save_game(connection, "a", "classic", moved(NEW, "hint"), 0)
        raise ZeroDivisionError
    with database.reading() as connection:
        assert load_games(connection, "a") == {}


def test_old_practice_games_make_room_but_the_classic_one_stays(database):
    slots = ["classic", *(f"practice:{n}" for n in range(limits.GAMES_PER_LEARNER + 2))]
    with database.writing() as connection:
        lock_learner(connection, "a", 0)
        for time, slot in enumerate(slots):
            save_game(connection, "a", slot, moved(NEW, "hint"), time)
        assert set(slots) - set(load_games(connection, "a")) == {"practice:0", "practice:1"}


def test_an_idle_learner_is_deleted_with_their_games(database):
    for name, time in (("idle", 0), ("active", 100)):
        with database.writing() as connection:
            lock_learner(connection, name, time)
            save_game(connection, name, "classic", moved(NEW, "hint"), time)
    purge_expired(database, limits.LEARNER_DAYS * 24 * 3600 + 50)
    with database.reading() as connection:
        assert load_games(connection, "idle") == {}
        assert load_games(connection, "active") == {"classic": moved(NEW, "hint")}
