import io
import random

import pypdfium2
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from bpe import limits
from tests.support.classroom import SIX_OF_TWELVE
from tests.support.looks import assert_accessible, sideways_overflow

PAPERS = ["A4", "Letter"]
PIXELS_PER_MM = 96 / 25.4
NARROWEST_PRINT_MM = 184


def printed(page, paper):
    """The letters on each page."""
    with pypdfium2.PdfDocument(page.pdf(format=paper, print_background=True)) as document:
        return ["".join(sheet.get_textpage().get_text_bounded().split()) for sheet in document]


@pytest.mark.parametrize("path", ["/handout", "/handout/key"])
@pytest.mark.parametrize(
    ("query", "sheets"), [("", 1), ("preset=subword-nmt", 1), ("sheets=4&level=3&seed=2", 4)]
)
def test_each_sheet_and_key_prints_on_one_page(page, path, query, sheets):
    page.goto(f"{path}?{query}")
    labels = page.locator("[data-sheet]").all_text_contents()
    for paper in PAPERS:
        pages = printed(page, paper)
        assert len(pages) == sheets
        for label, printed_page in zip(labels, pages, strict=True):
            assert label in printed_page
            assert "Useyourowncorpus" not in printed_page


@pytest.mark.parametrize("path", ["/handout", "/handout/key"])
def test_the_dark_theme_prints_in_black_and_white(page, path):
    page.emulate_media(color_scheme="dark")
    page.goto(f"{path}?word=lowz")
    first, *_ = PdfReader(io.BytesIO(page.pdf(format="A4", print_background=True))).pages
    operations = first.get_contents().operations
    colours = {tuple(values) for values, operator in operations if operator in (b"rg", b"RG")}
    assert colours - {(1, 1, 1)} == {(0, 0, 0)}


@pytest.mark.parametrize("paper", PAPERS)
def test_a_grid_taller_than_a_page_starts_under_the_corpus(page, paper):
    page.goto(f"/handout?words={SIX_OF_TWELVE}&word_end=separate")
    first, _second = printed(page, paper)
    assert "Countthepairs" in first


def test_there_is_room_to_write(page):
    page.emulate_media(media="print")
    page.set_viewport_size({"width": round(NARROWEST_PRINT_MM * PIXELS_PER_MM), "height": 300})
    page.goto("/handout?sheets=1&level=3")
    for blank, width_mm in (
        (".counting td + td", 11),
        (".pair-column", 30),
        (".sheet-merges td", 60),
    ):
        box = page.locator(blank).first.bounding_box()
        assert box["width"] >= width_mm * PIXELS_PER_MM
    assert page.locator(".counting td").last.bounding_box()["height"] >= 6.9 * PIXELS_PER_MM


def test_nothing_of_the_largest_corpus_is_cut_off(page):
    dice = random.Random(1)
    words = [
        "".join(dice.choices("abwm", k=limits.GAME_WORD_SYMBOLS)) for _ in range(limits.GAME_WORDS)
    ]
    query = "words=" + ",".join(f"{word}:{limits.WORD_COUNT}" for word in words)
    page.emulate_media(media="print")
    page.set_viewport_size({"width": round(NARROWEST_PRINT_MM * PIXELS_PER_MM), "height": 900})
    for path, ending in (("/handout", "Tokens"), ("/handout/key", "mergefits")):
        page.goto(f"{path}?{query}&budget={limits.HANDOUT_MERGES}")
        assert sideways_overflow(page) <= 0
        pages = printed(page, "Letter")
        text = "".join(pages).replace("·", "")
        assert [word for word in words if word not in text] == []
        assert ending in pages[-1]


def test_from_the_form_to_the_print_dialog(page):
    page.goto("/handout")
    page.get_by_text("Use your own corpus").click()
    assert_accessible(page)
    page.get_by_text("Give each student a different sheet").click()
    page.get_by_label("Sheets, up to").fill("2")
    page.get_by_role("button", name="Make the sheets").click()
    expect(page.locator(".worksheet")).to_have_count(2)
    page.get_by_role("link", name="Answer key").click()
    expect(page.locator(".answer-key")).to_have_count(2)
    assert_accessible(page)
    page.evaluate("() => addEventListener('beforeprint', () => { document.title = 'Printing'; })")
    page.get_by_role("button", name="Print 2 keys").click()
    expect(page).to_have_title("Printing")


def test_the_address_has_no_seed_while_it_is_printed(page):
    page.goto("/handout?sheets=1")
    address = page.url
    page.evaluate("addEventListener('beforeprint', () => { window.printed = location.href; })")
    page.pdf()
    assert "seed=" in address
    assert (page.evaluate("printed"), page.url) == (address.partition("?")[0], address)
