"""Taking part in the discussion, through its forms."""

from bpe.store.server_values import secret


def ask(learner, title="Why es first?", body="I counted twice.", name="Ada", **more):
    learner.visit("/questions")
    return learner.press("Post question", title=title, body=body, name=name, **more)


def reply(learner, thread, body="It is 6 + 3.", name="Bo"):
    learner.visit(thread.url)
    return learner.press("Post reply", body=body, name=name)


def card(page, text):
    """The one post on a page that holds some text."""
    [found] = [post for post in page.select("article") if text in post.text]
    return found


def address_of(page, text):
    return "/questions/posts/" + card(page, text)["id"].removeprefix("post-")


def press_on(learner, thread, text, name):
    buttons = card(learner.visit(thread.url), text).select("button")
    [button] = [button for button in buttons if button.text == name]
    return learner.press(button)


def listed(learner, query=""):
    return [link.text for link in learner.visit(f"/questions{query}").select(".threads a")]


def bodies(page):
    return [body.text.strip() for body in page.select(".post-body")]


def moderator_link(database, **options):
    with database.writing() as connection:
        return "/questions/moderate/" + secret(connection, "moderator_key", **options)


def lesson_foot(app):
    with app.test_request_context():
        return app.jinja_env.get_template("discussion/lesson_foot.html").render()
