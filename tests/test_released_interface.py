"""What programs written against a release may call. Add to these lists; never take from them."""

import inspect

import click
import pytest

import bpe
from bpe.cli import main

READ = """
    / /healthz /steps /play /play/classic /play/own /play/new /practice
    /lesson /quiz /quiz/ID /quiz/ID/1 /review /review/TOPIC
    /exercises/ /exercises/SLUG /exercises/SLUG/solution /exercises/worker.js
    /lab /lab/compare /lab/steps /lab/runs/ID /lab/runs/ID/files/NAME /lab/runs/ID/progress
    /lab/runs/ID/text /lab/runs/ID/vocabulary /lab/runs/ID/vocabulary/1
    /present /present/corpus /present/generated /present/word /handout /handout/key
    /join /join/CODE /join/CODE/ /class/ID/poll /rooms /rooms/ID /rooms/ID/control/KEY
    /rooms/ID/link /rooms/ID/poll /rooms/ID/results.csv /rooms/ID/turnout
    /progress /progress/delete /progress/download /progress/header /progress/link/SECRET
    /questions /questions/1 /questions/moderate/KEY /questions/moderation
    /questions/posts/1/delete /questions/posts/1/edit /questions/posts/1/report
    /static/FILE /vendor/FOLDER/FILE
"""
POSTED = """
    /play /play/classic /play/own /play/new /practice
    /quiz /quiz/ID/1 /review/TOPIC /exercises/SLUG/passed
    /lab /lab/runs/ID/again /lab/runs/ID/cancel /lab/runs/ID/delete
    /present/corpus /handout /class/ID/vote /rooms /rooms/ID /rooms/ID/delete /rooms/ID/link
    /progress/delete /progress/link /progress/link/SECRET /progress/switch /progress/time-zone
    /questions /questions/1 /questions/moderation/leave /questions/moderation/open
    /questions/posts/1/accepted /questions/posts/1/delete /questions/posts/1/dismiss
    /questions/posts/1/edit /questions/posts/1/helped /questions/posts/1/hidden
    /questions/posts/1/pinned /questions/posts/1/report
"""
OPTIONS = {
    "serve": "--host --port --data-dir --workers",
    "train": """--merges --vocab-size --min-count --input --encoding --preset --tie --word-end
        --marker --alphabet --split --start --explain --encode --trace --out --json""",
    "encode": "--json",
    "download": "",
    "moderator-link": "--data-dir --renew",
    "backup": "--data-dir",
}
CHOICES = {
    "--input": "auto counts text",
    "--preset": """lesson sennrich jurafsky-martin jurafsky-martin-new subword-nmt wikipedia minbpe
        cs336 gpt2""",
    "--tie": "first-seen alphabetical greatest lowest-id",
    "--word-end": "none separate attached",
    "--alphabet": "chars bytes",
    "--split": "words leading-space gpt2 none",
}
ARGUMENTS = {
    "train": "corpus merges vocab_size min_count preset tie word_end marker alphabet split start",
    "read_corpus": "source kind preset split encoding",
    "load": "path",
}


def options_of(command):
    parameters = main.get_command(click.Context(main), command).params
    return {name: parameter for parameter in parameters for name in parameter.opts}


def test_routes(app):
    routes = app.url_map.bind("localhost")
    assert [path for path in READ.split() if not routes.test(path, "GET")] == []
    assert [path for path in POSTED.split() if not routes.test(path, "POST")] == []


@pytest.mark.parametrize("command", OPTIONS)
def test_options(command):
    assert set(OPTIONS[command].split()) <= set(options_of(command))


@pytest.mark.parametrize("option", CHOICES)
def test_choices(option):
    assert set(CHOICES[option].split()) <= set(options_of("train")[option].type.choices)


@pytest.mark.parametrize("function", ARGUMENTS)
def test_arguments(function):
    released, now = ARGUMENTS[function].split(), inspect.signature(getattr(bpe, function))
    assert next(iter(now.parameters)) == released[0]
    now.bind(**dict.fromkeys(released))


def test_library_calls(tmp_path):
    corpus = bpe.read_corpus(b"low 5\nlower 2\nnewest 6\nwidest 3\n")
    assert (corpus.kind, corpus.split, corpus["low"]) == ("counts", "words", 5)
    assert corpus.description.startswith("Read as words with counts")

    trained = bpe.train(corpus, merges=2, start=[("s", "t")])
    assert trained.merges == [("s", "t", 9), ("e", "st", 9)]
    first = trained.round(1)
    assert first.words["low"] == ["l", "o", "w"]
    assert first.counts["w", "e"] == 8
    assert first.winners == [("e", "s"), ("s", "t")]
    assert first.shares(left="w", right="e") == {"lower": 2, "newest": 6}

    trained.save(path=tmp_path / "tokenizer.json")
    for tokenizer in (trained, bpe.load(tmp_path / "tokenizer.json"), bpe.load(tmp_path)):
        assert isinstance(tokenizer, bpe.Tokenizer)
        assert (tokenizer.conventions.alphabet, tokenizer.conventions.split) == ("chars", "words")
        assert [merge[:2] for merge in tokenizer.merges] == [("s", "t"), ("e", "st")]
        assert tokenizer.vocabulary[10:12] == ["st", "est"]
        assert tokenizer.tokenize(text="zest") == ["<unk>", "est"]
        assert tokenizer.encode(text="nest") == [4, 11]
        assert tokenizer.decode(ids=[4, 11]) == "nest"
        last = tokenizer.trace(word="nest")[-1]
        assert (last.rank, last.pair, last.symbols) == (2, ("e", "st"), ["n", "est"])

    with pytest.raises(bpe.InputError):
        bpe.train({})
