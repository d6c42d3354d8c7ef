"""Files made of odd pieces. Each reader gives something sound, or a message that can be shown."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bpe
from bpe.engine.corpus import check_corpus
from bpe.files.rosters import checked_id, checked_name, folded
from tests.files.test_loading import any_json, changed, from_json, paths_in
from tests.support.rosters import read_roster

ODD = [
    *("", " ", "0", "-1", "1.5", "1e999", "nan", "1.2E+11", "9" * 5000, "²", "٣", "é🙂\u202e"),
    *('"', '"a', "\0", "\x1c", "\r", "\ufeff", "=1+1", "a b", "a@b", "{", "[1]"),
]
NAMES = ["word", "count", "text"]


def tables(headings, cells):
    rows = st.lists(st.lists(st.sampled_from(cells * 6 + ODD), min_size=1, max_size=3), max_size=4)
    return st.builds(
        lambda header, body, sign: "\n".join(map(sign.join, [header, *body])),
        st.lists(st.sampled_from(headings), max_size=4),
        rows,
        st.sampled_from(",;\t "),
    )


def assert_can_be_shown(error):
    message = str(error)
    assert message.encode()
    assert "\0" not in message
    assert len(message) < 1000


@settings(max_examples=60)
@given(tables(["ID", "Name", "Section", "Student", "First name", "Email"], ["007", "8", "Name"]))
def test_a_roster(text):
    try:
        roster = read_roster(text)
    except bpe.InputError as error:
        assert_can_be_shown(error)
        return
    entries = roster.entries
    assert entries or roster.refusal
    assert len({folded(entry.student_id) for entry in entries}) == len(entries)
    for student_id, name, _ in entries:
        assert (checked_id(student_id), checked_name(name)) == (student_id, name)


values = st.sampled_from(["low", 5] * 9 + ODD + ["\ud800", 10**30, -1, 1.5, None, True, [], {}])
records = st.lists(st.dictionaries(st.sampled_from(NAMES), values, min_size=1), max_size=3)
choices = st.sampled_from([*NAMES, "1", "2", 1, 2] * 4 + ODD + [0, -1, 10**30, "\ud800"])


@settings(max_examples=100)
@given(
    tables(NAMES, ["low", "5"])
    | records.map(json.dumps)
    | records.map(lambda each: "\n".join(map(json.dumps, each))),
    st.sampled_from(["auto", "counts", "text"]),
    st.fixed_dictionaries({"columns": st.tuples(choices, choices) | st.lists(choices, max_size=3)})
    | st.fixed_dictionaries({"field": choices.map(str)})
    | st.just({}),
)
def test_a_table_or_json_with_any_columns_or_field(text, kind, choice):
    try:
        corpus = bpe.read_corpus(text.encode(), kind=kind, **choice)
    except bpe.InputError as error:
        assert_can_be_shown(error)
    else:
        check_corpus(corpus)


@pytest.fixture(scope="module", params=["wordpiece", "unigram"])
def saved(request, tmp_path_factory):
    file = tmp_path_factory.mktemp("saved") / "tokenizer.json"
    bpe.train({"ab": 3, "abc": 2}, method=request.param, special_tokens=["<s>"]).save(file)
    return json.loads(file.read_text(encoding="utf-8"))


@settings(max_examples=25)
@given(st.data(), any_json)
def test_a_damaged_tokenizer_of_another_method(saved, data, value):
    path = data.draw(st.sampled_from(list(paths_in(saved))))
    try:
        tokenizer = from_json(changed(path, value, saved))
        ids = tokenizer.encode("abc ab <s> é")
        assert len(ids) == len(tokenizer.tokenize("abc ab <s> é"))
        assert f"{tokenizer.decode(ids)} {tokenizer} {tokenizer.trace('abc')}".encode()
    except bpe.InputError as error:
        assert_can_be_shown(error)
