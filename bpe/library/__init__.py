"""The public library: read a corpus, train on it, or load a tokenizer.json."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Literal

from bpe import limits
from bpe.engine.conventions import Alphabet, Split, Tie, WordEnd, choose_conventions
from bpe.engine.corpus import check_corpus, count_words
from bpe.engine.errors import InputError
from bpe.engine.methods import (
    Method,
    choose_options,
    method_named,
)
from bpe.engine.special import choose_special_tokens, count_texts, cut_out_of_words
from bpe.engine.unigram.rounds import StartPieces
from bpe.files import corpora
from bpe.files.corpora.lists import Ending, join_spaced
from bpe.files.disk import FilePath, read_start
from bpe.files.tokenizers.opened import load_tokenizer
from bpe.library.tokenizers import TRAINERS, FileTokenizer, Tokenizer


class Corpus(dict[str, int]):
    """Words with their counts, and how the file was read."""

    kind: Literal["counts", "text"]
    description: str
    split: Split
    special_tokens: tuple[str, ...] = ()
    ending = Ending()


def read_corpus(
    source: FilePath | bytes,
    *,
    kind: corpora.InputKind = "auto",
    preset: str | None = None,
    split: Split | None = None,
    encoding: str | None = None,
    columns: corpora.Columns | None = None,
    field: str | None = None,
    special_tokens: Iterable[str] = (),
) -> Corpus:
    """Read a file, given its path or its bytes: a list of words with counts, or running text.

    In a table or JSON, `columns=("word", "count")` picks a list, and `field="text"` a text.
    """
    data = source if isinstance(source, bytes) else read_start(source, limits.CORPUS_BYTES)
    split = choose_conventions(preset, split=split).split
    special = choose_special_tokens(preset, special_tokens)
    try:
        found = corpora.read_corpus(
            data,
            split,
            kind,
            encoding=encoding,
            columns=columns,
            field=field,
            special_tokens=special,
        )
    except corpora.ChoiceNeededError as error:
        choice = f"columns={error.columns!r}" if error.columns else f"field={error.field!r}"
        raise InputError(f"{error} Choose with columns or field, such as {choice}.") from None
    corpus = Corpus(found.corpus)
    corpus.special_tokens, corpus.ending = special, found.ending
    corpus.kind, corpus.description, corpus.split = found.kind, found.description, split
    return corpus


def train(
    corpus: Mapping[str, int] | str,
    *,
    method: Method = "bpe",
    merges: int | None = None,
    vocab_size: int | None = None,
    min_count: int = 1,
    preset: str | None = None,
    tie: Tie | None = None,
    word_end: WordEnd | None = None,
    marker: str | None = None,
    alphabet: Alphabet | None = None,
    split: Split | None = None,
    start: Iterable[tuple[str, str]] = (),
    special_tokens: Iterable[str] = (),
    start_pieces: StartPieces | None = None,
    prune_share: float | None = None,
) -> Tokenizer:
    """Train BPE, WordPiece or Unigram on words with counts, or on a string of running text.

    A convention given by keyword overrules the preset's. `start` fixes the first merges. With no
    budget, training goes on until no pair is left. `special_tokens` are cut out before counting,
    and take the last ids. `start_pieces` and `prune_share` are Unigram's, which with no budget
    prunes until a removal would raise the loss. An option of another method is refused.
    """
    method = method_named(method)
    given: dict[str, object] = {
        "merges": merges,
        "vocab_size": vocab_size,
        "min_count": None if min_count == 1 else min_count,
        "preset": preset,
        "tie": tie,
        "word_end": word_end,
        "marker": marker,
        "alphabet": alphabet,
        "split": split,
        "start": list(start) or None,
        "start_pieces": start_pieces,
        "prune_share": prune_share,
    }
    options = choose_options(method, given, special_tokens)
    already_cut = corpus.special_tokens if isinstance(corpus, Corpus) else ()
    special = tuple(dict.fromkeys(already_cut + options.special))
    conventions = options.conventions
    corpus, ending = _unspaced(corpus, conventions.split)
    if method == "bpe" and word_end is None:
        conventions = ending.added_to(conventions)
    words = _words_of(corpus, conventions.split, special)
    return TRAINERS[method](words, replace(options, conventions=conventions, special=special))


def load(path: FilePath) -> Tokenizer:
    """Read any tokenizer.json, or the folder that holds one: your own, or a real model's."""
    return FileTokenizer(load_tokenizer(path))


def _unspaced(
    corpus: Mapping[str, int] | str, split: Split
) -> tuple[Mapping[str, int] | str, Ending]:
    """A dictionary may be spaced into symbols, as a file may: {"l o w </w>": 5}."""
    if isinstance(corpus, Corpus):
        return corpus, corpus.ending
    if isinstance(corpus, Mapping):
        check_corpus(corpus)
        return join_spaced(corpus, words_have_spaces=split == "none") or (corpus, Ending())
    return corpus, Ending()


def _words_of(
    corpus: Mapping[str, int] | str, split: Split, special: tuple[str, ...]
) -> dict[str, int]:
    if isinstance(corpus, str):
        return count_texts([corpus], split, special)
    if not isinstance(corpus, Mapping):
        raise InputError('A corpus is words with counts, such as {"low": 5}, or a string of text.')
    if isinstance(corpus, Corpus) and corpus.kind == "text" and corpus.split != split:
        raise InputError(
            f"This text was cut into words by the split {corpus.split!r}, but the tokenizer would "
            f"use {split!r}. Give read_corpus and train the same split or preset."
        )
    if isinstance(corpus, Corpus) and corpus.kind == "text":
        for token in set(special).difference(corpus.special_tokens):
            pieces = count_words(token, split)
            if token not in pieces and pieces.keys() <= corpus.keys():
                raise InputError(
                    f"This text was cut into words with {token!r} still in it. "
                    "Give read_corpus and train the same special tokens or preset."
                )
    if special:
        check_corpus(corpus)
    return cut_out_of_words(dict(corpus), special)
