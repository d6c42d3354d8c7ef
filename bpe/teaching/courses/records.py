"""Who a student is, what they may still do, and their mark. No page is needed for any of it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from bpe.tasks.mistakes import Mistake
from bpe.teaching.courses.attempts import Plan

# The hand-in time of an attempt that was ended for its student.
NEVER = 0.0
# An overruling of this attempt is a mark on paper. It belongs to the id, not to any work.
PAPER = 0


class Student(NamedTuple):
    """One person's work, under the id and name that it bears. Several may bear the same id.

    At most one of those has a personal link. It comes from the roster, and typing never reaches it.
    """

    # Ours, and random. `student_id` is the school's, as it was given.
    key: str
    student_id: str
    name: str
    # The secret that lets a browser into this work.
    code: str
    # Whether anybody has begun it.
    is_claimed: bool
    # Their columns in the roster, if any. None for typed work, and for one left off the roster.
    listing: Mapping[str, str] | None
    closes_at: float | None
    extra_attempts: int
    # The secret in the personal link.
    link: str | None = None
    # Why it counts ahead of other work under its id.
    chosen_by: Literal["link", "instructor"] | None = None

    @property
    def is_preview(self) -> bool:
        """The instructor, trying the assignment out."""
        return not self.student_id


class Result(NamedTuple):
    """An attempt, without its tasks."""

    number: int
    score: float
    misconceptions: list[str]
    # None while it is a draft.
    handed_in_at: float | None


class Overruling(NamedTuple):
    # None gives the server's mark back.
    score: float | None
    note: str
    made_at: float
    # The number of the attempt that it applies to. None fixes the work's final mark.
    attempt: int | None = None


class Record(NamedTuple):
    """A student in an assignment, at the moment `now`."""

    plan: Plan
    student: Student
    results: list[Result]
    overrulings: list[Overruling]
    now: float
    # Why the instructor has yet to say which work under this id counts.
    undecided: Literal["rival work", "another name"] | None = None

    @property
    def closes_at(self) -> float:
        own = self.student.closes_at or 0
        return own if self.student.is_preview else max(own, self.plan.closes_at)

    @property
    def is_closed(self) -> bool:
        return self.now >= self.closes_at

    @property
    def is_open(self) -> bool:
        has_opened = self.student.is_preview or self.now >= self.plan.opens_at
        return has_opened and not self.is_closed

    @property
    def has_draft(self) -> bool:
        return bool(self.results) and self.results[-1].handed_in_at is None

    @property
    def is_working(self) -> bool:
        return self.has_draft and self.is_open

    @property
    def attempts(self) -> int:
        return self.plan.attempts + self.student.extra_attempts

    @property
    def can_start(self) -> bool:
        return self.is_open and not self.has_draft and len(self.results) < self.attempts

    @property
    def counted(self) -> list[Result]:
        """An attempt that is still open at the closing time counts as it stands."""
        return self.results[:-1] if self.has_draft and not self.is_closed else self.results

    @property
    def has_marks(self) -> bool:
        """Whether the work has an attempt or a final mark of its own."""
        return bool(self.results or self.overruling_of(None))

    def overruling_of(self, attempt: int | None) -> Overruling | None:
        last = next((each for each in self.overrulings[::-1] if each.attempt == attempt), None)
        return last if last and last.score is not None else None

    def score(self, result: Result) -> float:
        overruling = self.overruling_of(result.number)
        return result.score if overruling is None or overruling.score is None else overruling.score

    @property
    def best(self) -> Result | None:
        return max(self.counted, key=self.score, default=None)

    @property
    def paper(self) -> Overruling | None:
        return self.overruling_of(PAPER)

    @property
    def final(self) -> Overruling | None:
        return self.paper or self.overruling_of(None)

    @property
    def overruling(self) -> Overruling | None:
        """The one that gives the mark, if one does."""
        return self.final or (self.overruling_of(best.number) if (best := self.best) else None)

    @property
    def mark(self) -> float | None:
        """The best attempt, unless the instructor has fixed the final mark."""
        if final := self.final:
            return final.score
        return self.score(best) if (best := self.best) else None

    @property
    def without_paper(self) -> "Record":
        kept = [each for each in self.overrulings if each.attempt != PAPER]
        return self._replace(overrulings=kept)

    @property
    def status(self) -> str:
        if self.undecided:
            return f"undecided: {self.undecided}"
        if not self.results:
            return "marked on paper" if self.final else "not started"
        if not self.counted:
            return "working"
        return "handed in" if any(each.handed_in_at for each in self.counted) else "unfinished"


def commonest_misconceptions(records: Iterable[Record]) -> list[tuple[str, int]]:
    """Each one's description, and how many students showed it."""
    students = Counter(
        name
        for record in records
        for name in sorted({name for result in record.counted for name in result.misconceptions})
    )
    return [(Mistake(name).description, count) for name, count in students.most_common()]
