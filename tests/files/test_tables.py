"""Tables and JSON: read where they are plain, asked about where they are not."""

import csv
import io
import json
from collections import Counter
from contextlib import suppress

import pytest
import tokenizers
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import bpe
from bpe.cli.train import train
from bpe.engine.errors import InputError
from bpe.files.corpora import ChoiceNeededError, read_corpus

WORDS = {"rain": 900, "train": 410, "trail": 77}


def rows(form, header=""):
    lines = (form.format(id=n, word=word, count=WORDS[word]) for n, word in enumerate(WORDS, 1))
    return header + "\n".join(lines) + "\n"


# Shaped as the Leipzig word lists, SUBTLEX-US and jieba's dictionary are.
LEIPZIG = '7\t"\t250\n8\t,\t2800\n9\tRain City\t3\n' + rows("{id}\t{word}\t{count}")
SUBTLEX = rows("{word}\t{count}\t3\t2.95", "Word\tFREQcount\tCDcount\tLg10WF\n")
TAGGED = rows("{word} {count} NN")
STORIES = (
    "the cat sat\n<|endoftext|>\na dog sat\n<|endoftext|>\nthe hen ran\n<|endoftext|>\na fox ran\n"
)


@pytest.mark.parametrize(
    ("text", "columns", "more"),
    [
        (LEIPZIG, ("2", "3"), {'"': 250, ",": 2800, "Rain City": 3}),
        (SUBTLEX, ("Word", "FREQcount"), {}),
        (TAGGED, ("1", "2"), {}),
        (rows("{id}\t{count}\t{word}"), ("3", "2"), {}),
        (rows("{word}, {count}, noun"), ("1", "2"), {}),
        (rows("{word};{count};1", "My list\n\nword;freq;weight\n"), ("word", "freq"), {}),
        (rows('{{"w": "{word}", "c": {count}}}'), ("w", "c"), {}),
    ],
)
def test_a_table_in_doubt_is_asked_about_and_the_answer_reads_it(text, columns, more):
    for kind in ("auto", "counts"):
        with pytest.raises(ChoiceNeededError) as error:
            read_corpus(text, "words", kind)
        assert error.value.columns == columns
    assert read_corpus(text, "words", columns=columns).corpus == WORDS | more
    assert read_corpus(text, "words", "text").kind == "text"


@pytest.mark.parametrize(
    "text",
    [
        '{"id": 1, "text": "We\\u2019re off.\\nGo on, go on"}\n{"id": 2, "text": "go"}\n' * 2
        + '{"id": 3, "text": "on on on on"}',
        "text,label\n" + '"We’re off.\nGo on, go on",a\ngo,b\n' * 2 + "on on on on,a",
    ],
)
def test_a_data_set_is_read_from_its_field(text):
    with pytest.raises(ChoiceNeededError, match="holds the text") as error:
        read_corpus(text, "words")
    assert error.value.field == "text"
    corpus = {"We’re": 2, "off.": 2, "Go": 2, "on,": 2, "go": 4, "on": 6}
    assert read_corpus(text, "words", field="text").corpus == corpus


sentences = st.lists(st.sampled_from(["we", "Go", "on, on", "it."]), min_size=1, max_size=8)


@settings(max_examples=200)
@given(
    st.lists(sentences.map(" ".join), min_size=3, max_size=14),
    st.permutations(["review", "stars"]) | st.permutations(["id", "review", "stars"]),
    st.sampled_from(",;\t"),
    st.booleans(),
)
def test_a_chosen_field_is_read_from_every_row_long_or_short(texts, names, delimiter, has_header):
    file = io.StringIO()
    writer = csv.DictWriter(file, names, delimiter=delimiter, extrasaction="ignore")
    if has_header:
        writer.writeheader()
    writer.writerows({"id": n, "review": text, "stars": 4} for n, text in enumerate(texts))
    field = "review" if has_header else str(names.index("review") + 1)
    reading = read_corpus(file.getvalue(), "words", field=field)
    assert reading.corpus == Counter(" ".join(texts).split())
    with suppress(InputError):
        assert read_corpus(file.getvalue(), "words").kind != "text"


def test_a_chosen_field_shows_that_spaced_commas_part_columns():
    text = "review, stars\nGo on we say, 4\nGo on, 2\nwe say Go, 5\n"
    assert read_corpus(text, "words", field="review").corpus == {
        "Go": 3,
        "on": 2,
        "we": 2,
        "say": 2,
    }


@pytest.mark.parametrize("gap", [",", "\t"])
def test_a_first_row_without_its_count_is_not_taken_for_the_header(gap):
    text = rows("{word} {count} NN", "w c tag\nsnow NA NN\n").replace(" ", gap)
    with pytest.raises(InputError, match="Line 2: the count of “snow” is “NA”"):
        read_corpus(text, "words", columns=("w", "c"))


def test_json_strings_are_texts_where_an_escape_tells_them_from_dialogue():
    assert read_corpus('"caf\\u00e9 au"\r\n"au\\nlait"\r\n', "words").corpus == {
        "café": 1,
        "au": 2,
        "lait": 1,
    }
    assert read_corpus('"Go"\n"No"\n', "words").corpus == {'"Go"': 1, '"No"': 1}


@pytest.mark.parametrize("name", ["Total", "Grand Total", "Sum", "Gesamtergebnis", "总计"])
def test_a_spreadsheets_sum_is_no_word(name):
    table = rows("{word},{count}", "Row Labels,Sum of count\n")
    assert read_corpus(f"{table}{name},1387", "words").corpus == WORDS
    assert read_corpus(f"{table}{name},1386", "words").corpus == WORDS | {name: 1386}


@pytest.mark.parametrize("gap", ["=", "，", "："])
def test_a_list_with_a_rarer_separator_is_no_prose(gap):
    assert read_corpus(rows(f"{{word}}{gap}{{count}}"), "words").corpus == WORDS


def test_what_may_be_a_program_is_a_list_when_the_user_says_so():
    assert read_corpus(rows("{word} = {count}"), "words", "counts").corpus == WORDS


def test_a_rarer_separator_before_a_space_is_part_of_the_word():
    assert read_corpus("!= 3\n<= 2\n好， 4", "words").corpus == {"!=": 3, "<=": 2, "好，": 4}


@pytest.mark.parametrize("header", ["col,val", "0,1", ",0", "Rain, by month\ncol,val"])
def test_chosen_columns_settle_a_header_with_unknown_names(header):
    text = rows("{word},{count}", f"{header}\n")
    assert read_corpus(text, "words", columns=(1, 2)).corpus == WORDS


def test_a_lone_field_is_plain_and_no_word_spans_two_records():
    reading = read_corpus('{"text": "a\\nb"}\n{"text": "c"}\n{}', "none")
    assert reading.corpus == {"a\nb": 1, "c": 1}
    assert "from “text” in JSON" in reading.description
    assert "no text there: 1" in reading.description


@pytest.mark.parametrize(
    ("text", "choices", "message"),
    [
        ('{"text": "a"}\n{"text": "b', {}, "Line 2: This JSON is broken"),
        ('["one", "two", "three"]', {}, "This is JSON"),
        ('{"a": "n/a", "b": 2, "c": 3}', {}, "Entry 1: the count of “a” is “n/a”.*number.$"),
        ('id,text\n1,a\n2,b\n3,c\n4,"d\n5,e', {"field": "text"}, "Line 5: .*opens a quote"),
        ('{"a": 1, "b": 0}', {}, "Entry 2: .*zero"),
        ('{"text": "\\ud800"}', {}, "not a character"),
        ('{"model": {"vocab": {"a": 0}}}', {}, "a saved tokenizer"),
        (SUBTLEX, {"columns": ("Word", "Count")}, "no column or field “Count”.*“FREQcount”"),
        (SUBTLEX, {"columns": (0, 1)}, "no column or field “0”"),
        (SUBTLEX, {"columns": (1, "word")}, "same column"),
        (SUBTLEX, {"columns": (1, 4)}, "Line 2: .*not a whole number"),
        (SUBTLEX, {"columns": (1,)}, "two columns"),
        (SUBTLEX, {"columns": (1, 2), "field": "Word"}, "Choose one"),
        ("low,1,200", {}, "a table separated by commas"),
        ("rank,count\n1,1200\n2,5\n3,3", {}, "a table separated by commas"),
        ("3\nrain 9\ntrain 4", {}, "Line 1: "),
    ],
)
def test_a_refusal_names_its_cause(text, choices, message):
    with pytest.raises(InputError, match=message):
        read_corpus(text, "words", **choices)


def test_the_command_and_the_library_name_the_choice():
    refused = CliRunner().invoke(train, ["-"], input=SUBTLEX)
    assert "--columns Word,FREQcount" in str(refused.exception)
    chosen = ["-", "--columns", "Word,FREQcount", "--merges", "1", "--json"]
    assert json.loads(CliRunner().invoke(train, chosen, input=SUBTLEX).stdout) == {
        "merges": [["r", "a", 1387]]
    }
    with pytest.raises(InputError, match=r"columns=\('Word', 'FREQcount'\)"):
        bpe.read_corpus(SUBTLEX.encode())
    assert bpe.read_corpus(SUBTLEX.encode(), columns=(1, 2)) == WORDS


def test_cs336_cuts_its_separator_out():
    for corpus in (STORIES, bpe.read_corpus(STORIES.encode(), preset="cs336")):
        tokenizer = bpe.train(corpus, vocab_size=259, preset="cs336")
        assert tokenizer.merges == [("h", "e", 3), ("a", "t", 3), ("t", "he", 2)]
        assert tokenizer.encode("the<|endoftext|>") == [258, 259]
    with pytest.raises(InputError, match="same special tokens"):
        bpe.train(bpe.read_corpus(STORIES.encode(), split="gpt2"), preset="cs336")


@pytest.mark.parametrize("preset", ["lesson", "sennrich", "subword-nmt", "minbpe", "gpt2"])
def test_special_tokens_take_the_last_ids_and_load_back(preset, tmp_path):
    plain = bpe.train({"low": 5, "lower": 2}, merges=2, preset=preset)
    ours = bpe.train(
        {"low<s>": 5, "lower": 2, "<s> <s>": 1},
        merges=2,
        preset=preset,
        special_tokens=["<s>", "<s> <s>"],
    )
    assert ours.merges == plain.merges
    assert ours.encode("lower?") == plain.encode("lower?")
    assert ours.vocabulary[-2:] == ["<s>", "<s> <s>"]
    ours.save(path := tmp_path / "tokenizer.json")
    theirs, text = tokenizers.Tokenizer.from_file(str(path)), "low<s>lower? <s> <s>"
    assert ours.encode(text) == bpe.load(path).encode(text) == theirs.encode(text).ids
    assert [token.special for token in theirs.get_added_tokens_decoder().values()] == [True, True]
    assert ours.decode(ours.encode("<s>")) == "<s>"


@pytest.mark.parametrize(
    ("opening", "entry"), [("", '("a", 1), '), ("[", "('a', 1),\n"), ("{", "'a': 1, ")]
)
def test_python_pairs_too_long_to_parse_are_not_taken_for_prose(opening, entry):
    with pytest.raises(bpe.InputError, match="Save these as JSON or CSV"):
        bpe.read_corpus((opening + entry * 30_000).encode())


@pytest.mark.parametrize("split", ["words", "leading-space", "gpt2", "none"])
def test_a_field_of_a_table_with_no_rows_is_an_empty_corpus(split):
    with pytest.raises(InputError, match="The corpus is empty"):
        read_corpus("word,count\n", split, field="word")


def test_totals_that_pass_for_rows_are_advised_to_be_deleted():
    text = rows("{id}\t{count}\t{word}", "#Word Types: 3\n#Word Tokens: 1387\n#Search Hits: 0\n")
    with pytest.raises(InputError, match=r"^Line 1: .* a title or a header, delete it"):
        read_corpus(text, "words", columns=(3, 2))
