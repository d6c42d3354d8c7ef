"""Whoever had played the classic game has done the first level."""


def apply(tables):
    [game] = (row for row in tables["games"] if row["slot"] == "classic")
    level = {"name": "level:bpe/fusing", "answer": '""', "reached_at": game["played_at"]}
    tables["milestones"].append({"learner_id": game["learner_id"]} | level)
