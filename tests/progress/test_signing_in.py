"""An instructor's private link on a lectern's computer, on their phone, and after Revoke."""

import pytest

from bpe import limits
from tests.support import classroom, courses, discussion
from tests.support.progress import make_link, sign_in, sign_out

HOURS = limits.TEMPORARY_SIGN_IN_HOURS


@pytest.fixture
def gradebook(learner, clock):
    return courses.set_homework(learner, "Week 3")[0]


@pytest.fixture
def link(learner, gradebook):
    return learner.visit("/teach").text("[data-private-link]")


@pytest.fixture
def lectern(new_learner, link):
    browser = new_learner()
    sign_in(browser, link)
    return browser


def cookie_of(browser):
    return browser.client.get_cookie("bpe").value


def released_browser(new_learner, **contents):
    """A browser whose cookie holds no more than a release before sign-ins put there."""
    browser = new_learner()
    with browser.client.session_transaction() as session:
        session.update(contents, _permanent=True)
    return browser


def id_of(browser):
    with browser.client.session_transaction() as session:
        return session["learner"]


def test_a_link_signs_in_for_a_few_hours_unless_the_device_is_ones_own(
    lectern, new_learner, link, gradebook, clock
):
    phone = new_learner()
    assert not sign_in(phone, link, own=True).select("[data-temporary]")
    clock.advance(hours=HOURS, seconds=-1)
    assert "Signed in until" in lectern.visit(gradebook).text("[data-temporary]")
    kept = cookie_of(lectern)
    clock.advance(seconds=1)
    for _ in range(2):
        lectern.client.set_cookie("bpe", kept)
        page = lectern.visit(gradebook)
        assert page.status == 403
        assert "hours are up" in page.text("[data-signed-out]")
    assert not lectern.visit("/teach").select("[data-assignment], [data-set-aside]")
    clock.advance(days=100)
    assert phone.visit(gradebook).status == 200


@pytest.mark.parametrize("looks_first", [False, True])
def test_a_form_left_open_past_the_time_stores_nothing(lectern, clock, looks_first):
    form = lectern.visit("/teach/assignments/new")
    clock.advance(hours=HOURS)
    if looks_first:
        lectern.visit("/")
    page = lectern.press("Create assignment", form, title="Week 4: WordPiece and Unigram")
    assert "Nothing was changed" in page.refusal
    assert "Week 4: WordPiece and Unigram" in [box.text.strip() for box in page.select("textarea")]
    assert not lectern.visit("/teach").select("[data-assignment]")


def test_a_temporary_browser_never_sees_a_secret(lectern, link, gradebook, app):
    secret = link.rpartition("/")[2].partition("?")[0]
    classroom.start_class(lectern)
    room = lectern.page.url
    pages = "/teach /progress /progress/sign-out /progress/sign-in /progress/download"
    for address in [*pages.split(), gradebook, f"{room}/link"]:
        response = lectern.client.get(address)
        assert response.status_code == 200
        assert secret not in response.text
        assert "/control/" not in response.text
        assert response.cache_control.no_store
    assert secret not in lectern.visit(link).url + lectern.page.html
    with lectern.client.session_transaction() as session:
        assert secret not in str(dict(session))


def test_going_back_to_the_offer_wins_no_more_time(new_learner, link, gradebook):
    lectern = new_learner()
    offer = lectern.visit(link)
    lectern.press("Use this progress here")
    assert lectern.press("Use this progress here", offer, own="on").select("[data-temporary]")
    lectern.press("Sign out")
    assert "open your private link" in lectern.press("Use this progress here", offer).text()
    assert lectern.visit(gradebook).status == 403


def test_an_offer_that_was_left_unanswered_lapses(new_learner, link, gradebook, clock):
    lectern = new_learner()
    offer = lectern.visit(link)
    clock.advance(hours=1)
    lectern.press("Use this progress here", offer, own="on")
    assert lectern.visit(gradebook).status == 403


def test_an_offer_in_an_older_tab_does_not_take_a_later_link(new_learner, link, gradebook):
    browser = new_learner()
    older = browser.visit(make_link(new_learner()))
    browser.visit(link)
    assert "Week 3" in browser.press("Use this progress here", older).text()
    assert browser.visit(gradebook).status == 403


def test_opening_the_link_again_can_make_it_ones_own(lectern, link):
    assert sign_in(lectern, link, own=True).text("[data-private-link]") == link


def test_a_temporary_browser_cannot_revoke_renew_or_delete(learner, lectern, link):
    classroom.start_class(learner)
    room = learner.page.url
    post = discussion.address_of(discussion.ask(learner), "I counted")
    learner.post("/teach/corpora", {"name": "Hugs", "corpus": "hug 10\npug 5"})
    before = learner.client.get("/progress/download").json
    secret = learner.visit("/progress").select_one("[name=secret]")["value"]
    whose = lectern.visit("/progress").select_one("[name=whose]")["value"]
    for address, fields in [
        ("/progress/link", {"action": "revoke"}),
        ("/progress/link", {"action": "renew", "secret": secret}),
        ("/progress/delete", {"whose": whose}),
        ("/teach/corpora/delete", {"name": "Hugs"}),
        (f"{room}/delete", {}),
        (f"{room}/link", {}),
        (f"{post}/delete", {}),
    ]:
        page = lectern.post(address, fields)
        assert (page.status, "a few hours only" in page.refusal) == (403, True), address
    assert learner.client.get("/progress/download").json == before
    assert learner.visit("/teach").text("[data-private-link]") == link
    for address in ("/teach", "/rooms", "/progress", "/questions/1"):
        assert "Delete" not in lectern.visit(address).text()


@pytest.mark.both_databases
def test_revoke_signs_out_every_other_browser(learner, lectern, new_learner, link, gradebook):
    phone, switched = new_learner(), new_learner()
    released = released_browser(new_learner, learner=id_of(learner))
    released_aside = released_browser(new_learner, learner="x", former=[id_of(learner)])
    for browser in (phone, switched):
        sign_in(browser, link, own=True)
    sign_in(switched, make_link(new_learner()))
    assert released.visit("/teach").text("[data-private-link]") == link
    offers = {browser: browser.visit("/teach") for browser in (switched, released_aside)}

    learner.visit("/progress")
    assert "every other browser is signed out" in learner.press("Revoke the link").text()
    for browser, page in offers.items():
        browser.press("Switch to it", page)
        assert "Week 3" not in browser.visit("/teach").text()
    sign_out(switched)
    for browser in (lectern, phone, released):
        assert "revoked" in browser.visit(gradebook).text("[data-signed-out]")
    for browser in (lectern, phone, released, switched, released_aside):
        assert browser.visit(gradebook).status == 403
    assert learner.visit(gradebook).status == 200

    sign_in(phone, make_link(learner), own=True)
    phone.visit("/progress")
    phone.press("Revoke the link")
    assert [each.visit(gradebook).status for each in (phone, learner)] == [200, 403]


def test_a_double_click_on_revoke_does_not_lock_its_owner_out(learner, gradebook):
    page = learner.visit("/progress")
    before = cookie_of(learner)
    for _ in range(2):
        learner.press("Revoke the link", page)
        learner.client.set_cookie("bpe", before)
    assert learner.visit(gradebook).status == 200


def test_renewing_signs_nobody_out(learner, lectern, gradebook):
    learner.visit("/progress")
    learner.press("Renew the link")
    assert lectern.visit(gradebook).status == 200


def test_signing_out_offers_the_link_first(learner, link, gradebook):
    page = learner.visit("/progress/sign-out")
    assert "Week 3" in page.text()
    assert page.text("[data-private-link]") == link
    assert "signed out" in learner.press("Sign out").text("[data-signed-out]")
    assert learner.press("Sign out", page).status == 200
    assert not learner.visit("/teach").select("[data-assignment], [data-set-aside]")
    sign_in(learner, link)
    assert learner.visit(gradebook).status == 200


def test_nobody_signs_out_of_marks_that_no_link_leads_to(learner, gradebook):
    older = learner.visit("/progress/sign-out")
    learner.visit("/progress")
    learner.press("Revoke the link")
    assert "Make a private link first" in learner.press("Sign out", older).text()
    link = learner.press("Make a private link").text("[data-private-link]")
    learner.press("Sign out")
    assert learner.visit(gradebook).status == 403
    assert "Week 3" in sign_in(learner, link).text("[data-assignment]")


@pytest.mark.parametrize("ending", ["sign out", "time", "switch"])
def test_the_rights_of_other_links_end_with_the_sign_in(new_learner, link, database, clock, ending):
    colleague, lectern = new_learner(), new_learner()
    lectern.guess("e", "s")
    sign_in(lectern, link)
    clock.advance(hours=1)
    classroom.start_class(colleague)
    control = colleague.visit(f"{colleague.page.url}/link").text("[data-control-link]")
    colleague.visit(courses.set_homework(colleague)[0])
    assistants = colleague.press("Make an assistants’ link").text("[data-assistant-link]")
    links = (control, assistants, discussion.moderator_link(database))
    opened = [lectern.visit(each).url for each in links]
    assert [lectern.visit(each).status for each in opened] == [200] * 3
    if ending == "time":
        clock.advance(hours=HOURS - 1)
    lectern.visit("/progress")
    if ending != "time":
        lectern.press("Sign out" if ending == "sign out" else "Switch to it")
    assert [lectern.visit(each).status for each in opened] == [403] * 3
    assert lectern.visit("/play").text("[data-round]") == "Round 2"


def test_a_classes_link_gives_control_for_a_few_hours(learner, new_learner, clock):
    classroom.start_class(learner)
    room = learner.page.url
    control = learner.visit(f"{room}/link").text("[data-control-link]")
    lectern = new_learner()
    cookies = lectern.client.get(control).headers.getlist("Set-Cookie")
    cookie = next(each for each in cookies if "bpe-control" in each)
    assert f"Max-Age={HOURS * 3600}" in cookie
    assert control.rpartition("/")[2] not in cookie
    # This browser keeps the cookie past its date, as one with a wrong clock does.
    lectern.client.set_cookie("bpe-control", cookie.split(";")[0].partition("=")[2])
    clock.advance(hours=HOURS - 0.1)
    assert lectern.visit(room).status == 200
    clock.advance(hours=0.2)
    assert lectern.visit(room).status == 403
    assert lectern.visit(control).status == 200


def test_a_browsers_own_assignments_are_named_when_a_link_hides_them(new_learner, link):
    colleague = new_learner()
    courses.set_homework(colleague, "Morphology <b>")
    warning = colleague.visit(link).text("[data-warning]")
    assert "Morphology <b>" in warning
    assert "0% of Part 1" not in warning
    home = colleague.press("Use this progress here")
    assert "Week 3" in home.text("[data-assignment]")
    assert "Morphology <b>" in home.text("[data-set-aside]")
    home = colleague.press("Switch to it")
    assert "Morphology <b>" in home.text("[data-assignment]")
    assert "Week 3" not in home.text()


@pytest.mark.both_databases
def test_delete_my_data_leads_to_the_assignments_and_deletes_no_marks(learner, new_learner):
    learner.guess("e", "s")
    older = learner.visit("/progress/delete")
    gradebook, homework = courses.set_homework(learner, "Week 3")
    courses.start(new_learner(), homework)
    for page in (learner.visit("/progress/delete"), learner.press("Delete it all", older)):
        assert page.link("Week 3") == gradebook
        assert not page.select("main button")
    assert "Ada Lovelace" in learner.visit(gradebook).text()


def test_browsers_that_shared_deleted_data_share_nothing_afterwards(learner, new_learner):
    link = make_link(learner)
    phone, lectern = new_learner(), new_learner()
    sign_in(phone, link, own=True)
    sign_in(lectern, link)
    phone.visit("/progress/delete")
    phone.press("Delete it all")
    gradebook, _ = courses.set_homework(learner)
    assert [each.visit(gradebook).status for each in (learner, phone, lectern)] == [200, 403, 403]
