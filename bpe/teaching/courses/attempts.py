"""An assignment, and one student's attempt at it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, cast

from bpe.engine.budget import Budget
from bpe.engine.errors import translatable
from bpe.engine.methods import Method
from bpe.tasks.generated.dice import Dice
from bpe.tasks.generated.puzzles import LEVELS, generate
from bpe.tasks.generated.words import english, new_words, related_words
from bpe.tasks.methods import unigram, wordpiece
from bpe.tasks.methods.cheapest_path import CheapestPath
from bpe.tasks.methods.longest_match import LongestMatch
from bpe.tasks.methods.merge_order import longest_match
from bpe.tasks.setup import Setup, first_round
from bpe.teaching.courses.tasks import Asking, Mark, Move, Splitting, Task, Training
from bpe.teaching.quiz.topics import draw_methods_quiz, draw_quiz


class Plan(NamedTuple):
    """What an instructor sets."""

    title: str
    # By kind of task, in the order that students meet them.
    points: Mapping[str, int]
    level: int
    attempts: int
    opens_at: float
    closes_at: float
    time_zone: str

    @property
    def total(self) -> int:
        return sum(self.points.values())


class Part(NamedTuple):
    """A mark is kept as it was given, so that no later change to the rules can move it."""

    task: Task
    points: float
    mark: Mark = Mark()

    @property
    def score(self) -> float:
        return self.points * self.mark.share


class Attempt(NamedTuple):
    number: int
    parts: tuple[Part, ...]
    # How many moves it has taken. A form names it, so that none is applied twice.
    revision: int = 0

    @property
    def stamp(self) -> str:
        return f"{self.number}.{self.revision}"

    @property
    def score(self) -> float:
        return round(sum(part.score for part in self.parts), 2)

    @property
    def misconceptions(self) -> list[str]:
        return sorted({name for part in self.parts for name in part.mark.misconceptions})

    @property
    def first_undone(self) -> int | None:
        return next((n for n, part in enumerate(self.parts, 1) if not part.task.is_done), None)

    def after(self, number: int, move: Move) -> "Attempt":
        """A move on the task of this number, from 1."""
        part = self.parts[number - 1]
        if action := move.get("action"):
            task = replace(part.task, moves=() if action == "start-over" else part.task.moves[:-1])
        else:
            task = part.task.after(move)
        changed = Part(task, part.points, task.mark())
        parts = (*self.parts[: number - 1], changed, *self.parts[number:])
        return Attempt(self.number, parts, self.revision + 1)


def new_attempt(plan: Plan, seed: str, number: int, earlier: Iterable[Attempt] = ()) -> Attempt:
    """`seed` is secret, and the student's own. Attempt 0 is the one on paper."""
    tasks = (part.task for attempt in earlier for part in attempt.parts)
    asked = {task.question.topic for task in tasks if isinstance(task, Asking)}
    parts: list[Part] = []
    for kind, points in plan.points.items():
        drawn = draw(kind, plan.level, Dice(f"{seed} {number} {kind}"), asked)
        parts += (Part(task, points / len(drawn)) for task in drawn)
    return Attempt(number, tuple(parts))


_QUIZZES = {"quiz": draw_quiz, "quiz-methods": draw_methods_quiz}
# What an instructor can set. The keys are stored.
KINDS = {
    "train-bpe": translatable("Train BPE by hand"),
    "split-bpe": translatable("Split two words with BPE"),
    "train-wordpiece": translatable("Train WordPiece by hand"),
    "split-wordpiece": translatable("Split two words with WordPiece"),
    "train-unigram": translatable("Prune a Unigram vocabulary by hand"),
    "split-unigram": translatable("Split two words with Unigram"),
    "quiz": translatable("Answer a quiz on BPE"),
    "quiz-methods": translatable("Answer a quiz on WordPiece and Unigram"),
}
_WORDS_TO_SPLIT = 2
_PRUNINGS = 2
# The corpus behind a list of merges is not shown. It is large enough for merges to compete.
_HIDDEN = LEVELS[3]._replace(words=10, merges=6)


def draw(kind: str, level: int, dice: Dice, asked: Collection[str] = ()) -> list[Task]:
    """`asked` holds quiz topics to avoid."""
    if kind in _QUIZZES:
        return [Asking(question) for question in _QUIZZES[kind](dice, asked)]
    if kind == "train-bpe":
        return [Training(generate(dice.below(2**48), level).setup)]
    job, method = cast(tuple[str, Method], kind.split("-"))
    setups = _setups(method, level, dice)
    if job == "train":
        return [Training(next(each for each in setups if _is_worth_training(each, level)))]
    splits: dict[str, Task] = {}
    while len(splits) < _WORDS_TO_SPLIT:
        setup = next(setups)
        if words := _to_split(setup):
            word = dice.pick(words)
            splits[word] = Splitting(setup, word)
    return list(splits.values())


def _setups(method: Method, level: int, dice: Dice) -> Iterator[Setup]:
    size = _HIDDEN if method == "bpe" else LEVELS[level]
    is_unigram = method == "unigram"
    budget = Budget(merges=_PRUNINGS if is_unigram else size.merges)
    while True:
        first = dice.pick(english(size.longest_word))
        words = related_words(dice, first, size.words, size.longest_word)
        corpus = zip(words, dice.shuffled(range(1, size.highest_count + 1)), strict=False)
        setup = Setup(tuple(corpus), budget=budget, method=method)
        # What a seed draws depends on the start, so it never grows here as it may on a board.
        yield (
            replace(setup, start_pieces=unigram.usual_start(setup.corpus)) if is_unigram else setup
        )


def _is_worth_training(setup: Setup, level: int) -> bool:
    opening = first_round(setup)
    if setup.method == "wordpiece":
        if len(opening.winners) != 1:
            return False
        played = setup.last_round().history()[:-1]
        return bool(wordpiece.lures(opening)) and all(len(each.winners) == 1 for each in played)
    # Everyone has as many pieces to weigh. Whichever goes first, a second round follows: its
    # absence must tell nothing.
    return (
        len(opening.strict_winners) == 1
        and len(opening.choices) == _PRUNINGS + level
        and bool(unigram.lures(opening))
        and not any(setup.is_over(opening.after(choice)) for choice in opening.choices)
    )


def _to_split(setup: Setup) -> list[str]:
    """The words that would test a student on this corpus's tokenizer."""
    if setup.method == "unigram":
        tokenizer = first_round(setup).unswept.tokenizer
        return [word for word in setup.corpus if _has_a_choice(CheapestPath(tokenizer, word))]
    last = setup.last_round()
    if setup.method == "bpe":
        splits = last.tokenizer.split_each(new_words(last))
        return [word for word in splits if splits[word] != longest_match(word, last.tokenizer)]
    letters = set("".join(setup.corpus))
    spelled = (word for word in english() if letters.issuperset(word) and word not in setup.corpus)
    matches = (LongestMatch(last.tokenizer, word) for word in spelled)
    return [match.word for match in matches if 1 < len(match.solution.ends) < len(match.word) - 1]


def _has_a_choice(path: CheapestPath) -> bool:
    """Two pieces cross, and the word is not simply one piece."""
    arcs = path.arcs.values()
    has_crossing = any(a.start < b.start < a.end < b.end for a in arcs for b in arcs)
    return has_crossing and len(path.solution.path) > 1
