"""Finding the asker's own runs. To anyone else, a run does not exist."""

import json
from dataclasses import replace
from typing import Any, NoReturn

from flask import abort
from flask_babel import _

from bpe import limits
from bpe.files.tables.workbooks import is_workbook
from bpe.store.lab import runs as lab_runs
from bpe.store.lab.runs import Run
from bpe.teaching.lab.job import QUICK_BYTES, Job
from bpe.teaching.lab.listed import ListedExplorer, ListedResult
from bpe.teaching.lab.merges import MergesExplorer, MergesResult
from bpe.teaching.lab.results import Explorer
from bpe.teaching.preview import Preview
from bpe.web.site.learner import learner_id
from bpe.web.site.services import database, now


def own_runs() -> list[Run]:
    with database().reading() as connection:
        return lab_runs.load_runs(connection, learner_id(), now())


def find_own_run(run_id: str) -> Run | None:
    with database().reading() as connection:
        return lab_runs.load_run(connection, learner_id(), run_id, now())


def own_run(run_id: str) -> Run:
    return find_own_run(run_id) or _no_such_run()


def _no_such_run() -> NoReturn:
    why = _(
        "There is no such run in your lab. A run is private to the learner who made it, "
        "and is deleted %(days)s days after it was started.",
        days=limits.LAB_RUN_DAYS,
    )
    abort(404, why)


def content_of(run: Run) -> bytes:
    with database().reading() as connection:
        return lab_runs.load_content(connection, run) or _no_such_run()


def preview_of_run(run: Run) -> Preview | None:
    """Its first rows, with pickers that change nothing about the reading until they are moved."""
    preview, recipe = run.preview or _quick_preview(run), run.recipe
    if preview and (run.state == "done" or recipe.kind == "text"):
        chosen = set(recipe.columns or filter(None, [recipe.field]))
        can_show = run.state != "done" or chosen <= set(preview.labels)
        return replace(preview, likely={}, labels=preview.labels if can_show else [])
    return preview


def _quick_preview(run: Run) -> Preview | None:
    """A preview of the first lines, until the training process has read the whole text."""
    content = content_of(run)
    if is_workbook(content):
        return None
    if len(content) > QUICK_BYTES:
        content = content[:QUICK_BYTES].rpartition(b"\n")[0]
    return Job(content, run.is_file, run.recipe).preview()


def explorer_of(run: Run) -> Explorer[Any] | None:
    """None until the run is done."""
    with database().reading() as connection:
        text = lab_runs.load_result(connection, run.id)
    if not text:
        return None
    stored = json.loads(text)
    if "merges" in stored:
        return MergesExplorer(MergesResult.from_stored(stored), run.recipe.special_tokens)
    return ListedExplorer(ListedResult.from_stored(stored))
