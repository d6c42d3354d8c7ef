import json
from dataclasses import replace

import pytest
import tokenizers
from hypothesis import given, reject, settings

import bpe
from bpe.engine.bpe.merges import Merge
from bpe.engine.bpe.tokenizer import BpeTokenizer
from bpe.engine.bpe.training import train
from bpe.engine.conventions import PRESETS, Conventions
from bpe.engine.corpus import count_words, split_words
from bpe.engine.errors import InputError
from bpe.engine.methods import Budget
from bpe.files.tokenizers import to_json, to_merges_and_vocab
from bpe.files.tokenizers.encoding import encoded
from bpe.files.tokenizers.opened import Opened
from bpe.library import FileTokenizer
from tests.engine import strategies

EXPRESSIBLE = [
    layout
    for layout in strategies.LAYOUTS
    if layout.word_end != "separate" or layout.split in ("words", "none")
]


def trained_on(text, conventions=None, merges=None, **choices):
    conventions = conventions or Conventions(**choices)
    return train(count_words(text, conventions.split), conventions, Budget(merges=merges))


def assert_same(ours, theirs, text):
    encoding = theirs.encode(text)
    assert (ours.tokenize(text), ours.encode(text)) == (encoding.tokens, encoding.ids)


def exported(tokenizer):
    """The file, unless it is one of the few that are refused for what the marker or text spells."""
    try:
        return to_json(tokenizer)
    except InputError as error:
        if "could not tell" in str(error) or "from a byte" in str(error):
            reject()
        raise


@pytest.mark.parametrize("layout", EXPRESSIBLE, ids=strategies.layout_name)
def test_an_export_is_exact_on_any_text_and_loads_back_whole(layout):
    @settings(max_examples=40)
    @given(strategies.trained(strategies.conventions_like(layout)), strategies.texts())
    def check(trained, text):
        ours, seen = trained
        file = exported(ours)
        theirs = tokenizers.Tokenizer.from_str(file)
        for sample in (seen, text, text + seen + ours.conventions.marker):
            assert_same(ours, theirs, sample)
        trained, loaded = bpe.Tokenizer(ours), FileTokenizer(Opened(file.encode()))
        for name in ("conventions", "merges", "vocabulary"):
            assert getattr(loaded, name) == getattr(trained, name)
        for word in split_words(seen + text, ours.conventions.split)[-3:]:
            assert loaded.trace(word) == trained.trace(word)
        assert encoded(Opened(theirs.to_str().encode()), text + seen).ids == ours.encode(
            text + seen
        )
        ids = ours.encode(text + seen)
        assert loaded.decode(ids) == trained.decode(ids)

    check()


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_exports_and_decodes_alike(name):
    ours = trained_on("low lower\nnewest widest néwest", PRESETS[name].conventions, merges=9)
    theirs = tokenizers.Tokenizer.from_str(to_json(ours))
    text = "lowest né <unk> wi_d</w>e ?"
    assert_same(ours, theirs, text)
    ids = ours.encode("lowest  né wide?")
    assert theirs.decode(ids) == ours.decode(ids)


@pytest.mark.parametrize("split", ["leading-space", "gpt2"])
def test_a_separate_marker_is_refused_where_it_cannot_be_added(split):
    with pytest.raises(InputError, match=f"separate word-end marker under the {split} split"):
        to_json(trained_on("low low", word_end="separate", split=split))


def test_a_separate_marker_that_is_also_a_byte_is_refused():
    with pytest.raises(InputError, match="from a byte"):
        to_json(trained_on("low", word_end="separate", alphabet="bytes", marker="▁"))


def test_two_tokens_with_one_spelling_are_refused():
    with pytest.raises(InputError, match="Choose another marker"):
        to_json(trained_on("snake_case", word_end="separate", marker="_"))


def test_a_learned_unk_is_refused_under_characters_and_fine_under_bytes():
    with pytest.raises(InputError, match="taught this tokenizer the token <unk>"):
        to_json(trained_on("<unk> <unk>"))
    ours = trained_on("<unk> <unk>", alphabet="bytes")
    assert_same(ours, tokenizers.Tokenizer.from_str(to_json(ours)), "<unk> é")


def test_merges_that_tokenizers_would_apply_in_another_order_are_refused():
    tokenizer = BpeTokenizer(Conventions(), tuple("abc"), (Merge("ab", "c"), Merge("a", "b")))
    with pytest.raises(InputError, match=r"Merge 1, 'ab' \+ 'c'"):
        to_json(tokenizer)


def test_a_merge_that_looks_like_a_header_survives_in_json_and_is_refused_in_merges_txt():
    ours = trained_on("#version: #version:")
    assert ours.merges[-1].left == "#version"
    assert_same(ours, tokenizers.Tokenizer.from_str(to_json(ours)), "#version:")
    with pytest.raises(InputError, match="skipped as a header"):
        to_merges_and_vocab(ours)


@pytest.mark.parametrize("text", ["a b", "a\nb", "a\r"])
def test_merges_txt_refuses_spaces_and_line_breaks(text):
    with pytest.raises(InputError, match="spaces and line breaks"):
        to_merges_and_vocab(trained_on(text, split="none"))


def test_merges_txt_refuses_a_separate_marker():
    with pytest.raises(InputError, match="separate word-end marker"):
        to_merges_and_vocab(trained_on("low", word_end="separate"))


@pytest.mark.parametrize("preset", ["lesson", "gpt2", "subword-nmt"])
def test_merges_and_vocab_give_the_same_tokens(preset, tmp_path_factory):
    conventions = PRESETS[preset].conventions
    folder = tmp_path_factory.mktemp("pair")

    @settings(max_examples=40)
    @given(strategies.training_texts, strategies.texts())
    def check(seen, text):
        # The first merge is "# #", which a careless reader would take for a comment.
        ours = trained_on("#" * 200 + " " + seen, conventions, merges=4)
        merges, vocab = to_merges_and_vocab(ours)
        (folder / "merges.txt").write_bytes(merges.encode())
        (folder / "vocab.json").write_bytes(vocab.encode())
        options = {"unk_token": "<unk>"}
        if conventions.word_end == "attached":
            options["end_of_word_suffix"] = conventions.marker
        theirs = tokenizers.Tokenizer.from_str(to_json(replace(ours, merges=())))
        theirs.model = tokenizers.models.BPE.from_file(
            str(folder / "vocab.json"), str(folder / "merges.txt"), **options
        )
        assert merges.startswith("#version: 0.2\n# #\n")
        assert_same(ours, theirs, "### " + seen + text)

    check()


def test_the_gpt2_preset_writes_the_file_that_people_expect():
    document = json.loads(to_json(trained_on("at the top", PRESETS["gpt2"].conventions, merges=1)))
    assert document["pre_tokenizer"]["type"] == document["decoder"]["type"] == "ByteLevel"
    assert document["model"]["merges"] == [["Ġ", "t"]]
    assert len(document["model"]["vocab"]) == 257
