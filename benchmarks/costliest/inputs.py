"""What is at the limits: corpora, games, classes and posts."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from string import ascii_letters, ascii_lowercase
from urllib.parse import urlencode

from sqlalchemy import bindparam, insert, select

from benchmarks.costliest.stage import Stage
from bpe import limits
from bpe.engine.conventions import Conventions
from bpe.engine.errors import InputError
from bpe.engine.methods import METHODS, Budget
from bpe.store import classroom as rooms
from bpe.store.attempts import Place, load_attempt, save_attempt
from bpe.store.classroom import votes
from bpe.store.game import LEVEL, place_of
from bpe.tasks.kinds.training import Game
from bpe.tasks.model import Attempt, Move, Series
from bpe.tasks.modes.vote import VoteCount
from bpe.tasks.setup import Setup, next_round, playable_setup
from bpe.tasks.stored import moves_to_json
from bpe.teaching.game import PlayedGame
from bpe.web.game.setup_links import setup_form_fields, setup_query
from bpe.web.site.services import now
from tests.support.learner import Learner

_HAN = "".join(map(chr, range(0x4E00, 0x9FA0)))
LONG_WORD = ascii_letters[: limits.TRIED_WORD_CHARACTERS]


def full_board(dice: random.Random, letters: str = _HAN, **conventions: str) -> Setup:
    """The most and longest words. Two counts, so that pairs both tie and lose by the hundred."""
    words = [
        ("".join(dice.choices(letters, k=limits.GAME_WORD_SYMBOLS)), 7 - number // 20)
        for number in range(limits.GAME_WORDS)
    ]
    return Setup(tuple(words), Conventions(**conventions), Budget(merges=limits.GAME_MERGES))


def full_boards(dice: random.Random) -> list[Setup]:
    """One in which no pair comes twice, and one of bytes under the costliest tie rule."""
    return [
        full_board(dice, tie="greatest"),
        full_board(dice, ascii_lowercase, alphabet="bytes", tie="lowest-id"),
    ]


def largest_playable(dice: random.Random, method: str) -> Setup:
    """As many of a full board's words as the method takes."""
    words = full_board(dice, ascii_lowercase).words
    for kept in range(len(words), 1, -1):
        with suppress(InputError):
            return playable_setup(dict(words[:kept]), Conventions(), Budget(), method)
    raise SystemExit(f"{method} takes no long words.")


def boards_of_each_method(dice: random.Random) -> list[Setup]:
    return [*full_boards(dice), *(largest_playable(dice, method) for method in METHODS[1:])]


def link(path: str, setup: Setup, **fields: object) -> str:
    return f"{path}?{urlencode(setup_query(setup) | fields)}"


def form(setup: Setup) -> dict[str, str]:
    return setup_form_fields(setup)


def long_game(setup: Setup) -> PlayedGame:
    """A game in its last round and a few moves short of the limit, most of them misses."""
    current, moves = setup.round_after([]), []
    spare = limits.GAME_MOVES - limits.GAME_MERGES - 10
    while not setup.is_over(following := next_round(current, current.choice)):
        winners = set(current.winners)
        misses = [each for each in current.choices if each not in winners][: min(spare, 50)]
        moves += [Move("guess", each) for each in (*misses, current.choice)]
        current, spare = following, spare - len(misses)
    return PlayedGame(Attempt(Game(setup), tuple(moves)))


def store_long_game(stage: Stage, learner: Learner, setup: Setup) -> None:
    with stage.database.writing() as connection:
        save_attempt(
            connection, Place(stage.id_of(learner), "own"), long_game(setup).attempt, now()
        )


def repeat_last_move(stage: Stage, learner: Learner, level: str) -> None:
    """Make the last move on a level again and again, nearly up to the limit."""
    with stage.database.writing() as connection:
        place = place_of(stage.id_of(learner), LEVEL + level)
        work = load_attempt(connection, place, Series(()))
        again = work.moves[-1:] * (limits.GAME_MOVES - len(work.moves) - 2)
        work = replace(work, moves=work.moves + again)
        save_attempt(connection, place, work, now())


def play_to_last_round(stage: Stage, room_id: str, student_id: str) -> None:
    """One student has voted in every round. A full hall has, for every pair, in both polls of the
    last two: earlier rounds are read as scores alone."""
    with stage.database.writing() as connection:
        room = rooms.load_room(connection, room_id, now()).room
        last = room.setup.last_round().number - 1
        for number in range(1, last + 1):
            pairs = moves_to_json(room.ballot.choices)
            hall = limits.ROOM_STUDENTS - 1 if number >= last - 1 else 1
            rows = [
                {"poll": poll, "move": pair, "learner_id": None}
                for poll in (1, 2)
                for pair in islice(cycle(pairs), hall)
            ]
            rows.append({"poll": 2, "move": pairs[-1], "learner_id": student_id})
            connection.execute(insert(votes).values(room_id=room_id, round_number=number), rows)
            if number < last:
                scores = VoteCount(room.ballot, {}).scores * 2
                rooms.save_scores(connection, room_id, number, scores)
                room = room.after(Move("reveal")).after(Move("onward"))
        room = room.after(Move("spread")).after(Move("vote-again"))
        save_attempt(connection, rooms.place_of(room_id), room.attempt, now())


def fill_every_poll(stage: Stage, room_id: str, last: int) -> None:
    """Copy the full hall's votes of the last round into each earlier round that lacks them."""
    is_last = (votes.c.room_id == room_id) & (votes.c.round_number == last)
    hall = select(votes.c.room_id, votes.c.poll, votes.c.move, bindparam("number")).where(is_last)
    copy = insert(votes).from_select(["room_id", "poll", "move", "round_number"], hall)
    with stage.database.writing() as connection:
        for number in range(1, last - 1):
            connection.execute(copy, {"number": number})


def heavy_post(dice: random.Random) -> str:
    """The longest list that is still read as Markdown, and like no other post."""
    items = limits.POST_MARKS // 2
    width = limits.POST_CHARACTERS // items - len("- \n")
    return "\n".join("- " + "".join(dice.choices("a<&", k=width)) for _ in range(items))
