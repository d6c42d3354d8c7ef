import pytest

from bpe import limits
from bpe.engine.errors import InputError
from bpe.web.discussion.forms import PostForm


@pytest.fixture
def checked(app):
    """The name, title and body that a form would store. With no title, it is a reply."""

    def send(name, title, body):
        fields = {"name": name, "title": title, "body": body}
        with app.test_request_context(method="POST", data=fields):
            form = PostForm(None if title is None else {})
            form.check()
            return form.content[:3]

    return send


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ada \t Lovelace\r\n", "Ada Lovelace"),
        ("\u202eadA\u2069\u2067", "adA"),
        ("A\x1b\u2028da", "A da"),
        ("Zoe\u0308", "Zoë"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("👩\u200d🔬", "👩\u200d🔬"),
    ],
)
def test_names_and_titles_become_one_harmless_line(checked, typed, kept):
    assert checked(typed, typed, "") == (kept, kept, "")


@pytest.mark.parametrize("blank", ["", " \n", "\u200b\u200d", "\u3164", "\u2800", "\u0301"])
def test_what_shows_nothing_is_refused(checked, blank):
    for words, cause in [
        ((blank, None, "text"), "name"),
        (("Ada", blank, "text"), "title"),
        (("Ada", None, blank), "reply"),
    ]:
        with pytest.raises(InputError, match=cause):
            checked(*words)


def test_indented_code_at_the_start_stays_code(checked):
    assert checked("Ada", None, "\n \n    x = 1\n\n")[2] == "    x = 1"


@pytest.mark.parametrize(
    ("part", "limit"),
    [
        ("name", limits.NAME_CHARACTERS),
        ("title", limits.POST_TITLE_CHARACTERS),
        ("body", limits.POST_CHARACTERS),
    ],
)
def test_limits_count_characters(checked, part, limit):
    longest = {"name": "Ada", "title": "Why?", "body": ""} | {part: "🙂" * limit}
    assert checked(**longest) == tuple(longest.values())
    with pytest.raises(InputError, match=r"Shorten it by 1\."):
        checked(**longest | {part: "🙂" * (limit + 1)})
