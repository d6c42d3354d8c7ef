import pytest

from bpe.engine.bpe.merges import Merge
from bpe.engine.bpe.tokenizer import BpeTokenizer
from bpe.engine.conventions import Conventions
from bpe.tasks.methods.merge_order import left_to_right, longest_match
from bpe.tasks.setup import classic_tokenizer


def test_the_wrong_ways_to_split_differ_from_the_replay():
    pairs = [("c", "d"), ("b", "c"), ("b", "cd"), ("a", "b"), ("a", "bc")]
    tokenizer = BpeTokenizer(Conventions(), tuple("abcd"), tuple(Merge(*pair) for pair in pairs))
    assert tokenizer.split_word("abcd") == ("a", "bcd")
    assert longest_match("abcd", tokenizer) == ("abc", "d")
    assert left_to_right("abcd", tokenizer) == ("ab", "cd")


@pytest.mark.parametrize("split", [longest_match, left_to_right])
def test_an_unknown_character_is_kept(split):
    assert split("lowly", classic_tokenizer().after(5)) == ("low", "l", "y")
