"""/teach for the instructor, and /homework for students. views.py gathers the routes."""

from flask import Blueprint

blueprint = Blueprint("courses", __name__)
