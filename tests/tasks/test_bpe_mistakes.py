from collections import Counter
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpe.engine.bpe.rounds import round_after
from bpe.engine.conventions import Conventions
from bpe.tasks.generated.puzzles import CATCHES, Trap, generate, lures
from bpe.tasks.methods.bpe import diagnose, working
from bpe.tasks.mistakes import Mistake
from bpe.tasks.setup import classic_rounds


@pytest.mark.parametrize(
    ("merges", "guess", "expected"),
    [
        (1, ("w", "e"), Mistake.STALE_COUNT),
        (1, ("e", "s"), Mistake.STALE_COUNT),
        (0, ("l", "o"), Mistake.UNWEIGHTED),
        (0, ("n", "e"), Mistake.COMMONEST_WORD),
        (0, ("e", "r"), Mistake.MEANINGFUL),
        (0, ("o", "l"), Mistake.REVERSED),
        (0, ("r", "n"), Mistake.ACROSS_WORDS),
    ],
)
def test_each_misconception_is_recognised(merges, guess, expected):
    assert diagnose(classic_rounds()[merges], guess).mistake is expected


@pytest.mark.parametrize("guess", [("w", "i"), ("d", "o"), ("e", "s"), ("s", "t")])
def test_no_misconception_is_named_where_none_fits(guess):
    assert diagnose(classic_rounds()[0], guess) is None


def test_a_stale_count_names_the_merge_that_took_it_and_no_other():
    found = diagnose(classic_rounds()[3], ("w", "e"))
    assert found.facts["earlier_count"] == 8
    assert [(line.rank, line.result) for line in found.facts["taken_by"]] == [(1, "es")]


def test_the_commonest_word_is_not_blamed_when_the_winner_is_in_one_word():
    current = round_after({"xyz": 5, "aaaa": 4}, Conventions())
    assert diagnose(current, ("x", "y")) is None


def test_working_shows_a_pair_that_stands_twice():
    current = round_after({"banana": 1200, "an": 3}, Conventions())
    assert working(current, ("a", "n")).sum == "2 × 1,200 + 3 = 2,403"
    assert working(current, ("b", "a")).sum == "1,200"
    assert working(current, ("a", "b")).sum == "0"


@pytest.mark.parametrize("merges", range(5, 10))
def test_weights_are_not_blamed_where_every_pair_ties_without_them(merges):
    current = classic_rounds()[merges]
    found = [diagnose(current, pair) for pair in current.counts]
    assert Mistake.UNWEIGHTED not in [each.mistake for each in found if each]


def test_practice_level_3_names_its_own_trap():
    current = generate(1, 3).rounds[0].after(("m", "a"))
    assert diagnose(current, ("ma", "r"))[:2] == (Mistake.ONCE_A_WORD, {"word": "brrr"})
    assert CATCHES[diagnose(current, ("ma", "r")).mistake] is Trap.OVERLAP


@pytest.mark.parametrize("seed", range(8))
def test_an_overlap_is_named_unless_ignoring_weights_leads_there_as_surely(seed):
    for current in generate(seed, 3).rounds[:-1]:
        plain = best(Counter(pair for row in current.rows for pair in pairwise(row.symbols)))
        picks = lures(Trap.OVERLAP, current)
        for guess in picks:
            if guess not in plain or len(plain) > len(picks):
                assert CATCHES[diagnose(current, guess).mistake] in (Trap.OVERLAP, Trap.RECOUNT)


def test_a_count_that_fell_is_not_blamed_if_it_never_could_have_won():
    current = round_after(
        {"abc": 2, "ab": 9, "bc": 1, "xy": 8, "pq": 1}, Conventions(), [("a", "b")]
    )
    assert (current.previous.counts["b", "c"], current.counts["b", "c"]) == (3, 1)
    assert diagnose(current, ("b", "c")) is None


def test_only_a_word_and_the_next_are_said_to_be_joined():
    assert diagnose(classic_rounds()[0], ("t", "l")) is None


def best(counts):
    return {pair for pair, count in counts.items() if count == max(counts.values())}


def picks_of_a_learner_who_holds(found, current, guess):
    """Each misconception acted out, apart from the code that diagnoses it."""
    rows = [(row, list(pairwise(row.symbols))) for row in current.rows]
    places = [(row, pair) for row, pairs in rows for pair in pairs]
    match found.mistake:
        case Mistake.STALE_COUNT:
            tables = [
                best({pair: past.counts[pair] for pair in [*current.counts, guess]})
                for past in current.history()
                if past.counts[guess] == found.facts["earlier_count"] > current.counts[guess]
            ]
            return min((picks for picks in tables if guess in picks), key=len)
        case Mistake.UNWEIGHTED:
            return best(Counter(pair for _, pair in places))
        case Mistake.ONCE_A_WORD:
            return best(Counter(pair for row, pair in set(places) for _ in range(row.seen)))
        case Mistake.COMMONEST_WORD:
            most = max(row.seen for row in current.rows)
            return set().union(*(best(Counter(pairs)) for row, pairs in rows if row.seen == most))
        case Mistake.MEANINGFUL:
            means = {row.word for row in current.rows} | {"ed", "er", "re"}
            return {pair for _, pair in places if "".join(pair) in means}
        case Mistake.REVERSED:
            return {guess} if guess[::-1] in current.counts else set()
        case Mistake.ACROSS_WORDS:
            ends = {(one.symbols[-1], two.symbols[0]) for one, two in pairwise(current.rows)}
            return {guess} & ends


@given(
    st.dictionaries(
        st.text("erdo", min_size=2, max_size=7), st.integers(1, 6), min_size=1, max_size=5
    )
)
def test_a_mistake_is_named_only_if_it_singles_the_guess_out(corpus):
    for current in round_after(corpus, Conventions()).onward():
        for guess in product(current.tokenizer.vocabulary, repeat=2) if current.winners else ():
            if found := diagnose(current, guess):
                picks = picks_of_a_learner_who_holds(found, current, guess)
                assert guess in picks - set(current.winners)
                assert len(picks) == 1 or len(picks) <= len(current.counts) / 2
