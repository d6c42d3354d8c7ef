import pytest
from hypothesis import given

from bpe.engine.bpe.merges import replay
from bpe.engine.bpe.tokenizer import trace
from bpe.engine.bpe.training import train
from bpe.engine.conventions import Conventions
from bpe.engine.errors import InputError
from bpe.engine.methods import Budget
from bpe.engine.symbols import to_symbols
from tests.engine import strategies

CLASSIC = train({"low": 5, "lower": 2, "newest": 6, "widest": 3}, Conventions(), Budget())


def test_newest_collapses():
    steps = trace(CLASSIC, "newest", fired_only=True)
    assert [(step.rank, "·".join(step.symbols)) for step in steps] == [
        (0, "n·e·w·e·s·t"),
        (1, "n·e·w·es·t"),
        (2, "n·e·w·est"),
        (5, "ne·w·est"),
        (6, "new·est"),
        (7, "newest"),
    ]


def test_an_unknown_character_stays_in_view():
    assert trace(CLASSIC, "lowly")[-1].symbols == ("low", "l", "y")


@given(strategies.trained(), strategies.words)
def test_each_step_is_the_replay_so_far(trained, word):
    tokenizer, _ = trained
    start = to_symbols(word, tokenizer.conventions)
    steps = trace(tokenizer, word)
    assert [step.merge for step in steps] == [None, *tokenizer.merges]
    for rank, step in enumerate(steps):
        assert (step.rank, step.symbols) == (rank, replay(start, tokenizer.merges[:rank]))
        assert step.fired == (rank > 0 and step.symbols != steps[rank - 1].symbols)
    fired = [step for step in steps if step.fired]
    assert trace(tokenizer, word, fired_only=True) == [steps[0], *fired]


@pytest.mark.parametrize(("word", "cause"), [("", "Give a word"), ("a\ud800", "not a character")])
def test_what_is_not_a_word_is_refused(word, cause):
    with pytest.raises(InputError, match=cause):
        trace(CLASSIC, word)
