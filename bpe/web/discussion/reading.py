"""The list of questions, one thread, and the few that the lesson shows."""

from typing import Any

from flask import Blueprint, abort, render_template, request
from sqlalchemy import Row

from bpe.store.discussion import reading
from bpe.store.discussion.switch import is_open
from bpe.teaching.discussion.posts import Words
from bpe.web.discussion.access import CLOSED, admitted, id_in, post_url, viewer_of
from bpe.web.discussion.drafts import Draft, boards_on_offer
from bpe.web.site.fields import as_integer, pager_over
from bpe.web.site.services import database, settings

blueprint = Blueprint("reading", __name__)
blueprint.add_app_template_global(post_url)


def latest_questions() -> list[Row[Any]] | None:
    """For the lesson's foot. None when the discussion is off or closed."""
    if not settings().discussion:
        return None
    with database().reading() as connection:
        return reading.latest_threads(connection)


@blueprint.get("")
def index() -> str:
    unanswered = request.args.get("show") == "unanswered"
    with database().reading() as connection:
        viewer = admitted(connection)
        if not viewer:
            return render_template("discussion/closed.html", message=CLOSED)
        threads = reading.count_threads(connection, viewer, unanswered=unanswered)
        pager = pager_over(threads, reading.PAGE_SIZE)
        name = reading.last_name(connection, viewer.learner_id)
        return render_template(
            "discussion/index.html",
            viewer=viewer,
            is_open=is_open(connection),
            summaries=reading.list_threads(connection, viewer, pager.page, unanswered=unanswered),
            pager=pager,
            unanswered=unanswered,
            draft=Draft(Words(name, "", ""), boards_on_offer(connection, None)),
        )


@blueprint.get("/<thread_id>")
def thread(thread_id: str) -> str:
    with database().reading() as connection:
        viewer = viewer_of(connection)
        found = reading.load_thread(connection, viewer, id_in(thread_id))
        name = reading.last_name(connection, viewer.learner_id)
    if not found:
        abort(404, "There is no such question. It may have been deleted.")
    sought = as_integer(request.args.get("post"))
    place = next((place for place, post in enumerate(found.replies) if post.id == sought), 0)
    return render_template(
        "discussion/thread.html",
        viewer=viewer,
        thread=found,
        pager=pager_over(len(found.replies), reading.PAGE_SIZE, place),
        draft=Draft(Words(name, None, "")),
    )
