"""The question that asks how a new word is split."""

from collections.abc import Iterator
from itertools import accumulate, islice

from bpe.engine.bpe.merges import replay
from bpe.engine.bpe.rounds import round_after
from bpe.engine.bpe.tokenizer import Tokenizer
from bpe.engine.bpe.trace import trace
from bpe.engine.conventions import Conventions
from bpe.engine.symbols import Word
from bpe.tasks.generated.dice import Dice
from bpe.tasks.generated.words import english, new_words, related_words
from bpe.tasks.methods.merge_order import left_to_right, longest_match
from bpe.teaching.quiz.pairs import written
from bpe.teaching.quiz.question import OPTIONS, Aim, Option, Question

_WORDS, _MERGES = 10, 6
_LONGEST = "That takes the longest token from the left. BPE goes through the merges in order."
_LEFT_FIRST = "That merges from left to right. The order of the merges decides, not of the letters."
_EITHER = (
    "Taking the longest token from the left gives that, and so does merging from left to right. "
    "BPE goes through the merges in order."
)


def new_word_split(dice: Dice) -> Question:
    return _question(*next(_telling_words(dice)))


def split_question(dice: Dice, tokenizer: Tokenizer, word: str) -> Question:
    """The same question about a given word."""
    return _question(tokenizer, word, _wrong_splits(dice, word, tokenizer)[: OPTIONS - 1])


def _question(tokenizer: Tokenizer, word: str, wrong: list[tuple[Word, str]]) -> Question:
    steps = [
        f"merge {step.rank} gives {_written(step.symbols)}"
        for step in trace(tokenizer, word, fired_only=True)[1:]
    ]
    return Question(
        "new-word",
        Aim.SPLIT,
        f"A tokenizer learned these merges, in this order. It knows every letter of *{word}*, "
        "but never saw the word. How does it split it?",
        (
            Option(_written(tokenizer.split_word(word)), True),
            *(Option(_written(split), False, why) for split, why in wrong),
        ),
        f"Start from {_written(tuple(word))} and try each merge in turn: {', then '.join(steps)}. "
        "The other merges find no pair when their turn comes.",
        merges=tuple(merge.pair for merge in tokenizer.merges),
    )


def _telling_words(dice: Dice) -> Iterator[tuple[Tokenizer, str, list[tuple[Word, str]]]]:
    """Words that longest match gets wrong, each with enough wrong splits to offer."""
    while True:
        # The corpus is not shown, so it need set no traps.
        words = related_words(dice, dice.pick(english()), _WORDS, longest=8)
        opening = round_after({word: 1 + dice.below(9) for word in words}, Conventions())
        *_, trained = islice(opening.onward(), _MERGES + 1)
        tokenizer = trained.tokenizer
        for word in dice.shuffled(new_words(trained)):
            if longest_match(word, tokenizer) != replay(tuple(word), tokenizer.merges):
                wrong = _wrong_splits(dice, word, tokenizer)
                if len(wrong) >= OPTIONS - 1:
                    yield tokenizer, word, wrong[: OPTIONS - 1]


def _wrong_splits(dice: Dice, word: str, tokenizer: Tokenizer) -> list[tuple[Word, str]]:
    right, longest = tokenizer.split_word(word), longest_match(word, tokenizer)
    leftmost = left_to_right(word, tokenizer)
    whys = {longest: _EITHER} if longest == leftmost else {longest: _LONGEST, leftmost: _LEFT_FIRST}
    # Near misses of both splits, so that the right one is not the one that the rest resemble.
    near = [*_near_misses(right, tokenizer), *_near_misses(longest, tokenizer)]
    # Finer cuts first, coarser first, or mixed: the number of tokens must give nothing away.
    lean = dice.pick((-1, 0, 1))
    for split in sorted(dice.shuffled(near), key=lambda miss: lean * len(miss)):
        whys.setdefault(split, _why_not(split, tokenizer))
    return [(split, why) for split, why in whys.items() if split != right]


def _near_misses(split: Word, tokenizer: Tokenizer) -> Iterator[Word]:
    """The split with one merge left undone, or with one token joined to a neighbour."""
    made_by = {merge.symbol: merge.pair for merge in tokenizer.merges}
    for place, token in enumerate(split):
        before, after = split[:place], split[place + 1 :]
        if pair := made_by.get(token):
            yield *before, *pair, *after
            if after and (joined := token + after[0]) not in made_by:
                yield *before, joined, *after[1:]


def _why_not(split: Word, tokenizer: Tokenizer) -> str:
    """It names a merge only if that merge really fires in this word."""
    for piece in split:
        if piece not in tokenizer.ids:
            return f"No merge makes `{piece}`, so it is no token."
    for step in trace(tokenizer, "".join(split), fired_only=True):
        if step.merge and not _cuts(split) <= _cuts(step.symbols):
            return f"Merge {step.rank} joins {written(step.merge.pair)}, so no cut is left there."
    return "Each piece is a token, but the merges lead elsewhere."


def _cuts(split: Word) -> set[int]:
    return set(accumulate(map(len, split)))


def _written(split: Word) -> str:
    return f"`{'·'.join(split)}`"
