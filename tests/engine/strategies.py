"""Hypothesis strategies for the engine. Few letters, so that ties, runs and repeats are common."""

import unicodedata
from itertools import product

from hypothesis import strategies as st

from bpe.engine.bpe.training import train
from bpe.engine.conventions import CHOICES, Conventions
from bpe.engine.corpus import count_words
from bpe.engine.methods import Budget

MARKERS = ["</w>", "_", "a", "ab", "▁", "🙂", "\\$", "unk>"]
AWKWARD = [
    *[" ", " ", "  ", "\n", "\r\n", "\t", "\xa0", "\x85", "\x1c", "\u2028", "\u3000", "\x00"],
    *["é", "e\u0301", "Ġ", "日", "🙂", "\u200d", "א", "\ue000", "\ufeff"],
    *["'s", "'ll", "'S", "1", "²", "!", "<", "_", "▁", "</w>", "<unk>", "#version"],
]

# Every way to cut and mark words; then with every tie rule too.
LAYOUTS = [
    Conventions(word_end=word_end, alphabet=alphabet, split=split)
    for word_end, alphabet, split in product(
        CHOICES["word_end"], CHOICES["alphabet"], CHOICES["split"]
    )
]


def layout_name(layout):
    return f"{layout.alphabet}-{layout.split}-{layout.word_end}"


def conventions(**fixed):
    choices = {name: st.sampled_from(values) for name, values in CHOICES.items()}
    choices["marker"] = st.sampled_from(MARKERS)
    return st.builds(Conventions, **choices | {name: st.just(fixed[name]) for name in fixed})


def conventions_like(layout):
    return conventions(word_end=layout.word_end, alphabet=layout.alphabet, split=layout.split)


def _assigned_by_unicode_14(character):
    """A newer Python knows newer characters, so there we keep to a version that it still has."""
    database = unicodedata if unicodedata.unidata_version == "14.0.0" else unicodedata.ucd_3_2_0
    return database.category(character) not in ("Cn", "Cs")


def assigned_characters():
    return "".join(filter(_assigned_by_unicode_14, map(chr, range(0x110000))))


characters = st.characters(exclude_categories=["Cn", "Cs"]).filter(_assigned_by_unicode_14)
_pieces = st.one_of(st.sampled_from("ab"), st.sampled_from("abc "), st.sampled_from(AWKWARD))


def texts(*extra_pieces):
    """Any text."""
    pieces = st.one_of(_pieces, characters, *map(st.just, extra_pieces))
    return st.lists(pieces, max_size=30).map("".join)


training_texts = st.lists(_pieces, min_size=3, max_size=40).map(lambda parts: "".join(parts) + "a")
words = st.one_of(st.text("ab", min_size=1, max_size=12), training_texts)
corpora = st.dictionaries(words, st.integers(1, 3), min_size=1, max_size=6)


@st.composite
def trained(draw, chosen_conventions=None):
    """A tokenizer, and the text that it was trained on."""
    chosen = draw(conventions() if chosen_conventions is None else chosen_conventions)
    text = draw(training_texts)
    budget = Budget(merges=draw(st.sampled_from([None, 12, 3, 0])))
    return train(count_words(text, chosen.split), chosen, budget), text
