from urllib.parse import parse_qsl, urlencode

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from bpe import limits
from bpe.engine.conventions import CHOICES, Conventions
from bpe.engine.errors import InputError
from bpe.engine.methods import Budget
from bpe.tasks.setup import CLASSIC_SETUP, Setup, playable_setup
from bpe.web.game.corpus_form import CorpusForm
from bpe.web.game.setup_links import (
    setup_form_fields,
    setup_from_query,
    setup_query,
)

pytestmark = pytest.mark.usefixtures("in_request")


@pytest.fixture
def in_request(app):
    with app.test_request_context():
        yield


def from_form(fields):
    return CorpusForm(fields).submitted_setup()[0]


def from_link(query):
    return setup_from_query(dict(parse_qsl(query)))


def test_no_fields_are_the_classic_corpus_with_no_budget():
    assert from_link("") == CLASSIC_SETUP
    assert setup_query(CLASSIC_SETUP) == {}


def test_a_link_that_is_already_on_a_slide_keeps_its_meaning():
    link = (
        "words=hug:10,+a%252Cb:c:5&tie=greatest&word_end=separate&marker=_&alphabet=bytes"
        "&split=gpt2&budget=260&budget_unit=vocab_size&min_count=2"
    )
    setup = Setup(
        (("hug", 10), (" a,b:c", 5)),
        Conventions(
            tie="greatest", word_end="separate", marker="_", alphabet="bytes", split="gpt2"
        ),
        Budget(vocab_size=260, min_count=2),
    )
    assert from_link(link) == setup
    assert urlencode(setup_query(setup), safe=":,") == link


@given(
    st.dictionaries(
        st.text(st.sampled_from("ab,:%2C \r\n\0") | st.characters(codec="utf-8"), min_size=1),
        st.integers(1, limits.WORD_COUNT),
        min_size=1,
        max_size=5,
    ),
    st.builds(
        Conventions,
        marker=st.sampled_from(["</w>", "_", "&%"]),
        **{name: st.sampled_from(values) for name, values in CHOICES.items()},
    ),
    st.sampled_from([Budget(), Budget(merges=10), Budget(vocab_size=260), Budget(min_count=2)]),
)
def test_any_playable_setup_comes_back_exactly(corpus, conventions, budget):
    try:
        setup = playable_setup(corpus, conventions, budget)
    except InputError:
        reject()
    query = setup_query(setup)
    assert all(value.isprintable() for value in query.values())
    assert from_link(urlencode(query)) == setup


def test_the_largest_setup_comes_back_exactly():
    corpus = {
        chr(0xF0000 + row) + "\0" * (limits.GAME_WORD_SYMBOLS - 1): limits.WORD_COUNT
        for row in range(limits.GAME_WORDS)
    }
    setup = playable_setup(corpus, Conventions(), Budget(merges=limits.GAME_MERGES))
    assert from_link(urlencode(setup_query(setup))) == setup


def test_the_form_opens_on_a_setup_and_gives_it_back():
    setup = Setup((("hug", 10), ("a b", 5)), Conventions(tie="greatest"))
    assert setup_from_query(setup_form_fields(setup)) == setup


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("words=low:5,lowe", "cut short"),
        ("words=low:", "The count of “low”"),
        ("words=%25FF:2", "a word and its count"),
        ("words=a:1", "no pair"),
        ("tie=coin", "The tie must be one of"),
        ("budget=0", "The budget"),
    ],
)
def test_a_damaged_link_is_explained(link, cause):
    with pytest.raises(InputError, match=cause):
        from_link(link)


@pytest.mark.parametrize("corpus", ["", "&words=ab:2", "&corpus=ab+2"])
def test_a_convention_named_in_a_link_overrules_its_preset(corpus):
    setup = from_link(f"preset=subword-nmt&tie=first-seen{corpus}")
    assert setup.conventions == Conventions(tie="first-seen", word_end="attached")


@pytest.mark.parametrize("read", [from_form, setup_from_query])
def test_a_preset_cuts_its_special_token_out_of_a_typed_corpus(read):
    setup = read({"corpus": "low<|endoftext|>lower", "preset": "cs336"})
    assert setup.corpus == {"low": 1, "lower": 1}
