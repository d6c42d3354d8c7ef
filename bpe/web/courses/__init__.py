"""/teach is for the instructor, and /homework is for students."""

from flask import Blueprint

blueprint = Blueprint("courses", __name__)
