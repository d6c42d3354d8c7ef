"""Questions on generated corpora. templates/quiz/computed.html puts each topic into words.

Their wrong options are what the usual mistakes give. A seed's questions depend on every throw
of the dice here, and on the order of the throws.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import accumulate, count, islice

from bpe.engine.bpe.rounds import round_after
from bpe.engine.bpe.tokenizer import BpeTokenizer, trace
from bpe.engine.conventions import Conventions
from bpe.engine.methods import Budget, Method
from bpe.engine.symbols import Pair, Word
from bpe.tasks.cells import labels
from bpe.tasks.generated.dice import Dice
from bpe.tasks.generated.puzzles import Puzzle, Trap, generate_for, lures
from bpe.tasks.generated.words import english, new_words, related_words
from bpe.tasks.kinds.choice import NO_JOINS, MultipleChoice, offering
from bpe.tasks.kinds.figure import Figure
from bpe.tasks.kinds.pick import Pick
from bpe.tasks.kinds.split import Split
from bpe.tasks.methods import unigram, wordpiece
from bpe.tasks.methods.cheapest_path import ArcPath, CheapestPath
from bpe.tasks.methods.longest_match import GIVES_UP, LongestMatch
from bpe.tasks.methods.merge_order import left_to_right, longest_match
from bpe.tasks.setup import Setup

OPTIONS = 4
# The size of the hidden corpus, and of the list of merges, with which a new word is split.
_WORDS, _MERGES = 10, 6


def _puzzles(dice: Dice, level: int, method: Method = "bpe") -> Iterator[Puzzle]:
    return (generate_for(method, seed, level) for seed in count(dice.below(2**48)))


def _first_merge(dice: Dice) -> MultipleChoice:
    board = Pick(next(_puzzles(dice, 1)).setup)
    return _bpe_pairs(dice, board, lures(Trap.WEIGHTS, board.round)[:1])


def _second_merge(dice: Dice) -> MultipleChoice:
    puzzle = next(each for each in _puzzles(dice, 2) if lures(Trap.RECOUNT, each.rounds[1]))
    before, after = puzzle.rounds[:2]
    # A loser holds the new symbol too, so that the symbol does not mark the winner.
    made = after.tokenizer.merges[0].symbol
    decoys = [pair for pair in after.counts if made in pair and pair not in after.winners]
    tempting = lures(Trap.RECOUNT, after)[:1] + dice.shuffled(decoys)[:1]
    question = _bpe_pairs(dice, Pick(puzzle.setup, chosen=after.chosen), tempting)
    return replace(question, rows=before.rows)


def _tied_merge(dice: Dice) -> MultipleChoice:
    board = next(
        Pick(puzzle.setup, chosen=current.chosen)
        for puzzle in _puzzles(dice, 2)
        for current in puzzle.rounds
        if len(current.winners) > 1
    )
    return _bpe_pairs(dice, board, lures(Trap.WEIGHTS, board.round)[:1])


def _bpe_pairs(dice: Dice, board: Pick, tempting: list[Pair]) -> MultipleChoice:
    """Up to two winners, the tempting pairs, what other mistakes lead to, and the runners-up."""
    current = board.round
    losers = [pair for pair in current.choices if pair not in current.winners]
    lured = [pair for trap in Trap for pair in dice.shuffled(lures(trap, current))[:1]]
    return _pairs(board, dice.shuffled(current.winners)[:2] + tempting + lured + losers)


def _pairs(board: Pick, pairs: list[Pair]) -> MultipleChoice:
    offered = list(dict.fromkeys(pairs))[:OPTIONS]
    return offering(board, ("+".join(labels(pair, board.round.tokenizer)) for pair in offered))


def _pair_count(dice: Dice) -> MultipleChoice:
    puzzle = next(each for each in _puzzles(dice, 3) if lures(Trap.OVERLAP, each.rounds[0]))
    opening = puzzle.rounds[0]
    pair = left, right = opening.choice
    shares, total = opening.shares(pair), opening.counts[pair]
    places = sum(share.occurrences for share in shares)
    once = sum(share.seen for share in shares)
    letters = {
        symbol: sum(row.symbols.count(symbol) * row.seen for row in opening.rows) for symbol in pair
    }
    slips: list[tuple[int, tuple[str, ...]]] = [
        # The board names the mistakes behind these three.
        *((number, ()) for number in (once, places, max(share.total for share in shares))),
        (total + (opening.counts[right, left] if left != right else 0), ("reversed", right, left)),
        *((number, ("every-symbol", symbol)) for symbol, number in letters.items()),
        (places * once, ("multiplied",)),
        (sum(row.seen for row in opening.rows), ("every-word",)),
    ]
    reasons = _wrong_numbers(dice, total, slips)
    return replace(offering(Figure(puzzle.setup, pair), [str(total), *reasons]), reasons=reasons)


def _vocabulary_size(dice: Dice) -> MultipleChoice:
    opening, *_, last = next(_puzzles(dice, 1)).rounds
    tokenizer = last.tokenizer
    letters, merges, size = map(len, (tokenizer.alphabet, last.chosen, tokenizer.vocabulary))
    slips: list[tuple[int, tuple[str, ...]]] = [
        (size - len({symbol for pair in last.chosen for symbol in pair}), ("parts-dropped",)),
        (letters, ("alphabet-alone",)),
        (merges, ("merges-alone",)),
        (letters + 2 * merges, ("two-a-merge",)),
        (size + len(last.rows), ("words-added",)),
        (sum(len(row.word) for row in last.rows) + merges, ("letters-repeated",)),
    ]
    reasons = _wrong_numbers(dice, size, slips)
    return MultipleChoice(
        (str(size), *reasons), (str(size),), reasons=reasons, rows=opening.rows, merges=last.chosen
    )


def _wrong_numbers(
    dice: Dice, right: int, slips: list[tuple[int, tuple[str, ...]]]
) -> dict[str, tuple[str, ...]]:
    """Wrong numbers with their reasons. The right number is equally likely to have any rank."""
    reasons: dict[int, tuple[str, ...]] = {}
    for number, reason in slips:
        # A number that two slips give is evidence of neither.
        reasons[number] = () if number in reasons else reason
    for step in range(1, OPTIONS):
        reasons.setdefault(right - step, ())
        reasons.setdefault(right + step, ())
    lower = [number for number in reasons if 0 < number < right][: dice.below(OPTIONS)]
    higher = [number for number in reasons if number > right][: OPTIONS - 1 - len(lower)]
    return {
        str(number): reasons[number] or ("too-few" if number < right else "too-many",)
        for number in lower + higher
    }


def _new_word(dice: Dice) -> MultipleChoice:
    """The word is one that longest match gets wrong, and that has enough wrong splits to offer."""
    while True:
        # The corpus is not shown, so it need set no traps.
        words = related_words(dice, dice.pick(english()), _WORDS, longest=8)
        corpus = {word: 1 + dice.below(9) for word in words}
        *_, trained = islice(round_after(corpus, Conventions()).onward(), _MERGES + 1)
        setup = Setup(tuple(corpus.items()), budget=Budget(merges=_MERGES))
        for word in dice.shuffled(new_words(trained)):
            if longest_match(word, trained.tokenizer) != trained.tokenizer.split_word(word):
                question = split_question(dice, Split(setup, word, chosen=trained.chosen))
                if len(question.options) == OPTIONS:
                    return question


def split_question(dice: Dice, board: Split) -> MultipleChoice:
    """How BPE splits a word of plain letters, with the right option first."""
    word, tokenizer = board.word, board.round.tokenizer
    right, longest = tokenizer.split_word(word), longest_match(word, tokenizer)
    leftmost = left_to_right(word, tokenizer)
    # Both splits have near misses, so that the right one is not the one that the rest resemble.
    near = [*_near_misses(right, tokenizer), *_near_misses(longest, tokenizer)]
    # Finer or coarser cuts may come first, so that the number of tokens gives nothing away.
    lean = dice.pick((-1, 0, 1))
    near = sorted(dice.shuffled(near), key=lambda miss: lean * len(miss))
    offered = list(dict.fromkeys([right, longest, leftmost, *near]))[:OPTIONS]
    splits = {_joins(split) or NO_JOINS: split for split in offered}
    question = offering(board, splits, "new-word")
    reasons = {
        key: ("either-shortcut",) if split == longest == leftmost else _why_not(split, tokenizer)
        for key, split in splits.items()
        if key not in (*question.right, *question.mistakes)
    }
    return replace(question, reasons=reasons)


def _near_misses(split: Word, tokenizer: BpeTokenizer) -> Iterator[Word]:
    """The split with one merge left undone, or with one token joined to a neighbour."""
    made_by = {merge.symbol: merge.pair for merge in tokenizer.merges}
    for place, token in enumerate(split):
        before, after = split[:place], split[place + 1 :]
        if pair := made_by.get(token):
            yield *before, *pair, *after
            if after and (joined := token + after[0]) not in made_by:
                yield *before, joined, *after[1:]


def _why_not(split: Word, tokenizer: BpeTokenizer) -> tuple[str, ...]:
    """It names a merge only if that merge really fires in this word."""
    for piece in split:
        if piece not in tokenizer.ids:
            return "no-token", piece
    for step in trace(tokenizer, "".join(split), fired_only=True):
        if step.merge and not _cuts(split) <= _cuts(step.symbols):
            return "cut-joined", str(step.rank), *step.merge.pair
    return ("other-tokens",)


def _cuts(split: Word) -> set[int]:
    return set(accumulate(map(len, split)))


def _joins(split: Word) -> str:
    """A split's key on its board, which lists the seams that are joined."""
    return ",".join(str(seam) for seam in range(1, len("".join(split))) if seam not in _cuts(split))


def _top_score(dice: Dice) -> MultipleChoice:
    """The corpus is never one on which counting as BPE does would find the answer too."""
    boards = (Pick(puzzle.setup) for puzzle in _puzzles(dice, 1, "wordpiece"))
    board = next(
        each
        for each in boards
        if each.round.counts[each.round.choice] < max(each.round.counts.values())
    )
    one_each = {found.mistake: pair for pair, found in wordpiece.lures(board.round).items()}
    return _pairs(board, [board.round.choice, *one_each.values(), *board.round.choices])


def _wordpiece_split(dice: Dice) -> MultipleChoice:
    """The word is unknown as often as it splits, so that [UNK] is no safe guess."""
    puzzle = next(_puzzles(dice, 1, "wordpiece"))
    last, word = puzzle.rounds[-1], dice.pick(puzzle.setup.new_words)
    splitter, size = LongestMatch(last.tokenizer, word), len(word)
    cuts = [range(1, size + 1), [size], *([end, size] for end in dice.shuffled(range(1, size)))]
    keys = [
        splitter.solution.key,
        GIVES_UP,
        ",".join([*(str(end) for end in splitter.good_part.ends if end < size), GIVES_UP]),
        *(",".join(map(str, ends)) for ends in cuts),
    ]
    board = Split(puzzle.setup, word, chosen=last.chosen)
    return offering(board, list(dict.fromkeys(keys))[:OPTIONS])


def _cheapest_path(dice: Dice) -> MultipleChoice:
    setup, splitter, wrong = next(
        (puzzle.setup, splitter, wrong)
        for puzzle in _puzzles(dice, 2, "unigram")
        for splitter in unigram.opening_paths(puzzle.rounds[0].unswept)
        if splitter.lures and splitter.solution.tenths == splitter.least_tenths
        if len(wrong := _wrong_paths(splitter)) >= OPTIONS - 1
    )
    paths = [splitter.solution, *wrong][:OPTIONS]
    return offering(Split(setup, splitter.word, chosen=()), (path.key for path in paths))


def _wrong_paths(splitter: CheapestPath) -> list[ArcPath]:
    """Those that a mistake gives come first, and then the rest from the cheapest."""
    paths = [splitter.answer()]
    for arc in sorted(splitter.arcs.values()):
        ready = (each for each in paths if (each.path[-1].end if each.path else 0) == arc.start)
        paths += [splitter.answer(each.key_after(arc)) for each in ready]
    wrong = (each for each in paths if each.is_complete and not each.correct)
    return sorted(wrong, key=lambda each: (not each.diagnosis, each.tenths))


def _missed_least(dice: Dice) -> MultipleChoice:
    board = Pick(next(_puzzles(dice, 1, "unigram")).setup)
    first = board.round
    choices = list(dict.fromkeys([first.choice, *unigram.lures(first), *first.choices]))
    letters = (piece for piece in unigram.price_list(first.priced) if piece.is_character)
    letter = min(letters, key=lambda piece: piece.seen).label
    question = offering(board, [*(piece for (piece,) in choices[: OPTIONS - 1]), letter])
    return replace(question, reasons={letter: ("single-letter",)})


# By topic. A topic is stored, so it is never changed or used again.
GENERATORS: dict[str, Callable[[Dice], MultipleChoice]] = {
    "first-merge": _first_merge,
    "pair-count": _pair_count,
    "second-merge": _second_merge,
    "tied-merge": _tied_merge,
    "vocabulary-size": _vocabulary_size,
    "new-word": _new_word,
    "top-score": _top_score,
    "wordpiece-split": _wordpiece_split,
    "cheapest-path": _cheapest_path,
    "missed-least": _missed_least,
}
