"""The front page, the toys, the real tokenizer, and the released addresses."""

import subprocess
import sys
import threading

import pytest

from bpe import limits
from bpe.tasks.setup import classic_rounds
from bpe.web.lab import real_tokenizers
from bpe.web.lesson import toys
from tests.support.forked_server import ForkedServer
from tests.support.html import text_of
from tests.support.lesson import do_level, make, open_level
from tests.support.real_tokenizers import download_or_skip
from tests.support.remote import remote_learner
from tests.support.server import ROOT

TOYS = {"text": "ids", "sentence": "extremes", "stranger": "strangers"}


def tokens(page, within):
    return [token.own_text.strip() for token in page.select(f"{within} .token")]


def ticked(page):
    return [link["data-level"] for link in page.select("a[data-level].done")]


def test_the_front_page_has_the_board_then_the_map(learner):
    page = learner.visit("/")
    assert page.row("newest") == list("newest")
    assert len(page.select("[data-board] ~ #lesson a[data-level^='bpe/']")) == 12
    assert [text_of(each) for each in page.select("[data-progress]")] == ["0%"]
    assert page.select("#standing[hidden]")
    ids = [element["id"] for element in page.select("[id]")]
    assert len(ids) == len(set(ids))


def test_rounds_on_the_front_page_count_for_their_levels_for_good(learner):
    learner.visit("/")
    assert learner.guess("w", "e").text("[data-progress]") == "0%"
    done = [len(ticked(learner.guess(*current.choice))) for current in classic_rounds()[:5]]
    assert done == [1, 2, 2, 3, 3]
    page = learner.press("Start over")
    assert ticked(page) == ["bpe/fusing", "bpe/recounting", "bpe/budget"]
    assert page.text("[data-progress]") == "23%"
    assert page.select_one("#way-in")["href"] == "/lesson/bpe/ids"


def test_a_level_ticked_by_rounds_says_so_and_is_still_offered(learner):
    learner.visit("/")
    learner.guess("e", "s")
    do_level(learner, "counting")
    assert learner.visit("/").text("#way-in") == "Continue: The top pair fuses"
    page = open_level(learner, "fusing")
    assert "Try it anyway" in page.text("[data-ticked]")
    assert not page.select("#continue.primary")
    page = do_level(learner, "fusing")
    assert page.select("#continue.primary")
    assert not page.select("[data-ticked]")


def test_the_way_in_leads_back_to_where_the_learner_stopped(learner):
    open_level(learner, "new-word")
    make(learner, ("e", "s"))
    assert learner.visit("/").text("#way-in") == "Continue: A new word"
    do_level(learner, "collapse")
    assert learner.visit("/").text("#way-in") == "Continue: A new word"
    do_level(learner, "on-your-own")
    assert learner.visit("/lesson").text("#way-in") == "Continue: What to take away"


@pytest.mark.parametrize("odd", ["0", "9", "real/x", "bpe/x", "x/ids"])
def test_no_such_level(learner, odd):
    assert learner.visit(f"/lesson/{odd}").status == 404


def test_a_typed_text_stays_text_and_is_not_stored(learner):
    text = "<b>Zebedee</b>\nthere 🙂"
    do_level(learner, "ids")
    page = learner.press("Cut it", text=text.replace("\n", "\r\n"))
    assert "".join(tokens(page, "#text-output")).startswith("<b>Zebedee</b>↵there")
    assert page.select_one("#text-box").text == text
    assert "Zebedee" not in learner.client.get("/progress/download").text


@pytest.mark.parametrize("field", TOYS)
@pytest.mark.parametrize(
    ("typed", "message"), [(" ", "Type something"), ("x" * 301, f"{limits.SENTENCE_CHARACTERS}")]
)
def test_a_text_that_cannot_be_used_is_refused_and_kept(learner, field, typed, message):
    do_level(learner, TOYS[field])
    page = learner.press("Cut it", **{field: typed})
    assert page.status == 422
    assert message in page.text(f"#{field}-output .refusal")
    assert f">\n{typed}</textarea>" in page.html


@pytest.mark.parametrize(("budget", "size"), [("x", "256"), ("500", "496"), ("99999", "1,000")])
def test_a_budget_is_brought_onto_the_slider(learner, budget, size):
    assert (
        learner.visit(f"/lesson/bpe/extremes?budget={budget}").text(
            "details[open] #budget-output b"
        )
        == size
    )


def test_a_stranger_has_unknowns_on_characters_and_none_on_bytes(learner):
    page = learner.visit("/lesson/bpe/strangers?stranger=Flibbertigibbet")
    assert page.text(".toy [data-alphabet=characters] b") == "15 tokens, 6 unknown"
    assert page.text(".toy [data-alphabet=bytes] b") == "15 tokens, none unknown"


def test_the_front_page_loads_no_real_tokenizer(tmp_path):
    program = """
import pathlib, sys
from bpe.web import create_app
from bpe.web.site.settings import Settings
folder = pathlib.Path(sys.argv[1])
app = create_app(Settings(data_dir=folder, cache_dir=folder, chores=False))
assert app.test_client().get("/").status_code == 200
assert not {"tokenizers", "huggingface_hub"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program, tmp_path], cwd=ROOT, check=True)


def test_the_famous_splits_are_gpt2s_own(learner):
    download_or_skip()
    page = do_level(learner, "ids")
    assert page.text("[data-id-list]") == "301 1831 8396"
    assert tokens(page, "[data-spelling]") == ["st", "raw", "berry", "␣strawberry"]
    page = do_level(learner, "extremes")
    assert tokens(page, "[data-way=subwords]")[:3] == ["Un", "friend", "liest"]
    page = do_level(learner, "strangers")
    assert tokens(page, "[data-pieces]") == ["Fl", "ib", "bert", "ig", "ib", "bet"]
    assert "The German takes 18 tokens, and the English 11" in do_level(learner, "bill").text()


def test_without_gpt2_ours_stands_in_and_says_so(tmp_path):
    with ForkedServer(tmp_path, HF_HUB_CACHE=str(tmp_path / "empty"), HF_HUB_OFFLINE="1") as server:
        learner = remote_learner(server)
        for slug in ("ids", "extremes", "strangers", "bill"):
            page = do_level(learner, slug)
            assert "Seaside, stands in" in page.text("[data-fallback]")
            assert page.select("[data-shown] .token")
            assert "GPT-2" not in page.text(".task") + page.text("[data-shown] .figure-label")


def test_while_gpt2_loads_a_level_waits_rather_than_set_another_puzzle(learner, monkeypatch):
    def loading(_key):
        raise real_tokenizers.NotReadyError("GPT-2 is being loaded.")

    monkeypatch.setattr(real_tokenizers, "about", loading)
    monkeypatch.setattr(toys, "_has_failed", threading.Event())
    learner.is_patient = False
    assert learner.visit("/lesson/bpe/ids").text("[data-waiting] span") == "GPT-2 is being loaded."
    swap = learner.client.get("/lesson/bpe/ids?text=Ann", headers={"HX-Request": "true"})
    assert swap.headers["HX-Redirect"] == "/lesson/bpe/ids?text=Ann"
    toys._has_failed.set()
    assert learner.visit("/lesson/bpe/ids").select("[data-fallback]")
