"""/questions: the discussion."""

from flask import Blueprint

blueprint = Blueprint("discussion", __name__, url_prefix="/questions")
