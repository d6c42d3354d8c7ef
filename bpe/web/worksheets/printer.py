"""The process that `papers.draw_apart` starts. It reads a pickled job, and writes HTML."""

import pickle
import sys

from flask import Flask

from bpe import subprocesses
from bpe.engine.methods import TITLES
from bpe.tasks.methods import RULES
from bpe.web.quiz.attempts import question_text
from bpe.web.site import templating
from bpe.web.worksheets.papers import draw

_NICENESS = 10


def main() -> None:
    subprocesses.give_way(_NICENESS)
    folder, template, sheets = pickle.load(sys.stdin.buffer)
    app = Flask(__name__, template_folder=folder)
    templating.install(app)
    app.add_template_filter(question_text)
    app.jinja_env.globals.update(methods=RULES, method_titles=TITLES)
    with app.app_context():
        sys.stdout.buffer.write(draw(template, sheets).encode())


if __name__ == "__main__":
    main()
