"""A game that is stored nowhere: its moves go to the browser in a form, and come back with it."""

import json
from dataclasses import replace

from flask import current_app
from itsdangerous import BadData, URLSafeSerializer

from bpe.engine.errors import InputError
from bpe.tasks.methods.unigram import usual_start
from bpe.tasks.setup import Setup
from bpe.teaching.game.rules import Game, Move
from bpe.web.game.setup_links import setup_query


def pack(setup: Setup, game: Game) -> str:
    """`setup` is the link's, which need not name the start that the game has."""
    start = game.setup.with_start_named().start_pieces
    return _serializer(setup).dumps([game.revision, game.moves, start])


def unpack(setup: Setup, packed: str) -> Game:
    """Only what `pack` gave for this setup is taken, so every move has passed the game's rules."""
    try:
        revision, moves, *start = _serializer(setup).loads(packed)
    except BadData:
        raise InputError(
            "The moves that came with this form were not made on this board, "
            "or the server's key has changed. Reload the page to begin again."
        ) from None
    if setup.method == "unigram":
        if not start:
            # A form from before moves named their start is converted as stored games were.
            start = [setup.start_pieces or usual_start(setup)]
            moves = [("strict-guess" if kind == "guess" else kind, rest) for kind, rest in moves]
        setup = replace(setup, start_pieces=start[0])
    return Game(setup, tuple(Move(kind, tuple(choice)) for kind, choice in moves), revision)


def _serializer(setup: Setup) -> URLSafeSerializer:
    salt = "embed " + json.dumps(setup_query(setup))
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt, serializer=json)
