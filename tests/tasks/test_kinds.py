"""What is particular to each kind of board."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpe.engine.conventions import Conventions
from bpe.engine.errors import InputError
from bpe.engine.methods import Budget
from bpe.tasks.kinds.figure import Figure
from bpe.tasks.kinds.replay import Replay
from bpe.tasks.kinds.split import Split
from bpe.tasks.kinds.tally import Tally
from bpe.tasks.mistakes import Mistake
from bpe.tasks.model import Attempt, answer, judge
from bpe.tasks.modes.play import Play
from bpe.tasks.setup import CLASSIC_SETUP, Setup, classic_tokenizer
from bpe.teaching.practice import train_with_counts
from tests.support.tasks import moved

REPEATS = Setup((("banana", 4), ("ban", 7), ("plan", 2), ("zzz", 5)))
ES = Figure(CLASSIC_SETUP, ("e", "s"))


def classic(merges):
    return replace(CLASSIC_SETUP, budget=Budget(merges=merges))


def after(task, *moves):
    return moved(Play(Attempt(task)), *moves).position


def test_a_tally_adds_each_place_once():
    tally = Tally(REPEATS, ("a", "n"))
    again = after(tally, "0-1", "1-1", "0-1")
    assert (again.board.terms, again.verdict.correct) == ([4, 7], False)
    assert after(tally, "0-2").verdict.diagnosis.mistake == Mistake.REVERSED
    assert after(tally, "0-0").verdict.diagnosis is None
    assert not after(tally, "0-1", "1-1", "all").is_done
    done = after(tally, "0-1", "1-1", "all", "0-3", "2-2", "all")
    assert (done.is_done, sum(done.board.terms)) == (True, 17)


def test_overlapping_places_are_tallied_apart():
    assert after(Tally(REPEATS, ("z", "z")), "3-0", "3-1").board.terms == [5, 5]


@pytest.mark.parametrize(
    ("board", "typed", "expected"),
    [
        (ES, 2, (Mistake.UNWEIGHTED, [1, 1], "")),
        (ES, 6, (Mistake.ONE_WORD, [6], "newest")),
        (Figure(CLASSIC_SETUP, ("w", "e"), chosen=(("e", "s"),)), 8, ("stale-count", [2, 6], "")),
        (Figure(REPEATS, ("a", "n")), 13, (Mistake.ONCE_A_WORD, [4, 7, 2], "")),
        (Figure(REPEATS, ("a", "n")), 15, (Mistake.WORD_LEFT_OUT, [8, 7], "plan")),
        (ES, 11, None),
        (ES, 10**17, None),
        # Two places, or the two of "lower" alone: the number does not say which.
        (Figure(CLASSIC_SETUP, ("w", "e")), 2, None),
    ],
)
def test_a_miscount_is_named_only_when_it_alone_gives_the_number(board, typed, expected):
    verdict = judge(board, answer(str(typed)))
    found = verdict.diagnosis
    assert verdict.correct is False
    assert (found and (found.mistake, found.facts["terms"], found.facts["word"])) == expected


@pytest.mark.parametrize("typed", ["", "nine", "6 + 3", "-9", "9.0", "²", "9" * 5000])
def test_a_count_must_be_a_number(typed):
    with pytest.raises(InputError, match="whole number"):
        ES.read(answer(typed))


@given(st.text("lowenstidrz", min_size=1, max_size=9), st.integers(1, 12), st.booleans())
def test_the_only_way_through_a_replay_ends_on_the_engines_split(word, merges, is_handed):
    board = Replay(classic(merges), word, is_handed)
    while not board.is_done:
        (move,) = filter(board.is_right, board.choices)
        board = board.after(move)
    split = classic_tokenizer().after(merges).split_word(word)
    assert [cell.label for cell in board.cells] == list(split)


def test_a_winner_fuses_on_its_count_and_the_new_word_follows_the_tie_taken():
    play = moved(Play(Attempt(train_with_counts(classic(1), "nest"))), ("s", "t"), "6")
    training, replay = play.stages
    assert (training.board.round_now.number, replay) == (1, None)
    assert [line.result for line in moved(play, "9").stages[1].board.merges] == ["st"]


@pytest.mark.parametrize(
    ("key", "correct"), [("2", None), ("2,3", True), ("3,2", True), ("1", False), ("1,2", False)]
)
def test_joins_are_judged_once_they_are_right_or_cannot_become_so(key, correct):
    assert Split(classic(5), "nest").is_right(answer(key)) is correct


def test_joins_follow_the_conventions():
    setup = replace(classic(3), conventions=Conventions(word_end="separate", alphabet="bytes"))
    cells = Split(setup, "éest").splitter.solution.cells
    assert [cell.token for cell in cells] == ["Ã", "©", "est</w>"]


def test_a_word_that_no_merge_fits_is_no_task():
    with pytest.raises(InputError, match="No merge fits"):
        Split(classic(1), "low").read(answer("1"))
