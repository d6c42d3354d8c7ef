"""WordPiece and Unigram on a phone: by keyboard, under a slow reply, and as axe sees them."""

from playwright.sync_api import expect

from tests.support.looks import PHONE, assert_accessible, first_held, row, seam


def tab_to(page, selector):
    """Press Enter on a button that the Tab key has to reach."""
    for _ in range(60):
        if page.evaluate("(wanted) => document.activeElement.matches(wanted)", selector):
            with page.expect_response(lambda reply: reply.request.method == "POST"):
                page.keyboard.press("Enter")
            return expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {selector}")


def test_unigram_by_keyboard(page):
    page.set_viewport_size(PHONE)
    page.goto("/play?method=unigram")
    tab_to(page, "#arc-0-3")
    expect(page.locator("#announcer")).to_have_text("The path costs 2.9 so far.")
    expect(page.locator("#arc-0-3")).to_be_focused()
    assert_accessible(page)
    for arcs in ("3-4", "4-5"), ("3-6", "0-1", "1-2", "2-3"):
        for arc in arcs:
            tab_to(page, f"#arc-{arc}")
        expect(page.get_by_role("button", name="Continue")).to_be_focused()
        tab_to(page, "#go-on")
    assert_accessible(page)
    tab_to(page, "#go-on")
    tab_to(page, "button[data-piece=est]")
    assert_accessible(page)
    tab_to(page, "button[data-piece=low]")
    expect(page.locator("#question")).to_be_focused()
    assert row(page, "lower") == [*"lower"]


def test_wordpiece_fits_a_phone(page):
    page.set_viewport_size(PHONE)
    page.goto("/play?method=wordpiece&budget=1")
    tops = {cell.bounding_box()["y"] for cell in page.locator("[data-word=newest] .cell").all()}
    assert len(tops) == 1
    assert_accessible(page)
    seam(page, "w", "##i").click()
    page.get_by_role("button", name="Split a new word").click()
    expect(page.locator("#question")).to_contain_text("lowest")
    expect(page.locator("#question")).to_be_in_viewport()
    page.get_by_role("button", name="Take l", exact=True).click()
    expect(page.get_by_role("button", name="Take back l")).to_be_focused()
    assert_accessible(page)
    for method in ("wordpiece", "unigram"):
        page.goto(f"/steps?method={method}&step=3&word=widestlowestnewest")
        assert_accessible(page)


def test_the_next_question_comes_into_view_while_the_page_still_glides(page):
    page.set_viewport_size(PHONE)
    page.goto("/play?method=wordpiece&budget=1")
    page.evaluate(
        "addEventListener('scroll', () => document.querySelector('#go-on').click(), {once: true})"
    )
    seam(page, "w", "##i").click()
    expect(page.locator("#question")).to_contain_text("lowest")
    page.wait_for_timeout(700)  # Every glide has ended by then.
    expect(page.locator("#question")).to_be_in_viewport(ratio=1)


def test_arcs_tapped_before_the_reply_light_at_once_and_all_count(page):
    page.goto("/play?method=unigram")
    held = []
    page.route("**/play/link*", lambda route: held.append(route), times=1)
    for arc in ("low", "e", "r"):
        page.locator(f"button[data-arc={arc}]").click()
    expect(page.locator(".arc.tapped")).to_have_count(3)
    first_held(page, held).continue_()
    expect(page.locator("[data-verdict=correct]")).to_contain_text("low·e·r")
