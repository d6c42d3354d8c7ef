"""The embeds, played by a browser that has neither cookies nor JavaScript."""

import random
from urllib.parse import urlsplit

import pytest
from sqlalchemy import event

from benchmarks.costliest import inputs
from bpe import limits
from bpe.tasks.kinds.pick import guess
from bpe.tasks.kinds.training import Game
from bpe.tasks.model import Attempt
from bpe.tasks.setup import CLASSIC_SETUP
from bpe.teaching.game import PlayedGame
from bpe.web.embed import pack, unpack
from tests.support.html import parse
from tests.support.learner import Learner

HUG = "words=hug:10,pug:5,pun:12,bun:4,hugs:5"


@pytest.fixture
def student(app):
    return Learner(app.test_client(use_cookies=False))


def pasted(page, nth=0):
    code = page.select("[data-copy]")[nth]["data-copy"]
    return parse(code)


def test_a_game_with_a_miss_a_hint_undo_and_start_over(student):
    student.visit("/embed/play")
    student.guess("e", "s")
    assert "was 8" in student.guess("w", "e").feedback
    assert "Hint 1" in student.press("Hint").text(".hint")
    assert student.guess("es", "t").row("newest") == ["n", "e", "w", "est"]
    assert student.page.text("[data-score]") == "1 on the first try, 1 with a hint"
    assert student.press("Start over").row("newest") == list("newest")
    assert student.press("Undo").row("newest") == ["n", "e", "w", "est"]
    assert student.press("Undo").row("newest") == ["n", "e", "w", "es", "t"]


@pytest.mark.parametrize(
    "query", ["method=wordpiece&budget=3", "method=unigram", "preset=gpt2", "word_end=attached"]
)
def test_every_press_gives_the_board_that_play_gives(student, learner, query):
    dice = random.Random(0)
    framed, whole = (
        student.visit(f"/embed/play?{HUG}&{query}"),
        learner.visit(f"/play?{HUG}&{query}"),
    )
    for _ in range(30):
        assert framed.text(".play > div") == whole.text(".play > div") != ""
        buttons = [page.select(".play > div button:not([disabled])") for page in (framed, whole)]
        place = dice.randrange(len(buttons[0]))
        framed, whole = student.press(buttons[0][place]), learner.press(buttons[1][place])


def test_no_cookie_is_set_and_the_database_is_not_touched(make_app):
    app, statements, cookies = make_app(), [], []
    engine = app.extensions["database"].engine
    event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    student = Learner(app.test_client())
    for address in ("/embed/steps", "/embed/nowhere", "/embed/play?words=x", "/embed/play"):
        student.visit(address)
        cookies.append(student.client.get_cookie("bpe"))
    assert student.guess("e", "s").verdict == "correct"
    assert not any([*cookies, student.client.get_cookie("bpe"), *statements])
    student.visit("/play")
    assert statements
    assert student.client.get_cookie("bpe")


@pytest.mark.parametrize(
    "address", ["/embed/play", "/embed/steps", "/embed/nowhere", "/embed/play?method=x"]
)
def test_a_framed_page_has_no_navigation(student, address):
    assert "frame-ancestors" not in student.client.get(address).headers["Content-Security-Policy"]
    page = student.visit(address)
    assert not page.select("nav")
    assert [link["target"] for link in page.select("a")] == ["_blank"]


@pytest.mark.parametrize("address", ["/", "/play", "/steps", "/teach/embed", "/embed", "/embedded"])
def test_no_other_page_may_be_framed(student, address):
    policy = student.client.get(address).headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in policy


def test_moves_that_were_not_made_on_this_board_are_refused(student):
    student.visit("/embed/play")
    moves = student.guess("e", "s").select_one("[name=moves]")["value"]
    page = student.visit(f"/embed/play?{HUG}")
    for sent in (moves, "", "é", page.select_one("[name=moves]")["value"][1:]):
        refused = student.press("Hint", page, moves=sent)
        assert refused.status == 400
        assert "not made on this board" in refused.refusal
    assert student.press(page.seam("u", "g"), page, seam="99-99").status == 422
    assert student.guess("u", "g").verdict == "correct"


def test_a_full_game_says_so_and_can_start_over(app, student):
    page = student.visit("/embed/play")
    with app.app_context():
        game = PlayedGame(Attempt(Game(CLASSIC_SETUP), (guess(("l", "o")),) * limits.GAME_MOVES))
        moves = pack(CLASSIC_SETUP, game)
    assert "Start over to play on" in student.press("Hint", page, moves=moves).feedback
    student.press("Start over")
    assert student.guess("e", "s").verdict == "correct"


def test_the_longest_game_on_the_largest_board_fits_a_form(app):
    for setup in inputs.full_boards(random.Random(0)):
        game = inputs.long_game(setup)
        with app.app_context():
            assert len(pack(setup, game)) < limits.REQUEST_BYTES // 4
            assert unpack(setup, pack(setup, game)).attempt.moves == game.attempt.moves


def test_the_code_of_a_board_has_its_words_and_method_under_the_public_url(make_app):
    learner = Learner(make_app(public_url="https://cs.example.edu").test_client())
    learner.visit("/play/new?method=wordpiece")
    code = pasted(learner.press("Play this corpus", corpus='<b>"x 3\na&b,c 2', input="counts"))
    assert code.select_one("iframe")["src"].startswith("https://cs.example.edu/embed/play?")
    assert code.select_one("script")["src"] == "https://cs.example.edu/static/embed/host.js"
    address = urlsplit(code.select_one("iframe")["src"])
    framed = learner.visit(f"{address.path}?{address.query}")
    assert framed.row("a&b,c") == ["a", "##&", "##b", "##,", "##c"]
    assert framed.row('<b>"x')[0] == "<"


def test_the_code_of_a_stepper_can_be_had_without_javascript(student):
    page = student.visit(f"/steps?{HUG}&method=unigram&word=bugs")
    shown = student.visit(page.select_one("#embed-offer a")["href"])
    assert shown.select("textarea")[1].text == page.select_one("[data-copy]")["data-copy"]
    assert pasted(page).select_one("iframe")["src"] == (
        f"http://localhost/embed/steps?{HUG}&method=unigram&word=bugs"
    )


def test_a_stepper_steps_within_its_frame(student):
    student.visit(f"/embed/steps?{HUG}&word=bugs")
    page = student.press("Next")
    assert page.row("bugs") == ["b", "ug", "s"]
    assert urlsplit(page.url).path == "/embed/steps"


def test_the_instructors_home_leads_to_the_code(learner):
    link = learner.visit("/teach").link("Get the code")
    assert pasted(learner.visit(link)).select_one("iframe")["src"] == "http://localhost/embed/play"
