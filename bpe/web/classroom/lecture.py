"""/lecture: the ready lecture's plan, with the instructor's notes."""

import secrets
from itertools import accumulate

from flask import Blueprint, render_template

from bpe.tasks.cells import Cell, text_cells
from bpe.teaching.classroom.lecture import NAME, stops
from bpe.teaching.lesson.english import english_tokenizer
from bpe.web.lab.real_tokenizers import TokenizerUnavailableError, tokenized_by

blueprint = Blueprint("lecture", __name__)


@blueprint.app_template_global()
def lecture_cuts(texts: list[str]) -> tuple[list[list[Cell]], str]:
    """GPT-2's tokens, or else ours and the reason: a hall cannot wait for it to load."""
    try:
        return [tokenized_by("gpt2", text).cells for text in texts], ""
    except TokenizerUnavailableError as error:
        return [text_cells(text, english_tokenizer()) for text in texts], str(error)


@blueprint.get("/lecture")
def plan() -> str:
    *starts, minutes = accumulate((stop.minutes for stop in stops()), initial=0)
    return render_template(
        "classroom/lecture/plan.html",
        stops=list(zip(starts, stops(), strict=True)),
        minutes=minutes,
        start={"lecture": NAME, "start": secrets.token_urlsafe(12)},
        # Asking now also loads it, so that it is ready for its first slide.
        missing=lecture_cuts(["a"])[1],
    )
