"""Checks that hold for every page in a browser."""

from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 360, "height": 640}
LAPTOP = {"width": 1280, "height": 720}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
_BY_THEME_OR_SIZE = [
    "color-contrast",
    "link-in-text-block",
    "scrollable-region-focusable",
    "target-size",
]
# The kinds of element on show, whatever their number and their text.
_LAYOUT = """() => [...new Set([...document.querySelectorAll("body *")]
    .filter((each) => each.checkVisibility())
    .map((each) => `${each.tagName}.${each.getAttribute("class")}`))].sort().join()"""
_VIOLATIONS = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, reporter: "no-passes", preload: false });
  return violations.flatMap(({ nodes }) => nodes.map((node) => [node.html, node.failureSummary]));
}"""
_AXE = Axe().axe_script
_passed_layouts = set()


def sideways_overflow(page):
    return page.evaluate(
        "() => document.documentElement.scrollWidth - document.documentElement.clientWidth"
    )


def assert_accessible(page):
    """The page fits a phone, and axe finds nothing in either theme. axe runs once a layout."""
    viewport, layout = page.viewport_size, page.evaluate(_LAYOUT)
    if is_new := layout not in _passed_layouts:
        # Unlike `page.evaluate`, this lets the renderer keep axe compiled from page to page.
        session = page.context.new_cdp_session(page)
        session.send("Runtime.evaluate", {"expression": _AXE})
        session.detach()
    for scheme, size, rules in (("light", PHONE, WCAG), ("dark", LAPTOP, _BY_THEME_OR_SIZE)):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert sideways_overflow(page) <= 0, f"{page.url} scrolls sideways at {size}"
        if is_new:
            assert page.evaluate(_VIOLATIONS, rules) == [], f"{page.url}, {scheme}"
    _passed_layouts.add(layout)
    page.emulate_media(color_scheme="light", reduced_motion="no-preference")
    page.set_viewport_size(viewport)


def seam(page, left, right):
    return page.locator(f'button[data-left="{left}"][data-right="{right}"]').first


def row(page, word, within="body"):
    cells = page.locator(f'{within} [data-word="{word}"] [data-token]')
    return [cell.get_attribute("data-token") for cell in cells.all()]


def first_held(page, routes):
    """The first request that a handler has put in `routes`, once it has come."""
    for _ in range(750):
        if routes:
            return routes[0]
        page.wait_for_timeout(20)
    raise AssertionError("No request came.")
