import random
from unittest.mock import patch

import pytest
import tokenizers
from hypothesis import given, settings
from hypothesis import strategies as st

from bpe import limits
from bpe.engine.bpe import training
from bpe.engine.bpe.merges import learn
from bpe.engine.bpe.rounds import break_tie, round_after
from bpe.engine.bpe.tape import EDGE
from bpe.engine.bpe.training import check_trainable, train
from bpe.engine.conventions import CHOICES, PRESETS, Conventions
from bpe.engine.corpus import count_words
from bpe.engine.errors import InputError
from bpe.engine.methods import Budget
from tests.engine import strategies


def plain_merges(corpus, conventions, start=()):
    opening = round_after(corpus, conventions, start)
    merges, ids = list(opening.tokenizer.merges), dict(opening.tokenizer.ids)
    words = {row.symbols: row.seen for row in opening.rows}
    for merge in learn(words, lambda tied: break_tie(tied, conventions, ids)):
        merges.append(merge)
        ids[merge.symbol] = len(ids)
    return tuple(merges)


@pytest.mark.parametrize("alphabet", CHOICES["alphabet"])
@pytest.mark.parametrize("word_end", CHOICES["word_end"])
@pytest.mark.parametrize("tie", CHOICES["tie"])
def test_it_equals_the_plain_version(tie, word_end, alphabet):
    @settings(max_examples=40)
    @given(
        strategies.corpora,
        strategies.conventions(tie=tie, word_end=word_end, alphabet=alphabet),
        st.sampled_from([1, 3, training.CANDIDATES]),
    )
    def check(corpus, conventions, room):
        with patch.object(training, "CANDIDATES", room):
            assert train(corpus, conventions, Budget()).merges == plain_merges(corpus, conventions)

    check()


@pytest.mark.parametrize("alphabet", CHOICES["alphabet"])
@pytest.mark.parametrize("word_end", ["separate", "attached"])
@pytest.mark.parametrize("tie", ["alphabetical", "greatest"])
@pytest.mark.parametrize("marker", ["_", "ab", "🙂", "\ufffd"])
def test_a_word_end_ties_with_text_that_spells_the_marker(marker, tie, word_end, alphabet):
    conventions = Conventions(tie=tie, word_end=word_end, marker=marker, alphabet=alphabet)
    corpus = {"xy": 1, f"xy{marker}z": 1, f"y{marker}q": 5, f"{marker}r": 7, "y": 3}
    assert train(corpus, conventions, Budget()).merges == plain_merges(corpus, conventions)


@given(strategies.corpora, strategies.conventions(), st.data())
def test_it_goes_on_from_any_chosen_merges(corpus, conventions, data):
    current = round_after(corpus, conventions)
    for _ in range(data.draw(st.integers(1, 5))):
        if current.counts:
            current = current.after(data.draw(st.sampled_from(list(current.counts))))
    start = [merge.pair for merge in current.tokenizer.merges]
    found = train(corpus, conventions, Budget(), start=start).merges
    assert found == plain_merges(corpus, conventions, start)


@pytest.mark.parametrize("pair", [("o", "l"), ("o", "w"), ("x", "y"), ("w", EDGE), ("", "lo")])
def test_a_chosen_pair_must_be_there(pair):
    with pytest.raises(InputError, match="is not in the corpus in round 2"):
        train({"low": 1}, Conventions(), Budget(), start=[("l", "o"), pair])


@pytest.mark.parametrize("tie", CHOICES["tie"])
def test_one_long_word_equals_the_plain_version(tie):
    corpus = {"".join(random.Random(1).choices("aab的", k=600)): 1}
    conventions = Conventions(tie=tie, split="none")
    assert train(corpus, conventions, Budget()).merges == plain_merges(corpus, conventions)


def test_the_gpt2_preset_finds_the_merges_that_tokenizers_finds():
    text = "".join(random.Random(2).choices("etaoin sh\né", k=20_000))
    theirs = tokenizers.ByteLevelBPETokenizer()
    theirs.train_from_iterator([text], vocab_size=756, min_frequency=0, show_progress=False)
    ours = train(count_words(text, "gpt2"), PRESETS["gpt2"].conventions, Budget(merges=500))
    assert ours.ids == theirs.get_vocab()


def test_progress_is_reported_after_each_merge():
    reported = []
    train({"lower": 1}, Conventions(), Budget(merges=3), on_merge=reported.append)
    assert reported == [1, 2, 3]


def test_tokens_that_grow_without_end_are_refused_with_a_budget_that_works(monkeypatch):
    monkeypatch.setattr(limits, "VOCABULARY_CHARACTERS", 10)
    with pytest.raises(InputError, match="at most 3 merges, or a minimum count of 2"):
        train({"abcdefgh": 1}, Conventions(), Budget())
    assert len(train({"abcdefgh": 1}, Conventions(), Budget(merges=3)).merges) == 3


def test_a_run_can_be_refused_before_it_starts(monkeypatch):
    monkeypatch.setattr(limits, "DIFFERENT_WORDS", 2)
    check_trainable({"a": 1, "b": 1}, Conventions(), Budget())
    with pytest.raises(InputError, match="3 different words"):
        check_trainable({"a": 1, "b": 1, "c": 1}, Conventions(), Budget())
    with pytest.raises(InputError, match="alphabet alone has 2"):
        check_trainable({"ab": 1}, Conventions(), Budget(vocab_size=1))
