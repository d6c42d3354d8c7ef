"""What holds for every corpus, text and convention."""

from itertools import pairwise

import pytest
import regex
from hypothesis import assume, given
from hypothesis import strategies as st

from bpe.engine.bpe.rounds import round_after
from bpe.engine.bpe.training import train
from bpe.engine.conventions import Conventions
from bpe.engine.corpus import count_words
from bpe.engine.errors import InputError
from bpe.engine.methods import Budget
from tests.engine import strategies


def what_survives(text, conventions):
    if conventions.split != "words":
        return text
    return ("" if conventions.word_end == "none" else " ").join(regex.findall(r"\S+", text))


@given(strategies.trained(strategies.conventions(alphabet="bytes")), strategies.texts())
def test_bytes_know_every_text_and_give_it_back(trained, text):
    tokenizer, _ = trained
    ids = tokenizer.encode(text)
    assert tokenizer.unknown_id not in ids
    assert tokenizer.decode(ids) == what_survives(text, tokenizer.conventions)


@given(strategies.trained())
def test_the_training_text_comes_back(trained):
    tokenizer, text = trained
    assert tokenizer.decode(tokenizer.encode(text)) == what_survives(text, tokenizer.conventions)


@given(strategies.trained(strategies.conventions(alphabet="chars")), strategies.texts())
def test_each_unknown_character_is_one_unknown_token(trained, text):
    tokenizer, seen = trained
    split = tokenizer.conventions.split
    known = set("".join(count_words(seen, split)))
    words = count_words(text, split).items()
    strangers = sum(times for word, times in words for sign in word if sign not in known)
    assert tokenizer.encode(text).count(tokenizer.unknown_id) == strangers


@given(strategies.trained(), strategies.texts())
def test_tokens_and_ids_name_the_same_things(trained, text):
    tokenizer, _ = trained
    names = [*map(tokenizer.token, tokenizer.vocabulary), "<unk>"]
    assert [names[token_id] for token_id in tokenizer.encode(text)] == tokenizer.tokenize(text)


@given(strategies.corpora, strategies.conventions())
def test_counts_never_rise_and_each_merge_adds_one_token(corpus, conventions):
    tokenizer = train(corpus, conventions, Budget())
    assert all(first.frequency >= then.frequency for first, then in pairwise(tokenizer.merges))
    assert len(tokenizer.vocabulary) == len(tokenizer.alphabet) + len(tokenizer.merges)
    assert all(len(tokenizer.split_word(word)) == 1 for word in corpus)


@given(strategies.corpora, strategies.conventions(), st.integers(0, 8), st.integers(1, 4))
def test_every_budget_gives_a_beginning_of_the_same_run(corpus, conventions, merges, min_count):
    whole = train(corpus, conventions, Budget())
    size = len(whole.alphabet) + merges
    assert train(corpus, conventions, Budget(merges=merges)) == whole.after(merges)
    assert train(corpus, conventions, Budget(vocab_size=size)) == whole.after(merges)
    common = sum(merge.frequency >= min_count for merge in whole.merges)
    assert train(corpus, conventions, Budget(min_count=min_count)) == whole.after(common)


@given(strategies.corpora, strategies.conventions(), st.integers(0, 8))
def test_encoding_cuts_a_word_as_training_left_it(corpus, conventions, merges):
    tokenizer = train(corpus, conventions, Budget(merges=merges))
    board = round_after(corpus, conventions, [merge.pair for merge in tokenizer.merges])
    assert board.tokenizer == tokenizer
    assert [tokenizer.split_word(word) for word in corpus] == [row.symbols for row in board.rows]


@given(strategies.corpora, strategies.conventions())
def test_only_first_seen_depends_on_the_order_of_words(corpus, conventions):
    assume(conventions.tie != "first-seen")
    backwards = dict(reversed(corpus.items()))
    assert train(backwards, conventions, Budget()) == train(corpus, conventions, Budget())


@pytest.mark.parametrize("token_id", [-1, 4])
def test_an_id_that_no_token_has_is_refused(token_id):
    with pytest.raises(InputError, match="ids run 0 to 3"):
        train({"ab": 1}, Conventions(), Budget()).decode([token_id])
