"""Writing and keeping code. Nothing is run here, so Python is not started."""

import pytest
from playwright.sync_api import expect

from bpe.downloads import EDITOR
from bpe.teaching.exercises.catalogue import exercises
from bpe.teaching.exercises.programs import starter
from tests.support.looks import assert_accessible
from tests.support.workbench import FIRST_SOLUTION, Workbench

STARTER = starter(exercises()["first-merge"])
ODD_CODE = "\nprint('</textarea><b>é😀</b>')\t\n"


@pytest.fixture(autouse=True)
def without_python(page):
    page.context.route("**/worker.js", lambda route: route.abort())


def open_editor(page, slug="first-merge"):
    bench = Workbench(page, slug)
    expect(page.get_by_text("To leave the editor")).to_be_visible()
    return bench


def test_the_editor_highlights_and_indents_but_does_not_trap_the_keyboard(page):
    bench = open_editor(page)
    bench.code.fill("")
    page.keyboard.type("for a in b:\nc\n")
    page.keyboard.press("Tab")
    page.keyboard.type("d")
    expect(bench.code).to_have_value("for a in b:\n    c\n        d")
    page.keyboard.press("Shift+Tab")
    expect(bench.code).to_have_value("for a in b:\n    c\n    d")
    expect(page.locator(".prism-code-editor .keyword")).to_have_text(["for", "in"])

    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Run tests")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Tab")
    expect(bench.code).to_be_focused()


def test_code_and_input_survive_a_reload_and_belong_to_one_exercise(page):
    bench = open_editor(page)
    bench.code.fill(ODD_CODE)
    page.get_by_text("Try an input of your own").click()
    page.get_by_label("Your input").fill("1\nab 2")
    page.reload()
    expect(bench.code).to_have_value(ODD_CODE)
    expect(page.get_by_label("Your input")).to_have_value("1\nab 2")

    expect(open_editor(page, "train").code).to_have_value(starter(exercises()["train"]))
    page.get_by_text("What you wrote for “Find the first merge”").click()
    assert page.locator("[data-earlier][open] pre").text_content() == ODD_CODE


def test_the_code_downloads_as_it_was_typed(page):
    bench = open_editor(page)
    bench.code.fill(f"# 100%{ODD_CODE}")
    with page.expect_download() as download:
        bench.press("Download")
    assert download.value.suggested_filename == "first_merge.py"
    assert download.value.path().read_text(encoding="utf-8") == f"# 100%{ODD_CODE}"


def test_a_browser_that_knows_no_scripting_query_is_not_told_that_javascript_is_off(page):
    def unknown_query(route):
        styles = route.fetch().text().replace("(scripting", "(unknown")
        route.fulfill(content_type="text/css", body=styles)

    page.route("**/static/**/*.css*", unknown_query)
    open_editor(page)
    expect(page.get_by_text("Running Python needs JavaScript")).to_be_hidden()


def test_a_second_tab_follows_the_first(page):
    first, second = open_editor(page), open_editor(page.context.new_page())
    first.code.fill("newer = 1")
    expect(second.code).to_have_value("newer = 1")


def test_reset_loses_no_draft(page):
    bench = open_editor(page)
    for draft in ("one = 1", "two = 2"):
        bench.code.fill(draft)
        bench.press("Reset")
        bench.press("Reset")
    page.reload()
    expect(bench.code).to_have_value(STARTER)
    bench.code.fill("three = 3")
    for draft in ("two = 2", "one = 1", "three = 3"):
        bench.press("Bring it back")
        expect(bench.code).to_have_value(draft)


def test_the_solution_appears_beside_the_learners_code(page):
    bench = open_editor(page)
    bench.code.fill("mine = 1")
    page.get_by_role("link", name="Show a model solution").click()
    expect(page.locator("#solution .keyword").first).to_be_visible()
    assert page.locator("#solution pre").text_content() == FIRST_SOLUTION
    expect(page.locator("#solution")).to_be_focused()
    expect(bench.code).to_have_value("mine = 1")
    assert_accessible(page)


def test_with_storage_blocked_the_page_works_and_warns(page):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})"
    )
    bench = open_editor(page)
    bench.code.fill("mine = 1")
    expect(page.get_by_text("Download it before you leave")).to_be_visible()
    bench.press("Reset")
    expect(bench.code).to_have_value(STARTER)
    bench.press("Bring it back")
    expect(bench.code).to_have_value("mine = 1")


def test_without_the_editors_library_a_plain_box_keeps_the_code(page):
    page.route(f"**/{EDITOR.folder}/**", lambda route: route.abort())
    bench = Workbench(page)
    bench.code.fill(ODD_CODE)
    page.reload()
    expect(bench.code).to_have_value(ODD_CODE)


def test_without_javascript_the_task_shows_and_the_page_says_what_it_needs(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/exercises/first-merge")
    expect(page.get_by_text("e s: 9")).to_be_visible()
    expect(page.get_by_text("Running Python needs JavaScript")).to_be_visible()
    expect(page.get_by_role("button", name="Run tests")).to_be_hidden()


@pytest.mark.parametrize("path", [*exercises(), "train/solution"])
def test_every_page_is_accessible(page, path):
    page.goto(f"/exercises/{path}", wait_until="networkidle")
    assert_accessible(page)
