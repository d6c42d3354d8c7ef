"""The game and the stepper."""

from flask import Blueprint

blueprint = Blueprint("game", __name__)
