"""Results that others published, and inputs of the kinds that broke other tokenizers."""

from itertools import islice
from pathlib import Path

import pytest
import tokenizers

import bpe
from bpe.engine.bpe.merges import Merge
from bpe.engine.bpe.rounds import round_after
from bpe.engine.bpe.tokenizer import BpeTokenizer
from bpe.engine.conventions import PRESETS, Conventions, choose_conventions
from bpe.engine.corpus import count_words
from bpe.engine.symbols import spell

CS336 = Path(__file__).resolve().parents[2].parent / "shared" / "data" / "cs336"
HANDOUT = (
    "low low low low low\nlower lower widest widest widest\n"
    "newest newest newest newest newest newest"
)

# Corpus, conventions, merges, and the splits of some words.
PUBLISHED = {
    # Sennrich, Haddow and Birch (2016), the output of Algorithm 1: arxiv.org/abs/1508.07909
    "sennrich-2016": (
        {"low": 5, "lower": 2, "newest": 6, "widest": 3},
        {"preset": "sennrich"},
        "e+s,es+t,est+</w>,l+o,lo+w,n+e,ne+w,new+est</w>,low+</w>,w+i",
        {},
    ),
    # Jurafsky and Martin, Speech and Language Processing, 3rd edition, chapter 2, earlier
    # drafts: web.stanford.edu/~jurafsky/slp3
    "slp-low-newer": (
        {"low": 5, "lowest": 2, "newer": 6, "wider": 3, "new": 2},
        {"preset": "jurafsky-martin"},
        "e+r,er+_,n+e,ne+w,l+o,lo+w,new+er_,low+_",
        {"newer": "newer_", "lower": "low·er_"},
    ),
    # The same book, newer drafts, example 2.11, with the words in the order of its table
    "slp-set-new-renew": (
        {" new": 2, " renew": 2, "set": 1, " reset": 1},
        {"preset": "jurafsky-martin-new"},
        "n+e,ne+w, +r, r+e, +new, re+new,s+e,se+t",
        {},
    ),
    # The same book, the example that opens section 2.4.1
    "slp-abdcabecab": (
        "ABDCABECAB",
        {"split": "none"},
        "A+B,C+AB",
        {"ABDCABECAB": "AB·D·CAB·E·CAB"},
    ),
    # Hugging Face's LLM course: github.com/huggingface/course, chapters/en/chapter6/5.mdx
    "hf-course-hug": (
        {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5},
        {"preset": "lesson"},
        "u+g,u+n,h+ug",
        {"bug": "b·ug", "hug": "hug", "pug": "p·ug", "pun": "p·un", "bun": "b·un", "hugs": "hug·s"},
    ),
    # The same chapter's coded example
    "hf-course-coded": (
        "This is the Hugging Face Course.\nThis chapter is about tokenization.\n"
        "This section shows several tokenizer algorithms.\n"
        "Hopefully, you will be able to understand how they are trained and generate tokens.",
        {"preset": "lesson", "split": "gpt2"},
        " +t,i+s,e+r, +a, t+o,e+n,T+h,Th+is,o+u,s+e, to+k, tok+en,n+d, +is, t+h, th+e,i+n, a+b,"
        " token+i",
        {},
    ),
    # Stanford CS336, spring 2025, bpe_example in the first assignment's handout:
    # github.com/stanford-cs336/assignment1-basics
    "cs336-handout": (
        HANDOUT,
        {"preset": "cs336", "split": "words"},
        "s+t,e+st,o+w,l+ow,w+est,n+e,ne+west,w+i,wi+d,wid+est,low+e,lowe+r",
        {},
    ),
    # The same example, stopped after six merges
    "cs336-handout-six-merges": (
        HANDOUT,
        {"tie": "greatest", "alphabet": "bytes"},
        "s+t,e+st,o+w,l+ow,w+est,n+e",
        {"newest": "ne·west"},
    ),
    # en.wikipedia.org/wiki/Byte_pair_encoding, with its Z, Y and X spelled out
    "wikipedia-aaabdaaabac": (
        "aaabdaaabac",
        {"preset": "wikipedia"},
        "a+a,a+b,aa+ab",
        {"aaabdaaabac": "aaab·d·aaab·a·c"},
    ),
    # github.com/karpathy/minbpe: the README has the tokens, and issues/93 the merges
    "minbpe-aaabdaaabac": (
        "aaabdaaabac",
        {"preset": "minbpe"},
        "a+a,aa+a,aaa+b",
        {"aaabdaaabac": "aaab·d·aaab·a·c"},
    ),
}

# Corpus, options, merges with their counts, a text, and its tokens.
PITFALLS = {
    # github.com/karpathy/minbpe/issues/51
    "a run of one symbol": (
        {"hmmmmm": 1, "ha": 3},
        {"merges": 2},
        [("m", "m", 4), ("h", "a", 3)],
        "hmmmmm",
        ["h", "mm", "mm", "m"],
    ),
    # github.com/karpathy/minbpe/pull/90
    "an order-free tie rule": (
        {"up": 2, "me": 2, "at": 2, "go": 2},
        {"merges": 4, "tie": "alphabetical"},
        [("a", "t", 2), ("g", "o", 2), ("m", "e", 2), ("u", "p", 2)],
        "",
        [],
    ),
    # github.com/karpathy/minbpe/issues/114
    "no pair left": (
        {"I": 4, "ox": 2, "a": 3},
        {"merges": 5},
        [("o", "x", 2)],
        "a ox",
        ["a", "ox"],
    ),
    # github.com/huggingface/tokenizers/issues/1065
    "Hugging Face's ties": (
        {"tab": 2, "abs": 2, "to": 2, "be": 2},
        {"merges": 5, "tie": "lowest-id"},
        [("a", "b", 4), ("b", "e", 2), ("t", "o", 2), ("t", "ab", 2), ("ab", "s", 2)],
        "tabs",
        ["tab", "s"],
    ),
    # github.com/rsennrich/subword-nmt/issues/41
    "doubled spaces and blank lines": (
        "sun  set\n\n sun a \n",
        {"merges": 3, "preset": "subword-nmt"},
        [("u", "n</w>", 2), ("s", "un</w>", 2), ("s", "e", 1)],
        "sun  a set",
        ["sun</w>", "a</w>", "se", "t</w>"],
    ),
    # github.com/huggingface/tokenizers/issues/588
    "spaces and line ends in merges": (
        "go\n go\n go\n no",
        {"merges": 3, "split": "none"},
        [("g", "o", 3), ("go", "\n", 3), ("go\n", " ", 3)],
        "no\n go\n ",
        ["n", "o", "\n", " ", "go\n "],
    ),
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_published_example(name):
    corpus, options, merges, splits = PUBLISHED[name]
    expected = [tuple(merge.split("+")) for merge in merges.split(",")]
    tokenizer = bpe.train(corpus, merges=len(expected), **options)
    assert [merge[:2] for merge in tokenizer.merges] == expected
    assert {word: "·".join(tokenizer.tokenize(word)) for word in splits} == splits


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_rounds_of_the_game_agree_with_a_published_example(name):
    corpus, options, merges, _ = PUBLISHED[name]
    conventions = choose_conventions(**options)
    words = count_words(corpus, conventions.split) if isinstance(corpus, str) else corpus
    rounds = islice(round_after(words, conventions).onward(), merges.count("+"))
    assert ",".join(spell("+".join(each.choice), conventions) for each in rounds) == merges


@pytest.mark.parametrize("name", PITFALLS)
def test_a_known_pitfall(name):
    corpus, options, merges, text, tokens = PITFALLS[name]
    tokenizer = bpe.train(corpus, **options)
    assert tokenizer.merges == merges
    assert tokenizer.tokenize(text) == tokens


def test_a_merge_applies_to_its_own_two_symbols_not_to_their_spelling():
    # github.com/karpathy/minbpe/issues/11
    merges = (Merge("b", "c"), Merge("a", "b"), Merge("ab", "c"))
    assert BpeTokenizer(Conventions(), ("a", "b", "c"), merges).tokenize("abc") == ["a", "bc"]


@pytest.mark.skipif(
    not CS336.is_dir(),
    reason="needs corpus.en and merges.txt (train-bpe-reference-merges.txt) from tests/fixtures of "
    f"github.com/stanford-cs336/assignment1-basics, in {CS336}",
)
def test_all_243_reference_merges_of_cs336():
    lines = (CS336 / "merges.txt").read_text(encoding="utf-8").splitlines()
    corpus = bpe.read_corpus(CS336 / "corpus.en", preset="cs336")
    merges = bpe.train(corpus, merges=243, preset="cs336").merges
    assert [f"{left} {right}" for left, right, _ in merges] == lines


def test_the_gpt2_preset_learns_what_hugging_face_learns():
    text = HANDOUT + "\nIt's the newest café: 1,200 naïve  tokens, 你好 and 😀 don't tie!\n"
    theirs = tokenizers.Tokenizer(tokenizers.models.BPE())
    theirs.pre_tokenizer = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=310,
        initial_alphabet=tokenizers.pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    theirs.train_from_iterator([text], trainer)
    ours = bpe.train(text, vocab_size=310, preset="gpt2")
    assert ours.vocabulary == [theirs.id_to_token(place) for place in range(310)]
    assert ours.encode(text) == theirs.encode(text).ids


def test_every_preset_is_held_to_its_source():
    examples = (*PUBLISHED.values(), *PITFALLS.values())
    tested = {example[1].get("preset") for example in examples} | {"cs336", "gpt2"}
    assert set(PRESETS) <= tested
