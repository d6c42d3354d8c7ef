"""Questions on WordPiece and Unigram. Their wrong options are what the misconceptions give."""

from collections.abc import Iterable, Iterator
from itertools import count

from bpe.engine.bpe.rounds import Row
from bpe.engine.methods import Method
from bpe.tasks.cells import Cell
from bpe.tasks.generated.dice import Dice
from bpe.tasks.generated.puzzles import Puzzle, generate_for
from bpe.tasks.methods import cheapest_path, longest_match, unigram, wordpiece
from bpe.tasks.methods.cheapest_path import CheapestPath
from bpe.tasks.methods.longest_match import GIVES_UP, LongestMatch
from bpe.tasks.mistakes import Mistake
from bpe.teaching.quiz.question import OPTIONS, Aim, Option, Question

_WHY_NOT = {
    Mistake.PLAYS_BPE: "No pair is more frequent, but that wins only in BPE.",
    Mistake.POOLED: "It wins only if a letter with and without `##` counts as one symbol.",
    Mistake.RAREST_PAIR: (
        "No pair is rarer, but a part of it is more common than the pair, which lowers its score."
    ),
    Mistake.RAREST_PIECE: "No piece that can go is rarer, but that is not what counts.",
    Mistake.LONGEST_FIRST: "That takes the longest piece first, as WordPiece would.",
    Mistake.FEWEST_PIECES: "It has the fewest pieces, but they are dear ones.",
}


def top_score(dice: Dice) -> Question:
    """Never a corpus on which counting as BPE does would find the answer too."""
    openings = (puzzle.rounds[0] for puzzle in _puzzles(dice, "wordpiece", 1))
    opening = next(one for one in openings if one.counts[one.choice] < max(one.counts.values()))
    lures = wordpiece.lures(opening)
    # One pair for each misconception, then the runners-up.
    tempting = {found.mistake: pair for pair, found in lures.items()}
    options = []
    for pair in dict.fromkeys([opening.choice, *tempting.values(), *opening.choices]):
        shown = wordpiece.working(opening, pair)
        together, left, right = shown.score
        why = f"It scores {together} ÷ ({left} × {right}) = {shown.figure}."
        why += f" {_WHY_NOT[lures[pair].mistake]}" if pair in lures else ""
        options.append(Option(f"`{shown.left}` + `{shown.right}`", pair == opening.choice, why))
    rows = wordpiece.rows(opening)
    counts = {cell.label: cell.note for row in rows for cell in row.cells}
    return Question(
        "top-score",
        Aim.WORDPIECE,
        "Which pair does WordPiece merge first?",
        tuple(options[:OPTIONS]),
        f"{options[0].text} has the top score: a pair’s count ÷ (left count × right count).",
        tuple(Row(row.word, tuple(cell.label for cell in row.cells), row.seen) for row in rows),
        listed=("Symbol counts", *(f"`{label}` {seen}" for label, seen in sorted(counts.items()))),
    )


def wordpiece_split(dice: Dice) -> Question:
    """As often a word that is lost as one that splits, so that [UNK] is no safe guess."""
    puzzle = next(_puzzles(dice, "wordpiece", 1))
    task = LongestMatch(puzzle.rounds[-1].tokenizer, dice.pick(puzzle.setup.new_words))
    size, good = len(task.word), task.good_part.ends
    cuts = [range(1, size + 1), [size], *([end, size] for end in dice.shuffled(range(1, size)))]
    keys = [
        task.solution.key,
        GIVES_UP,
        ",".join([*(str(end) for end in good if end < size), GIVES_UP]),
        *(",".join(map(str, ends)) for ends in cuts),
    ]
    attempts = [task.answer(key) for key in dict.fromkeys(keys)][:OPTIONS]
    if task.solution.gives_up:
        why = f"No token fits at `{task.solution.stuck_at.label}`, so the whole word is `[UNK]`."
    else:
        why = f"In {_written(task.solution.cells)}, each token is the longest that fits."
    return Question(
        "wordpiece-split",
        Aim.WORDPIECE,
        f"With this vocabulary, what does WordPiece make of *{task.word}*?",
        tuple(Option(_written(each.cells), each.correct, _first_slip(each)) for each in attempts),
        why,
        listed=("Vocabulary", *(f"`{cell.label}`" for cell in task.vocabulary)),
    )


def _first_slip(attempt: longest_match.Matches) -> str:
    slip = attempt.slip
    if attempt.correct:
        return ""
    if not slip:
        return "If any part fails, WordPiece gives up the whole word."
    if slip.taken and slip.taken.id < 0:
        return f"`{slip.taken.label}` is not in the vocabulary."
    fits = slip.fits.label if slip.fits else ""
    if slip.taken:
        return f"`{slip.taken.label}` fits, but `{fits}` is longer."
    return f"There is no need to give up at `{slip.letter.label}`: `{fits}` fits there."


def cheapest(dice: Dice) -> Question:
    task, wrong = next(
        (task, wrong)
        for puzzle in _puzzles(dice, "unigram", 2)
        for task in unigram.opening_paths(puzzle.rounds[0].unswept)
        if task.lures and task.solution.tenths == task.least_tenths
        if len(wrong := _wrong_paths(task)) >= OPTIONS - 1
    )

    def option(attempt: cheapest_path.ArcPath) -> Option:
        terms = " + ".join(_price(arc.tenths) for arc in attempt.path)
        why = f"It costs {terms}" + (f" = {_price(attempt.tenths)}." if attempt.path[1:] else ".")
        why += f" {_WHY_NOT[attempt.diagnosis.mistake]}" if attempt.diagnosis else ""
        return Option(_written(attempt.cells), attempt.correct, why)

    prices = {arc.label: arc.tenths for arc in sorted(task.arcs.values())}
    return Question(
        "cheapest-path",
        Aim.UNIGRAM,
        f"With these pieces, which of these splits of *{task.word}* would Unigram choose?",
        tuple(map(option, [task.solution, *wrong[: OPTIONS - 1]])),
        f"Unigram takes the cheapest path, and {_written(task.solution.cells)} costs only "
        f"{_price(task.solution.tenths)}.",
        listed=("Costs", *(f"`{label}` {_price(tenths)}" for label, tenths in prices.items())),
    )


def _wrong_paths(task: CheapestPath) -> list[cheapest_path.ArcPath]:
    """Those that a misconception gives, then the rest from the cheapest."""
    paths = [task.answer()]
    for arc in sorted(task.arcs.values()):
        ready = (each for each in paths if (each.path[-1].end if each.path else 0) == arc.start)
        paths += [task.answer(each.key_after(arc)) for each in ready]
    wrong = (each for each in paths if each.is_complete and not each.correct)
    return sorted(wrong, key=lambda each: (not each.diagnosis, each.tenths))


def missed_least(dice: Dice) -> Question:
    first = next(_puzzles(dice, "unigram", 1)).rounds[0]
    lures, options = unigram.lures(first), []
    for choice in list(dict.fromkeys([first.choice, *lures, *first.choices]))[: OPTIONS - 1]:
        shown = unigram.working(first, choice)
        detours = ", and ".join(
            f"*{detour.label}* becomes {_written(detour.after)}" for detour in shown.detours
        )
        terms = " + ".join(f"{detour.seen} × {detour.extra:.2f}" for detour in shown.detours)
        why = f"Without it, {detours}. The loss rises by {terms} ≈ {shown.figure}."
        found = unigram.diagnose(first, choice)
        why += f" {_WHY_NOT[found.mistake]}" if found else ""
        options.append(Option(f"`{shown.piece}`", choice in first.winners, why))
    pieces = unigram.price_list(first.priced)
    letter = min((piece for piece in pieces if piece.is_character), key=lambda piece: piece.seen)
    return Question(
        "missed-least",
        Aim.UNIGRAM,
        "Each word is shown on its cheapest path. Which piece does Unigram prune next?",
        (*options, Option(f"`{letter.label}`", False, "Single letters are never pruned.")),
        f"{options[0].text} would be missed least: the loss rises least without it.",
        tuple(first.rows),
        listed=("Costs", *(f"`{piece.label}` {_price(piece.tenths)}" for piece in pieces)),
    )


def _puzzles(dice: Dice, method: Method, level: int) -> Iterator[Puzzle]:
    return (generate_for(method, seed, level) for seed in count(dice.below(2**48)))


def _written(split: Iterable[Cell]) -> str:
    return f"`{'·'.join(cell.label for cell in split)}`"


def _price(tenths: int) -> str:
    return f"{tenths / 10:.1f}"
