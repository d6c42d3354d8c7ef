"""Bringing missed questions back, at the times that FSRS sets."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import fsrs

from bpe.tasks.generated.dice import Dice
from bpe.tasks.model import Attempt, Move, Series
from bpe.teaching.quiz.drawing import ask
from bpe.teaching.quiz.quizzes import Questions

# With one short step, a miss comes back in the same sitting, and a right answer on another day.
_STEPS = (timedelta(minutes=10),)
_SCHEDULER = fsrs.Scheduler(learning_steps=_STEPS, relearning_steps=_STEPS, enable_fuzzing=False)


class Card(NamedTuple):
    """When a topic that a learner has missed is to be asked again."""

    topic: str
    memory: fsrs.Card
    due_at: float

    def is_due(self, now: float) -> bool:
        return self.due_at <= now

    def after_review(self, is_right: bool, now: float) -> "Card":
        rating = fsrs.Rating.Good if is_right else fsrs.Rating.Again
        memory, _ = _SCHEDULER.review_card(self.memory, rating, datetime.fromtimestamp(now, UTC))
        return Card(self.topic, memory, memory.due.timestamp())

    def after_quiz_miss(self, now: float) -> "Card":
        """A miss counts as a lapse. The card is due at once, so that the learner can try again."""
        return self.after_review(False, now)._replace(due_at=now)


def new_card(topic: str, now: float) -> Card:
    return Card(topic, fsrs.Card(card_id=0, due=datetime.fromtimestamp(now, UTC)), now)


def due_cards(cards: Mapping[str, Card], now: float) -> list[Card]:
    return [card for card in cards.values() if card.is_due(now)]


@dataclass(frozen=True)
class Review(Questions):
    """A card's attempt. It holds the question that was answered last, if any, and the next one."""

    dice: Dice

    def after(self, move: Move) -> "Review":
        answered, question = self.with_answer(move), self.unanswered[0]
        task = Series((question, ask(question.topic, self.dice)))
        return replace(self, attempt=Attempt(task, answered.moves[-1:], answered.revision))


def first_review(topic: str, dice: Dice) -> Attempt:
    return Attempt(Series((ask(topic, dice),)))
