"""What the lab works out from a job, against the plain engine."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bpe import limits
from bpe.engine.bpe.merges import replay
from bpe.engine.conventions import CHOICES, PRESETS, Conventions
from bpe.engine.corpus import count_words
from bpe.engine.errors import InputError
from bpe.engine.methods import Budget
from bpe.engine.symbols import to_symbols
from bpe.teaching.lab.comparison import tokenized
from bpe.teaching.lab.job import Job, Recipe
from bpe.teaching.lab.merges import MergesExplorer, MergesResult
from bpe.teaching.lab.samples import SAMPLES
from bpe.web.lab.form import recipe_fields, recipe_from
from tests.support.lab import CLASSIC, prose

LESSON = Conventions()
any_conventions = st.builds(
    Conventions, **{name: st.sampled_from(values) for name, values in CHOICES.items()}
)
texts = st.text("aab é\n", min_size=1, max_size=40).filter(str.strip)


def run(text, conventions=LESSON, merges=10, kind="auto"):
    return Job(text.encode(), False, Recipe(conventions, Budget(merges=merges), kind)).run()


@settings(max_examples=150)
@given(texts, any_conventions)
def test_the_plot_is_the_real_length_after_every_merge(text, conventions):
    result = run(text, conventions, kind="text")
    merges, corpus = result.tokenizer.merges, count_words(text, conventions.split)
    assert result.text_tokens == [
        sum(
            seen * len(replay(to_symbols(word, conventions), merges[:done]))
            for word, seen in corpus.items()
        )
        for done in range(len(merges) + 1)
    ]
    assert MergesResult.from_stored(json.loads(result.to_json())) == result


@settings(max_examples=100)
@given(texts, texts, any_conventions)
def test_next_and_back_stop_wherever_the_text_changes(text, tried, conventions):
    explorer = MergesExplorer(run(text, conventions, kind="text"))
    moments = [explorer.moment(tried, done) for done in range(len(explorer.tokenizer.merges) + 1)]
    for done, moment in enumerate(moments):
        whole = explorer.tokenizer
        assert moment.tokens == tokenized("own", whole.after(done).split(tried), whole)
    assert explorer.tokens("own", text, tried)[1] == moments[-1].tokens
    changes = [
        moment.merges
        for moment in moments[1:]
        if moment.tokens != moments[moment.merges - 1].tokens
    ]
    visited, moment = [], moments[0]
    while moment.later:
        assert moments[moment.later.rank].earlier == moment.merges
        moment = moments[moment.later.rank]
        visited.append(moment.merges)
    assert visited == changes


def test_the_first_stored_form_still_reads():
    stored = (
        '{"conventions":{"tie":"first-seen","word_end":"none","marker":"</w>","alphabet":"chars",'
        '"split":"words"},"alphabet":["a","b"],"merges":[[0,1,2],[2,2,1]],"uses":[0,0,0,1],'
        '"allowed":5,"was_cut_short":false,"reading":"Read.","excerpt":"abab",'
        '"different_words":1,"board_words":[["abab",1]]}'
    )
    result = MergesResult.from_stored(json.loads(stored))
    assert (result.tokenizer.encode("ababab"), result.text_tokens) == ([3, 2], [4, 2, 1])
    assert MergesExplorer(result).export_refusals == {}


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("with_special", [False, True])
def test_the_form_reads_back_as_the_recipe_that_it_shows(app, name, with_special):
    preset = PRESETS[name]
    special = preset.special_tokens if with_special else ()
    recipe = Recipe(preset.conventions, Budget(merges=7), special_tokens=special)
    fields = recipe_fields(recipe)
    with app.test_request_context():
        assert recipe_from(fields) == recipe
    if name in ("gpt2", "sennrich"):
        assert fields["preset"] == name


def test_a_tree_goes_down_to_the_alphabet():
    explorer = MergesExplorer(run(CLASSIC))

    def shape(tree):
        return [shape(half) for half in tree.halves] or tree.entry.label

    tree = explorer.tree(explorer.tokenizer.ids["newest"])
    assert shape(tree) == [[["n", "e"], "w"], [["e", "s"], "t"]]
    assert tree.is_whole


def test_a_tree_deeper_than_python_can_recurse_is_cut_off():
    word = "".join(map(chr, range(0x4E00, 0x4E00 + 1500)))
    explorer = MergesExplorer(run(word, merges=1500))
    assert not explorer.tree(explorer.tokenizer.ids[word]).is_whole
    assert len(explorer.moment(word, 1499).tokens.cells) == 1


@pytest.mark.parametrize(
    ("query", "first"),
    [
        (" the", "␣the"),
        ("␣the", "␣the"),
        ("Ġthe", "␣the"),
        ("CAFÉ", "␣café"),
        (" ", "␣"),
        ("café ", "␣café"),
        (" the ", "␣the"),
        ("‹C3›", "‹C3›"),
        ("‹U+0000›", "‹U+0000›"),
    ],
)
def test_a_token_is_found_however_it_is_written(query, first):
    explorer = MergesExplorer(run("a the the café there", PRESETS["gpt2"].conventions, merges=30))
    assert explorer.entry(explorer.search(query)[0]).label == first


@pytest.mark.parametrize("alphabet", CHOICES["alphabet"])
@pytest.mark.parametrize("word_end", CHOICES["word_end"])
def test_every_token_is_found_by_its_label(alphabet, word_end):
    conventions = Conventions(alphabet=alphabet, word_end=word_end, split="leading-space")
    explorer = MergesExplorer(run("né ne\u0301 a\u200bb ␣ 猫\t猫", conventions, 30, "text"))
    for token_id in range(len(explorer.result.vocabulary)):
        assert token_id in explorer.search(explorer.entry(token_id).label)


def test_an_alphabet_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "LAB_ALPHABET_SYMBOLS", 3)
    with pytest.raises(InputError, match=r"4 symbols.*limit is 3.*bytes"):
        run("abcd")


def test_a_vocabulary_of_whole_passages_is_cut_short(monkeypatch):
    monkeypatch.setattr(limits, "LAB_VOCABULARY_CHARACTERS", 9)
    result = run("abcdefgh")
    assert result.was_cut_short
    assert [merge.symbol for merge in result.tokenizer.merges] == ["ab", "abc", "abcd"]


def test_a_large_corpus_offers_its_commonest_words_that_fit():
    explorer = MergesExplorer(run(prose(2000) + " zig" * 70 + " z" * 99 + f" {'z' * 25}" * 99))
    corpus = explorer.game().corpus
    assert not explorer.fits_a_board
    assert (len(corpus), next(iter(corpus.items()))) == (30, ("zig", 70))


def test_one_long_word_offers_no_game():
    assert MergesExplorer(run(prose(200), replace(LESSON, split="none"))).game() is None


@pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
def test_each_sample_spends_its_budget_and_exports(sample):
    explorer = MergesExplorer(run(sample.text(), PRESETS[sample.preset].conventions, sample.merges))
    assert len(explorer.tokenizer.merges) == sample.merges
    assert not explorer.export_refusals
    assert explorer.game()
