from collections import Counter
from itertools import pairwise

import pytest

from bpe.engine.errors import InputError
from bpe.tasks.generated.puzzles import LEVELS, Trap, generate, lures
from bpe.tasks.generated.words import english
from bpe.tasks.setup import CLASSIC_SETUP, Setup, first_round, playable_setup
from bpe.teaching.game import PlayedGame
from bpe.teaching.practice import traps_sprung
from tests.support.tasks import moved

SEEDS = range(25)


def top(counts):
    return {pair for pair, count in counts.items() if count == max(counts.values())}


def every_way_through(game):
    """The rounds of each game that a learner can play, by taking ties differently."""
    if game.is_over:
        yield game.round.history()
    for pair in [] if game.is_over else game.round.winners:
        yield from every_way_through(moved(game, pair))


@pytest.mark.parametrize("level", LEVELS)
def test_a_puzzle_is_a_small_board_of_real_words(level):
    puzzles = [generate(seed, level) for seed in SEEDS]
    assert len({puzzle.setup for puzzle in puzzles}) == len(SEEDS)
    for setup, new_word, rounds in puzzles:
        assert playable_setup(setup.corpus, setup.conventions, setup.budget) == setup
        assert len(setup.words) == LEVELS[level].words <= 6
        assert {*setup.corpus, new_word} <= set(english())
        assert new_word not in setup.corpus
        tokens = rounds[-1].tokenizer.tokenize(new_word)
        assert "".join(tokens) == new_word
        assert 2 <= len(tokens) <= len(new_word) - 2


@pytest.mark.parametrize("level", LEVELS)
def test_counting_each_word_once_fails_in_the_first_round(level):
    for seed in SEEDS:
        opening = generate(seed, level).rounds[0]
        unweighted = Counter(pair for row in opening.rows for pair in pairwise(row.word))
        assert top(unweighted).isdisjoint(opening.winners)


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_sets_its_traps_however_ties_are_taken(level):
    rules = LEVELS[level]
    for seed in SEEDS:
        for *rounds, _ in every_way_through(PlayedGame.of(generate(seed, level).setup)):
            assert len(rounds) == rules.merges
            assert any(len(current.winners) > 1 for current in rounds) == rules.has_tie
            for trap in rules.traps:
                assert any(lures(trap, current) for current in rounds)


def test_level_three_has_pairs_that_overlap_themselves():
    words = {word for seed in SEEDS for word in generate(seed, 3).setup.corpus}
    assert words & {"brrr", "grrr", "hmmm", "shhh", "zzz"}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("focus", Trap)
def test_a_focus_sets_its_trap_once_more(level, focus):
    expected = 2 if focus in LEVELS[level].traps and focus != Trap.OVERLAP else 1
    for seed in range(3):
        rounds = generate(seed, level, focus).rounds[:-1]
        assert sum(bool(lures(focus, current)) for current in rounds) >= expected


def test_shared_addresses_keep_their_corpora():
    assert generate(19, 1).setup.corpus == {"make": 6, "like": 1, "man": 7, "take": 4}
    assert generate(19, 2, Trap.RECOUNT).setup.words == (
        ("bring", 2), ("ink", 8), ("drink", 7), ("thank", 6), ("brain", 3),
    )  # fmt: skip
    assert list(generate(19, 3).setup.corpus)[-2:] == ["hmmm", "painting"]


def test_there_is_no_fourth_level():
    with pytest.raises(InputError, match="from 1 to 3"):
        generate(1, 4)


def test_lures_are_the_pairs_that_a_mistake_leads_to():
    opening = first_round(Setup((("brrr", 4), ("bring", 1), ("sing", 1), ("king", 1))))
    assert opening.winners == [("r", "r")]
    assert lures(Trap.OVERLAP, opening) == [("b", "r")]
    assert lures(Trap.WEIGHTS, opening) == [("i", "n"), ("n", "g")]
    assert lures(Trap.RECOUNT, opening) == []
    after = first_round(Setup((("the", 5), ("he", 1), ("path", 2), ("pan", 3)))).after(("t", "h"))
    assert lures(Trap.RECOUNT, after) == [("h", "e")]


def test_misses_are_traced_to_traps():
    game = moved(PlayedGame.of(CLASSIC_SETUP), ("e", "r"), ("e", "s"), ("w", "e"))
    assert list(traps_sprung([game])) == [Trap.RECOUNT, Trap.MEANING]
