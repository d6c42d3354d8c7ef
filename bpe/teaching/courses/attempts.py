"""An assignment, and the tasks that one student gets for it, on screen or on paper.

All tasks of a level have one size and set the same traps. BPE's corpora are Practice's. Its search
for the other methods is too slow to print a class's sheets, and is not made for a board that
follows wrong choices, so those are drawn here.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, cast

from bpe.engine.errors import translatable
from bpe.engine.methods import Budget, Method
from bpe.tasks.generated.dice import Dice
from bpe.tasks.generated.puzzles import LEVELS, generate
from bpe.tasks.generated.words import english, new_words, related_words
from bpe.tasks.kinds.choice import MultipleChoice
from bpe.tasks.kinds.split import Split
from bpe.tasks.kinds.training import Training
from bpe.tasks.methods import unigram, wordpiece
from bpe.tasks.methods.cheapest_path import CheapestPath
from bpe.tasks.methods.longest_match import LongestMatch
from bpe.tasks.methods.merge_order import longest_match
from bpe.tasks.model import Attempt, Task, Turn, solve
from bpe.tasks.modes.homework import Homework, Mark
from bpe.tasks.setup import Setup, first_round
from bpe.tasks.stored import task_from_json, task_to_json
from bpe.teaching.quiz.drawing import draw_methods_quiz, draw_quiz
from bpe.teaching.worksheets import Worksheet, checksum, worksheet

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


@dataclass(frozen=True)
class MarkedTask:
    """A mark is kept as it was given, so that no later change to the rules can move it."""

    homework: Homework
    points: float
    mark: Mark = field(default_factory=Mark)

    @property
    def task(self) -> Task:
        return self.homework.attempt.task

    @property
    def is_done(self) -> bool:
        return bool(self.homework.attempt.moves) and self.homework.is_done

    @property
    def score(self) -> float:
        return self.points * self.mark.share


class Submission(NamedTuple):
    """One of a student's attempts at an assignment. Until it is handed in, it is their draft."""

    number: int
    parts: tuple[MarkedTask, ...]

    @property
    def revision(self) -> int:
        """It changes with every move on any task."""
        return sum(part.homework.attempt.revision for part in self.parts)

    @property
    def score(self) -> float:
        return round(sum(part.score for part in self.parts), 2)

    @property
    def misconceptions(self) -> list[str]:
        return sorted({name for part in self.parts for name in part.mark.mistakes})

    @property
    def first_undone(self) -> int | None:
        return next((n for n, part in enumerate(self.parts, 1) if not part.is_done), None)

    def with_task(self, number: int, moved: Homework) -> "Submission":
        """The task of this number, counted from 1, is replaced and marked again."""
        changed = MarkedTask(moved, self.parts[number - 1].points, moved.mark)
        return self._replace(parts=(*self.parts[: number - 1], changed, *self.parts[number:]))


@dataclass(frozen=True)
class NamedSheet:
    """A student's tasks on paper. `stored` is what `draw_sheet` gave."""

    title: str
    name: str
    student_id: str
    stored: Mapping[str, Any]

    @property
    def label(self) -> str:
        return str(self.stored["label"])

    @cached_property
    def tasks(self) -> list[tuple[Task, float]]:
        return [(task_from_json(task), points) for task, points in self.stored["tasks"]]

    @staticmethod
    def key(task: Task) -> list[Turn]:
        return list(solve(task))

    @staticmethod
    def worksheet(task: Training) -> Worksheet:
        """The worksheet whose grids give a training task room for counting on paper."""
        return worksheet(task.setup, task.setup.words[0][0])


def new_submission(
    plan: Plan, seed: str, number: int, earlier: Iterable[Submission] = ()
) -> Submission:
    """`seed` is secret, and the student's own."""
    tasks = (part.task for submission in earlier for part in submission.parts)
    asked = {task.topic for task in tasks if isinstance(task, MultipleChoice)}
    # Each begins at a revision of its own, so that a page of other work can make no move on it.
    revision = Dice(f"{seed} {number}").below(2**30)
    drawn = _tasks(plan, f"{seed} {number}", asked)
    parts = (MarkedTask(Homework(Attempt(task, (), revision)), points) for task, points in drawn)
    return Submission(number, tuple(parts))


def draw_sheet(plan: Plan, seed: str) -> dict[str, Any]:
    """A named sheet as JSON. Its tasks are not those of any attempt on screen."""
    tasks = [(task_to_json(task), points) for task, points in _tasks(plan, f"{seed} 0")]
    return {"label": checksum(tasks), "tasks": tasks}


def _tasks(plan: Plan, seed: str, asked: Collection[str] = ()) -> Iterator[tuple[Task, float]]:
    for kind, points in plan.points.items():
        drawn = draw(kind, plan.level, Dice(f"{seed} {kind}"), asked)
        yield from ((task, points / len(drawn)) for task in drawn)


def draw(kind: str, level: int, dice: Dice, asked: Collection[str] = ()) -> list[Task]:
    """`asked` holds quiz topics to avoid."""
    if kind in _QUIZZES:
        return list(_QUIZZES[kind](dice, asked))
    if kind == "train-bpe":
        return [Training(generate(dice.below(2**48), level).setup, asks_figures=True)]
    job, method = cast(tuple[str, Method], kind.split("-"))
    setups = _setups(method, level, dice)
    if job == "train":
        setup = next(each for each in setups if _is_worth_training(each, level))
        return [Training(setup, asks_figures=True)]
    splits: dict[str, Task] = {}
    while len(splits) < _WORDS_TO_SPLIT:
        setup = next(setups)
        if words := _to_split(setup):
            word = dice.pick(words)
            # Unigram splits with all its start pieces, and the others once they are trained.
            splits[word] = Split(setup, word, chosen=() if method == "unigram" else None)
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
    # Every student gets the same number of pieces to compare. A second round follows any first
    # choice, since a missing round would show that the choice was wrong.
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
