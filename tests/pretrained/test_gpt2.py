"""`bpe.load` on GPT-2's file."""

import json

import pytest

from bpe.engine.conventions import PRESETS
from bpe.library import FileTokenizer
from tests.support.real_tokenizers import file_or_skip, opened

FACTS = [
    # What `tokenizers` gives with the file of openai-community/gpt2.
    ("strawberry", "st raw berry", [301, 1831, 8396]),
    (" strawberry", "Ġstrawberry", [41236]),
    ("tokenizer", "token izer", [30001, 7509]),
    ("tokenization", "token ization", [30001, 1634]),
    ("Flibbertigibbet", "Fl ib bert ig ib bet", [7414, 571, 4835, 328, 571, 11181]),
    ("unfriendliest", "un friend liest", [403, 6726, 11318]),
    (
        "antidisestablishmentarianism",
        "ant idis establishment arian ism",
        [415, 29207, 44390, 3699, 1042],
    ),
    ("lowest", "low est", [9319, 395]),
    ("newest", "new est", [3605, 395]),
    (
        "How many r's are in strawberry?",
        "How Ġmany Ġr 's Ġare Ġin Ġstrawberry ?",
        [2437, 867, 374, 338, 389, 287, 41236, 30],
    ),
    ("naïve café", "na Ã¯ve ĠcafÃ©", [2616, 38776, 40304]),
    ("日本語", "æĹ ¥ æľ ¬ èª ŀ", [33768, 98, 17312, 105, 45739, 252]),
    ("🙂", "ðŁ ĻĤ", [8582, 25081]),
    ("1234567", "123 45 67", [10163, 2231, 3134]),
    # https://github.com/dqbd/tiktokenizer/issues/2
    ("한글 龍", "íķ ľ ê ¸ Ģ Ġ é¾į", [47991, 250, 166, 116, 222, 220, 11885]),
    # https://github.com/pytorch/text/issues/1632
    ("up to the top", "up Ġto Ġthe Ġtop", [929, 284, 262, 1353]),
    # https://github.com/rasbt/LLMs-from-scratch/issues/944
    ("   three then  two ", "Ġ Ġ Ġthree Ġthen Ġ Ġtwo Ġ", [220, 220, 1115, 788, 220, 734, 220]),
    # https://github.com/latitudegames/GPT-3-Encoder/pull/12
    (
        "constructor.valueOf(hasOwnProperty)",
        "construct or . value Of ( has Own Property )",
        [41571, 273, 13, 8367, 5189, 7, 10134, 23858, 21746, 8],
    ),
]


@pytest.fixture
def ours():
    return FileTokenizer(opened("gpt2"))


@pytest.mark.parametrize(("text", "tokens", "ids"), FACTS)
def test_known_splits(ours, text, tokens, ids):
    assert ours.tokenize(text) == tokens.split()
    assert ours.encode(text) == ids
    assert ours.decode(ids) == text


def test_the_end_of_text_is_one_token(ours):
    assert ours.encode("a<|endoftext|> b") == [64, 50256, 275]
    assert len(ours.vocabulary) == 50257


def test_strawberry_shows_just_the_merges_that_fire(ours):
    steps, merges = ours.trace("strawberry"), ours.merges
    assert steps[-1].symbols == ["st", "raw", "berry"]
    assert len(steps) == 1 + len("strawberry") - 3
    for step in steps[1:]:
        assert merges[step.rank - 1] == (*step.pair, 0)
    assert ours.trace(" strawberry")[-1].symbols == ["Ġstrawberry"]
    assert ours.conventions == PRESETS["gpt2"].conventions


def test_it_can_be_written_out_again(ours, tmp_path):
    ours.save(tmp_path / "merges.txt")
    merges, vocab = ((tmp_path / name).read_bytes() for name in ("merges.txt", "vocab.json"))
    model = json.loads(file_or_skip("gpt2").read_bytes())["model"]
    assert merges.decode().splitlines()[1:] == model["merges"]
    assert json.loads(vocab) == model["vocab"]
