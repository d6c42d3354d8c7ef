"""Lists and running text, as people type and save them."""

import csv
import io
import json
import re
from pathlib import Path

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import bpe
from bpe import limits
from bpe.engine.conventions import CHOICES
from bpe.engine.corpus import check_corpus, count_words
from bpe.engine.errors import InputError
from bpe.files.corpora import INPUT_KINDS, LineError, read_corpus, write_counts

CLASSIC = {"low": 5, "lower": 2, "newest": 6, "widest": 3}


def listed(form, end="\n"):
    return "".join(form.format(word=word, count=count) + end for word, count in CLASSIC.items())


def read(text, kind="auto", split="words"):
    return read_corpus(text, split, kind)


KINDS = st.sampled_from(["auto", "counts"])
FORMS = [
    "{word} {count}",
    "  {word:10}{count:4}",
    "{word}\t{count}",
    "{word}\t\t{count}",
    "\t{word}\t{count}",
    "{word}\xa0{count}",
    "{word}\u3000{count}",
    "{word},{count}",
    "{word}, {count}",
    "{word} , {count}",
    "{word},{count},,",
    "{word};{count}",
    "{word};{count};",
    "{word}:{count}",
    "{word}: {count}",
    "{word}:\t{count}",
    "{word} | {count}",
    "{word} - {count}",
    '"{word}" {count}',
    '"{word}","{count}"',
    '"{word}", "{count}"',
    '"{word}";{count}',
    '"{word}"\t"{count}"',
    '  "{word}": {count},',
    "'{word}',{count}",
    "“{word}” {count}",
    "{word} ×{count}",
    "{word}×{count}",
    "{word} × {count}",
    "{word} x{count}",
    "{word} x {count}",
    "{word}\tX{count}",
    "{word} ({count})",
    "{word} +{count}",
    "{word},{count}.0",
    "{word};{count},00",
    "{word},{count}E+00",
    "{count:7} {word}",
    "{count:4} {word}",
    "{count} {word}",
    "{count}\t{word}",
    "{count},{word}",
    "{count}× {word}",
    "{count} x {word}",
]


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=4, derandomize=True)
@given(end=st.sampled_from(["\n", "\r\n", "\r", "\n\n", " \n \t\n"]), kind=KINDS)
def test_every_way_to_write_a_line(form, end, kind):
    reading = read(listed(form, end), kind)
    assert list(reading.corpus.items()) == list(CLASSIC.items())
    assert reading.kind == "counts"


@pytest.mark.parametrize(
    "text",
    [
        "low:5, lower:2, newest:6, widest:3",
        "low (5), lower (2), newest (6), widest (3)",
        f"Counter({CLASSIC})",
        f"```json\n// words\n{json.dumps(CLASSIC)}\n```",
        "word,note,count\nlow,,5\nlower,,2\nnewest,,6\nwidest,checked,3",
        "4\n" + listed("{word} {count}"),
        ", ".join(map(repr, CLASSIC.items())),
        listed('("{word}", {count})'),
        json.dumps(list(CLASSIC.items())),
        listed('{{"word": "{word}", "count": {count}}}'),
        "low ×5, lower ×2, newest ×6, widest ×3",
        "low 5; lower 2; newest 6; widest 3.\n",
        json.dumps(CLASSIC),
        json.dumps(CLASSIC, indent=2),
        repr(CLASSIC),
        "\ufeff" + listed("{word} {count}"),
        "```csv\n" + listed("{word},{count}") + ",\n,\n```",
        "| Word | Seen |\n|---|--:|\n" + listed("| {word} | {count} |"),
        "word,count,remarks\n" + listed("{word},{count},checked twice"),
        ",word,count\n" + listed("7,{word},{count}"),
        "#;Frequency;Token\n" + listed("1;{count};{word}"),
        "word,count\n" + listed("{word},{count}") + "Total,16",
        "Chapter 3\n" + listed("{word},{count}"),
        "Top 100\n" + listed("{word}\t{count}"),
        "Word counts, 2024\n" + listed("{word},{count}"),
        "low 5\n# the rarer ones\nlower 2\nnewest 6\nwidest 3",
        "\ufefflow 5\nlower 2\n\ufeffnewest 6\nwidest 3",
        "low 3\nlower 2\nnewest 6\nlow 2\nwidest 3",
    ],
)
def test_other_shapes_of_the_same_list(text):
    assert read(text).corpus == CLASSIC


@pytest.mark.parametrize("separator", [" ", ",", ";", "\t", ": "])
@pytest.mark.parametrize(
    "heading",
    [
        "word{}count",
        "Word{}Frequency",
        '"token"{}"n"',
        "Wort{}Häufigkeit",
        "Name{}Amount",
        "name{}amount",
        "item{}hits",
        "term{}tf",
        "Table 1\n",
        "Top 100\n",
        "Corpus",
        "My corpus",
        "word counts",
        "Fruit basket",
        "Word counts for chapter 3",
        "Words that I counted in the first chapter\n",
        "# exported 2024-05-01",
        "Table 1\nword{}count",
        "A report,\n,\nword{}count",
        "sep=;\nword{}count",
    ],
)
def test_a_title_or_header_is_skipped_and_mentioned(heading, separator):
    reading = read(heading.format(separator) + "\n" + listed("{word}" + separator + "{count}"))
    assert reading.corpus == CLASSIC
    assert "Skipped line" in reading.description


@pytest.mark.parametrize(
    "line",
    [
        "low 1,200",
        "low\t1,200",
        "low;1,200",
        "low: 1,200",
        "low, 1,200",
        'low,"1,200"',
        "low ×1,200",
        "low x1,200",
        "1,200 low",
        "low 1\xa0200",
        "low;1 200",
        "low 1'200",
        "low,1.200E+03",
        "low １２００",
    ],
)
def test_thousands(line):
    assert read(line).corpus == {"low": 1200}


@pytest.mark.parametrize(
    ("text", "corpus"),
    [
        ("a 1.200.000\nb 1,20,000", {"a": 1_200_000, "b": 120_000}),
        ("mp3,200\nbox1,500", {"mp3": 200, "box1": 500}),
        ('" new" 2\nset 1', {" new": 2, "set": 1}),
        ('"say ""hi""",2\n"a,b",1', {'say "hi"': 2, "a,b": 1}),
        ('word,count\n"two\nlines",2\nset,1', {"two\nlines": 2, "set": 1}),
        ("new york,2\nlos angeles,1", {"new york": 2, "los angeles": 1}),
        ("the 5\nsaid, 3\nof 2\n, 9", {"the": 5, "said,": 3, "of": 2, ",": 9}),
        ('the\t5\na,b\t3\n"\t2\n#\t1', {"the": 5, "a,b": 3, '"': 2, "#": 1}),
        ("2024 5\nlow 2", {"2024": 5, "low": 2}),
        ("5 2024\n2 low", {"2024": 5, "low": 2}),
        ("      5 2024\n     12 1999", {"2024": 5, "1999": 12}),
        ("count,word\n5,2024\n2,1999", {"2024": 5, "1999": 2}),
        (
            '      4 \n      3 "yes"\n      2 new york\n      1 no',
            {'"yes"': 3, "new york": 2, "no": 1},
        ),
        ("x 5\nx5 2\nword 3\ncount 1", {"x": 5, "x5": 2, "word": 3, "count": 1}),
        ("import 5\nreturn 3\nclass 2", {"import": 5, "return": 3, "class": 2}),
        ("Table 9\nchair 5\nlamp 2", {"Table": 9, "chair": 5, "lamp": 2}),
        ("Table 9\n\nchair 5\n\nlamp 2", {"Table": 9, "chair": 5, "lamp": 2}),
        ("The 9\n\nchair 5\nlamp 2", {"The": 9, "chair": 5, "lamp": 2}),
        ("the 9\nfrom 5", {"the": 9, "from": 5}),
        ("low 5\nnew 2\ntotal 3", {"low": 5, "new": 2, "total": 3}),
        ("<b> 2\nl'été 3\n👩‍🔧 4\nשלום 5", {"<b>": 2, "l'été": 3, "👩‍🔧": 4, "שלום": 5}),
        ("a\x1cb 2\n'tis 1\n'n' 3", {"a\x1cb": 2, "'tis": 1, "'n'": 3}),
    ],
)
def test_words_are_taken_as_they_are(text, corpus):
    assert read(text).corpus == corpus


def test_a_leading_space_is_padding_unless_the_split_keeps_spaces():
    text = " new 2\nset 1"
    assert read(text).corpus == {"new": 2, "set": 1}
    reading = read(text, split="leading-space")
    assert reading.corpus == {" new": 2, "set": 1}
    assert "space before a word" in reading.description


BAD_LINES = [
    ("low{}0", "zero"),
    ("low{}-3", "negative"),
    ("low{}2.5", "not a whole number"),
    ("low{}1.200", "thousands or a fraction"),
    ("low{}" + "9" * 5000, "too large"),
    ("low{}1e99", "too large"),
    ("low{}abc", "not a number"),
    ("low{}five", "not a number"),
    ("low{}5kg", "not a number"),
    ("low{}NaN", "not a number"),
    ("low{}²", "not a number"),
    ("low{}", "no count"),
    ("low", "no count"),
    ("{}7", "no word"),
    ("low{0}5{0}6", "more than a word and a count"),
]


@pytest.mark.parametrize(("bad", "cause"), BAD_LINES, ids=lambda value: value[:12])
@settings(max_examples=20, derandomize=True)
@given(
    around=st.sampled_from([(0, 1), (1, 0), (0, 3), (2, 2), (400, 0)]),
    separator=st.sampled_from([" ", ",", "\t", ";", ": "]),
    kind=KINDS,
)
def test_one_bad_line_is_reported(bad, cause, around, separator, kind):
    before, after = around
    assume((bad, separator) != ("{}7", ": "))  # Among words and spaces, ":" is a word too.
    good = [f"lower{separator}2"]
    with pytest.raises(LineError, match=f"^Line {before + 1}: .*{cause}") as error:
        read("\n".join([*good * before, bad.format(separator), *good * after]), kind)
    assert len(str(error.value)) < 250


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("low 5\nlower,2\nnewest 6", "Line 2: .*another separator"),
        ("low 0", "Line 1: the count of “low” is “0”"),
        ("col,val\nlow,5\nlower,2", "Line 1: .*If this line is a title or a header, delete it"),
        ("low -1", "Line 1: .*negative"),
        ("low,5\nnew,2\nApollo 11,200", "Line 3: .*comma"),
        ("lower,2\nlow,1,200", "Line 2: .*comma that could part two fields or mark thousands"),
        ("\r\n\r\nlow 5\r\n\r\nlower x", "Line 5: "),
        ("low abc\n\nlower 2\nnewest 6", "Line 1: "),
        ("Low abc\nLower 2", "Line 1: "),
        ("Paris n/a\nlower 2\nnewest 6", "Line 1: "),
        ("Paris,unknown\nlower,2\nnewest,6", "Line 1: "),
        ("word abc\nlower 2\nnewest 6", "Line 1: "),
        ("table\nchair 2\nlamp 6", "Line 1: .*no count"),
        ("low 5\nlower two times", "Line 2: "),
        ("low,about 5\nlower,2", "Line 1: .*“about 5”, which is not a number"),
        ("lower;2\nnewest;6\nlow;about 5", "Line 3: .*not a number"),
        ("word,count\nlow,abc", "Line 2: .*not a number"),
        ("word,count\nlow,quite a few times", "Line 2: .*not a number"),
        ("word count\nlow abc\nlower 2", "Line 2: "),
        ("My corpus\nlow\nlower 2", "Line 2: .*no count"),
        ("word,count\n", "no words below its header"),
        ("low\nlower\nnewest 6", "Line 1: .*no count"),
        ("New York 5\nlow 2", "Line 1: .*double quotes"),
        ("low 5\nlower 2\nthis line is not an entry", "Line 3: "),
        ("low 5\nnewest 6\n2 lower", "Line 3: .*not a number"),
        ("5 low\n0 lower", "Line 2: .*zero"),
        ("5 low\nabc lower", "Line 2: .*not a number"),
        ('low,5\n"lower,2\nnewest,6', "Line 2: .*never closes"),
        ('low 5\n"" 2', "Line 2: .*no word"),
        ("low ×5, lower ×two, newest ×6", "Line 1: the count of “lower”"),
        (f"low {limits.WORD_COUNT}\nlow 1", "Line 2: .*add up"),
    ],
)
def test_a_message_names_the_line_and_the_cause(text, message):
    with pytest.raises(LineError, match=message):
        read(text)


@pytest.mark.parametrize("kind", INPUT_KINDS)
@pytest.mark.parametrize("text", ["", " \n\t\n", "\ufeff", b"", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_corpus(text, kind):
    with pytest.raises(InputError, match="empty"):
        read(text, kind)


@pytest.mark.parametrize(
    "text",
    [
        "aaabdaaabac",
        "low lower",
        "low\nlower\nnewest\nwidest",
        "low low low low low\nlower lower widest widest widest\nnewest newest",
        "I am 5",
        "In 1999, we went home.",
        "word count",
        "One word, many times",
        "Count the words, one word at a time.",
        "First, a word, then a count\nand so on",
        "Sonnet 18\nShall I compare thee to a summer's day?",
        "Shall I compare thee to a summer's day?\nSonnet 18",
        "Chapter 1\n\nIt was a dark night.\n\nChapter 2\n\nThe sun came up at last.",
        "so much depends\nupon\n\na red wheel\nbarrow\n\npage 7",
        "It rained in May, 1999\nIt snowed in June, 2001",
        "3 blind mice\n3 blind mice\nsee how they run",
        "1. apples\n2. pears",
        "12:30\n13:45",
        "1 2 3 4 5",
        "x = 5\ny = 3",
        "def one():\n    return 1",
        "def sign(x):\n    if x:\n        return 1\n    return 0",
        "int main() {\n  return 0;\n}",
        "p {\n  margin: 0;\n  color: red;\n}",
        "We saw Apollo 11, Apollo 12, and more",
        "我有 3 个苹果。\n他有 5 个。",
        "---",
    ],
)
def test_running_text_stays_running_text(text):
    reading = read(text)
    assert reading.kind == "text"
    assert reading.corpus == count_words(text, "words")


def test_the_user_can_overrule_the_choice():
    assert read("low 5\nlow 0", "text").corpus == {"low": 2, "5": 1, "0": 1}
    with pytest.raises(LineError, match=r"Line 1: .*not a number"):
        read("low abc", "counts")


def test_running_text_keeps_its_line_ends():
    reading = read(b"go\r\ngo\r", "text", "none")
    assert reading.corpus == {"go\r\ngo\r": 1}
    assert "CR LF" in reading.description


def test_the_description_says_how_it_was_read():
    assert read("Wort;Anzahl\nsüß;2\nsüß;1\nab;1".encode("cp1252")).description == (
        "Read as words with counts, word first, separated by semicolons (Windows-1252): "
        "2 different words. Skipped line 1, “Wort;Anzahl”, as a header. "
        "Repeated words, such as “süß”, were added up."
    )
    assert read("to be or not to be").description == "Read as running text: 4 different words."
    assert "count first" in read("5 low").description
    assert "“said,”, is part of the word" in read("the 5\nof 4\nsaid, 3").description
    assert "several parts" in read("cafe\u0301 2").description


@pytest.mark.parametrize("source", ["a", "é", b"a"])
def test_past_the_size_limit(source):
    with pytest.raises(InputError, match="limit of 10 MB"):
        read(source * (limits.CORPUS_BYTES // (2 if source == "é" else 1) + 1))


AWKWARD = [
    *" \t\n\r,;:|\"'“”#x×-=.{}`(\\\x00\x1c\xa0\ufeff015aé",
    "\\u0041",
    "total",
    "Sum",
    "，",
    "word",
    "000",
]
awkward_text = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=5).map("".join)
corpora = st.dictionaries(
    awkward_text | st.text(min_size=1), st.integers(1, limits.WORD_COUNT), min_size=1, max_size=4
)


@settings(max_examples=400)
@given(corpora, st.sampled_from(["auto", "counts"]), st.sampled_from(CHOICES["split"]))
@example({"é, ": 200}, "auto", "words")
@example({"word,count": 1, "-": 200}, "auto", "words")
@example({'a "b" ' * 200: 1}, "auto", "none")
@example({"a": 1, "b": 1, "total": 2}, "auto", "words")
@example({"a": 1, "b": 1, "sum": 2}, "auto", "words")
@example({"return": 1, "f(x)": 2, "import": 3}, "auto", "words")
def test_written_counts_read_back(corpus, kind, split):
    written = write_counts(corpus)
    for source in (written, written.replace("\n", "\r\n").strip(), written.encode()):
        assert list(read(source, kind, split).corpus.items()) == list(corpus.items())


def test_written_counts_are_plain_where_they_can_be():
    assert write_counts({"low": 5, " new": 2, "a\n": 1}) == 'low 5\n" new" 2\n"a\\u000a" 1\n'


@given(
    st.dictionaries(
        st.text("ab1,;\"' é", min_size=1).map(str.strip).filter(bool),
        st.integers(1, 9999),
        min_size=1,
    ),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
)
def test_what_the_csv_module_writes_reads_back(corpus, delimiter, quoting):
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, quoting=quoting)
    writer.writerows([("word", "count"), ("low", 1), *corpus.items()])
    assert read(file.getvalue()).corpus == {"low": 1, **corpus}


odd_text = st.lists(st.sampled_from([*AWKWARD, "\ud800", "9" * 5000, "1e999", "²", "٣"])).map(
    "".join
)


@settings(max_examples=600)
@given(
    st.binary()
    | st.text(st.characters())
    | odd_text
    | st.builds(
        str.encode, odd_text, st.sampled_from(["utf-8", "utf-16-le", "cp1252"]), st.just("replace")
    )
    | st.binary().map(b"\xff\xfe".__add__),
    st.sampled_from(INPUT_KINDS),
    st.sampled_from(CHOICES["split"]),
)
def test_any_input_gives_a_sound_corpus_or_a_message(source, kind, split):
    try:
        reading = read(source, kind, split)
    except InputError as error:
        message = str(error)
    else:
        check_corpus(reading.corpus)
        message = reading.description
    assert message.encode()
    assert "\0" not in message
    assert "\n" not in message


def test_possessive_groups_match_rightly_on_early_releases_of_python_3_11():
    sources = "".join(file.read_text("utf-8") for file in Path(bpe.__file__).parent.rglob("*.py"))
    endings = re.findall(r"(.{5})\)[*+]\+", sources)
    assert set(endings) == {"|(?!)"}
