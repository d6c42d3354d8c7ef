"""The private link, and all that it allows: the queue, hiding, pinning and closing."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bpe.command import COMMAND
from bpe.store.discussion import moderation, switch
from bpe.store.discussion.reading import PAGE_SIZE, Post, load_posts
from bpe.web.discussion import access
from bpe.web.discussion.access import changing, wanted_state
from bpe.web.site.fields import pager_over
from bpe.web.site.services import database

blueprint = Blueprint("moderation", __name__)

_HOW_TO_ENTER = f"Whoever runs this server gets the link from: {COMMAND} moderator-link"


@blueprint.before_request
def _require_moderator() -> None:
    key = (request.view_args or {}).get("key")
    with database().reading() as connection:
        if key and not access.become_moderator(connection, key):
            abort(403, f"This moderator link is wrong, or has been replaced. {_HOW_TO_ENTER}")
        if not access.is_moderator(connection):
            abort(403, f"This needs the moderator link. {_HOW_TO_ENTER}")


@blueprint.get("/moderate/<key>")
def enter(key: str) -> ResponseReturnValue:
    """Moves on at once, so that the key does not stay in the address bar."""
    return redirect(url_for(".queue"), 303)


@blueprint.get("/moderation")
def queue() -> str:
    shown = "hidden" if request.args.get("show") == "hidden" else "reported"
    with database().reading() as connection:
        lists = {
            "reported": moderation.reported_ids(connection),
            "hidden": moderation.hidden_ids(connection),
        }
        pager = pager_over(len(lists[shown]), PAGE_SIZE)
        ids = lists[shown][pager.items]
        return render_template(
            "discussion/moderation.html",
            shown=shown,
            lists=lists,
            pager=pager,
            posts=load_posts(connection, access.viewer_of(connection), ids),
            reasons=moderation.reasons(connection, ids),
            versions=moderation.reported_versions(connection, ids),
            is_open=switch.is_open(connection),
        )


@blueprint.post("/moderation/open")
def set_open() -> ResponseReturnValue:
    with database().writing() as connection:
        switch.set_open(connection, wanted_state())
    return redirect(url_for(".queue"), 303)


@blueprint.post("/moderation/leave")
def leave() -> ResponseReturnValue:
    access.stop_moderating()
    return redirect(url_for("discussion.reading.index"), 303)


@blueprint.post("/posts/<post_id>/hidden")
def hide(post_id: str) -> ResponseReturnValue:
    with changing(post_id) as (connection, post):
        moderation.set_hidden(connection, post.id, wanted_state())
    return _back_to(post)


@blueprint.post("/posts/<post_id>/pinned")
def pin(post_id: str) -> ResponseReturnValue:
    with changing(post_id) as (connection, post):
        if not post.title:
            abort(422, "Only a question can be pinned.")
        moderation.set_pinned(connection, post.id, wanted_state())
    return _back_to(post)


@blueprint.post("/posts/<post_id>/dismiss")
def dismiss(post_id: str) -> ResponseReturnValue:
    with changing(post_id) as (connection, post):
        moderation.dismiss_reports(connection, post.id)
    return _back_to(post)


def _back_to(post: Post) -> ResponseReturnValue:
    """To the list in which the button was pressed, or else to the post."""
    shown = request.args.get("show")
    if shown in ("reported", "hidden"):
        return redirect(url_for(".queue", show=shown), 303)
    return redirect(access.post_url(post.thread_id, post.id), 303)
