"""/teach for the instructor, /homework for students."""

from flask import Blueprint

from bpe.web.courses import (
    gradebook,
    home,
    homework,
    joining,
    one_student,
    printing,
    roster,
    setting,
)
from bpe.web.courses.times import in_words, typed_time

blueprint = Blueprint("courses", __name__)
for each in (in_words, typed_time):
    blueprint.add_app_template_filter(each)
for part in (home, setting, roster, gradebook, one_student, printing, joining, homework):
    blueprint.register_blueprint(part.blueprint)
