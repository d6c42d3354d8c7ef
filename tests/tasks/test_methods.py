"""The round protocol under every method, and what WordPiece and Unigram tell a learner."""

from contextlib import suppress

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bpe.engine.conventions import Conventions
from bpe.engine.errors import InputError
from bpe.engine.methods import METHODS, Budget, Options
from bpe.engine.symbols import INSIDE
from bpe.engine.unigram.tokenizer import UnigramTokenizer
from bpe.engine.wordpiece.rounds import train
from bpe.tasks.kinds.pick import Pick, guess
from bpe.tasks.methods import unigram
from bpe.tasks.methods.cheapest_path import CheapestPath
from bpe.tasks.methods.longest_match import LongestMatch
from bpe.tasks.model import Verdict
from bpe.tasks.setup import CLASSIC_CORPUS, Setup, first_round, playable_setup
from bpe.tasks.stored import setup_from_json, setup_to_json
from bpe.teaching.game import PlayedGame
from tests.engine.course import HUG
from tests.support.tasks import moved, won

corpora = st.dictionaries(st.text("ab#", min_size=1, max_size=6), st.integers(1, 9), min_size=1)


def setup_of(corpus, method, **budget):
    return playable_setup(corpus, Conventions(), Budget(**budget), method)


def playable(corpus, method):
    with suppress(InputError):
        return setup_of(corpus, method, merges=3)
    return assume(False)


def pair(text):
    return tuple(text.replace("##", INSIDE).split())


def named(verdict):
    return verdict.diagnosis and verdict.diagnosis.mistake


@given(corpora, st.sampled_from(METHODS), st.lists(st.integers(0, 9), max_size=3))
def test_a_board_follows_any_choice_right_or_wrong(corpus, method, picks):
    setup = playable(corpus, method)
    assert setup_from_json(setup_to_json(setup)) == setup.with_start_named()
    current, rules = first_round(setup), setup.rules
    for pick in picks:
        if setup.is_over(current):
            break
        choice = current.choices[pick % len(current.choices)]
        assert current.choice in current.winners
        assert setup.choice_of(rules.key(current, choice), current) == choice
        assert Pick(setup, chosen=current.chosen).is_right(guess(choice)) == (
            choice in current.winners
        )
        current = current.after(choice)
        assert current.chosen[-1] == choice
        assert setup.round_after(current.chosen).rows == current.rows


@given(corpora, st.sampled_from(METHODS))
def test_every_game_can_be_won_and_undone(corpus, method):
    game = PlayedGame.of(playable(corpus, method))
    while not game.is_over:
        game = won(game, 1)
    assert game.position.score[1:] == (0, 0)
    while game.position.can_undo:
        game = moved(game, "undo")
    assert (game.position.passed, game.position.score) == ((), (0, 0, 0))


@pytest.mark.parametrize(
    ("corpus", "before", "tapped", "misconception"),
    [
        (CLASSIC_CORPUS, [], "##e ##s", "plays-bpe"),
        (CLASSIC_CORPUS, [], "##e ##r", "rarest-pair"),
        (CLASSIC_CORPUS, [], "n ##e", None),
        # ab scores 1/2 and cd 1/3. With ##a counted as a, ab falls to 1/8.
        ({"ab": 2, "cd": 3, "ea": 6}, [], "c ##d", "pooled"),
        # Once ab is made, ##b is left in cb alone, which goes from 1/5 to 1/3 and passes de's 1/4.
        ({"ab": 2, "cb": 3, "de": 4, "fg": 9}, ["a ##b"], "d ##e", "old-symbol-counts"),
        # Every pair is as frequent as every other, so frequency explains no guess.
        ({"ab": 2, "cd": 2, "c": 5}, [], "c ##d", None),
    ],
)
def test_a_wordpiece_guess_is_diagnosed(corpus, before, tapped, misconception):
    board = Pick(setup_of(corpus, "wordpiece"), chosen=tuple(map(pair, before)))
    verdict = Verdict(board, guess(pair(tapped)))
    assert (verdict.correct, named(verdict)) == (False, misconception)


def test_replaying_the_merges_is_told_from_longest_match():
    start = (pair("##b ##c"), pair("a ##b"))
    tokenizer = train({"xbc": 1, "ab": 1}, Options(budget=Budget(merges=2), start=start))
    task = LongestMatch(tokenizer, "abc")
    assert [cell.token for cell in task.solution.cells] == ["ab", "##c"]
    assert named(task.answer("1,3")) == "replays-merges"
    assert named(task.answer("1,2,3")) is None


def path_task(word, **counts):
    return CheapestPath(UnigramTokenizer(Conventions(), tuple(counts.items())), word)


def test_shortcuts_through_a_word_are_named():
    task = path_task("abcd", a=30, b=30, c=30, d=30, ab=1, bcd=1, bc=30)
    assert task.solution.key == "0-1,1-3,3-4"
    assert named(task.answer("0-2,2-3,3-4")) == "longest-first"
    assert named(task.answer("0-1,1-4")) == "fewest-pieces"
    assert named(task.answer("0-1,1-2,2-3,3-4")) is None


def test_every_tied_path_is_right():
    task = CheapestPath(first_round(setup_of(HUG, "unigram")).unswept.tokenizer, "hugs")
    assert all(task.answer(key).correct for key in ("0-1,1-4", "0-2,2-4", "0-3,3-4"))


def test_a_path_that_the_shown_costs_make_cheapest_is_right():
    attempt = path_task("ab", a=100, b=100, ab=41).answer("0-2")
    assert (attempt.correct, attempt.is_exactly_cheapest) == (True, False)


@given(st.lists(st.integers(1, 60), min_size=5, max_size=5))
def test_a_missed_path_is_shown_a_smaller_sum(counts):
    task = path_task("abc", **dict(zip(["a", "b", "c", "ab", "bc"], counts, strict=True)))
    for attempt in map(task.answer, ["0-1,1-2,2-3", "0-2,2-3", "0-1,1-3"]):
        assert attempt.correct or attempt.cheaper.tenths < attempt.tenths
        assert attempt.correct or attempt.cheaper.correct


def test_pruning_sweeps_and_then_asks_as_the_worked_example_goes():
    setup = setup_of(HUG, "unigram", vocab_size=7)
    assert first_round(setup).swept == ["ug", "un", "hu", "ugs", "gs"]
    assert setup.last_round().chosen == (("bu",), ("pu",), ("hug",))


def test_a_sweep_stops_at_the_budget():
    assert first_round(setup_of(HUG, "unigram", vocab_size=13)).swept == ["ug", "un"]


def test_dropping_the_rarest_piece_is_named():
    setup = Setup((("xyz", 4), ("ab", 5), ("a", 9), ("b", 9)), method="unigram", start_pieces=9)
    current = first_round(setup)
    assert current.winners == [("ab",)]
    assert unigram.diagnose(current, ("xyz",)).mistake == "rarest-piece"
