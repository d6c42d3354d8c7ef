import re
from collections import Counter

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bpe import limits
from bpe.engine.conventions import CHOICES, Conventions
from bpe.engine.corpus import split_words
from bpe.engine.methods import METHODS, Budget
from bpe.tasks.cells import labels, merge_lines
from bpe.tasks.generated.puzzles import LEVELS
from bpe.tasks.setup import CLASSIC_SETUP, Setup
from bpe.teaching.worksheets import generated_sheets, worksheet

setups = st.builds(
    Setup,
    st.dictionaries(st.text("abB1é", min_size=2, max_size=5), st.integers(1, 2), min_size=1).map(
        lambda corpus: tuple(corpus.items())
    ),
    st.builds(Conventions, **{name: st.sampled_from(all_) for name, all_ in CHOICES.items()}),
    st.builds(Budget, merges=st.integers(1, 12)),
)


@pytest.mark.parametrize("level", LEVELS)
def test_generated_sheets_all_differ(level):
    sheets = generated_sheets(7, level, limits.HANDOUT_SHEETS)
    assert len({frozenset(sheet.setup.corpus) for sheet in sheets}) == limits.HANDOUT_SHEETS
    assert len({sheet.tokenizer.merges for sheet in sheets}) == limits.HANDOUT_SHEETS


def test_a_seed_gives_the_same_sheets_however_many_are_asked_for():
    def names(seed, how_many):
        return [sheet.label for sheet in generated_sheets(seed, 1, how_many)]

    assert names(1, 5)[:3] == names(1, 3)
    assert set(names(1, 5)).isdisjoint(names(2, 5))


def test_the_label_changes_with_the_answers():
    words = CLASSIC_SETUP.words
    sheets = [
        worksheet(CLASSIC_SETUP),
        worksheet(CLASSIC_SETUP, "slow"),
        worksheet(Setup(words[::-1])),
        worksheet(Setup(words, Conventions(tie="greatest"))),
        worksheet(Setup(words, budget=Budget(merges=4))),
    ]
    assert len({sheet.label for sheet in sheets}) == len(sheets)


@given(setups)
def test_every_sheet_has_a_new_word_and_room_for_every_pair(setup):
    sheet = worksheet(setup)
    assert sheet.new_word not in setup.corpus
    assert [n for grid in sheet.grids for n in grid.rounds] == list(range(1, len(sheet.key) + 1))
    for grid in sheet.grids:
        pairs = {pair for number in grid.rounds for pair in sheet.rounds[number - 1].counts}
        assert 2 * grid.lines >= len(pairs)


@pytest.mark.parametrize("method", METHODS)
@given(text=st.text("ab1,'é ", min_size=2, max_size=16), split=st.sampled_from(CHOICES["split"]))
@example(text="bcdfghj", split="words")
@example(text="aa aaaa a", split="gpt2")
@example(text="1 22 333", split="gpt2")
@example(text="the cat sat on the mat, the end.", split="gpt2")
@example(text="play played playing player", split="leading-space")
def test_a_new_word_is_one_word_that_the_corpus_does_not_hold(method, text, split):
    corpus = Counter(split_words(text, split))
    if not any(len(word.strip()) > 1 for word in corpus):
        return
    sheet = worksheet(Setup(tuple(corpus.items()), Conventions(split=split), method=method))
    words = [task.word for task in sheet.splits] if method == "wordpiece" else [sheet.new_word]
    for word in words:
        assert split_words(word, split) == [word]
        assert word.strip() not in {"", *map(str.strip, corpus)}


@given(setups.filter(lambda setup: setup.conventions.tie != "first-seen"))
def test_the_printed_order_settles_ties_as_the_key_does(setup):
    sheet, tie = worksheet(setup), setup.conventions.tie
    merges = merge_lines(sheet.tokenizer)
    order = sheet.symbol_order + [line.result for line in merges]

    def by_pencil(pair):
        if tie == "lowest-id":
            return [order.index(symbol) for symbol in pair]
        spelt = pair if setup.conventions.alphabet == "chars" else [as_bytes(one) for one in pair]
        return [[order.index(sign) for sign in re.findall("</w>|‹..›|.", one)] for one in spelt]

    for current, line in zip(sheet.rounds, merges, strict=False):
        tied = [labels(pair, current.tokenizer) for pair in current.winners]
        assert (max if tie == "greatest" else min)(tied, key=by_pencil) == (line.left, line.right)


def as_bytes(symbol):
    return symbol.replace("é", "‹C3›‹A9›")
