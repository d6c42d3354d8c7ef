"""A run has one recipe. A later try on a finished run becomes a run of its own."""

import json
from unittest.mock import ANY


def apply(tables):
    for run in list(tables["lab_runs"]):
        trained_with = run.pop("trained_with", None)
        if trained_with and run["state"] != "done":
            tables["lab_runs"].append(run | {"id": ANY, "ticket": None})
            texts = [text for text in tables["lab_texts"] if text["run_id"] == run["id"]]
            tables["lab_texts"] += [text | {"run_id": ANY} for text in texts]
            if json.loads(run["recipe"])["encoding"] != json.loads(trained_with)["encoding"]:
                run["preview"] = None
            run.update(recipe=trained_with, state="done", fingerprint="")
            run.update(ticket=None, progress=None, refusal=None)
