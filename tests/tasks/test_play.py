import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpe import limits
from bpe.engine.bpe.merges import replay
from bpe.engine.conventions import CHOICES, Conventions
from bpe.engine.errors import InputError
from bpe.engine.methods import Budget
from bpe.engine.symbols import END, to_symbols
from bpe.tasks.cells import board_rows
from bpe.tasks.kinds.choice import MultipleChoice
from bpe.tasks.kinds.pick import guess
from bpe.tasks.kinds.training import Game
from bpe.tasks.methods.bpe import typed_choice
from bpe.tasks.model import Attempt, answer
from bpe.tasks.modes.play import Play, Score
from bpe.tasks.setup import (
    CLASSIC_CORPUS,
    CLASSIC_SETUP,
    Setup,
    classic_rounds,
    first_round,
    playable_setup,
)
from bpe.teaching.game import PlayedGame
from tests.support.tasks import moved, won

NEW = PlayedGame.of(CLASSIC_SETUP)


def score(game):
    return game.position.score


def test_the_score_tells_first_tries_from_misses_and_hints():
    game = moved(NEW, ("e", "s"), ("w", "e"), ("es", "t"), "hint", ("l", "o"))
    assert score(game) == Score(first_try=1, after_a_miss=1, hinted=1)


@pytest.mark.parametrize(("first", "expected"), [("hint", (0, 0, 1)), (("l", "o"), (0, 1, 0))])
def test_undo_does_not_win_back_a_first_try(first, expected):
    assert score(moved(NEW, first, ("e", "s"), "undo", ("s", "t"))) == expected


@pytest.mark.parametrize(
    ("budget", "merges"),
    [(Budget(), 12), (Budget(merges=3), 3), (Budget(vocab_size=15), 5), (Budget(min_count=6), 7)],
)
def test_a_game_ends_at_its_budget(budget, merges):
    game = PlayedGame.of(playable_setup(CLASSIC_CORPUS, Conventions(), budget))
    while not game.is_over:
        game = won(game, 1)
    assert len(game.round.tokenizer.merges) == merges
    assert moved(game, ("w", "i")) is game


@pytest.mark.parametrize("presses", [1, 2, 3])
def test_start_over_can_be_undone_however_often_it_is_pressed(presses):
    played = game = moved(won(moved(NEW, ("w", "e")), 6), "hint")
    for _ in range(presses):
        game = moved(game, "start-over")
        assert (game.round.number, score(game), game.position.hints) == (1, (0, 0, 0), 0)
    back = moved(game, "undo")
    assert (back.round.rows, score(back), back.position.hints) == (played.round.rows, (5, 1, 0), 1)
    assert moved(back, "undo").round.number == 6


def test_a_hint_between_two_presses_of_start_over_does_not_lose_the_game():
    assert moved(won(NEW, 6), "start-over", "hint", "start-over", "undo").round.number == 7


def test_undoing_start_over_wins_back_no_first_try():
    assert score(won(moved(NEW, ("w", "e"), "start-over", "undo"), 1)) == (0, 1, 0)
    peeked = moved(won(moved(won(NEW, 1), "start-over"), 1), "hint", "undo", "undo")
    assert peeked.is_brought_back
    assert score(won(peeked, 1)) == (1, 0, 1)


def test_starting_over_again_and_again_keeps_two_games_at_most():
    game = NEW
    for _ in range(5):
        game = moved(won(game, 3), "start-over")
    assert len(game.attempt.moves) == 4
    assert not moved(NEW, "start-over").position.can_undo


def test_the_rest_can_be_finished_after_four_rounds_and_is_not_counted():
    early = won(NEW, 3)
    assert moved(early, "finish") is early
    finished = moved(won(NEW, 4), "finish")
    assert finished.round.rows == classic_rounds()[-1].rows
    assert (finished.is_over, score(finished)) == (True, (4, 0, 0))
    assert moved(finished, "undo").round.number == 5
    assert score(won(moved(finished, "undo"), 1)) == (4, 0, 1)
    assert not won(PlayedGame.of(Setup((("abcdefgh", 1),))), 4).position.can_finish


def test_a_full_game_can_still_start_over():
    task = Game(CLASSIC_SETUP)
    full = Play(Attempt(task, (guess(("w", "e")),) * limits.GAME_MOVES, 7))
    with pytest.raises(InputError, match="Start over"):
        moved(full, ("e", "s"))
    assert moved(full, "start-over").attempt == Attempt(task, (), 8)


def test_a_stored_move_that_is_no_longer_offered_is_skipped():
    moves = tuple(map(answer, ("gone", "b", "a")))
    assert Play(Attempt(MultipleChoice(("a", "b"), ("b",)), moves)).position.is_done


@pytest.mark.parametrize(
    ("left", "right"), [("e", "s"), ("e s", ""), ("e+s", ""), ("es", ""), ("E", "s "), ("e·s", "")]
)
def test_a_pair_may_be_typed_in_several_ways(left, right):
    assert typed_choice(left, right, NEW.round) == ("e", "s")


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
    assert typed_choice(*typed, first_round(Setup(((" é", 1),), conventions))) == pair


@given(
    corpus=st.dictionaries(
        st.text("ab_é ", min_size=2, max_size=6), st.integers(1, 4), min_size=1, max_size=4
    ),
    choices=st.fixed_dictionaries({name: st.sampled_from(CHOICES[name]) for name in CHOICES}),
    moves=st.lists(st.integers(-3, 20), max_size=25),
)
def test_whatever_is_tapped_only_top_pairs_merge(corpus, choices, moves):
    conventions = Conventions(marker="_", **choices)
    game = PlayedGame.of(playable_setup(corpus, conventions, Budget()))
    for move in moves:
        before = game
        seams = [key for row in board_rows(game.round) for key in row.seams]
        if move < 0 or not seams:
            game = moved(game, {-1: "undo", -2: "start-over"}.get(move, "hint"))
        else:
            game = moved(game, seams[move % len(seams)])
            verdict, counts = game.position.verdict, before.round.counts
            is_top = counts[verdict.move.values] == max(counts.values())
            assert verdict.correct == is_top
            assert game.round.number == before.round.number + is_top
        assert game is before or game.attempt.revision == before.attempt.revision + 1
    merges = game.round.tokenizer.merges
    assert sum(score(game)) == len(merges)
    for row in game.round.rows:
        assert row.symbols == replay(to_symbols(row.word, conventions), merges)
