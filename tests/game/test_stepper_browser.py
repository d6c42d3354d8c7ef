import re

from playwright.sync_api import expect

from tests.support.looks import assert_accessible, row


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_steps_need_no_network_and_each_has_its_address(page):
    page.goto("/steps")
    page.context.set_offline(True)
    for _ in range(6):
        press(page, "Next")
    assert row(page, "newest") == ["new", "est"]
    press(page, "Back")
    page.keyboard.press("ArrowLeft")
    assert row(page, "newest") == ["n", "e", "w", "est"]
    page.get_by_role("slider").fill("7")
    page.context.set_offline(False)
    assert page.url.endswith("?word=newest&step=7")
    page.reload()
    assert row(page, "newest") == ["newest"]


def test_autoplay_runs_pauses_and_stops_at_the_end(new_page):
    page = new_page(fresh=True)
    page.clock.install()
    page.goto("/steps")
    page.clock.pause_at(page.evaluate("() => Date.now() / 1000 + 60"))
    press(page, "Play")
    page.clock.run_for(1200)
    press(page, "Pause")
    page.clock.run_for(5000)
    expect(page.locator("[data-step]")).to_have_text("2")
    press(page, "Play")
    page.clock.run_for(60_000)
    expect(page.locator("[data-step]")).to_have_text("12")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_any_word_can_be_typed(page):
    page.goto("/steps?step=3")
    page.get_by_label("Word").fill("low<y>")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"step=0&word=low%3Cy%3E"))
    page.get_by_role("slider").fill("4")
    assert row(page, "low<y>") == ["low", "<unk>", "<unk>", "<unk>"]
    assert_accessible(page)


def test_it_works_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/steps")
    press(page, "Next")
    expect(page.locator("[data-token=es]")).to_be_visible()
    page.get_by_role("slider").press("End")
    press(page, "Go")
    expect(page.locator("[data-token=newest]")).to_be_visible()
