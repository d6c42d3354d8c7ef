"""Who may run a class, and how many classes one may keep."""

import pytest

from bpe import limits
from tests.support.classroom import poll, poll_address, reload, start_class, vote
from tests.support.learner import Learner


@pytest.fixture
def instructor(new_learner):
    instructor = new_learner()
    instructor.code = start_class(instructor)
    instructor.projector = instructor.page
    return instructor


def private_link(instructor):
    return instructor.visit(f"{instructor.projector.url}/link").text("[data-control-link]")


def test_the_join_code_gives_no_control(instructor, learner, new_learner):
    start_class(learner)
    learner.visit(f"/join/{instructor.code}")
    room = instructor.projector.url
    for action in ("reveal", "spread", "end"):
        assert learner.post(room, {"action": action, "revision": "0"}).status == 403
    for path in ("/link", "/delete"):
        assert learner.post(room + path, {}).status == 403
    for path in ("", "/link", "/results.csv", "/turnout", f"/control/{instructor.code}"):
        assert learner.visit(room + path).status == 403
    assert learner.visit(f"{room}/control/é").status == 403
    assert "data-board" not in learner.client.get(f"{room}/poll").text
    assert poll(instructor).status_code == 204


def test_the_private_link_gives_control_and_stays_off_the_projector(instructor, learner):
    link = private_link(instructor)
    key = link.rpartition("/")[2]
    assert not instructor.page.select("details[open]")
    assert key not in instructor.visit(instructor.projector.url).html

    remote = learner.visit(link)
    assert key not in remote.url + remote.html
    learner.press("Reveal")
    assert "data-tally" in poll(instructor).text


def test_a_new_link_shuts_out_the_old_one_but_not_the_instructor(instructor, new_learner):
    snoop = new_learner()
    old = private_link(instructor)
    snoop.visit(old)
    assert instructor.press("Replace the link").status == 200
    assert poll(snoop).status_code == 286
    assert snoop.press("Reveal").status == 403
    assert "replaced" in snoop.visit(old).refusal
    assert instructor.visit(instructor.projector.url).status == 200


def test_a_browser_that_only_opened_the_link_cannot_extend_its_hours(instructor, learner, clock):
    link = private_link(instructor)
    room = learner.visit(link).url
    clock.advance(hours=limits.TEMPORARY_SIGN_IN_HOURS - 1)
    assert link.rpartition("/")[2] not in learner.visit(f"{room}/link").html
    for path in ("/link", "/delete"):
        assert "who started this class" in learner.post(room + path, {}).refusal
    assert private_link(instructor) == link
    assert learner.visit(room).status == 200
    clock.advance(hours=2)
    assert learner.visit(room).status == 403


def test_one_classs_link_does_not_open_another(instructor, learner):
    key = private_link(instructor).rpartition("/")[2]
    start_class(instructor)
    assert learner.visit(f"{instructor.page.url}/control/{key}").status == 403


def test_an_instructor_finds_their_classes_and_deletes_one_to_make_room(
    instructor, learner, monkeypatch
):
    monkeypatch.setattr(limits, "ROOMS_PER_LEARNER", 1)
    vote(learner, instructor.code, "e", "s")
    instructor.visit("/present")
    page = instructor.press("Start a class")
    assert (page.status, "Delete one" in page.refusal) == (422, True)
    assert page.text("[data-expiry]").startswith("Kept until")
    for _ in range(2):
        after = instructor.press(f"Delete class {instructor.code} and its votes", page)
        assert (after.status, after.select("[data-class]")) == (200, [])
    assert poll(learner).status_code == 286
    assert start_class(instructor)


def test_trying_out_codes_is_limited_without_stopping_the_vote(learner):
    code = start_class(learner)
    phone = learner.visit(f"/join/{code}")
    for _ in range(limits.WRONG_CODES_PER_ADDRESS_MINUTE):
        assert learner.client.get("/join/AAAAAA").status_code == 404
    refused = reload(learner)
    assert refused.status == 429
    assert f"{limits.WRONG_CODES_PER_ADDRESS_MINUTE:,} wrong codes within one" in refused.refusal
    assert learner.client.get(poll_address(phone)).status_code == 204
    _, url, fields = learner.request_for(phone.seam("e", "s"), phone)
    assert "Your vote is" in learner.client.post(url, data=fields, headers={"HX-Request": "1"}).text


def test_the_control_cookie_is_secure_under_https(make_app):
    app = make_app(public_url="https://bpe.example.edu")
    instructor = Learner(app.test_client())
    start_class(instructor)
    link = instructor.visit(f"{instructor.page.url}/link").select_one("[data-copy]")
    response = app.test_client().get(link["data-copy"].removeprefix("https://bpe.example.edu"))
    [cookie] = [each for each in response.headers.getlist("Set-Cookie") if "bpe-control" in each]
    assert "; Secure" in cookie
