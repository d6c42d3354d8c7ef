"""/present, /lecture and /rooms are for the instructor, and /join is for students."""

from flask import Blueprint, current_app
from jinja2.environment import TemplateModule

from bpe.tasks.kinds.choice import MultipleChoice
from bpe.tasks.model import Board, Task
from bpe.web.classroom import join, live, present, rooms
from bpe.web.classroom.shapes import letters, row_length, shape_of

blueprint = Blueprint("classroom", __name__)
blueprint.add_app_template_global(shape_of)
blueprint.add_app_template_filter(letters)
blueprint.add_app_template_filter(row_length)
for part in (join, live, present, rooms):
    blueprint.register_blueprint(part.blueprint)
blueprint.register_blueprint(present.choosing)
blueprint.register_blueprint(rooms.lecture_blueprint)


@blueprint.app_template_global()
def hall_macros(method: str) -> TemplateModule:
    """The macros that draw a method for a hall: `hall_macros(setup.method).stage(…)`."""
    return current_app.jinja_env.get_template(f"classroom/methods/{method}.html").module


@blueprint.app_template_filter()
def answered_on(board: Board) -> Task | None:
    """The board whose answers a vote's options are. A question with its own words has none."""
    if not isinstance(board, MultipleChoice):
        return board
    return None if board.topic or board.wording else board.about
