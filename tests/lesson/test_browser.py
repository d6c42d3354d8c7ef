import pytest
from playwright.sync_api import expect

from tests.support.lesson import RIGHT_MOVES, make_in_browser
from tests.support.looks import PHONE, assert_accessible, seam, sideways_overflow
from tests.support.real_tokenizers import download_or_skip

FIRST_VISIT_BYTES = 40_000
MOST_WORDS = 160


def screens(page):
    return page.locator("html").bounding_box()["height"] / PHONE["height"]


def test_the_first_visit_is_light_and_holds_still(new_page):
    page = new_page(fresh=True)
    page.set_viewport_size(PHONE)
    page.goto("/", wait_until="networkidle")
    sizes = page.evaluate(
        """() => performance.getEntries()
            .filter(entry => entry.encodedBodySize && !entry.name.endsWith(".woff2"))
            .map(entry => entry.encodedBodySize)"""
    )
    assert 20_000 < sum(sizes) <= FIRST_VISIT_BYTES
    shifts = page.evaluate(
        """() => {
            const observer = new PerformanceObserver(() => {});
            observer.observe({type: "layout-shift", buffered: true});
            return observer.takeRecords().map(shift => shift.value);
        }"""
    )
    assert shifts == []
    expect(page.locator("[data-board] [data-word=widest]")).to_be_in_viewport(ratio=1)
    assert screens(page) <= 6


def test_a_round_on_the_front_page_ticks_its_level(page):
    page.goto("/")
    expect(page.locator("#standing")).to_be_hidden()
    seam(page, "e", "s").click()
    expect(page.locator("a[data-level].done")).to_contain_text("The top pair fuses")
    expect(page.locator("[data-progress]")).to_have_text("7%")
    assert_accessible(page)


@pytest.mark.parametrize("javascript", [True, False])
def test_every_level_is_short_on_arrival_and_can_be_finished(new_page, javascript):
    download_or_skip()
    page = new_page(java_script_enabled=javascript, viewport=PHONE, reduced_motion="reduce")
    page.goto("/")
    page.get_by_role("link", name="Start the lesson").click()
    onward, places = page.locator("#continue"), []
    for slug in [*RIGHT_MOVES, "takeaways"]:
        page.wait_for_url(f"**/lesson/bpe/{slug}")
        assert len(page.inner_text("body").split()) <= MOST_WORDS, slug
        assert screens(page) <= 2, slug
        places.append(onward.bounding_box())
        for move in RIGHT_MOVES.get(slug, []):
            make_in_browser(page, move)
            expect(page.locator("#latest [data-verdict=correct]")).to_be_in_viewport(ratio=0.95)
        expect(page.locator("[data-shown]")).to_be_visible()
        assert not javascript or sideways_overflow(page) <= 0, slug
        places.append(onward.bounding_box())
        onward.click()
    assert places == [places[0]] * len(places)
    expect(page.locator("[data-progress]")).to_have_text("92%")
    page.go_back()
    expect(page.locator("h1")).to_have_text("What to take away")


def test_the_keyboard_keeps_its_place_and_each_task_is_accessible(page):
    page.goto("/lesson/bpe/on-your-own")
    seam(page, "s", "t").press("Enter")
    expect(page.locator("#count")).to_be_visible()
    page.keyboard.press("Tab")
    expect(page.locator("#count")).to_be_focused()
    make_in_browser(page, 2)
    expect(page.locator("#announcer")).to_contain_text("1 + 1 = 2")
    make_in_browser(page, *RIGHT_MOVES["on-your-own"][1:7])
    assert_accessible(page)
    page.set_viewport_size(PHONE)
    page.goto("/lesson/bpe/counting")
    button = page.locator("#that-is-all").bounding_box()
    assert button["y"] + button["height"] <= page.locator(".way-on").bounding_box()["y"]
    make_in_browser(page, RIGHT_MOVES["counting"][0])
    assert_accessible(page)


def test_a_toy_follows_the_typing(page):
    page.goto("/lesson/bpe/extremes")
    make_in_browser(page, *RIGHT_MOVES["extremes"])
    page.fill("#sentence-box", "the zebra")
    expect(page.locator(".toy [data-way=words] b")).to_have_text("2 tokens, 1 lost")
    page.get_by_text("More", exact=True).click()
    page.locator("#budget-slider").press("End")
    expect(page.locator("#budget-output b").first).to_have_text("1,000")
    assert_accessible(page)
