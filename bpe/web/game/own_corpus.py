"""/play/new: starting a game on a corpus of one's own."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bpe.engine.errors import InputError
from bpe.store.game import games
from bpe.tasks.methods.unigram import usual_start
from bpe.tasks.setup import Setup
from bpe.teaching.game.rules import Game
from bpe.web.game.corpus_form import DEFAULT_MERGES, CorpusForm, form_fields, method_fields
from bpe.web.site.learner import learner_id, learner_writing
from bpe.web.site.services import database, now

blueprint = Blueprint("own_corpus", __name__)


@blueprint.get("/play/new")
def form() -> str:
    with database().reading() as connection:
        game = games.load_game(connection, learner_id(), games.OWN)
        source = games.load_source(connection, learner_id())
    fields = {"budget": str(DEFAULT_MERGES)}
    if game and source:
        fields = form_fields(game.setup.conventions, game.setup.budget) | method_fields(game.setup)
        fields |= {"corpus": source.text, "input": source.kind}
        if game.setup.start_pieces and _start_was_chosen_for(game.setup):
            fields["start_pieces"] = ""
    if method := request.args.get("method"):
        fields["method"] = method
    return render_template("game/new.html", form=CorpusForm(fields))


def _start_was_chosen_for(setup: Setup) -> bool:
    """A stored setup names its start even if nobody typed one. It would not suit other words."""
    chosen = replace(setup, start_pieces=None).with_start_named().start_pieces
    return setup.start_pieces in (chosen, usual_start(setup))


@blueprint.post("/play/new")
def start() -> ResponseReturnValue:
    form = CorpusForm()
    try:
        setup, reading = form.submitted_setup(DEFAULT_MERGES)
    except InputError as error:
        form.refuse(error)
        return render_template("game/new.html", form=form), 422
    setup = setup.with_start_named()
    source = games.Source(form.corpus.data, form.input.data, reading.description)
    with learner_writing() as connection:
        earlier = games.lock_game(connection, learner_id(), games.OWN) or Game(setup)
        games.save_game(connection, learner_id(), games.OWN, earlier.start_over(setup), now())
        games.save_source(connection, learner_id(), source)
        games.set_current_slot(connection, learner_id(), games.OWN)
    return redirect(url_for("game.play.current"), 303)
