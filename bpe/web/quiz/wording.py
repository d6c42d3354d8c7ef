"""What templates/tasks/choice.html needs to put a question into words."""

from functools import lru_cache

from flask.sansio.app import App
from flask_babel import gettext
from markdown_it import MarkdownIt
from markupsafe import Markup

from bpe.tasks.kinds.choice import MultipleChoice, Wording
from bpe.teaching.quiz import drawing

_MARKDOWN = MarkdownIt("zero").enable(["backticks", "emphasis"])


@lru_cache(maxsize=1024)
def question_text(text: str) -> Markup:
    return Markup(_MARKDOWN.renderInline(text))


def wording_of(question: MultipleChoice) -> Wording | None:
    """A question's own texts, or the bank's in the reader's language. A computed one has none."""
    entry = drawing.entries().get(question.topic)
    return question.wording or (drawing.wording(entry, gettext) if entry else None)


def install(app: App) -> None:
    app.add_template_filter(question_text)
    app.add_template_global(wording_of)
