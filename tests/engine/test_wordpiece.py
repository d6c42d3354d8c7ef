import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpe.engine.conventions import Conventions
from bpe.engine.errors import InputError
from bpe.engine.methods import Budget, Options
from bpe.engine.symbols import INSIDE, spell
from bpe.engine.wordpiece.rounds import round_after, train
from bpe.engine.wordpiece.tokenizer import trace
from bpe.tasks.setup import CLASSIC_CORPUS
from tests.engine.course import HUG, SENTENCES

PLAIN = Conventions()
WORKED = [
    # The Hugging Face course, chapter 6, with its third round corrected (huggingface/course#500).
    (
        HUG,
        "##g ##s 1/20, h ##u 1/36, hu ##gs 1/15",
        {
            "hug": "hu ##g",
            "hugs": "hugs",
            "bugs": "b ##u ##gs",
            "pugs": "p ##u ##gs",
            "mug": "[UNK]",
            "bum": "[UNK]",
        },
    ),
    # The same chapter's coded example.
    (
        SENTENCES,
        "a ##b 1/5, ##f ##u 1/5, F ##a 1/7, Fa ##c 1/2, ##c ##t 1/7, "
        "##fu ##l 1/7, ##ful ##l 1/6, ##full ##y 1/2, T ##h 1/8, c ##h 1/5, "
        "##h ##m 1/4, ch ##a 1/6, cha ##p 1/2, chap ##t 1/6, ##t ##hm 1/5, "
        "H ##u 1/8, Hu ##g 1/4, Hug ##g 1/3, s ##h 1/9, t ##h 1/7, "
        "i ##s 1/10, ##thm ##s 1/8, ##z ##a 1/10, ##za ##t 1/4, ##u ##t 1/9",
        {"Hugging": "Hugg ##i ##n ##g", "HOgging": "[UNK]", "course": "c ##o ##u ##r ##s ##e"},
    ),
    # Worked in exact fractions.
    (
        CLASSIC_CORPUS,
        "w ##i 1/3, wi ##d 1/3, l ##o 1/7, ##s ##t 1/9, lo ##w 1/13, ##e ##r 1/17",
        {"lowest": "low ##e ##st", "wider": "wid ##er", "nest": "n ##e ##st", "slow": "[UNK]"},
    ),
]
words = st.text("ab#", min_size=1, max_size=6)
corpora = st.dictionaries(words, st.integers(1, 6), min_size=1, max_size=5)


@pytest.mark.parametrize(("corpus", "merges", "splits"), WORKED, ids=["hug", "sentences", "low"])
def test_a_worked_example(corpus, merges, splits):
    merges = merges.split(", ")
    tokenizer = train(corpus, Options(budget=Budget(merges=len(merges))))
    assert [spell(" ".join(map(str, merge)), PLAIN) for merge in tokenizer.merges] == merges
    assert {word: " ".join(tokenizer.tokenize(word)) for word in splits} == splits


def test_the_courses_third_round_is_no_tie():
    third = list(round_after(HUG, PLAIN).onward())[2]
    assert third.winners == [("hu", INSIDE + "gs")]
    assert third.score(("hu", INSIDE + "g")) == (10, 15, 15)


def test_scores_that_floats_would_tie_are_told_apart():
    many = 10**9
    corpus = {"ab": many, "a": 1, "xb": 1, "x": 1, "cd": many, "c": 2}
    assert many / (many + 1) ** 2 == many / (many * (many + 2))
    assert round_after(corpus, PLAIN).winners == [("c", INSIDE + "d")]


@given(corpora)
def test_rounds_and_training_agree_and_every_word_ends_whole(corpus):
    tokenizer = train(corpus, Options())
    assert list(round_after(corpus, PLAIN).onward())[-1].tokenizer == tokenizer
    assert len(tokenizer.vocabulary) == len(tokenizer.alphabet) + len(tokenizer.merges)
    assert tokenizer.split(" ".join(corpus)) == list(corpus)


@given(corpora, st.integers(0, 6))
def test_words_that_hold_the_sign_of_the_mark_survive(corpus, merges):
    tokenizer, text = train(corpus, Options(budget=Budget(merges=merges))), " ".join(corpus)
    assert tokenizer.decode(tokenizer.encode(text)) == text


@given(corpora, st.integers(0, 6), words)
def test_the_trace_ends_on_the_split(corpus, merges, word):
    tokenizer = train(corpus, Options(budget=Budget(merges=merges)))
    last = trace(word, tokenizer.ids)[-1]
    assert tokenizer.split_word(word) == ((*last.settled, last.token) if last.fits else (word,))


@pytest.mark.parametrize(
    ("corpus", "cause"),
    [
        ({f"word{number}": 1 for number in range(5_000)}, "the limit is 10,000"),
        ({"a" * 101: 1}, "the limit is 100"),
        ({f"word{number}": 1 for number in range(1_200)}, "Ask for fewer merges"),
    ],
)
def test_too_much_work_is_refused_with_what_to_use_instead(corpus, cause):
    with pytest.raises(InputError, match=f"{cause}.*`tokenizers`"):
        train(corpus, Options())
