"""The lesson: its parts, their levels, and their slides."""

from flask import Blueprint

blueprint = Blueprint("lesson", __name__)
