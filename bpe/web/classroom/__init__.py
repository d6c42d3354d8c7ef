"""/present, /lecture and /rooms are for the instructor, and /join is for students."""

from flask import Blueprint

blueprint = Blueprint("classroom", __name__)
