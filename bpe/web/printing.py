"""Drawing sheets or their keys: in the worker, or for a long job, in a child process."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TypeVar

from flask import Flask, abort, current_app, render_template
from flask_babel import _
from markupsafe import Markup

from bpe import subprocesses
from bpe.web.site import templating
from bpe.web.site.gateway import browser_has_left

# It must be fit to pickle, as a `partial` of a module's function is.
Sheets = Callable[[], Iterable[object]]

T = TypeVar("T")

_NICENESS = 10


def draw(template: str, sheets: Sheets) -> Markup:
    return Markup(render_template(template, sheets=sheets(), cache=cache))


def draw_apart(template: str, sheets: Sheets) -> Markup:
    """The same as `draw`, while the worker goes on taking votes. It stops if the browser leaves."""
    return run_apart(partial(_draw_in_child, str(current_app.template_folder), template, sheets))


def run_apart(work: Callable[[], T]) -> T:
    try:
        return subprocesses.run(work, niceness=_NICENESS, watch=lambda _: not browser_has_left())
    except subprocesses.StoppedError:
        abort(503, _("These sheets could not be drawn. Try again, or print fewer at once."))


def _draw_in_child(folder: str, template: str, sheets: Sheets) -> Markup:
    app = Flask(__name__, template_folder=folder)
    templating.install(app)
    with app.app_context():
        return draw(template, sheets)
