"""Starting, listing and deleting an instructor's rooms."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bpe import limits
from bpe.engine.errors import InputError
from bpe.store.classroom import rooms
from bpe.store.classroom.deleting import delete_room
from bpe.teaching.classroom.room import Phase, Room, lecture_room
from bpe.web.classroom import live
from bpe.web.classroom.control import controlled_room
from bpe.web.classroom.slides import Slide, slide_from
from bpe.web.progress.carrying import make_sure_of_link
from bpe.web.site.address_limits import address_limit
from bpe.web.site.learner import learner_id, learner_writing, require_own_browser
from bpe.web.site.replies import is_swap, show_after_post
from bpe.web.site.services import database, now

blueprint = Blueprint("rooms", __name__, url_prefix="/rooms")

_START_KEY_CHARACTERS = 32


@blueprint.get("")
def index() -> str:
    with database().reading() as connection:
        owned = rooms.rooms_of(connection, learner_id(), now())
    return render_template("classroom/rooms/index.html", rooms=owned)


@blueprint.post("")
def start() -> ResponseReturnValue:
    lecture = request.form.get("lecture")
    room_id = _create(lecture_room(lecture) if lecture else _room_at(slide_from(request.form)))
    if room_id:
        return show_after_post(
            url_for("classroom.live.show", room_id=room_id), lambda: live.show(room_id)
        )
    return ("", 204, {"HX-Redirect": url_for(".index")}) if is_swap() else (index(), 422)


@blueprint.post("/<room_id>/delete")
def delete(room_id: str) -> ResponseReturnValue:
    require_own_browser()
    with database().erasing() as connection:
        if rooms.load_room(connection, room_id, now()):
            controlled_room(connection, room_id, lock=True)
            delete_room(connection, room_id)
    return redirect(url_for(".index"), 303)


def _room_at(slide: Slide) -> Room:
    """The class takes up the run at the step on show. From the last, it starts over."""
    if not slide.last_step:
        raise InputError("This corpus leaves no choice to vote on. Add words, or more pieces.")
    return Room(slide.setup, slide.round.chosen if slide.step < slide.last_step else ())


@address_limit(limits.ROOMS_PER_ADDRESS_HOUR, "new classes")
def _create(room: Room) -> str | None:
    """The room's id, or None if this learner has too many."""
    start_key = request.form.get("start", "")[:_START_KEY_CHARACTERS]
    with learner_writing() as connection:
        owned = rooms.rooms_of(connection, learner_id(), now())
        for stored in owned:
            is_same = (stored.start_key, stored.room.setup) == (start_key, room.setup)
            if is_same and stored.room.lecture == room.lecture and stored.room.phase != Phase.ENDED:
                return stored.id
        if len(owned) >= limits.ROOMS_PER_LEARNER:
            return None
        if not owned:
            make_sure_of_link(connection)
        return rooms.create_room(connection, learner_id(), start_key, room, now())
