import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bpe.engine.bpe.merges import Merge, replay
from bpe.engine.bpe.tokenizer import BpeTokenizer
from bpe.engine.bpe.training import train
from bpe.engine.conventions import Conventions
from bpe.engine.corpus import split_words
from bpe.engine.methods import Budget
from bpe.engine.symbols import END, to_symbols
from tests.engine import strategies


def replayed(tokenizer, word):
    return replay(to_symbols(word, tokenizer.conventions), tokenizer.merges)


@pytest.mark.parametrize("layout", strategies.LAYOUTS, ids=strategies.layout_name)
def test_it_equals_the_plain_replay(layout):
    @settings(max_examples=25)
    @given(strategies.trained(strategies.conventions_like(layout)), strategies.texts())
    def check(trained, text):
        tokenizer, seen = trained
        words = split_words(text + seen, layout.split)
        plain = [symbol for word in words for symbol in replayed(tokenizer, word)]
        assert tokenizer.split(text + seen) == plain

    check()


halves = st.sampled_from(["a", "b", "a", "b", "aa", "ab", "ba", "aab", END, "a" + END, "ab" + END])


@settings(max_examples=500)
@given(
    st.lists(st.builds(Merge, halves, halves), min_size=4, max_size=25),
    st.text("ab", min_size=1, max_size=16),
    st.sampled_from(["none", "separate", "attached"]),
)
def test_it_equals_the_replay_for_merges_out_of_order_or_repeated(merges, word, word_end):
    tokenizer = BpeTokenizer(Conventions(word_end=word_end), ("a", "b"), tuple(merges))
    assert tokenizer.split_word(word) == replayed(tokenizer, word)


def test_a_merge_needs_its_own_two_halves_not_just_their_letters():
    # https://github.com/karpathy/minbpe/issues/11
    merges = Merge("b", "c"), Merge("a", "b"), Merge("ab", "c")
    assert BpeTokenizer(Conventions(), tuple("abc"), merges).tokenize("abc") == ["a", "bc"]


def test_a_merge_whose_turn_has_passed_fires_only_if_it_is_listed_again():
    merges = Merge("ab", "c"), Merge("a", "b"), Merge("ab", "c")
    tokenizer = BpeTokenizer(Conventions(), tuple("abc"), merges)
    assert tokenizer.after(2).tokenize("abc") == ["ab", "c"]
    assert tokenizer.tokenize("abc") == ["abc"]


def test_two_merges_that_spell_one_token_share_its_id():
    merges = Merge("a", "b"), Merge("b", "c"), Merge("a", "bc"), Merge("ab", "c")
    tokenizer = BpeTokenizer(Conventions(), tuple("abc"), merges)
    assert tokenizer.vocabulary == ("a", "b", "c", "ab", "bc", "abc")
    assert tokenizer.encode("abc") == [5]


def test_one_long_word_equals_the_replay():
    word = "".join(random.Random(3).choices("aab的", k=3_000))
    tokenizer = train({word[:500]: 1}, Conventions(alphabet="bytes"), Budget(merges=60))
    assert tokenizer.split_word(word) == replayed(tokenizer, word)
