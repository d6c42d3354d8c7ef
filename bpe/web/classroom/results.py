"""How a class did, ballot by ballot, and the same as CSV."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from flask_babel import force_locale
from sqlalchemy import Connection

from bpe.engine.conventions import Conventions
from bpe.engine.symbols import Symbol, label
from bpe.files.tables.rows import as_csv, inert
from bpe.store import classroom
from bpe.store.classroom import StoredRoom
from bpe.tasks.kinds.pick import Pick
from bpe.tasks.mistakes import Mistake
from bpe.tasks.model import Board, Move
from bpe.tasks.modes.vote import Ballot, PollScore, VoteCount
from bpe.teaching.classroom.room import Room
from bpe.web.site.templating import kind_macros

_ANSWER_HEADINGS = {
    "bpe": "Most frequent pair",
    "wordpiece": "Top-scoring pair",
    "unigram": "Least missed piece",
}
# Every lecture's file has these columns. A later mistake gets one only if a vote showed it.
_LECTURE_MISTAKES = tuple(Mistake)[:16]


class BallotResult(NamedTuple):
    ballot: Ballot
    # The move that the class went on with, or else the one that a program would make.
    answer: Move
    scores: list[PollScore]


def vote_count(connection: Connection, room_id: str, ballot: Ballot) -> VoteCount:
    votes = classroom.votes_in(connection, room_id, [ballot.number])
    return VoteCount(ballot, votes.get(ballot.number, {}))


def results_of(connection: Connection, room_id: str, room: Room) -> list[BallotResult]:
    """The results of the ballots that had votes, and whose answer is out."""
    answered = {past.number: past for past in room.answered}
    followed = dict(enumerate(room.followed, 1))
    scores = classroom.load_scores(connection, room_id)
    unscored = answered.keys() - scores.keys()
    for number, votes in classroom.votes_in(connection, room_id, unscored).items():
        scores[number] = VoteCount(answered[number], votes).scores
    return [
        BallotResult(past, followed.get(number) or past.board.solution, scores[number])
        for number, past in answered.items()
        if number in scores
    ]


def results_file(connection: Connection, stored: StoredRoom) -> str:
    """The file is in English whatever the page's language, so that a script can read it."""
    room, results = stored.room, results_of(connection, stored.id, stored.room)
    mistakes: Sequence[Mistake] = room.setup.rules.MISTAKES if room.setup else _LECTURE_MISTAKES
    shown = {each for result in results for poll in result.scores for each in +poll.misconceptions}
    mistakes = [*mistakes, *(each for each in Mistake if each in shown - set(mistakes))]
    number, answer = (
        ("Round", _ANSWER_HEADINGS[room.setup.method]) if room.setup else ("Slide", "Answer")
    )
    named = (mistake.description for mistake in mistakes)
    rows: list[list[object]] = [[number, "Poll", answer, "Votes", "Right", "Percent right", *named]]
    with force_locale("en"):
        for past, _followed, scores in results:
            words = room.words(past)
            text = inert((f"{words.title}: " if words else "") + answer_text(past.board))
            rows.extend(
                [past.number, poll, text, score.total, score.right]
                + [score.percent if score.total else ""]
                + [score.misconceptions[mistake] for mistake in mistakes]
                for poll, score in enumerate(scores, 1)
            )
    return as_csv(rows)


def answer_text(board: Board) -> str:
    """The right moves in plain text, such as "e + s or s + t"."""
    if isinstance(board, Pick):
        # A long class has ties of hundreds of pairs, which are too many to draw through a macro.
        shown = _labeller(board.setup.conventions)
        return " or ".join(" + ".join(map(shown, winner)) for winner in board.round.winners)
    name = kind_macros(board).name  # type: ignore[attr-defined]
    return " or ".join(name(board, winner).striptags() for winner in board.winners)


@lru_cache(maxsize=8)
def _labeller(conventions: Conventions) -> Callable[[Symbol], str]:
    """A long class names the same symbols in round after round."""
    return lru_cache(maxsize=2048)(partial(label, conventions=conventions))
