"""Runs that an earlier release left with a later try standing on their tokenizer."""

import json
import re
from contextlib import closing

import pytest
from sqlalchemy import text

from bpe.store.database import Database
from tests.support.lab import join_trainers, state, tokens, wait_for
from tests.support.learner import Learner
from tests.support.releases import RELEASED, STORED_AT, restore

pytestmark = pytest.mark.both_databases


@pytest.mark.parametrize("ending", ["queued", "running", "cancelled", "refused", "died"])
def test_the_tokenizer_is_kept_and_the_try_becomes_a_run(
    make_app, database_kind, database_url, clock, ending
):
    folder = RELEASED / {"sqlite": "11", "postgresql": "11-postgresql"}[database_kind]
    restore(folder, database_url)
    clock.now = STORED_AT + 60
    with closing(Database(database_url)) as database, database.writing() as connection:
        bpe_of_20 = """SELECT id, recipe FROM lab_runs WHERE recipe LIKE '%"merges"_20,%'"""
        run_id, recipe = connection.execute(text(bpe_of_20)).one()
        later = json.loads(recipe) | {"budget": {"merges": 1, "vocab_size": None, "min_count": 1}}
        change = "UPDATE lab_runs SET recipe = :recipe, state = :state, heartbeat_at = 0"
        values = {"recipe": json.dumps(later), "state": ending, "id": run_id}
        connection.execute(text(f"{change} WHERE id = :id"), values)

    app = make_app(database_url=database_url)
    learner = Learner(app.test_client())
    learner.client.set_cookie("bpe", (folder / "cookie.txt").read_text().strip())
    first = learner.visit(f"/lab/runs/{run_id}?text=lowest")
    assert (state(first), tokens(first)) == ("done", ["low", "est"])
    assert first.select_one("#again [name=budget]")["value"] == "20"

    [row] = (row for row in learner.visit("/lab").select(".runs li") if "1 merge" in row.text)
    page = learner.visit(row.select_one("a")["href"])
    assert state(page) == {"running": "died"}.get(ending, ending)
    if ending == "queued":
        app.extensions["trainers"].wake()
    else:
        learner.press("Train again")
    assert wait_for(learner).text("[data-summary]").startswith("1 merge ")
    assert learner.visit(first.url).text() == first.text()
    join_trainers()


@pytest.mark.parametrize(
    ("prose", "keys"),
    [
        ("The corpus is empty: it needs at least one word.", ["EMPTY_CORPUS"]),
        (
            "Line 8001: the count of “100%: <b>” is “five”, which is not a number.",
            ["ON_LINE", "COUNT_NOT_NUMBER"],
        ),
        (
            "A vocabulary of 1,200 is too small: the alphabet alone has 3,400 symbols.",
            ["VOCABULARY_TOO_SMALL"],
        ),
        (
            "This is a table separated by wide commas. It does not say which of these holds the "
            "text: “a”, “b”.",
            ["CHOOSE_FIELD", "TABLE", "BY_WIDE_COMMAS"],
        ),
        ("This is an Excel spreadsheet (XLSX), 100% not plain text.", []),
    ],
)
def test_a_stored_refusal_gets_its_key_and_reads_the_same(
    make_app, database_kind, database_url, clock, prose, keys
):
    folder = RELEASED / {"sqlite": "11", "postgresql": "11-postgresql"}[database_kind]
    restore(folder, database_url)
    clock.now = STORED_AT + 60
    with closing(Database(database_url)) as database, database.writing() as connection:
        bpe_of_20 = """SELECT id FROM lab_runs WHERE recipe LIKE '%"merges"_20,%'"""
        run = {"id": connection.scalar(text(bpe_of_20))}
        change = "UPDATE lab_runs SET state = 'refused', trained_with = NULL, refusal = :refusal"
        connection.execute(text(f"{change} WHERE id = :id"), run | {"refusal": json.dumps(prose)})

    app = make_app(database_url=database_url)
    learner = Learner(app.test_client())
    learner.client.set_cookie("bpe", (folder / "cookie.txt").read_text().strip())
    assert learner.visit(f"/lab/runs/{run['id']}").refusal == prose
    with app.extensions["database"].reading() as connection:
        stored = connection.scalar(text("SELECT refusal FROM lab_runs WHERE id = :id"), run)
    assert re.findall(r'"key": ?"(\w+)"', stored) == keys
