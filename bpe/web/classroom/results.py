"""How a class did, round by round, and the same as CSV."""

from typing import NamedTuple

from flask import Blueprint, Response
from sqlalchemy import Connection

from bpe.files.spreadsheets import as_csv, inert
from bpe.store.classroom.rooms import StoredRoom
from bpe.store.classroom.scores import load_scores, save_scores
from bpe.store.classroom.votes import votes_in
from bpe.tasks.methods.protocol import Choice
from bpe.teaching.classroom.ballots import Ballot
from bpe.teaching.classroom.room import Room
from bpe.teaching.classroom.tally import MISTAKES, Score, tally_of
from bpe.web.classroom.control import controlled_room
from bpe.web.site.services import database

blueprint = Blueprint("results", __name__, url_prefix="/rooms/<room_id>")

_ANSWERS = {
    "bpe": "Most frequent pair",
    "wordpiece": "Top-scoring pair",
    "unigram": "Least missed piece",
}


class Result(NamedTuple):
    ballot: Ballot
    # The choice that the class went on with, or else the one that the tie rule picks.
    answer: Choice
    scores: list[Score]


def keep_scores(connection: Connection, stored: StoredRoom) -> None:
    """Call this when the room's round is merged."""
    current = stored.room.ballot
    if votes := votes_in(connection, stored.id, [current.number]).get(current.number):
        save_scores(connection, stored.id, current.number, tally_of(current, votes).scores)


def results_of(connection: Connection, stored: StoredRoom) -> list[Result]:
    """Of the rounds that had votes, and whose answer is out."""
    answered = {past.number: past for past in stored.room.answered}
    scores = load_scores(connection, stored.id)
    for number, votes in votes_in(connection, stored.id, answered.keys() - scores.keys()).items():
        scores[number] = tally_of(answered[number], votes).scores
    return [
        Result(past, _answer(stored.room, past), scores[number])
        for number, past in answered.items()
        if number in scores
    ]


@blueprint.get("/results.csv")
def download(room_id: str) -> Response:
    with database().reading() as connection:
        stored = controlled_room(connection, room_id)
        results = results_of(connection, stored)
    # Excel reads UTF-8 only behind a byte-order mark.
    response = Response(_table(stored.room, results).encode("utf-8-sig"), mimetype="text/csv")
    response.headers["Content-Disposition"] = f"attachment; filename=class-{stored.code}.csv"
    return response


def _answer(room: Room, past: Ballot) -> Choice:
    return past.choice if past.number == room.number else room.merges[past.number - 1]


def _table(room: Room, results: list[Result]) -> str:
    kinds = MISTAKES.values() if room.lecture else room.setup.rules.MISTAKES
    heads = (
        ["Slide", "Poll", "Answer"]
        if room.lecture
        else ["Round", "Poll", _ANSWERS[room.setup.method]]
    )
    rows: list[list[object]] = [
        [*heads, "Votes", "Right", "Percent right", *(kind.description for kind in kinds)]
    ]
    for past, _merged, scores in results:
        asked = f"{room.stops[past.number - 1].title}: " if room.lecture else ""
        answer = inert(asked + past.answer)
        rows.extend(
            [past.number, poll, answer, score.total, score.right]
            + [score.percent if score.total else ""]
            + [score.misconceptions[kind] for kind in kinds]
            for poll, score in enumerate(scores, 1)
        )
    return as_csv(rows)
