"""/methods: one corpus under BPE, WordPiece and Unigram."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from bpe.engine.corpus import split_words
from bpe.engine.errors import InputError
from bpe.engine.methods import Budget
from bpe.files.corpora import write_counts
from bpe.tasks.setup import Setup, check_tried_length
from bpe.teaching.side_by_side import Column, columns, sizes, usual_size, usual_word
from bpe.web.game.corpus_form import CorpusForm
from bpe.web.game.setup_links import address, setup_from_query, setup_query
from bpe.web.site.forms import clamped
from bpe.web.site.wording import error_text

blueprint = Blueprint("methods", __name__)


@blueprint.get("/methods")
def side_by_side() -> ResponseReturnValue:
    base, corpus_refusal, word_refusal = _base("words"), "", ""
    if "corpus" in request.args:
        try:
            return redirect(address(".side_by_side", setup_query(_base("corpus"))), 303)
        except InputError as error:
            corpus_refusal = error_text(error)
    typed = word = request.args.get("word", usual_word(base))
    try:
        check_tried_length(typed)
    except InputError as error:
        word, word_refusal = "", error_text(error)
    offered = sizes(base)
    size = clamped(request.args.get("size"), offered[0], offered[-1], usual_size(base))
    shown = columns(base, size)
    page = render_template(
        "methods/side_by_side.html",
        base=base,
        sizes=offered,
        size=size,
        typed=typed,
        word=word,
        columns=shown,
        links=[_links(column, word) for column in shown],
        corpus_text=request.args.get("corpus", write_counts(base.corpus)),
        corpus_refusal=corpus_refusal,
        word_refusal=word_refusal,
    )
    return page, 422 if corpus_refusal or word_refusal else 200


def _base(field: str) -> Setup:
    """Only what all three methods take: the words, and how text is cut."""
    split = CorpusForm(request.args).linked_conventions().split
    return setup_from_query({field: request.args.get(field, ""), "split": split})


def _links(column: Column, text: str) -> dict[str, str]:
    """Where the size leaves nothing to do, the game has no budget and there is no stepper."""
    setup = column.setup
    if not column.is_playable:
        query = setup_query(replace(setup, budget=Budget())) | {"method": setup.method}
        return {"play": address("game.play", query)}
    query = setup_query(setup)
    word = next(iter(split_words(text, setup.conventions.split)), setup.words[0][0])
    return {
        "play": address("game.play", query),
        "steps": address("game.steps", query | {"word": word}),
    }
