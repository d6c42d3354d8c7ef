"""A class becomes an attempt, and a vote a move.

tests/classroom/test_upgrade.py checks the steps that a lecture is given.
"""

import json
from unittest.mock import ANY

# The key of each lettered option, by its slide.
OPTIONS = {
    2: ["letters", "definitions", "ids", "one-number"],
    9: ["1", "2,3", "2", "letters"],
    13: ["2,?", "2,3", "?", "1,2,3"],
    15: ["0-2,2-4", "0-1,1-4", "0-1,1-3,3-4"],
    18: ["doubled", "rare", "no-order", "ids"],
    22: ["all-bytes", "every-language", "learns", "leaves-out"],
    24: ["at-most", "at-least", "exactly", "by-letter"],
}
ACTIONS = {"spread": [["spread"]], "revealed": [["reveal"]], "ended": [["end"]]}


def text(value):
    return json.dumps(value, separators=(",", ":"))


def move_of(choice, number, is_lecture):
    if is_lecture and number in OPTIONS:
        return ["answer", OPTIONS[number]["ABCD".index(choice[0])]]
    return ["guess", *choice] if choice else ["onward"]


def apply(tables):
    lectures = {room["id"] for room in tables["rooms"] if "lecture" in json.loads(room["setup"])}
    for vote in tables["room_votes"]:
        choice = json.loads(vote.pop("pair"))
        vote["move"] = text(move_of(choice, vote["round_number"], vote["room_id"] in lectures))
    for room in tables["rooms"]:
        is_lecture, setup = room["id"] in lectures, json.loads(room.pop("setup"))
        merges = enumerate(json.loads(room.pop("merges")), 1)
        moves = [move_of(choice, number, is_lecture) for number, choice in merges]
        moves += [["spread"], ["vote-again"]] * (room.pop("poll") - 1)
        moves += ACTIONS.get(room.pop("ended_in", None), []) + ACTIONS.get(room.pop("phase"), [])
        tables["attempts"].append(
            {"owner": room["id"], "room_id": room["id"], "slot": "class"}
            | {"revision": room.pop("revision"), "moves": text(moves)}
            | {"task": ANY if is_lecture else text({"kind": "training", "setup": setup})}
        )
