"""Putting another corpus on the projector."""

import secrets

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from bpe import limits
from bpe.engine.errors import InputError
from bpe.engine.labels import visible
from bpe.tasks.generated.puzzles import LEVELS, generate_for
from bpe.tasks.setup import Setup, playable_setup
from bpe.teaching.classroom.examples import EXAMPLES
from bpe.web.game.corpus_form import CorpusForm
from bpe.web.game.setup_links import (
    address,
    setup_form_fields,
    setup_from_query,
    setup_query,
)
from bpe.web.site.fields import whole_number

blueprint = Blueprint("choosing", __name__, url_prefix="/present")


@blueprint.get("/corpus")
def form() -> str:
    return _page(CorpusForm(setup_form_fields(setup_from_query(request.args))))


@blueprint.post("/corpus")
def own_corpus() -> ResponseReturnValue:
    form = CorpusForm()
    try:
        setup, _reading = form.submitted_setup()
    except InputError as error:
        form.refuse(error)
        return _page(form), 422
    return redirect(_link(setup), 303)


@blueprint.get("/generated")
def generated() -> ResponseReturnValue:
    """The link that this leads to spells the corpus out, so it outlasts the generator."""
    fields = request.args
    try:
        level = whole_number(fields.get("level"), "The level", 1, len(LEVELS), 1)
        fresh = secrets.randbelow(1_000_000)
        seed = whole_number(fields.get("seed"), "The seed", 0, limits.HIGHEST_SEED, fresh)
        method, _start_pieces = CorpusForm(fields).chosen_method()
        drawn = generate_for(method, seed, level).setup
        conventions = CorpusForm(fields).linked_conventions()
        setup = playable_setup(drawn.corpus, conventions, drawn.budget, method, drawn.start_pieces)
    except InputError as error:
        return _page(CorpusForm(), seed_refusal=str(error)), 422
    return redirect(_link(setup), 303)


def _link(setup: Setup) -> str:
    return address("classroom.present.board", setup_query(setup))


def _page(form: CorpusForm, **refusals: str) -> str:
    examples = [
        (source, _link(setup), [visible(word) for word in setup.corpus])
        for source, setup in EXAMPLES
    ]
    return render_template(
        "classroom/present/corpus.html", form=form, examples=examples, **refusals
    )
