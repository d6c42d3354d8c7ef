import pytest
from sqlalchemy import event

from bpe import limits
from bpe.store.discussion import lock_post, reports
from tests.support.discussion import (
    address_of,
    ask,
    bodies,
    lesson_foot,
    listed,
    moderator_link,
    press_on,
    reply,
)
from tests.support.learner import Learner


@pytest.fixture
def moderator(database, new_learner):
    moderator = new_learner()
    assert moderator.visit(moderator_link(database)).url.endswith("/questions/moderation")
    return moderator


def report(learner, post, reason):
    learner.visit(f"{post}/report")
    return learner.press("Send report", reason=reason)


def test_only_the_right_key_lets_a_moderator_in(database, learner):
    assert learner.visit("/questions/moderate/None").status == 403
    link = moderator_link(database)
    for wrong in (link[:-1], link + "é", "/questions/moderation"):
        assert learner.visit(wrong).status == 403
    post = address_of(ask(learner), "Ada")
    for url in (
        f"{post}/hidden",
        f"{post}/pinned",
        f"{post}/dismiss",
        "/questions/moderation/open",
    ):
        assert learner.post(url, {"state": "off"}).status == 403


def test_a_new_key_ends_old_rights(database, moderator):
    link = moderator_link(database, renew=True)
    assert moderator.visit("/questions/moderation").status == 403
    assert moderator.visit(link).status == 200
    moderator.press("Stop moderating in this browser")
    assert moderator.visit("/questions/moderation").status == 403


def test_reports_wait_in_a_queue(learner, new_learner, moderator):
    thread = reply(learner, ask(learner), "Buy pills.")
    report(new_learner(), address_of(thread, "Ada"), "")
    for reporter in (new_learner(), new_learner()):
        for _ in range(2):
            page = report(reporter, address_of(thread, "pills"), "<i>Spam")
    assert "Reported to the moderators" in page.text()
    assert "Reported" not in learner.visit(thread.url).text()
    queue = moderator.visit("/questions/moderation")
    assert bodies(queue) == ["Buy pills.", "I counted twice."]
    assert queue.text(".reasons") == "2 reports <i>Spam"
    assert bodies(moderator.press("Hide")) == ["I counted twice."]
    assert "No post is reported" in moderator.press("Dismiss reports").text()
    assert bodies(moderator.visit("/questions/moderation?show=hidden")) == ["Buy pills."]
    moderator.press("Restore")
    assert "Buy pills." in new_learner().visit(thread.url).text()


def test_a_long_reason_is_handed_back(learner, new_learner):
    reason = "x" * (limits.REPORT_CHARACTERS + 1)
    page = report(new_learner(), address_of(ask(learner), "Ada"), reason)
    assert (page.status, page.select_one("[name=reason]")["value"]) == (422, reason)


def test_a_hidden_question_reaches_only_its_author_and_moderators(
    app, learner, new_learner, moderator
):
    thread = ask(learner, "SECRET title", "SECRET body", "SECRET name", board="classic")
    other = new_learner()
    before = reply(other, thread)
    press_on(moderator, thread, "SECRET", "Hide")
    post = address_of(thread, "SECRET")
    pages = [
        other.press("Post reply", before, body="More."),
        other.press("Preview", before, body="More."),
        *(other.visit(url) for url in (thread.url, "/questions", "/questions?show=unanswered")),
        *(other.visit(f"{post}/{action}") for action in ("edit", "delete", "report")),
        *(other.post(f"{post}/{act}", {"state": "on"}) for act in ("edit", "helped", "report")),
    ]
    assert [page.status for page in pages] == [422] + [200] * 4 + [404] * 6
    assert not any("SECRET" in page.html or "data-word" in page.html for page in pages)
    assert "SECRET" not in lesson_foot(app)
    for allowed in (learner, moderator):
        assert listed(allowed) == ["SECRET title"]
        assert "has hidden this post" in allowed.visit(thread.url).text("article")
    learner.press("Save changes", learner.visit(f"{post}/edit"), body="SECRET still")
    assert "SECRET" not in other.visit(thread.url).html


def test_a_hidden_reply_is_not_counted(app, learner, new_learner, moderator):
    thread = reply(new_learner(), ask(learner), "SECRET")
    press_on(learner, thread, "SECRET", "Accept as the answer")
    press_on(moderator, thread, "SECRET", "Hide")
    assert "SECRET" not in learner.visit(thread.url).html
    assert "No replies yet" in learner.page.text()
    assert learner.visit("/questions").text(".byline") == "Ada · just now · 0 replies"
    assert "0 replies" in lesson_foot(app)


def test_a_pinned_question_comes_first(learner, moderator):
    thread = ask(learner, "Older")
    ask(learner, "Newer")
    press_on(moderator, thread, "Ada", "Pin")
    assert listed(learner) == ["Older", "Newer"]
    press_on(moderator, thread, "Ada", "Unpin")
    assert listed(learner) == ["Newer", "Older"]


def test_a_moderator_closes_and_reopens_the_discussion(app, learner, moderator):
    thread = ask(learner)
    moderator.press("Close the discussion")
    assert listed(learner) == []
    assert "closed the discussion" in learner.page.text()
    assert learner.visit(thread.url).status == 403
    assert lesson_foot(app).strip() == ""
    refused = learner.press("Post reply", thread, body="Kept.")
    assert "closed" in refused.refusal
    assert bodies(moderator.visit(thread.url)) == ["I counted twice."]
    moderator.press("Open the discussion", moderator.visit("/questions/moderation"))
    assert bodies(learner.press("Post reply", refused))[1:] == ["Kept."]


def test_the_setting_turns_it_off_for_moderators_too(make_app):
    app = make_app(discussion=False)
    visitor = Learner(app.test_client())
    for url in ("/questions", "/questions/1", moderator_link(app.extensions["database"])):
        assert visitor.visit(url).status == 404
    assert visitor.post("/questions", {"name": "Ada", "title": "Why?"}).status == 404
    assert 'href="/questions' not in visitor.visit("/").html


def exported(learner):
    return learner.client.get("/progress/download").get_data(as_text=True)


def delete_question(learner, thread):
    learner.post(address_of(thread, "Ada") + "/delete", {})


def delete_everything(learner, _thread):
    learner.visit("/progress/delete")
    learner.press(learner.page.select_one("main form button"))


@pytest.mark.parametrize("delete", [delete_question, delete_everything])
@pytest.mark.parametrize("restored", [False, True])
@pytest.mark.both_databases
def test_deleting_a_hidden_question_does_not_bring_its_thread_back(
    learner, new_learner, moderator, delete, restored
):
    thread, other = ask(learner), new_learner()
    reply(other, thread)
    press_on(moderator, thread, "Ada", "Hide")
    if restored:
        press_on(moderator, thread, "Ada", "Restore")
    delete(learner, thread)
    assert listed(other) == (["A deleted question"] if restored else [])
    assert listed(moderator) == ["A deleted question"]


@pytest.mark.parametrize("delete", [delete_question, delete_everything])
@pytest.mark.both_databases
def test_a_report_keeps_the_text_until_its_author_deletes_it(
    database, learner, new_learner, moderator, delete
):
    thread, reporter = ask(learner, "RUDE title", "RUDE body", board="classic"), new_learner()
    post = address_of(thread, "Ada")
    report(reporter, post, "Unkind")
    assert not moderator.visit("/questions/moderation").select("[data-reported-version]")
    learner.press("Save changes", learner.visit(f"{post}/edit"), title="Hi", body="Mild", board="")
    report(reporter, post, "Very unkind")

    queue = moderator.visit("/questions/moderation")
    assert bodies(queue) == ["Mild", "RUDE body"]
    assert "RUDE title" in queue.text("[data-reported-version]")
    assert queue.row("low") == ["l", "o", "w"]
    assert "RUDE" not in reporter.visit(thread.url).html
    for text, is_the_authors in (("RUDE body", True), ("Very unkind", False)):
        assert (text in exported(learner)) == is_the_authors
        assert (text in exported(reporter)) != is_the_authors

    delete(learner, thread)
    with database.reading() as connection:
        assert connection.execute(reports.select()).all() == []


def test_a_post_edited_while_it_is_being_reported_is_shown_again(learner, new_learner):
    post, reporter = address_of(ask(learner), "Ada"), new_learner()
    reporter.visit(f"{post}/report")
    learner.press("Save changes", learner.visit(f"{post}/edit"), body="Other words")
    page = reporter.press("Send report", reason="Unkind")
    assert "edited after you opened it" in page.refusal
    assert bodies(page) == ["Other words"]
    assert "Reported to the moderators" in reporter.press("Send report").text()


def test_taking_a_lock_leaves_no_query_open(database, learner):
    """An unread result holds SQLite's snapshot, and that connection's next write fails."""
    post_id, results = int(address_of(ask(learner), "Ada").rpartition("/")[2]), []
    with database.writing() as connection:
        event.listen(connection, "after_execute", lambda *given: results.append(given[-1]))
        lock_post(connection, post_id)
    assert [result.closed for result in results] == [True] * 3
