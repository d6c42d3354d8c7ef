"""Real files of every kind, against `tokenizers` run by itself."""

import base64
import json
import random
from importlib import metadata

import pytest
import tokenizers
from click.testing import CliRunner

import bpe
from bpe.cli import main
from bpe.engine.symbols import BYTE_SIGNS
from bpe.files.tokenizers.encoding import SPLIT_PATTERNS
from bpe.pretrained.hub import CATALOGUE
from bpe.pretrained.tokenizer import Pretrained
from tests.support.hub import tokenizer_json
from tests.support.real_tokenizers import file_or_skip, opened
from tests.support.traces import assert_traces_end_on_the_ids

OTHERS = ("FacebookAI/roberta-base", "google-bert/bert-base-multilingual-cased")
WORDS = """
    the ing un friend STRAW berry naïve café ﬁ Ⅷ ½ ２ İ ß don't I'LL 1234567 3.14 -- ... ## ▁ Ġ
    किताब पढ़ يقرأ كتابًا 孩子们 こんにちは 한글 สวัสดี книгу 🙂 👍🏽 👩‍🔬 𝔘 {x}: //
    <s> </s> <mask> [MASK] [UNK] <unk> <|endoftext|> <|im_start|> <|endoftext <0x41>
"""
UNSEEN = "   \n\t\0\x04\xa0\u200b\u0301\ufeff\ufffd\u2028\U000e0001"
PIECES = [*WORDS.split(), *UNSEEN, "   ", "\r\n", "a" * 30]


def awkward_texts(count):
    dice = random.Random(13)
    yield from ("", "a" * 150)
    for _ in range(count):
        stranger = chr(dice.choice([dice.randrange(0xD800), dice.randrange(0xE000, 0x20000)]))
        yield "".join(dice.choices([*PIECES, *[stranger] * 5], k=dice.randint(1, 4)))


@pytest.mark.parametrize("name", [*CATALOGUE, *OTHERS])
def test_ids_and_traces_equal_the_librarys(name):
    ours = opened(name)
    for text in awkward_texts(3000):
        assert_traces_end_on_the_ids(ours, text)
    if name in CATALOGUE:
        entry = CATALOGUE[name]
        assert (ours.method, ours.library.get_vocab_size()) == (entry.method, entry.tokens)


def llama_3():
    """Its vocabulary as tiktoken lists it, converted as for its tokenizer.json: each token has a
    merge for every way to cut it in two."""
    try:
        file = metadata.distribution("llama-models").locate_file(
            "llama_models/llama3/tokenizer.model"
        )
    except metadata.PackageNotFoundError:
        pytest.skip("llama-models is not installed")
    listed = (line.split() for line in file.read_bytes().splitlines())
    vocab = {signs_of(base64.b64decode(token)): int(rank) for token, rank in listed}
    cuts = [(token[:at], token[at:]) for token in vocab for at in range(1, len(token))]
    merges = [cut for cut in cuts if cut[0] in vocab and cut[1] in vocab]
    merges.sort(key=lambda cut: (vocab["".join(cut)], vocab[cut[0]], vocab[cut[1]]))
    split = {"type": "Split", "pattern": {"Regex": SPLIT_PATTERNS["llama3"]}}
    split |= {"behavior": "Isolated", "invert": False}
    to_bytes = {"type": "ByteLevel", "add_prefix_space": False}
    to_bytes |= {"trim_offsets": True, "use_regex": False}
    return tokenizer_json(
        {"vocab": vocab, "merges": merges, "ignore_merges": True},
        pre_tokenizer={"type": "Sequence", "pretokenizers": [split, to_bytes]},
    )


def signs_of(data):
    return "".join(map(BYTE_SIGNS.__getitem__, data))


def test_llama_3_with_its_merges_out_of_order():
    ours = Pretrained(llama_3())
    assert ours.encode("Hello world").ids == [9906, 1917]
    for text in awkward_texts(3000):
        assert_traces_end_on_the_ids(ours, text)
    ours.library.model.ignore_merges = False
    for text in awkward_texts(1000):
        assert_traces_end_on_the_ids(ours, text)


def test_merges_in_any_order_are_traced_as_the_library_takes_them():
    dice = random.Random(3)
    tokens = ["a", "b", "aa", "ab", "ba", "bb", "aaa", "aab", "aba", "abab", "aaaa", "bab"]
    merges = [[left, right] for left in tokens for right in tokens if left + right in tokens]
    for _ in range(100):
        model = {"vocab": dict(zip(tokens, range(12), strict=True))}
        ours = Pretrained(tokenizer_json(model | {"merges": dice.sample(merges, 12)}))
        words = ("".join(dice.choices("aab", k=12)) for _ in range(10))
        assert_traces_end_on_the_ids(ours, " ".join(words))


def encoded(*arguments):
    result = CliRunner().invoke(main, ["encode", *map(str, arguments)])
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout) if "--json" in arguments else result.stdout


def test_encode_traces_each_method():
    for name in ("gpt2", "bert", "t5"):
        file_or_skip(name)
    found = encoded("bert", "Tokenizer", "--trace", "--json")
    assert found["tokens"] == ["[CLS]", "token", "##izer", "[SEP]"]
    steps = [["tokenizer"], ["token", "izer"], ["token", "##izer"]]
    assert found["words"] == [{"text": "tokenizer", "steps": steps}]
    assert encoded("google-t5/t5-small", "tokenizer", "--no-special", "--json") == {
        "tokens": ["▁token", "izer"],
        "ids": [14145, 8585],
    }
    assert "  ␣t h e    (rank 1: ␣ + t)\n" in encoded("gpt2", " the", "--trace")


def test_a_llama_style_file(tmp_path):
    """From https://github.com/robertknight/rten/issues/453."""
    vocab = dict(zip(["a", "i", "n", "r", "ai", "rai", "ra", "rain"], range(8), strict=True))
    merges = [["a", "i"], ["ra", "i"], ["r", "ai"], ["r", "a"]]
    file = tmp_path / "tokenizer.json"
    file.write_bytes(tokenizer_json({"vocab": vocab, "merges": merges, "ignore_merges": True}))
    found = encoded(tmp_path, "rain rai air", "--json", "--trace")
    assert (found["tokens"], found["ids"]) == (["rain", "rai", "ai", "r"], [7, 5, 4, 3])
    assert found["words"][0]["steps"] == [["r", "a", "i", "n"], ["rain"]]
    assert (
        bpe.load(file).encode("rain")
        == tokenizers.Tokenizer.from_file(str(file)).encode("rain").ids
    )


def test_load_opens_wordpiece_and_unigram():
    bert, t5 = bpe.load(file_or_skip("bert")), bpe.load(file_or_skip("t5"))
    assert bert.decode(bert.encode("Naïve tokenizer")) == "[CLS] naive tokenizer [SEP]"
    assert t5.trace("tokenizer")[-1].symbols == ["▁token", "izer"]
    assert (bert.method, bert.merges, len(bert.vocabulary)) == ("wordpiece", [], 30_522)
