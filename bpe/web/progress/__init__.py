"""/progress: a learner's standing, and what they can do with their data."""

from flask import Blueprint

blueprint = Blueprint("progress", __name__)
