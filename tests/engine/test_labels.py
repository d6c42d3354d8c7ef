import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpe.engine.conventions import Conventions
from bpe.engine.symbols import BYTE_SIGNS, END, label, to_symbols, visible

BYTES = Conventions(alphabet="bytes")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (" a\n\t", "␣a↵⇥"),
        ("\u0301", "◌\u0301"),
        ("e\u0301", "e\u0301"),
        ("\u200d", "‹U+200D›"),
        ("👩\u200d🔬", "👩\u200d🔬"),
        ("a\u202eb", "a‹U+202E›b"),
        ("\u00a0\r", "‹U+00A0›‹U+000D›"),
    ],
)
def test_what_would_not_show_gets_a_sign(text, shown):
    assert visible(text) == shown


def test_part_of_a_character_is_hex_until_it_is_whole():
    first, second = to_symbols("é", BYTES)
    assert [label(s, BYTES) for s in (first, second, first + second)] == ["‹C3›", "‹A9›", "é"]


def test_the_word_end_shows_as_its_marker():
    assert label("est" + END, Conventions(word_end="separate", marker="_")) == "est_"


@given(st.binary(min_size=1, max_size=6))
def test_any_bytes_have_a_label_that_a_page_can_hold(data):
    shown = label("".join(BYTE_SIGNS[byte] for byte in data), BYTES)
    assert shown.encode().strip()
    assert "\ufffd" not in shown
