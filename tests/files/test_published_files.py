"""Small corpora in the shapes of files that people have published, and their first merges."""

import json

import pytest
from click.testing import CliRunner

from bpe.cli.train import train

# Each has its text, its options, the options that settle a doubt, and its merges.
FILES = {
    # https://github.com/FoxMoss/libt9, word_list.txt
    "leipzig-words.txt": (
        "1\t!\t31\n"
        '2\t"\t250\n'
        "12\t,\t2800\n"
        "101\train\t900\n"
        "102\ttrain\t410\n"
        "103\ttrail\t77\n"
        "104\tgrain\t12\n"
        "105\trail\t5\n"
        "106\tRain City\t3\n",
        [],
        ["--columns", "2,3"],
        [["a", "i", 1407], ["r", "ai", 1404], ["rai", "n", 1322]],
    ),
    # https://github.com/polklabs/cryptogram-solver, SUBTLEXus74286wordstextversion.txt
    "subtlex.txt": (
        "Word\tFREQcount\tCDcount\tFREQlow\tCdlow\tSUBTLWF\tLg10WF\tSUBTLCD\tLg10CD\n"
        "rain\t900\t300\t898\t300\t17.65\t2.9547\t3.60\t2.4786\n"
        "train\t410\t136\t408\t136\t8.04\t2.6138\t1.64\t2.1367\n"
        "trail\t77\t25\t75\t25\t1.51\t1.8921\t0.31\t1.4150\n"
        "grain\t12\t4\t10\t4\t0.24\t1.1139\t0.05\t0.6990\n"
        "rail\t5\t1\t3\t1\t0.10\t0.7782\t0.02\t0.3010\n",
        [],
        ["--columns", "Word,FREQcount"],
        [["r", "a", 1404], ["ra", "i", 1404], ["rai", "n", 1322]],
    ),
    # https://github.com/openai/grade-school-math/blob/master/grade_school_math/data/test.jsonl
    "dataset.jsonl": (
        '{"text": "We\\u2019re off.\\nWe\\u2019re on."}\n'
        '{"text": "They\\u2019re off.\\nThey\\u2019re on."}\n'
        '{"text": "You\\u2019re in.\\nYou\\u2019re out."}\n',
        [],
        [],
        [["’", "r", 6], ["’r", "e", 6], ["n", ".", 3]],
    ),
    # https://github.com/huggingface/tokenizers/issues/985
    "stories.txt": (
        "the cat sat\n"
        "<|endoftext|>\n"
        "a dog sat\n"
        "<|endoftext|>\n"
        "the hen ran\n"
        "<|endoftext|>\n"
        "a fox ran\n"
        "<|endoftext|>\n",
        ["--preset", "cs336"],
        [],
        [["h", "e", 3], ["a", "t", 3], ["t", "he", 2]],
    ),
    # the first exercise's own input
    "counted.txt": (
        "3\nrain 900\ntrain 422\nrail 82\n",
        [],
        [],
        [["r", "a", 1404], ["ra", "i", 1404], ["rai", "n", 1322]],
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_trains_or_names_the_option_that_it_needs(name):
    text, options, answer, merges = FILES[name]
    command = ["-", "--merges", "3", "--json", *options]
    if answer:
        assert " ".join(answer) in str(CliRunner().invoke(train, command, input=text).exception)
    result = CliRunner().invoke(train, command + answer, input=text)
    assert json.loads(result.stdout)["merges"] == merges
