"""Asking, replying, editing and deleting. Every refusal hands the draft back."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from bpe import limits
from bpe.engine.errors import InputError
from bpe.store.discussion import writing
from bpe.store.discussion.reading import Post, Viewer, load_post, load_thread
from bpe.teaching.discussion.posts import Words, check_body_length, checked
from bpe.web.discussion import access, rates
from bpe.web.discussion.access import find_post, id_in, post_url
from bpe.web.discussion.drafts import (
    ATTACHED,
    Draft,
    boards_on_offer,
    fingerprint,
    sent_question,
    sent_reply,
)
from bpe.web.site.address_limits import refusal_status
from bpe.web.site.learner import learner_writing, require_own_browser
from bpe.web.site.services import database, now

blueprint = Blueprint("writing", __name__)


@blueprint.post("")
def ask() -> ResponseReturnValue:
    with database().reading() as connection:
        draft = sent_question(connection)
    return _publish(draft, None)


@blueprint.post("/<thread_id>")
def reply(thread_id: str) -> ResponseReturnValue:
    return _publish(sent_reply(), id_in(thread_id))


def _publish(draft: Draft, thread_id: int | None) -> ResponseReturnValue:
    if "preview" in request.form:
        return _preview(draft, thread_id)
    try:
        with learner_writing() as connection:
            viewer = _admit(connection)
            url = _earlier_copy(connection, viewer, draft) or _add(
                connection, viewer, draft, thread_id
            )
    except InputError as error:
        return _refuse(draft, thread_id, error)
    return redirect(url, 303)


def _earlier_copy(connection: Connection, viewer: Viewer, draft: Draft) -> str | None:
    post_id = writing.post_made_by(connection, viewer.learner_id, fingerprint(draft))
    if post_id is None:
        return None
    if post := load_post(connection, viewer, post_id):
        return post_url(post.thread_id, post.id)
    raise InputError("You posted this and then deleted it. Send it again to post it anew.")


def _add(connection: Connection, viewer: Viewer, draft: Draft, thread_id: int | None) -> str:
    words, board = checked(draft.words), draft.board
    if thread_id:
        _check_takes_replies(connection, viewer, thread_id)
    rates.check_learner_rate(connection)
    rates.count_against_address()
    thread_id = thread_id or writing.new_thread(connection)
    post_id = writing.add_post(
        connection, viewer.learner_id, thread_id, words, board, fingerprint(draft), now()
    )
    return post_url(thread_id, post_id)


def _check_takes_replies(connection: Connection, viewer: Viewer, thread_id: int) -> None:
    writing.lock_thread(connection, thread_id)
    thread = load_thread(connection, viewer, thread_id)
    if not thread or not thread.question or thread.question.hidden:
        raise InputError("This question has been removed, so it takes no more replies.")
    if sum(not post.hidden for post in thread.replies) >= limits.REPLIES_PER_POST:
        raise InputError(
            f"This question has {limits.REPLIES_PER_POST} replies, which is the limit. "
            "Ask a new question instead."
        )


@blueprint.get("/posts/<post_id>/edit")
def edit_form(post_id: str) -> ResponseReturnValue:
    with database().reading() as connection:
        post = _own(find_post(connection, post_id))
        boards = boards_on_offer(connection, post.board) if post.title else {}
    draft = Draft(Words(post.name, post.title, post.body), boards, ATTACHED if post.board else "")
    return _compose(draft, post.thread_id)


@blueprint.post("/posts/<post_id>/edit")
def edit(post_id: str) -> ResponseReturnValue:
    with learner_writing() as connection:
        writing.lock_post(connection, id_in(post_id))
        viewer = access.admitted(connection)
        post = viewer and load_post(connection, viewer, id_in(post_id))
        if not post:
            draft = sent_question(connection) if "title" in request.form else sent_reply()
            reason, status = (access.GONE, 404) if viewer else (access.CLOSED, 403)
            return _compose(draft, None, refusal=reason), status
        draft = sent_question(connection, post.board) if _own(post).title else sent_reply()
        if "preview" in request.form:
            return _preview(draft, post.thread_id)
        try:
            words, board = checked(draft.words), draft.board
        except InputError as error:
            return _refuse(draft, post.thread_id, error)
        if (*words, board) != post.version:
            writing.edit_post(connection, post.id, words, board, now())
    return redirect(post_url(post.thread_id, post.id), 303)


@blueprint.get("/posts/<post_id>/delete")
def delete_form(post_id: str) -> str:
    require_own_browser()
    with database().reading() as connection:
        post = _own(find_post(connection, post_id))
    return render_template("discussion/delete.html", post=post)


@blueprint.post("/posts/<post_id>/delete")
def delete(post_id: str) -> ResponseReturnValue:
    require_own_browser()
    url = url_for("discussion.reading.index")
    with database().erasing() as connection:
        viewer = access.viewer_of(connection)
        writing.lock_post(connection, id_in(post_id))
        # A second press finds nothing left to delete, which is no error.
        if post := load_post(connection, viewer, id_in(post_id)):
            writing.delete_post(connection, _own(post).id)
            if load_thread(connection, viewer, post.thread_id):
                url = url_for("discussion.reading.thread", thread_id=post.thread_id)
    return redirect(url, 303)


def _admit(connection: Connection) -> Viewer:
    if viewer := access.admitted(connection):
        return viewer
    raise InputError(access.CLOSED)


def _own(post: Post) -> Post:
    return post if post.is_mine else abort(403, "Only its author can edit or delete a post.")


def _preview(draft: Draft, thread_id: int | None) -> tuple[str, int]:
    try:
        check_body_length(draft.words.body)
    except InputError as error:
        return _refuse(draft, thread_id, error)
    return _compose(draft, thread_id, previewing=True), 200


def _refuse(draft: Draft, thread_id: int | None, error: InputError) -> tuple[str, int]:
    return _compose(draft, thread_id, refusal=str(error)), refusal_status(error)


def _compose(
    draft: Draft, thread_id: int | None, *, previewing: bool = False, refusal: str = ""
) -> str:
    """The form on a page of its own."""
    return render_template(
        "discussion/compose.html",
        draft=draft,
        thread_id=thread_id,
        editing="post_id" in (request.view_args or {}),
        previewing=previewing,
        refusal=refusal,
    )
