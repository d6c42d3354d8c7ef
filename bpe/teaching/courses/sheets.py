"""A student's tasks on paper. They are not those of any attempt on screen."""

import zlib
from dataclasses import replace
from typing import NamedTuple

from bpe.teaching.courses.attempts import Part, Plan, new_attempt
from bpe.teaching.courses.gradebook import Student
from bpe.teaching.courses.tasks import Asking, Training
from bpe.teaching.worksheets import Worksheet, worksheet


class Sheet(NamedTuple):
    title: str
    student: Student
    parts: tuple[Part, ...]

    @property
    def label(self) -> str:
        """Matches a sheet to its key: it changes with anything that changes the answers."""
        parts = tuple(map(_without_start, self.parts))
        return f"{zlib.crc32(ascii(parts).encode()) % 0x10000:04X}"

    @staticmethod
    def worksheet(task: Training) -> Worksheet:
        """Training under BPE, with room to count."""
        return worksheet(task.setup, task.setup.words[0][0])


def _without_start(part: Part) -> Part:
    """A drawn task's start follows from its words, and labels in print were made without it."""
    if isinstance(task := part.task, Asking):
        return part
    return part._replace(task=replace(task, setup=replace(task.setup, start_pieces=None)))


def sheet_for(plan: Plan, seed: str, student: Student) -> Sheet:
    return Sheet(plan.title, student, new_attempt(plan, seed + student.key, 0).parts)
