"""Starting a run, training it again, cancelling and deleting it."""

from contextlib import suppress

from flask import current_app, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from flask_babel import _
from sqlalchemy import Connection

from bpe import limits
from bpe.engine.errors import InputError, translatable
from bpe.engine.messages import Key, Message, has_key, message_of
from bpe.files.corpora import ChoiceNeededError, EncodingError, LineError, decode_text
from bpe.store import lab
from bpe.store.database import require_free_disk
from bpe.teaching.lab.job import Job
from bpe.teaching.lab.samples import SAMPLES
from bpe.web.lab import blueprint, form, xray
from bpe.web.lab.runs import content_of, own_run, own_runs, run_page
from bpe.web.lab.trainers import Trainers
from bpe.web.site.address_limits import TooOftenError, address_limit
from bpe.web.site.learner import learner_id, learner_writing, require_own_browser
from bpe.web.site.security import accepts_body
from bpe.web.site.services import database, is_swap, leave_for, now, settings
from bpe.web.site.wording import error_text, span_from_now

# Up to this size our engine trains in the request: it takes milliseconds.
_TRAIN_AT_ONCE_BYTES = 3_000

_limit_runs = address_limit(
    limits.LAB_RUNS_PER_ADDRESS_HOUR,
    translatable(
        "Your network has sent %(most)s lab runs within one hour, "
        "which is the limit. Try again later."
    ),
)


@blueprint.record_once
def _install_trainers(state: BlueprintSetupState) -> None:
    trainers = state.app.extensions["trainers"] = Trainers(state.app.extensions["database"])
    if state.app.extensions["settings"].chores:
        trainers.keep_watch()


@blueprint.app_template_filter("lab_age")
def _age(time: float) -> str:
    return span_from_now(min(time - now(), -1))


@blueprint.get("/lab")
def home() -> str:
    return _home_page({})


@blueprint.post("/lab")
@accepts_body(form.BODY_BYTES)
def start() -> ResponseReturnValue:
    fields = request.form.to_dict()
    if (file := request.files.get("file")) and xray.is_tokenizer(file):
        try:
            return xray.open_file(file)
        except InputError as error:
            return _refuse(fields, None, error), 422
    asked = None
    try:
        asked = form.run_request_from(fields)
        result = _check(asked.job)
        with learner_writing() as connection:
            run_id = _store(connection, asked, result)
    except InputError as error:
        try:
            run_id = _keep(asked, error)
        except InputError as no_room:
            return _refuse(fields, asked, no_room), 422
        if not run_id:
            return _refuse(fields, asked, error), 422
        if not has_key(message_of(error)):
            # What the form says of a field is not stored, so it is shown now, with what was typed.
            return run_page(own_run(run_id), fields, error_text(error)), 422
    return _go_to_run(run_id)


@blueprint.errorhandler(413)
def too_large(_error: Exception) -> tuple[str, int]:
    # htmx swaps in a 422, and so leaves the rest of the form as it was typed.
    status = 422 if is_swap() else 413
    if request.endpoint == "lab.add_tokenizer":
        return xray.too_large_page(), status
    refusal = _("That is more than this form takes.")
    if request.endpoint == "lab.start":
        refusal = _(
            "That is larger than the limit of %(megabytes)s MB. Use a part of it. "
            "If it is a tokenizer.json, open it in the X-ray, under “Open another”.",
            megabytes=limits.CORPUS_BYTES >> 20,
        )
    return _home_page({}, refusal), status


@blueprint.post("/lab/runs/<run_id>/again")
def again(run_id: str) -> ResponseReturnValue:
    run = own_run(run_id)
    # What the form has no field for is read as it was the first time.
    fields = form.reading_fields(run.recipe) | request.form.to_dict()
    try:
        job = Job(content_of(run), run.is_file, form.recipe_from(fields))
        result = _check(job)
        with learner_writing() as connection:
            run_id = _store(
                connection, form.LabSubmission(run.name, run.sample, job), result, run.id
            )
    except InputError as error:
        return run_page(run, fields, error_text(error)), 422
    return _go_to_run(run_id)


@blueprint.post("/lab/runs/<run_id>/cancel")
def cancel(run_id: str) -> ResponseReturnValue:
    run = own_run(run_id)
    with database().writing() as connection:
        lab.cancel(connection, run.id)
    return _go_to_run(run_id)


@blueprint.post("/lab/runs/<run_id>/delete")
def delete(run_id: str) -> ResponseReturnValue:
    require_own_browser()
    with database().erasing() as connection:
        lab.delete_run(connection, learner_id(), run_id)
    return redirect(url_for(".home", _anchor="runs"), 303)


def _home_page(fields: dict[str, str], refusal: str = "") -> str:
    return render_template(
        "lab/home.html",
        form=form.LabForm({"budget": str(form.DEFAULT_MERGES)} | fields),
        file_note=fields.get("file_note"),
        refusal=refusal,
        runs=own_runs(),
        samples=SAMPLES,
    )


@_limit_runs
def _check(job: Job) -> str | None:
    """Make the checks that are quick. A tiny job is trained at once, and its result returned."""
    job.check_quickly()
    if not job.is_quick:
        return None
    if len(job.content) <= _TRAIN_AT_ONCE_BYTES and not job.recipe.library_trainer:
        return job.run().to_json()
    job.read()
    return None


def _store(
    connection: Connection, asked: form.LabSubmission, result: str | None, earlier_id: str = ""
) -> str:
    """The id of the learner's run of this job: a new one, unless they have it already.

    It takes the place of the earlier run only if that one ended without a tokenizer.
    """
    name, sample, job = asked
    runs, fingerprint = lab.load_runs(connection, learner_id(), now()), job.fingerprint()
    same = next((run for run in runs if (run.fingerprint, run.name) == (fingerprint, name)), None)
    old = same or next((run for run in runs if run.id == earlier_id), None)
    if old and not old.is_active and lab.retry(connection, old.id, job, now()):
        run_id = old.id
    elif same:
        return same.id
    elif len(runs) >= limits.LAB_RUNS_PER_LEARNER:
        raise InputError(
            "Your lab holds %(runs)s runs, which is the limit. Delete one first.", runs=len(runs)
        )
    else:
        if not sample:
            _check_room(connection, len(job.content))
        run_id = lab.add_run(connection, learner_id(), name, sample, job, now())
    if result:
        lab.save_result(connection, run_id, result)
    return run_id


def _check_room(connection: Connection, size: int) -> None:
    if lab.bytes_stored(connection, learner_id()) + size > limits.LAB_BYTES_PER_LEARNER:
        raise InputError(
            "With this one, your texts would pass the limit of %(megabytes)s MB. "
            "Delete a run first.",
            megabytes=limits.LAB_BYTES_PER_LEARNER >> 20,
        )
    if lab.bytes_stored(connection) + size > limits.LAB_BYTES_IN_ALL:
        raise InputError("This server has no room for more texts just now. The samples still work.")
    file = database().file
    require_free_disk(file.parent if file else settings().data_dir, size)


def _keep(asked: form.LabSubmission | None, error: InputError) -> str:
    """Store a refused text as a run, whose page has the pickers. Gives its id, or nothing.

    A text that only needs mending goes back to the form instead, if the form can hold it.
    """
    if not isinstance(error, ChoiceNeededError | EncodingError):
        if is_swap() or (asked and _boxable_text(asked.job)):
            return ""
        asked = form.refused_upload()
    if asked and not isinstance(error, TooOftenError):
        return _store_refused(asked, message_of(error))
    return ""


@_limit_runs
def _store_refused(asked: form.LabSubmission, refusal: Message) -> str:
    with learner_writing() as connection:
        run_id = _store(connection, asked, None)
        stored = refusal if has_key(refusal) else Message(Key.SETTINGS_REFUSED)
        lab.save_refusal(connection, run_id, stored)
    return run_id


def _refuse(fields: dict[str, str], asked: form.LabSubmission | None, error: InputError) -> str:
    """The form again. With htmx only the refusal is swapped in, so even a chosen file stays."""
    refusal = error_text(error)
    if isinstance(error, LineError):
        refusal += " " + _("If this is not a list of counts, choose to read it as running text.")
    if is_swap():
        return _home_page({}, refusal)
    file = request.files.get("file")
    if file and file.filename:
        text = _boxable_text(asked.job) if asked and not fields.get("corpus") else ""
        fields["corpus"] = text or fields.get("corpus", "")
        fields["file_note"] = (
            _("The file’s text is in the box.") if text else _("Choose the file again.")
        )
    return _home_page(fields, refusal)


def _boxable_text(job: Job) -> str:
    """A small file's text, to correct in the box, since a page cannot fill a file field."""
    with suppress(InputError):
        if job.is_quick:
            text, encoding = decode_text(job.content, job.recipe.encoding)
            # Any other encoding may be misjudged, and then the bytes are needed again.
            return text if encoding.startswith("UTF") and "\0" not in text else ""
    return ""


def _go_to_run(run_id: str) -> ResponseReturnValue:
    current_app.extensions["trainers"].wake()
    return leave_for(url_for("lab.show_run", run_id=run_id))
