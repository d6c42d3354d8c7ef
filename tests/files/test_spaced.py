"""Lists that are spaced into symbols, as in Sennrich, Haddow and Birch's Algorithm 1."""

import json

import pytest
from click.testing import CliRunner

import bpe
from bpe.cli.train import train
from bpe.files.corpora import read_corpus, write_counts

WORDS = {"cold": 4, "colder": 3, "dull": 5, "duller": 4}
LISTING = {" ".join(word) + " </w>": seen for word, seen in WORDS.items()}
FIRST = [["d", "u", 9], ["du", "l", 9], ["dul", "l", 9], ["c", "o", 7]]


def lines(form, end=" </w>"):
    return "".join(form.format(" ".join(word) + end, seen) for word, seen in WORDS.items())


def merges(text, *options):
    result = CliRunner().invoke(train, ["-", "--json", *options], input=text)
    return json.loads(result.stdout)["merges"]


@pytest.mark.parametrize(
    "text",
    [
        repr(LISTING),
        json.dumps(LISTING),
        "vocab = {" + lines("{!r} : {},\n         ") + "}",
        "word,count\r\n" + lines("{},{}\r\n"),
        *map(lines, ["{} {}\n", "{}\t{}\n", "{}: {}\n", '"{}" {}\n', "{1} {0}\n"]),
    ],
)
def test_every_form_trains_as_the_words_do_with_one_end(text):
    expected = merges(write_counts(WORDS), "--preset", "sennrich")
    assert merges(text) == merges(text, "--preset", "sennrich") == expected


def test_the_first_merges_hold_no_spaces():
    assert merges(repr(LISTING), "--word-end", "none")[:4] == FIRST
    assert merges(repr(LISTING))[:4] == FIRST


@pytest.mark.parametrize(
    ("end", "options"),
    [("", []), (" _", ["--preset", "jurafsky-martin"]), ("</w>", ["--word-end", "attached"])],
)
def test_other_ends(end, options):
    assert merges(lines("{} {}\n", end)) == merges(write_counts(WORDS), *options)


@pytest.mark.parametrize(
    "options",
    [["--preset", "subword-nmt"], ["--word-end", "none"], ["--method", "wordpiece"]],
)
def test_a_choice_overrules_the_listings_end(options):
    assert merges(repr(LISTING), *options) == merges(write_counts(WORDS), *options)


def test_the_library_takes_the_listing_as_a_file_or_a_dictionary():
    expected = bpe.train(WORDS, preset="sennrich").merges
    corpus = bpe.read_corpus(repr(LISTING).encode())
    assert corpus == WORDS
    assert "“</w>” after each is the word’s end" in corpus.description
    assert bpe.train(corpus).merges == bpe.train(LISTING).merges == expected


@pytest.mark.parametrize("preset", ["lesson", "sennrich"])
def test_a_board_has_one_end_on_each_word(learner, preset):
    page = learner.post("/play/new", {"corpus": repr(LISTING), "preset": preset})
    assert page.row("cold") == ["c", "o", "l", "d", "</w>"]


@pytest.mark.parametrize(
    ("text", "split", "corpus"),
    [
        ("a b,2\nnew york,1", "words", {"a b": 2, "new york": 1}),
        ("a b,2\nc d,1", "none", {"a b": 2, "c d": 1}),
        ("a 2\nb 1", "words", {"a": 2, "b": 1}),
        (write_counts({"a b": 2}), "words", {"a b": 2}),
        (write_counts({"a </w>": 2}), "none", {"a </w>": 2}),
    ],
)
def test_other_lists_keep_their_spaces(text, split, corpus):
    assert read_corpus(text, split).corpus == corpus
