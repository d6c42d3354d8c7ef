"""/play/new: starting a game on a corpus of one's own."""

from dataclasses import replace
from typing import cast

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from bpe.engine.errors import InputError
from bpe.engine.special import choose_special_tokens
from bpe.files.corpora import InputKind, read_corpus
from bpe.store import game as games
from bpe.store.attempts import Place, save_attempt
from bpe.tasks.kinds.training import Game
from bpe.tasks.methods.unigram import usual_start
from bpe.tasks.model import Attempt, Move
from bpe.tasks.setup import Setup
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
    return setup.start_pieces in (chosen, usual_start(setup.corpus))


@blueprint.post("/play/new")
def start() -> ResponseReturnValue:
    form = CorpusForm()
    try:
        setup, _reading = form.submitted_setup(DEFAULT_MERGES)
    except InputError as error:
        form.refuse(error)
        return render_template("game/new.html", form=form), 422
    setup = setup.with_start_named()
    source = games.CorpusSource(form.corpus.data, form.input.data, form.preset.data, form.columns())
    with learner_writing() as connection:
        _begin(connection, setup)
        games.save_source(connection, learner_id(), source)
        games.set_current_slot(connection, learner_id(), games.OWN)
    return redirect(url_for("game.play.current"), 303)


def how_it_was_read(source: games.CorpusSource, setup: Setup) -> str:
    if source.description:
        return source.description
    kind, special = cast(InputKind, source.kind), choose_special_tokens(source.preset)
    split = setup.conventions.split
    try:
        reading = read_corpus(source.text, split, kind, special_tokens=special, **source.columns)
    except InputError:
        # A later reader may refuse a text that was once taken. Its game goes on all the same.
        return ""
    return reading.description


def _begin(connection: Connection, setup: Setup) -> None:
    """On the same setup this is Start over. On another, a game in progress is put aside."""
    learner, attempt = learner_id(), Attempt(Game(setup), revision=1)
    earlier = games.load_game(connection, learner, games.OWN)
    if earlier and earlier.setup == setup:
        attempt = earlier.after(Move("start-over")).attempt
    elif earlier:
        revision = earlier.attempt.revision
        attempt = replace(attempt, revision=revision + 1)
        if earlier.position.can_undo or earlier.position.misses:
            aside = Place(learner, f"{games.EARLIER}{revision}")
            save_attempt(connection, aside, earlier.attempt, now())
            games.drop_oldest(connection, learner)
    save_attempt(connection, Place(learner, games.OWN), attempt, now())
