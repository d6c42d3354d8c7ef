"""Who may run a room: the browser that started it, and any that has opened its private link."""

from flask import Blueprint, abort, redirect, render_template, url_for
from sqlalchemy import Connection
from werkzeug import Response

from bpe import limits
from bpe.durations import HOUR
from bpe.store.classroom.rooms import StoredRoom, load_room, renew_control_key
from bpe.web.classroom.reach import reach
from bpe.web.site.learner import is_temporary, learner_id, require_own_browser
from bpe.web.site.link_keys import holds_key, is_key, with_key
from bpe.web.site.services import database, now

blueprint = Blueprint("control", __name__, url_prefix="/rooms/<room_id>")

_COOKIE = "bpe-control"


def controlled_room(connection: Connection, room_id: str, *, lock: bool = False) -> StoredRoom:
    stored = _existing_room(connection, room_id, lock=lock)
    if stored.owner_id != learner_id() and not holds_key(_COOKIE, stored.control_key):
        abort(
            403,
            "Only the instructor runs this class: in the browser that started it, "
            "or by its private link. To vote, use the code on the projector.",
        )
    return stored


@blueprint.get("/link")
def show_link(room_id: str) -> str:
    with database().reading() as connection:
        stored = controlled_room(connection, room_id)
    path = url_for(".take_control", room_id=room_id, key=stored.control_key)
    # With the key, a temporary browser could run the class after its time is up.
    link = None if is_temporary() else reach().working_origin + path
    return render_template("classroom/rooms/link.html", stored=stored, link=link)


@blueprint.post("/link")
def renew_link(room_id: str) -> Response:
    require_own_browser()
    with database().writing() as connection:
        stored = controlled_room(connection, room_id, lock=True)
        key = renew_control_key(connection, room_id)
    return _with_key(url_for(".show_link", room_id=room_id, renewed=1), stored, key)


@blueprint.get("/control/<key>")
def take_control(room_id: str, key: str) -> Response:
    with database().reading() as connection:
        stored = _existing_room(connection, room_id)
    if not is_key(key, stored.control_key):
        abort(403, "This private link is incomplete, or has been replaced by a new one.")
    return _with_key(url_for("classroom.live.show", room_id=room_id), stored, key)


def _existing_room(connection: Connection, room_id: str, *, lock: bool = False) -> StoredRoom:
    return load_room(connection, room_id, now(), lock=lock) or abort(
        404, f"This class was deleted, or has expired: a class lasts {limits.ROOM_DAYS} days."
    )


def _with_key(destination: str, stored: StoredRoom, key: str) -> Response:
    """The link is made for a lectern's computer, so it gives control for a few hours at a time."""
    path = url_for("classroom.live.show", room_id=stored.id)
    until = now() + limits.TEMPORARY_SIGN_IN_HOURS * HOUR
    return with_key(redirect(destination, 303), _COOKIE, key, path, until)
