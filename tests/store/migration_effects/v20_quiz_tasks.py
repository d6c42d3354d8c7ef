"""Quiz attempts and the questions of review cards become attempts.

tests/quiz/test_questions.py checks the conversion of a single question.
"""

import json

from bpe.store.migrations.questions import question_task


def attempt(row, slot, questions, choices, **columns):
    tasks = list(map(question_task, questions))
    moves = [["answer", tasks[place]["options"][choice]] for place, choice in enumerate(choices)]
    return columns | {
        "owner": row["learner_id"],
        "learner_id": row["learner_id"],
        "slot": slot,
        "moves": json.dumps(moves, separators=(",", ":")),
        "task": json.dumps({"kind": "series", "tasks": tasks}, separators=(",", ":")),
    }


def apply(tables):
    for row in tables.pop("quiz_attempts"):
        slot = f"quiz:{row.get('part', 'bpe')}:{row['number']}:{row['id']}"
        questions, choices = json.loads(row["questions"]), json.loads(row["choices"])
        kept = {"revision": len(choices), "changed_at": row["started_at"], "score": row["score"]}
        tables["attempts"].append(attempt(row, slot, questions, choices, **kept))
    for row in tables["review_cards"]:
        questions, choices = [json.loads(row.pop("question"))], []
        last, choice = row.pop("last_question"), row.pop("last_choice")
        if last:
            questions, choices = [json.loads(last), *questions], [choice]
        slot, reviews = f"review:{row['topic']}", row.pop("reviews")
        tables["attempts"].append(attempt(row, slot, questions, choices, revision=reviews))
