from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpe import limits
from bpe.engine.bpe.rounds import round_after
from bpe.engine.conventions import Conventions
from bpe.engine.errors import InputError
from bpe.tasks.cells import seam_key
from bpe.tasks.setup import classic_rounds, classic_tokenizer
from bpe.teaching.practice.apply import NOT_HERE, Apply, TurnResult
from bpe.teaching.practice.choice import MultipleChoice
from bpe.teaching.practice.count import Count, Miscount
from bpe.teaching.practice.drills import train_with_counts
from bpe.teaching.practice.tally import THAT_IS_ALL, Tally, TapResult
from bpe.teaching.practice.work import Work

FIRST, SECOND = classic_rounds()[:2]
REPEATS = round_after({"banana": 4, "ban": 7, "plan": 2, "zzz": 5}, Conventions())


def after(task, *moves):
    return reduce(lambda task, move: task.after(move), moves, task)


def test_a_tally_adds_each_places_word_once():
    tally = after(Tally(REPEATS, ("a", "n")), "0-1", "1-1", "0-1")
    assert (tally.terms, tally.last) == ([4, 7], TapResult.COUNTED_ALREADY)
    assert tally.after("0-2").last == TapResult.REVERSED
    assert tally.after("0-0").last == TapResult.OTHER_PAIR
    early = tally.after(THAT_IS_ALL)
    assert (early.last, early.places_left, early.is_done) == (TapResult.STOPPED_EARLY, 2, False)
    done = after(early, "0-3", "2-2", THAT_IS_ALL)
    assert done.is_done
    assert sum(done.terms) == REPEATS.counts["a", "n"] == 17


def test_overlapping_places_are_tallied_apart():
    assert after(Tally(REPEATS, ("z", "z")), "3-0", "3-1").terms == [5, 5]


@pytest.mark.parametrize(
    ("current", "pair", "typed", "mistake"),
    [
        (FIRST, "es", 2, (Miscount.UNWEIGHTED, [1, 1], "")),
        (FIRST, "es", 6, (Miscount.ONE_WORD, [6], "newest")),
        (SECOND, "we", 8, (Miscount.STALE, [2, 6], "")),
        (REPEATS, "an", 13, (Miscount.ONCE_A_WORD, [4, 7, 2], "")),
        (REPEATS, "an", 15, (Miscount.WORD_LEFT_OUT, [8, 7], "plan")),
        (FIRST, "es", 11, None),
        # Two places, or the two of "lower" alone: the number does not say which.
        (FIRST, "we", 2, None),
    ],
)
def test_a_miscount_is_named_only_when_it_alone_gives_the_number(current, pair, typed, mistake):
    count = Count(current, tuple(pair)).after(str(typed))
    assert (count.is_done, count.mistake) == (False, mistake)


@pytest.mark.parametrize("typed", ["", "nine", "6 + 3", "-9", "9.0", "²", "9" * 5000])
def test_a_count_must_be_a_number(typed):
    with pytest.raises(InputError, match="whole number"):
        Count(FIRST, ("e", "s")).after(typed)


def test_each_slip_in_applying_has_its_own_verdict():
    nest = Apply(classic_tokenizer().after(5), "nest")
    soon = nest.after(nest.seams[0]).verdict
    assert (soon.turn, soon.due.rank, soon.later.rank) == (TurnResult.TOO_SOON, 1, 5)
    assert nest.after(nest.seams[2]).verdict.turn == TurnResult.NO_SUCH_MERGE
    assert nest.after(NOT_HERE).verdict.turn == TurnResult.OVERLOOKED


@given(st.text("lowenstidrz", min_size=1, max_size=9), st.integers(1, 12), st.booleans())
def test_the_only_way_through_apply_ends_on_the_engines_split(word, merges, is_handed):
    tokenizer = classic_tokenizer().after(merges)
    task = Apply(tokenizer, word, is_handed)
    while not task.is_done:
        tried = [task.after(move) for move in {*task.seams, NOT_HERE}]
        assert all(each.cells == task.cells for each in tried if not each.verdict.correct)
        (task,) = (each for each in tried if each.verdict.correct)
    assert [cell.label for cell in task.cells] == list(tokenizer.split_word(word))


def test_a_winner_fuses_on_its_count_and_the_new_word_follows_the_tie_taken():
    work = after(Work(train_with_counts(FIRST, 1, "nest")), seam_key(("s", "t"), FIRST), "6")
    assert (work.tasks[0].round, work.tasks[1]) == (FIRST, None)
    assert [line.result for line in work.after("9").tasks[1].merges] == ["st"]


def test_work_skips_a_stored_move_that_is_no_longer_offered():
    assert Work([MultipleChoice(("a", "b"), "b")], ("gone", "b", "a")).is_done


def test_work_is_bounded_and_can_start_again():
    full = Work([MultipleChoice(("a", "b"), "b")], ("a",) * limits.GAME_MOVES, revision=7)
    with pytest.raises(InputError, match="Start over"):
        full.after("b")
    again = full.start_again().after("b")
    assert (again.is_done, again.revision) == (True, 9)
