"""Bringing missed questions back, at the times that FSRS sets."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import fsrs

from bpe.tasks.generated.dice import Dice
from bpe.teaching.quiz.question import Question
from bpe.teaching.quiz.topics import ask_again

# One short step: a miss comes back in the same sitting, and a right answer on another day.
_STEPS = (timedelta(minutes=10),)
_SCHEDULER = fsrs.Scheduler(learning_steps=_STEPS, relearning_steps=_STEPS, enable_fuzzing=False)


class Answered(NamedTuple):
    question: Question
    choice: int


class Card(NamedTuple):
    """One topic that a learner has missed."""

    # The one to be asked next.
    question: Question
    memory: fsrs.Card
    due_at: float
    reviews: int = 0
    last: Answered | None = None

    @property
    def topic(self) -> str:
        return self.question.topic

    def is_due(self, now: float) -> bool:
        return self.due_at <= now

    def answer(self, choice: int | None, dice: Dice, now: float) -> "Card":
        last = Answered(self.question, self.question.checked(choice))
        rating = fsrs.Rating.Good if self.question.accepts(last.choice) else fsrs.Rating.Again
        memory = _rated(self.memory, rating, now)
        following = ask_again(self.question, dice)
        return Card(following, memory, memory.due.timestamp(), self.reviews + 1, last)


def due_cards(cards: Mapping[str, Card], now: float) -> list[Card]:
    return [card for card in cards.values() if card.is_due(now)]


def after_quiz_miss(card: Card | None, missed: Question, dice: Dice, now: float) -> Card:
    """A lapse for FSRS, but due at once: someone who has just failed wants to try again."""
    if card is None:
        unseen = fsrs.Card(card_id=0, due=datetime.fromtimestamp(now, UTC))
        card = Card(ask_again(missed, dice), unseen, now)
    return card._replace(memory=_rated(card.memory, fsrs.Rating.Again, now), due_at=now)


def _rated(memory: fsrs.Card, rating: fsrs.Rating, now: float) -> fsrs.Card:
    return _SCHEDULER.review_card(memory, rating, datetime.fromtimestamp(now, UTC))[0]
