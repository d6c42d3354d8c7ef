"""Made-up cases, for the mistakes that nobody foresaw. The same seed always gives the same case.

Words are mostly made of two letters, so that ties, overlaps and repeats are common. A case's
size bounds the length of its words and lists.
"""

from collections.abc import Callable
from contextlib import suppress

from bpe.tasks.generated.dice import Dice
from bpe.teaching.exercises import cases
from bpe.teaching.exercises.cases import Case

# The small ones come first, so that the first case to fail can usually be worked by hand.
_SIZES = (4, 5, 6, 7, 8, 10, 12, 14)
_LETTERS = "anmod"
# Each letter stands here as often as it is to be drawn.
_WEIGHTED = "aaaannnmod"

Draw = Callable[[str, Dice, int], Case]


def seeded_cases(slug: str) -> tuple[Case, ...]:
    return tuple(drawn_case(slug, seed, size) for seed, size in enumerate(_SIZES, 1))


def drawn_case(slug: str, seed: int, size: int) -> Case:
    return _DRAWS[slug](f"Made-up words {seed}", Dice(f"{slug} {seed}"), size)


def _word(dice: Dice, length: int) -> str:
    return "".join(dice.pick(_WEIGHTED) for _ in range(length))


def _words(dice: Dice, size: int) -> list[str]:
    """One of each length up to the size."""
    return dice.shuffled([_word(dice, length) for length in range(1, size + 1)])


def _corpus(dice: Dice, size: int) -> dict[str, int]:
    highest = dice.pick((2, size, size * size))
    return {word: 1 + dice.below(highest) for word in _words(dice, size)}


def _piece_of(dice: Dice, word: str) -> tuple[int, str]:
    """A place in the word, and some letters from there on."""
    start = dice.below(len(word))
    return start, word[start : start + 1 + dice.below(len(word) - start)]


def _first_merge(title: str, dice: Dice, size: int) -> Case:
    return cases.first_merge_case(title, _corpus(dice, size))


def _apply_merge(title: str, dice: Dice, size: int) -> Case:
    symbols = [_word(dice, 1 + dice.below(2)) for _ in range(3)]
    pair = f"{dice.pick(symbols)} {dice.pick(symbols)}"
    parts = [*symbols, pair]
    words = [" ".join(dice.pick(parts) for _ in word) for word in _words(dice, size)]
    return cases.apply_merge_case(title, pair, words)


def _train(title: str, dice: Dice, size: int) -> Case:
    return cases.train_case(title, _corpus(dice, size), size + dice.below(size))


def _split_word(title: str, dice: Dice, size: int) -> Case:
    corpus = _corpus(dice, size)
    word = dice.pick(list(corpus)) + max(corpus, key=len)
    return cases.split_word_case(title, cases.trained(corpus, 2 * size).merges, word)


def _longest_match(title: str, dice: Dice, size: int) -> Case:
    words = _words(dice, size)
    pieces = (_piece_of(dice, word) for word in words * 2)
    tokens = ["##" + piece if start else piece for start, piece in pieces]
    letters = dice.shuffled(mark + letter for mark in ("", "##") for letter in _LETTERS)[1:]
    return cases.longest_match_case(title, " ".join(dict.fromkeys(tokens + letters)), words)


def _cheapest_split(title: str, dice: Dice, size: int) -> Case:
    """It draws again when two splits tie, which the task rules out."""
    while True:
        word = _word(dice, size)
        pieces = dice.shuffled([*_LETTERS, *(_piece_of(dice, word)[1] for _ in range(size))])
        costs = {piece: len(piece) + dice.below(size * len(piece)) for piece in pieces}
        with suppress(ValueError):
            return cases.cheapest_split_case(title, costs, word)


_DRAWS: dict[str, Draw] = {
    "first-merge": _first_merge,
    "apply-merge": _apply_merge,
    "train": _train,
    "split-word": _split_word,
    "longest-match": _longest_match,
    "cheapest-split": _cheapest_split,
}
