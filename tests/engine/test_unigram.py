from fractions import Fraction
from math import exp, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpe.engine.conventions import Conventions
from bpe.engine.errors import InputError
from bpe.engine.methods import Budget, Options
from bpe.engine.unigram import pieces
from bpe.engine.unigram.cost import Cost
from bpe.engine.unigram.rounds import cheapest_splits, first_round, prunings, train
from bpe.tasks.setup import CLASSIC_CORPUS
from tests.engine.course import HUG, SPACED_SENTENCES

PLAIN = Conventions()
words = st.text("abc", min_size=1, max_size=5)
corpora = st.dictionaries(words, st.integers(1, 6), min_size=1, max_size=4)


def near(value):
    return pytest.approx(value, abs=5e-5)


def pruned(corpus, vocab_size=None, **options):
    return train(corpus, Options(budget=Budget(vocab_size=vocab_size), **options))


def splits(word, current):
    return {" ".join(split) for split in cheapest_splits(word, current.costs)}


@pytest.mark.parametrize(
    ("corpus", "start", "total", "loss", "rises", "best"),
    [
        # The Hugging Face course, chapter 6.
        (
            *(HUG, "strict", 210, 169.8028, {"pu": 0, "hug": 23.5138}),
            {"pug": {"p ug", "pu g"}, "hugs": {"h ugs", "hu gs", "hug s"}, "unhug": {"un hug"}},
        ),
        # Its coded example, whose loss of 413.1038 has a stray 1 for each of the 31 words.
        (
            *(SPACED_SENTENCES, 300, 594, 382.1038, {"ll": 6.3764, "his": 0}),
            {"Hopefully": {"H o p e f u ll y"}, "This": {"This"}},
        ),
        # Worked in exact fractions.
        (
            *(CLASSIC_CORPUS, 16, 128, 128.3015, {"es": 0, "est": 10.2153, "low": 11.9048}),
            {"lowest": {"low est"}, "newest": {"n e w est"}},
        ),
    ],
    ids=["hug", "sentences", "low"],
)
def test_a_worked_start(corpus, start, total, loss, rises, best):
    opening = first_round(corpus, PLAIN, start)
    assert opening.tokenizer.total == total
    assert float(opening.loss) == near(loss)
    assert {piece: float(opening.worth(piece)) for piece in rises} == near(rises)
    assert {word: splits(word, opening) for word in best} == best


@pytest.mark.parametrize(
    ("corpus", "start", "size", "free", "dear", "loss"),
    [
        (
            HUG,
            "strict",
            7,
            "ug un hu ugs gs",
            {"bu": 5.6817, "pu": 23.6847, "hug": 46.8721},
            198.5343,
        ),
        (CLASSIC_CORPUS, 16, 10, "es st we lo", {"low": 30.7248, "est": 35.3181}, 167.139),
    ],
    ids=["hug", "low"],
)
def test_a_worked_pruning(corpus, start, size, free, dear, loss):
    last = pruned(corpus, size, start_pieces=start)
    nothing = [(piece, 0.0) for piece in free.split()]
    assert list(last.tokenizer.removed) == nothing + [(p, near(rise)) for p, rise in dear.items()]
    assert float(last.loss) == near(loss)
    assert list(pruned(corpus, start_pieces=start).tokenizer.removed) == nothing


def test_the_course_prunes_a_tenth_at_a_time_and_passes_its_budget():
    last = pruned(SPACED_SENTENCES, 100, start_pieces=300, prune_share=0.1)
    assert len(last.tokenizer.pieces) == 98
    assert last.tokenizer.tokenize("▁This ▁Hugging ▁course.") == [
        *("▁This", "▁Hugging", "▁", "c", "ou", "r", "s", "e", ".")
    ]


def test_the_probabilities_that_the_course_gets_wrong():
    costs = first_round(HUG, PLAIN, "strict").tokenizer.costs
    assert exp(-costs["p"] - costs["u"] - costs["g"]) == pytest.approx(0.001322, abs=5e-7)
    assert exp(-costs["pu"] - costs["g"]) == pytest.approx(0.007710, abs=5e-7)


def test_a_share_is_taken_as_it_was_typed():
    opening = first_round(SPACED_SENTENCES, PLAIN, 100)
    assert len(next(prunings(opening, 99, 0.29))[1]) == 29


@given(corpora, st.sampled_from([0, 0.5, 0.9]))
def test_with_no_size_no_step_raises_the_loss(corpus, share):
    for current, going in prunings(first_round(corpus, PLAIN, "strict"), None, share):
        assert pieces.loss(corpus, current.costs, without=going) == current.loss


@given(st.lists(st.tuples(st.integers(1, 12), st.integers(-3, 3)), max_size=6))
def test_costs_compare_as_exact_fractions_do(terms):
    cost = sum((Cost.of(count, 12) * times for count, times in terms), Cost())
    exact = prod(Fraction(12, count) ** times for count, times in terms)
    assert (cost < Cost(), cost == Cost(), bool(cost)) == (exact < 1, exact == 1, exact != 1)


def test_costs_that_floats_cannot_tell_apart():
    many, total = 10**12, 10**13
    assert Cost.of(many, total) * 2 < Cost.of(many - 1, total) + Cost.of(many + 1, total)
    assert (Cost.of(2, 97) + Cost.of(6, 97)) * many == (Cost.of(3, 97) + Cost.of(4, 97)) * many


def every_split(word, counts):
    if not word:
        yield ()
    for end in range(1, len(word) + 1):
        if word[:end] in counts:
            yield from ((word[:end], *rest) for rest in every_split(word[end:], counts))


@given(corpora, words)
def test_viterbi_finds_what_trying_every_split_finds(corpus, word):
    opening = first_round(corpus | {"abc": 1}, PLAIN, "strict")
    counts, total = opening.tokenizer.counts, opening.tokenizer.total
    chance = {
        split: prod(Fraction(counts[piece], total) for piece in split)
        for split in every_split(word, counts)
    }
    best = {split for split in chance if chance[split] == max(chance.values())}
    assert set(cheapest_splits(word, opening.costs)) == best
    assert pieces.cheapest(word, opening.costs)[1] in best
    assert opening.tokenizer.split_word(word) in best


@given(st.dictionaries(words, st.integers(10**12 - 3, 10**12), min_size=1, max_size=4))
def test_a_round_splits_as_the_plain_version_does_at_any_count(corpus):
    opening = first_round(corpus, PLAIN, "strict")
    assert opening.paths == {word: pieces.cheapest(word, opening.costs)[1] for word in corpus}
    for piece in opening.removable:
        assert opening.worth(piece) == pieces.worth(piece, corpus, opening.costs)


@given(corpora, st.integers(3, 8))
def test_training_prunes_as_the_plain_version_does(corpus, size):
    start = first_round(corpus, PLAIN, "strict").tokenizer.counts
    assert pruned(corpus, size).tokenizer.counts == pieces.prune(corpus, start, size)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"vocab_size": 6}, "the alphabet alone has 7"),
        ({"start_pieces": 6}, "the characters alone are 7"),
        ({"start_pieces": "all"}, "strict, or a whole number"),
        ({"prune_share": 1}, "less than 1"),
        ({"prune_share": float("nan")}, "less than 1"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        pruned(HUG, **options)


def test_too_many_rounds_are_refused_with_what_would_do():
    with pytest.raises(InputError, match="prune a share"):
        pruned({f"word{number}": 1 for number in range(1_200)})
