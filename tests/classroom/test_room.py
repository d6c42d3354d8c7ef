from collections import Counter
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpe.engine.errors import InputError
from bpe.tasks.setup import CLASSIC_SETUP, Setup
from bpe.teaching.classroom.room import Phase, Room
from bpe.teaching.classroom.run import picks_behind, run_of
from bpe.teaching.classroom.tally import percent, tally_of

ACTIONS = ("spread", "vote-again", "reveal", "merge", "end", "reopen", "resume")


def room_after(*actions):
    return reduce(Room.after, actions, Room(CLASSIC_SETUP))


@pytest.mark.parametrize(
    ("before", "allowed"),
    [
        ((), {"spread", "reveal", "end"}),
        (("spread",), {"vote-again", "reveal", "reopen", "end"}),
        (("spread", "vote-again"), {"reveal", "end"}),
        (("reveal",), {"merge", "reopen", "end"}),
        (("reveal", "merge") * 12, {"end"}),
        (("end",), {"resume"}),
    ],
)
def test_each_phase_allows_its_own_moves_only(before, allowed):
    room = room_after(*before)
    for action in ACTIONS:
        if action in allowed:
            assert room.after(action).revision == room.revision + 1
        else:
            with pytest.raises(InputError, match="cannot be done"):
                room.after(action)


@given(st.lists(st.none() | st.integers(0, 5), min_size=12, max_size=12))
def test_a_class_with_any_picks_can_be_shown_again_from_a_link(places):
    room = Room(CLASSIC_SETUP)
    for place in places:
        room = room.after("reveal").after("merge", place)
    assert room.phase == Phase.TRAINED
    assert run_of(CLASSIC_SETUP, picks_behind(room.round))[-1].tokenizer == room.round.tokenizer


def test_a_wide_tie_does_not_push_the_halls_mistake_off_the_screen():
    current = Room(Setup((("abcdefghijklmnop", 5), ("xy", 1)))).ballot
    lines = tally_of(current, {1: Counter({("x", "y"): 9})}).lines
    assert [line.votes for line in lines[:4]] == [(0,), (0,), (0,), (9,)]
    assert len(lines) == 16


def test_one_vote_in_a_large_hall_is_not_rounded_away():
    votes = Counter({("e", "s"): 299, ("w", "e"): 1})
    [poll] = tally_of(Room(CLASSIC_SETUP).ballot, {1: votes}).polls
    assert [poll.percent(count) for count in (0, 1, 100, 299, 300)] == [0, 1, 33, 99, 100]


def test_the_order_of_the_spread_owes_nothing_to_the_counts():
    votes = Counter({("e", "s"): 1, ("d", "e"): 1, ("w", "e"): 2})
    spread = tally_of(Room(CLASSIC_SETUP).ballot, {1: votes}).polls[0].spread
    assert spread == [(("w", "e"), 2), (("d", "e"), 1), (("e", "s"), 1)]


def test_a_half_percent_rounds_up():
    assert [percent(*share) for share in [(10, 16), (3, 8), (1, 8), (29, 200)]] == [63, 38, 13, 15]
