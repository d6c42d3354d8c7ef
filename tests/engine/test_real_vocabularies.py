"""Longest match on BERT's vocabulary and Viterbi on T5's pieces, against their own libraries."""

import json
import random
import re
import sysconfig
from pathlib import Path

import pytest
import sentencepiece
import tokenizers
from huggingface_hub import hf_hub_download

from bpe.engine.unigram import tokenizer as viterbi
from bpe.engine.wordpiece import tokenizer as matching
from bpe.engine.wordpiece.merges import longest_match


def download(model, file):
    try:
        return hf_hub_download(model, file)
    except OSError as error:
        pytest.skip(f"{model} cannot be downloaded: {error}")


@pytest.fixture(scope="module")
def words():
    """The words of Python's own help, some of them glued together or with a stranger inside."""
    text = Path(sysconfig.get_path("stdlib"), "pydoc_data/topics.py").read_text("utf-8")
    found = sorted(set(re.findall(r"[A-Za-z0-9]{1,30}", text)))
    dice = random.Random(0)
    glue = ["", "", "é", "ß", "ж", "🙂"]
    found += [dice.choice(glue).join(dice.sample(found, 2)) for _ in range(1_000)]
    assert len(found) > 4_000
    return found


def test_longest_match_gives_berts_tokens(words):
    bert = tokenizers.Tokenizer.from_file(
        download("google-bert/bert-base-uncased", "tokenizer.json")
    )
    vocabulary = bert.get_vocab()
    for word in map(str.lower, words):
        theirs = tuple(token.value for token in bert.model.tokenize(word))
        assert (longest_match(word, vocabulary, "##") or ("[UNK]",)) == theirs
        last = matching.trace(word, vocabulary, "##")[-1]
        assert ((*last.settled, last.token) if last.fits else ("[UNK]",)) == theirs


def test_viterbi_gives_t5s_pieces(words):
    file = download("google-t5/t5-small", "tokenizer.json")
    t5 = tokenizers.Tokenizer.from_file(file)
    library = sentencepiece.SentencePieceProcessor(download("google-t5/t5-small", "spiece.model"))
    listed = json.loads(Path(file).read_text("utf-8"))["model"]["vocab"]
    costs = {piece: -score for piece, score in listed}
    unknown = max(costs.values()) + viterbi.UNKNOWN_PENALTY
    for word in words:
        ours = list(viterbi.best_split(viterbi.trace("▁" + word, costs, unknown)))
        assert ours == [token.value for token in t5.model.tokenize("▁" + word)]
        assert ours == library.encode(word, out_type=str)
