"""One line for each id: which of the work under it counts, and what looks doubtful."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import regex

from bpe.files.rosters import folded
from bpe.teaching.courses.records import Overruling, Record, Student

_SPELLED_OUT = str.maketrans({"æ": "ae", "œ": "oe", "ð": "d", "þ": "th", "ı": "i"})


@dataclass(frozen=True)
class Line:
    """All that bears one id."""

    records: list[Record]

    @cached_property
    def entry(self) -> Record | None:
        """The roster's own, which has the personal link and any mark on paper."""
        return next((each for each in self.records if each.student.link), None)

    @cached_property
    def works(self) -> list[Record]:
        return [each for each in self.records if each.student.is_claimed]

    @cached_property
    def marked(self) -> list[Record]:
        """Work with nothing in it is nobody's rival, even if it came through the link."""
        return [work for work in self.works if work.has_marks]

    @cached_property
    def chosen(self) -> Record | None:
        """The work that came through the personal link, or else the instructor's choice."""
        by_reason = {work.student.chosen_by: work for work in self.marked}
        return by_reason.get("link") or by_reason.get("instructor")

    @cached_property
    def counting(self) -> Record | None:
        """None while the instructor has to choose."""
        if self.chosen or self.marked[1:] or any(map(self.has_other_name, self.marked)):
            return self.chosen
        return (self.marked or self.works or [self.entry or self.records[0]])[0]

    @property
    def paper(self) -> Overruling | None:
        return self.entry.paper if self.entry else None

    def is_displaced(self, student: Student) -> bool:
        """Whether other work was chosen over this student's. It tells nothing of the roster."""
        return self.chosen is not None and self.chosen.student.key != student.key

    @property
    def student(self) -> Student:
        return (self.entry or self.counting or self.works[0]).student

    @cached_property
    def record(self) -> Record:
        """What goes into the grade files, under the roster's name and id."""
        who, work = self.student, self.counting
        if self.entry and self.paper:
            work = work or self.entry
            work = work._replace(overrulings=[*work.overrulings, self.paper])
        elif work is None:
            work = self.works[0]._replace(
                results=[],
                overrulings=[],
                undecided="rival work" if self.marked[1:] else "another name",
            )
        name = who.name or work.student.name
        named = work.student._replace(student_id=who.student_id, name=name, listing=who.listing)
        return work._replace(student=named)

    def has_other_name(self, work: Record) -> bool:
        """Whether its typed name shares no word with the roster's."""
        if not (self.entry and self.entry.student.name) or work is self.entry:
            return False
        return _words(work.student.name).isdisjoint(_words(self.entry.student.name))

    def misses_extras(self, work: Record) -> bool:
        """Typed work lacks the entry's extra time and attempts, lest a classmate learn of them."""
        entry = self.entry
        if entry is None or entry.student.is_claimed:
            return False
        return entry.closes_at > work.closes_at or entry.attempts > work.attempts

    def is_under_paper_mark(self, work: Record) -> bool:
        return self.paper is not None and work is not self.entry

    @cached_property
    def is_doubtful(self) -> bool:
        doubts = (self.has_other_name, self.misses_extras, self.is_under_paper_mark)
        return len(self.works) > 1 or any(doubt(work) for work in self.works for doubt in doubts)


def lines_of(records: Iterable[Record]) -> list[Line]:
    """In the order of their names."""
    by_id = defaultdict(list)
    for record in records:
        by_id[folded(record.student.student_id)].append(record)

    def place(line: Line) -> tuple[str, str]:
        return plain_name(line.record.student.name), folded(line.student.student_id)

    return sorted(map(Line, by_id.values()), key=place)


def _words(name: str) -> set[str]:
    """The whole name is one too, since 王小明 is written with a space or without."""
    words = regex.findall(r"\w+", plain_name(name))
    return {*words, "".join(words)}


def plain_name(name: str) -> str:
    """Without case or accents: Émile is emile, and Łucja is lucja."""
    letters = regex.sub(r"\p{Mn}", "", unicodedata.normalize("NFKD", name).casefold())
    return "".join(map(_base_letter, letters)).translate(_SPELLED_OUT)


@cache
def _base_letter(letter: str) -> str:
    """Unicode does not decompose ł or ø, but names them "… LETTER L WITH STROKE" and the like."""
    base = regex.fullmatch(r"LATIN SMALL LETTER (\w) WITH .*", unicodedata.name(letter, ""))
    return base[1].lower() if base else letter
