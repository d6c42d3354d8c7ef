import json
from copy import deepcopy

import pytest
import tokenizers
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import AddedToken, models, pre_tokenizers, trainers

import bpe
from bpe import limits
from bpe.engine.errors import InputError
from bpe.files.tokenizers import to_json
from bpe.files.tokenizers.opened import Opened
from bpe.library import FileTokenizer
from tests.engine import strategies
from tests.support.traces import assert_traces_end_on_the_ids

TEXT = "aab abc's ab, abab!\n\n  cab 1² é日 bb_a aab\tbca " * 2
BYTES = pre_tokenizers.ByteLevel.alphabet()
ADDED = [
    AddedToken("<s>", special=True),
    AddedToken("b<", normalized=True),
    AddedToken("b<b", normalized=True),
    AddedToken(" c"),
    AddedToken("ca", normalized=False),
    AddedToken("é é"),
]


def from_json(source):
    return FileTokenizer(Opened(source if isinstance(source, bytes) else source.encode()))


def made_by_tokenizers(cut, *, model=None, added=(), **training):
    theirs = tokenizers.Tokenizer(models.BPE(**model or {}))
    if cut:
        theirs.pre_tokenizer = cut
    theirs.train_from_iterator([TEXT], trainers.BpeTrainer(show_progress=False, **training))
    theirs.add_tokens(list(added))
    return theirs


def byte_level(**options):
    return pre_tokenizers.ByteLevel(**{"add_prefix_space": False} | options)


UNKNOWN = {"model": {"unk_token": "[UNK]"}, "special_tokens": ["[PAD]", "[UNK]"]}
SET_UPS = {
    "bytes": lambda: made_by_tokenizers(byte_level(), initial_alphabet=BYTES),
    "only the bytes seen": lambda: made_by_tokenizers(byte_level()),
    "bytes and an unknown token": lambda: made_by_tokenizers(byte_level(), **UNKNOWN),
    "bytes, uncut": lambda: made_by_tokenizers(byte_level(use_regex=False, add_prefix_space=True)),
    "prefix space and added tokens": lambda: made_by_tokenizers(
        byte_level(add_prefix_space=True), initial_alphabet=BYTES, added=ADDED
    ),
    "the quick tour": lambda: made_by_tokenizers(pre_tokenizers.Whitespace(), **UNKNOWN),
    "no unknown token": lambda: made_by_tokenizers(pre_tokenizers.WhitespaceSplit()),
    "no pre-tokenizer": lambda: made_by_tokenizers(None, added=ADDED, **UNKNOWN),
    "a prefix, and unknowns fused": lambda: made_by_tokenizers(
        pre_tokenizers.Metaspace(prepend_scheme="first"),
        model={"unk_token": "[UNK]", "fuse_unk": True},
        special_tokens=["[UNK]"],
        continuing_subword_prefix="##",
        added=[AddedToken("<s>", lstrip=True), AddedToken("ca", single_word=True)],
    ),
    "bytes to fall back on": lambda: made_by_tokenizers(
        pre_tokenizers.Metaspace(),
        model={"unk_token": "[UNK]", "byte_fallback": True},
        special_tokens=["[UNK]", *(f"<0x{byte:02X}>" for byte in range(240))],
    ),
    "suffix": lambda: made_by_tokenizers(
        pre_tokenizers.WhitespaceSplit(), end_of_word_suffix="</w>", **UNKNOWN
    ),
    "suffix, no unknown token": lambda: made_by_tokenizers(
        pre_tokenizers.Whitespace(), end_of_word_suffix="</w>"
    ),
}


@pytest.mark.parametrize("name", SET_UPS)
def test_a_file_trained_by_tokenizers_matches_on_any_text(name):
    file = SET_UPS[name]().to_str()
    ours, theirs = from_json(file), tokenizers.Tokenizer.from_str(file)
    opened = Opened(file.encode())

    @settings(max_examples=40)
    @given(strategies.texts("<s>", "b<", "[UNK]", "é é"))
    def check(text):
        encoding = theirs.encode(text)
        assert (ours.tokenize(text), ours.encode(text)) == (encoding.tokens, encoding.ids)
        assert_traces_end_on_the_ids(opened, text)

    check()


def test_added_tokens_decode_as_their_own_text():
    ours = from_json(made_by_tokenizers(byte_level(), initial_alphabet=BYTES, added=ADDED).to_str())
    assert ours.decode(ours.encode("<s>é é c日")) == "<s>é é c日"


SMALL = json.loads(SET_UPS["the quick tour"]().to_str())


def changed(path, value, document=SMALL):
    document = holder = deepcopy(document)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return json.dumps(document)


def test_a_loaded_file_is_saved_as_it_was_and_as_a_folder(tmp_path):
    file = SET_UPS["bytes"]().to_str()
    from_json(file).save(tmp_path)
    assert (tmp_path / "tokenizer.json").read_text(encoding="utf-8") == file
    pair = tokenizers.ByteLevelBPETokenizer(f"{tmp_path}/vocab.json", f"{tmp_path}/merges.txt")
    assert pair.encode(TEXT).ids == bpe.load(tmp_path).encode(TEXT)


def test_dropout_is_turned_off():
    assert from_json(changed(["model", "dropout"], 1.0)).tokenize("aab") == ["aab"]


@pytest.mark.parametrize("number", [-1, 999, 2**40])
def test_an_id_of_no_token_is_refused(number):
    with pytest.raises(InputError, match=f"No token has id {number}"):
        from_json(json.dumps(SMALL)).decode([0, number])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_loads_however_it_was_saved(encoding):
    text = json.dumps(SMALL, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    assert from_json(text.encode(encoding)).tokenize("aab é日") == ["aab", "é日"]


@pytest.mark.parametrize(
    "source",
    ["", "[]", '{"a": 0}', "[" * 100_000, "9" * 5_000, b"\xff\xfe\xfd", json.dumps(SMALL)[:-9]],
    ids=range(7),
)
def test_what_is_not_a_tokenizer_is_called_so(source):
    with pytest.raises(InputError, match=r"not a tokenizer\.json"):
        from_json(source)


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "TOKENIZER_FILE_BYTES", 1 << 20)
    with pytest.raises(InputError, match="at most 1 MB"):
        from_json(json.dumps(SMALL) + " " * (1 << 20))


def paths_in(value, path=()):
    if isinstance(value, dict | list):
        keys = list(value) if isinstance(value, dict) else range(len(value))
        for key in keys[:3] if path[-1:] in [("vocab",), ("merges",), ("counts",)] else keys:
            yield (*path, key)
            yield from paths_in(value[key], (*path, key))


words = st.sampled_from(["", "a", "a b", "\ud800", "type", "Sequence", "ByteLevel", "content"])
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=5,
)


@settings(max_examples=150)
@given(st.data(), strategies.trained(), any_json)
def test_damage_of_any_shape_gives_an_input_error_or_a_working_tokenizer(data, trained, value):
    try:
        document = data.draw(st.sampled_from([SMALL, json.loads(to_json(trained[0]))]))
    except InputError:
        document = SMALL
    path = data.draw(st.sampled_from(list(paths_in(document))))
    try:
        tokenizer = from_json(changed(path, value, document))
        ids = tokenizer.encode(TEXT)
        assert len(ids) == len(tokenizer.tokenize(TEXT))
        message = f"{tokenizer.decode(ids)} {tokenizer} {tokenizer.trace('ab')}"
    except InputError as error:
        message = str(error)
    assert message.encode().decode() == message


@pytest.mark.parametrize("marker", ["</w>", "_"])
@pytest.mark.parametrize("word", ["a b", " a_b\tab ", "ab"])
def test_a_word_with_spaces_has_one_end_marker_after_loading_too(tmp_path, marker, word):
    trained = bpe.train({"ab": 2}, word_end="separate", marker=marker)
    trained.save(tmp_path / "tokenizer.json")
    assert bpe.load(tmp_path).trace(word) == trained.trace(word)


def test_a_folder_as_the_first_release_wrote_it_is_refused_with_the_cause(tmp_path):
    bpe.train({"ab": 2}).save(tmp_path / "merges.txt")
    with pytest.raises(InputError, match=r"no tokenizer\.json, and its merges\.txt does not say"):
        bpe.load(tmp_path)
