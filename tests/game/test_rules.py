import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpe import limits
from bpe.engine.bpe.merges import replay
from bpe.engine.budget import Budget
from bpe.engine.conventions import CHOICES, Conventions
from bpe.engine.errors import InputError
from bpe.engine.symbols import END, to_symbols
from bpe.tasks.cells import board_rows
from bpe.tasks.methods.bpe import tapped_pair, typed_pair
from bpe.tasks.setup import (
    CLASSIC_CORPUS,
    CLASSIC_SETUP,
    Setup,
    classic_rounds,
    first_round,
    playable_setup,
)
from bpe.teaching.game.hints import hint
from bpe.teaching.game.rules import Game, Move, Score

NEW = Game(CLASSIC_SETUP)


def test_the_score_tells_first_tries_from_misses_and_hints():
    game = NEW.guess(("e", "s")).guess(("w", "e")).guess(("es", "t")).ask_hint().guess(("l", "o"))
    assert game.score == Score(first_try=1, after_a_miss=1, hinted=1)


@pytest.mark.parametrize(
    ("spoiled", "score"), [(NEW.ask_hint(), (0, 0, 1)), (NEW.guess(("l", "o")), (0, 1, 0))]
)
def test_undo_does_not_win_back_a_first_try(spoiled, score):
    assert spoiled.guess(("e", "s")).undo().guess(("s", "t")).score == score


@pytest.mark.parametrize("current", classic_rounds()[:-1], ids=lambda current: current.number)
def test_only_the_last_hint_holds_the_answer(current):
    top = max(current.counts.values())
    assert hint(CLASSIC_SETUP.rules, current, 1).counts == []
    assert all(working.total < top for working in hint(CLASSIC_SETUP.rules, current, 2).counts)
    assert [w.total for w in hint(CLASSIC_SETUP.rules, current, 3).counts] == sorted(
        current.counts.values()
    )[::-1]


@pytest.mark.parametrize(
    ("budget", "merges"),
    [(Budget(), 12), (Budget(merges=3), 3), (Budget(vocab_size=15), 5), (Budget(min_count=6), 7)],
)
def test_a_game_ends_at_its_budget(budget, merges):
    game = Game(playable_setup(CLASSIC_CORPUS, Conventions(), budget))
    while not game.is_over:
        game = game.guess(game.round.choice)
    assert len(game.round.tokenizer.merges) == merges
    assert game.guess(("w", "i")) is game


def after(merges, game=NEW):
    for _ in range(merges):
        game = game.guess(game.round.choice)
    return game


@pytest.mark.parametrize("presses", [1, 2, 3])
def test_start_over_can_be_undone_however_often_it_is_pressed(presses):
    played = game = after(6, NEW.guess(("w", "e"))).ask_hint()
    for _ in range(presses):
        game = game.start_over()
        assert (game.round.number, game.score, game.hint) == (1, (0, 0, 0), None)
    back = game.undo()
    assert (back.round.rows, back.score, back.hint) == (played.round.rows, (5, 1, 0), played.hint)
    assert back.undo().round.number == 6


def test_a_hint_between_two_presses_of_start_over_does_not_lose_the_game():
    assert after(6).start_over().ask_hint().start_over().undo().round.number == 7


def test_undoing_start_over_wins_back_no_first_try():
    assert after(1, NEW.guess(("w", "e")).start_over().undo()).score == (0, 1, 0)
    peeked = after(1, after(1).start_over()).ask_hint().undo().undo()
    assert peeked.is_brought_back
    assert after(1, peeked).score == (1, 0, 1)


def test_starting_over_again_and_again_keeps_two_games_at_most():
    game = NEW
    for _ in range(5):
        game = after(3, game).start_over()
    assert len(game.moves) == 4
    assert not NEW.start_over().can_undo


def test_the_rest_can_be_finished_after_four_rounds_and_is_not_counted():
    early = after(3)
    assert early.finish() is early
    finished = after(4).finish()
    assert finished.round.rows == classic_rounds()[-1].rows
    assert (finished.is_over, finished.rounds_won, finished.score) == (True, 4, (4, 0, 0))
    assert finished.undo().round.number == 5
    assert after(1, finished.undo()).score == (4, 0, 1)
    assert not after(4, Game(Setup((("abcdefgh", 1),)))).can_finish


def test_a_full_game_can_still_start_over():
    full = Game(CLASSIC_SETUP, (Move("guess", ("w", "e")),) * limits.GAME_MOVES, 7)
    with pytest.raises(InputError, match="Start over"):
        full.guess(("e", "s"))
    assert full.start_over() == Game(CLASSIC_SETUP, (), 8)


@pytest.mark.parametrize(
    ("left", "right"), [("e", "s"), ("e s", ""), ("e+s", ""), ("es", ""), ("E", "s "), ("e·s", "")]
)
def test_a_pair_may_be_typed_in_several_ways(left, right):
    assert typed_pair(left, right, NEW.round) == ("e", "s")


@pytest.mark.parametrize(
    ("conventions", "typed", "pair"),
    [
        (Conventions(), (" ", "é"), (" ", "é")),
        (Conventions(), ("␣", "é"), (" ", "é")),
        (Conventions(word_end="separate"), ("é", "</w>"), ("é", END)),
        (Conventions(alphabet="bytes"), (" ", "‹C3›"), ("Ġ", "Ã")),
        (Conventions(alphabet="bytes"), ("c3", "A9"), ("Ã", "©")),
    ],
)
def test_signs_can_be_typed(conventions, typed, pair):
    assert typed_pair(*typed, first_round(Setup(((" é", 1),), conventions))) == pair


@given(
    corpus=st.dictionaries(
        st.text("ab_é ", min_size=2, max_size=6), st.integers(1, 4), min_size=1, max_size=4
    ),
    choices=st.fixed_dictionaries({name: st.sampled_from(CHOICES[name]) for name in CHOICES}),
    moves=st.lists(st.integers(-3, 20), max_size=25),
)
def test_whatever_is_tapped_only_top_pairs_merge(corpus, choices, moves):
    conventions = Conventions(marker="_", **choices)
    game = Game(playable_setup(corpus, conventions, Budget()))
    for move in moves:
        before = game
        seams = [key for row in board_rows(game.round) for key in row.seams]
        if move < 0 or not seams:
            game = {-1: game.undo, -2: game.start_over}.get(move, game.ask_hint)()
        else:
            pair = tapped_pair(seams[move % len(seams)], game.round)
            game = game.guess(pair)
            is_top = before.round.counts[pair] == max(before.round.counts.values())
            assert game.verdict.correct == is_top
            assert game.round.number == before.round.number + is_top
        assert game is before or game.revision == before.revision + 1
    merges = game.round.tokenizer.merges
    assert sum(game.score) == len(merges)
    for row in game.round.rows:
        assert row.symbols == replay(to_symbols(row.word, conventions), merges)
