"""The classic corpus round by round, and what holds for the rounds of any corpus."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpe.engine.bpe.merges import count_pairs, fuse
from bpe.engine.bpe.rounds import Share, round_after, round_of
from bpe.engine.conventions import CHOICES, Conventions, choose_conventions
from bpe.engine.errors import InputError
from bpe.engine.methods import Budget

CLASSIC = {"low": 5, "lower": 2, "newest": 6, "widest": 3}


def run(**choices):
    return list(round_after(CLASSIC, Conventions(**choices)).onward())


def split(current, word):
    return "·".join(current.tokenizer.tokenize(word))


def test_the_first_round():
    first = run()[0]
    assert (len(first.tokenizer.alphabet), first.length) == (10, 79)
    counts = " ".join(
        f"{left}{right}{count}" for (left, right), count in first.counts.most_common()
    )
    assert counts == "es9 st9 we8 lo7 ow7 ne6 ew6 wi3 id3 de3 er2"
    assert first.winners == [("e", "s"), ("s", "t")]
    assert first.shares(("e", "s")) == [Share("newest", 1, 6), Share("widest", 1, 3)]


def test_the_twelve_merges():
    merges = [f"{left}+{right} {count}" for left, right, count in run()[-1].tokenizer.merges]
    assert ", ".join(merges) == (
        "e+s 9, es+t 9, l+o 7, lo+w 7, n+e 6, ne+w 6, new+est 6, w+i 3, wi+d 3, wid+est 3, "
        "low+e 2, lowe+r 2"
    )


def test_seven_rounds_are_ties():
    assert sum(len(current.winners) > 1 for current in run()) == 7


def test_there_are_288_right_ways_to_finish():
    def ways(current):
        return sum(ways(current.after(pair)) for pair in current.winners) or 1

    assert ways(run()[0]) == 288


def test_newest_collapses():
    assert [split(current, "newest") for current in run()[:8]] == [
        "n·e·w·e·s·t",
        "n·e·w·es·t",
        *["n·e·w·est"] * 3,
        "ne·w·est",
        "new·est",
        "newest",
    ]


@pytest.mark.parametrize(
    ("tie", "newest"),
    [("first-seen", "new·est"), ("alphabetical", "n·ewest"), ("greatest", "ne·west")],
)
def test_the_tie_rule_changes_the_split(tie, newest):
    assert split(run(tie=tie)[6], "newest") == newest


def test_the_probes():
    rounds = run()
    assert split(rounds[4], "lowest") == "low·est"
    assert split(rounds[5], "nest") == "n·est"
    assert split(rounds[4], "lowly") == "low·l·<unk>"
    assert rounds[-1].tokenizer.tokenize("Flibbertigibbet").count("<unk>") == 6


def test_a_merge_takes_occurrences_from_another_pair():
    assert [current.counts["w", "e"] for current in run()[:2]] == [8, 2]


def test_overlaps_all_count_and_fuse_from_the_left():
    assert count_pairs({("a", "a", "a"): 1}) == {("a", "a"): 2}
    assert fuse(("a", "a", "a"), ("a", "a")) == ("aa", "a")


def test_rounds_go_on_from_chosen_merges():
    current = round_after(CLASSIC, Conventions(), [("s", "t")])
    assert (current.number, current.choice) == (2, ("e", "st"))
    assert [earlier.number for earlier in current.history()] == [1, 2]
    with pytest.raises(InputError, match="not in the corpus in round 2"):
        current.after(("e", "s"))


@pytest.mark.parametrize(
    ("tie", "alphabet", "corpus", "choice"),
    [
        # As a tuple a·z is less than ab·c. Joined, "az" would be greater than "abc".
        ("alphabetical", "chars", {"ab": 9, "abc": 1, "az": 1}, ("a", "z")),
        # As a raw byte the space is the smallest. Written Ġ, or by id, it comes late.
        ("alphabetical", "bytes", {"ab": 9, "!x": 1, " x": 1}, ("Ġ", "x")),
        ("lowest-id", "bytes", {"ab": 9, " x": 1, "!x": 1}, ("!", "x")),
        ("lowest-id", "chars", {"ab": 9, "abc": 1, "zz": 1}, ("z", "z")),
    ],
)
def test_what_the_tie_rules_compare(tie, alphabet, corpus, choice):
    assert (
        round_after(corpus, Conventions(tie=tie, alphabet=alphabet), [("a", "b")]).choice == choice
    )


@given(
    st.dictionaries(st.text("ab_é ", min_size=1, max_size=7), st.integers(1, 5), min_size=1),
    st.builds(
        Conventions, marker=st.just("_"), **{k: st.sampled_from(v) for k, v in CHOICES.items()}
    ),
)
def test_every_round_adds_up(corpus, conventions):
    for current in round_after(corpus, conventions).onward():
        for pair, count in current.counts.items():
            assert sum(share.total for share in current.shares(pair)) == count
        assert round_of(corpus, current.tokenizer).rows == current.rows
        assert (
            len(current.tokenizer.vocabulary)
            == len(current.tokenizer.alphabet) + current.number - 1
        )
    assert current.length == sum(corpus.values())


@pytest.mark.parametrize(
    ("budget", "message"),
    [
        ({"merges": -1}, "number of merges"),
        ({"merges": 2.5}, "number of merges"),
        ({"vocab_size": 0}, "vocabulary size"),
        ({"min_count": None}, "minimum count"),
        ({"merges": 1, "vocab_size": 20}, "not both"),
    ],
)
def test_a_bad_budget(budget, message):
    with pytest.raises(InputError, match=message):
        Budget(**budget)


@pytest.mark.parametrize(
    "choice",
    [{"tie": "last"}, {"preset": "bert"}, {"marker": ""}, {"marker": "a b"}, {"marker": 1}],
)
def test_a_bad_convention(choice):
    with pytest.raises(InputError, match=next(iter(choice))):
        choose_conventions(**choice)
