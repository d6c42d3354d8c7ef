"""/present: a run on the projector, one word's way through it, and the choice of a corpus."""

import secrets
from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import _, lazy_gettext
from wtforms import SelectField

from bpe import limits
from bpe.engine.errors import InputError, translatable
from bpe.engine.methods import TITLES
from bpe.tasks.cells import Cell, text_cells
from bpe.tasks.generated.puzzles import generate_for
from bpe.tasks.setup import Setup, check_tried_length, playable_setup
from bpe.teaching.classroom.examples import EXAMPLES
from bpe.teaching.classroom.room import word_to_follow
from bpe.web.classroom.slides import RunSlide, slide_from
from bpe.web.game.corpus_form import CorpusForm, engine_choice
from bpe.web.game.setup_links import (
    address,
    links_by_method,
    setup_form_fields,
    setup_from_query,
    setup_query,
)
from bpe.web.game.stepping import stepper_over, usual_tokenizer
from bpe.web.site.fields import Form, WholeNumberField
from bpe.web.site.services import origin
from bpe.web.site.wording import error_text

blueprint = Blueprint("present", __name__, url_prefix="/present")
choosing = Blueprint("choosing", __name__, url_prefix="/present")


class GeneratedCorpusForm(Form):
    method = engine_choice(lazy_gettext("Built for"), TITLES)
    level = SelectField(
        lazy_gettext("Level"),
        choices=lambda: {
            "1": _("1: the smallest"),
            "2": _("2: more words and traps"),
            "3": _("3: the hardest"),
        },
        filters=[lambda level: (level or "").strip() or "1"],
        invalid_choice_message=lazy_gettext("The level must be a whole number from 1 to 3."),
    )
    seed = WholeNumberField(
        lazy_gettext("Seed, if you want one"),
        0,
        limits.HIGHEST_SEED,
        translatable("The seed must be a whole number from %(low)s to %(high)s."),
        optional=True,
    )


@blueprint.get("")
def board() -> tuple[str, int]:
    slide = slide_from(request.args)
    tried, refusal = _tried_cells(slide)
    page = render_template(
        "classroom/present/slide.html",
        slide=slide,
        address=address(".board", slide.query()),
        origin=origin(),
        setup_query=setup_query(slide.setup),
        method_links=links_by_method(".board", slide.setup),
        counts=slide.board.workings if slide.shows_counts else [],
        tried=tried,
        refusal=refusal,
        start_key=secrets.token_urlsafe(12),
    )
    return page, 422 if refusal else 200


@blueprint.get("/word")
def word() -> tuple[str, int]:
    """`step` is the word's. `after` is the board's, whose merges the word goes through."""
    slide = slide_from(request.args, "after")
    rules = slide.setup.rules
    if slide.step or slide.tried:
        tokenizer = slide.round.tokenizer
    else:
        # An untouched board has little to show, so it lends the whole run.
        tokenizer = slide.run[-1].tokenizer if slide.picks else usual_tokenizer(slide.setup)
    frames_of = partial(rules.brief_frames, tokenizer)
    stepper = stepper_over(url_for(".word"), tokenizer, word_to_follow(slide.setup), frames_of, {})
    # A corpus's own word may be one that nobody could type, such as a phrase in a list.
    refusal = stepper.refusal if "word" in request.args else ""
    query = slide.query("after") | ({} if stepper.refusal else {"word": stepper.typed})
    page = render_template(
        "classroom/present/word.html",
        slide=slide,
        query=query,
        address=address(".word", query | {"step": str(stepper.step)}),
        origin=origin(),
        stepper=stepper,
        tokenizer=tokenizer,
        refusal=refusal,
    )
    return page, 422 if refusal else 200


@choosing.get("/corpus", endpoint="form")
def choose_corpus() -> str:
    shown = CorpusForm(setup_form_fields(setup_from_query(request.args)))
    return _corpus_page(shown, GeneratedCorpusForm(request.args))


@choosing.post("/corpus")
def own_corpus() -> ResponseReturnValue:
    form = CorpusForm()
    try:
        setup, _reading = form.submitted_setup()
    except InputError as error:
        form.refuse(error)
        return _corpus_page(form, GeneratedCorpusForm({})), 422
    return redirect(_link(setup), 303)


@choosing.get("/generated")
def generated() -> ResponseReturnValue:
    """The link that this leads to spells the corpus out, so it outlasts the generator."""
    form, linked = GeneratedCorpusForm(request.args), CorpusForm(request.args)
    try:
        form.check()
        seed = secrets.randbelow(1_000_000) if form.seed.data is None else form.seed.data
        method, _start_pieces = linked.chosen_method()
        drawn = generate_for(method, seed, int(form.level.data)).setup
        conventions = linked.linked_conventions()
        setup = playable_setup(drawn.corpus, conventions, drawn.budget, method, drawn.start_pieces)
    except InputError as error:
        form.refuse(error)
        return _corpus_page(CorpusForm(), form), 422
    return redirect(_link(setup), 303)


def _link(setup: Setup) -> str:
    return address("classroom.present.board", setup_query(setup))


def _corpus_page(form: CorpusForm, generated: GeneratedCorpusForm) -> str:
    examples = [(source, _link(setup), setup.corpus) for source, setup in EXAMPLES]
    return render_template(
        "classroom/present/corpus.html", form=form, generated=generated, examples=examples
    )


def _tried_cells(slide: RunSlide) -> tuple[list[Cell], str]:
    try:
        check_tried_length(slide.tried)
    except InputError as error:
        return [], error_text(error)
    return text_cells(slide.tried, slide.round.tokenizer), ""
