"""Questions whose answer is a number."""

from bpe.tasks.generated.dice import Dice
from bpe.tasks.generated.traps import Trap, lures
from bpe.teaching.quiz.pairs import arithmetic, overlap_note, puzzles, written
from bpe.teaching.quiz.question import OPTIONS, Aim, Option, Question

# A wrong number, and the slip that gives it.
Slips = list[tuple[int, str]]


def pair_count(dice: Dice) -> Question:
    opening = next(
        puzzle.rounds[0] for puzzle in puzzles(dice, 3) if lures(Trap.OVERLAP, puzzle.rounds[0])
    )
    pair = left, right = opening.choice
    shares = opening.shares(pair)
    places = sum(share.occurrences for share in shares)
    once = sum(share.seen for share in shares)
    total = opening.counts[pair]
    letters = {
        symbol: sum(row.symbols.count(symbol) * row.seen for row in opening.rows) for symbol in pair
    }
    slips = [
        (once, "That counts the pair just once in each word."),
        (places, "That counts the places, but not how often each word was seen."),
        (max(share.total for share in shares), "That is one word’s share. Add the others."),
        (
            total + (opening.counts[right, left] if left != right else 0),
            f"That adds in {written((right, left))}, which is another pair.",
        ),
        *((n, f"That counts every `{symbol}`, paired or not.") for symbol, n in letters.items()),
        (places * once, "That multiplies the totals. Work word by word, then add."),
        (sum(row.seen for row in opening.rows), "That counts every word of the corpus."),
    ]
    return Question(
        "pair-count",
        Aim.TRAIN,
        f"What is the count of {written(pair)} in this corpus?{overlap_note(opening)}",
        _options(dice, total, slips),
        f"{arithmetic(opening, pair)} Every place counts, as often as its word was seen.",
        opening.rows,
    )


def vocabulary_size(dice: Dice) -> Question:
    rounds = next(puzzles(dice, 1)).rounds
    last = rounds[-1]
    tokenizer = last.tokenizer
    letters, merges = len(tokenizer.alphabet), len(tokenizer.merges)
    size = len(tokenizer.vocabulary)
    halves = {symbol for merge in tokenizer.merges for symbol in merge.pair}
    written_out = sum(len(row.word) for row in last.rows)
    slips = [
        (size - len(halves), "That drops the symbols that were merged. They stay."),
        (letters, "That is the alphabet alone. Each merge adds a token."),
        (merges, "That is the new tokens alone. The alphabet stays."),
        (letters + 2 * merges, "That adds two tokens for each merge. A merge makes one."),
        (size + len(last.rows), "That adds the words too. Only a merge can make a word a token."),
        (written_out + merges, "That counts a letter each time it is written. It is one token."),
    ]
    return Question(
        "vocabulary-size",
        Aim.TRAIN,
        f"BPE starts from the letters of this corpus and makes these {merges} merges. "
        "How many tokens does its vocabulary hold then, not counting `<unk>`?",
        _options(dice, size, slips),
        f"The alphabet has {letters} letters, `{' '.join(tokenizer.alphabet)}`, and each merge "
        f"adds one token: {letters} + {size - letters} = {size}. Nothing ever leaves a vocabulary.",
        rounds[0].rows,
        tuple(merge.pair for merge in tokenizer.merges),
    )


def _options(dice: Dice, right: int, slips: Slips) -> tuple[Option, ...]:
    """The right number is as likely to be the smallest as the largest, or any between."""
    whys: dict[int, str] = {}
    for number, why in slips:
        # A number that two slips give is evidence of neither.
        whys[number] = _off(number, right) if number in whys else why
    for step in range(1, OPTIONS):
        for number in (right - step, right + step):
            whys.setdefault(number, _off(number, right))
    lower = [number for number in whys if 0 < number < right][: dice.below(OPTIONS)]
    higher = [number for number in whys if number > right][: OPTIONS - 1 - len(lower)]
    wrong = (Option(str(number), False, whys[number]) for number in lower + higher)
    return (Option(str(right), True), *wrong)


def _off(number: int, right: int) -> str:
    return "That is too few." if number < right else "That is too many."
