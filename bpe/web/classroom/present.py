"""The run, merge by merge, and one word's way through it."""

import secrets
from functools import partial

from flask import Blueprint, render_template, request, url_for

from bpe.engine.errors import InputError
from bpe.tasks.cells import Cell, text_cells
from bpe.tasks.setup import check_tried_length
from bpe.teaching.classroom.ballots import ballot_on
from bpe.teaching.classroom.fit import fit_row
from bpe.teaching.classroom.run import word_to_follow
from bpe.web.classroom.slides import Slide, slide_from
from bpe.web.game.setup_links import address, links_by_method, setup_query
from bpe.web.game.stepping import stepper_over, usual_tokenizer
from bpe.web.site.services import origin

blueprint = Blueprint("present", __name__, url_prefix="/present")

# Its width and largest size, in the pixels of `fit`.
_TRIED_ROW = 720, 48


@blueprint.get("")
def board() -> tuple[str, int]:
    slide = slide_from(request.args)
    ballot = ballot_on(slide.setup, slide.round)
    tried, refusal = _tried_cells(slide)
    page = render_template(
        "classroom/present/slide.html",
        slide=slide,
        address=address(".board", slide.query()),
        origin=origin(),
        setup_query=setup_query(slide.setup),
        method_links=links_by_method(".board", slide.setup),
        ballot=ballot,
        counts=ballot.workings if slide.shows_counts else [],
        tried=tried,
        tried_size=fit_row(tried, *_TRIED_ROW),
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


def _tried_cells(slide: Slide) -> tuple[list[Cell], str]:
    try:
        check_tried_length(slide.tried)
    except InputError as error:
        return [], str(error)
    return text_cells(slide.tried, slide.round.tokenizer), ""
