"""What a learner waits for in Chromium: `python -m benchmarks.browser`."""

import sys
import tempfile
from statistics import median

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from benchmarks.measuring import Table
from tests.support.browser import find_chromium
from tests.support.classic import CLASSIC_MERGES
from tests.support.looks import LAPTOP, PHONE, seam
from tests.support.server import Server

SLOW_VISITS = 5
SLOW_PHONE = {"latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
SLOW_PHONE_CPU = 4
FAR_AWAY = {"latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}

# The frames from each click until its seam is lit, and the time until the reply.
WATCH_LIGHTS = """() => {
  window.lights = [];
  addEventListener("click", async ({ target, timeStamp }) => {
    const replied = new Promise((done) =>
      addEventListener("htmx:afterSettle", (event) => event.target.id === "board" && done()));
    let frames = 0;
    do {
      await new Promise(requestAnimationFrame);
      frames += 1;
    } while (target.isConnected && !target.matches(".tapped"));
    await replied;
    lights.push([frames, performance.now() - timeStamp]);
  }, true);
}"""
# Drawn, with its scripts run. Text waits for its font, so the fonts count too.
READY_AT = """() => Math.max(
  performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd,
  ...performance.getEntriesByType("paint").map((entry) => entry.startTime),
  ...performance.getEntriesByType("resource")
    .filter((entry) => entry.name.endsWith(".woff2"))
    .map((entry) => entry.responseEnd),
)"""
TRANSFERS = """() => ["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .filter((entry) => !entry.name.endsWith(".woff2"))
  .map((entry) => [entry.name, entry.encodedBodySize, entry.decodedBodySize])"""
LAYOUT_SHIFT = """() => {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "layout-shift", buffered: true });
  return observer.takeRecords().reduce((sum, entry) => sum + entry.value, 0);
}"""


def newcomer(browser: Browser, url: str, size: ViewportSize) -> Page:
    """With an empty cache."""
    return browser.new_context(base_url=url, viewport=size).new_page()


def slowed(page: Page, network: dict[str, float], cpu: int = 1) -> Page:
    tools = page.context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", {"offline": False, **network})
    tools.send("Emulation.setCPUThrottlingRate", {"rate": cpu})
    return page


def tap_to_light(table: Table, page: Page) -> None:
    page.goto("/")
    slowed(page, FAR_AWAY).evaluate(WATCH_LIGHTS)
    for taps, pair in enumerate(CLASSIC_MERGES, 1):
        seam(page, *pair).click()
        page.wait_for_function("(taps) => lights.length === taps", arg=taps)
    frames, replies = zip(*page.evaluate("() => lights"), strict=True)
    job = f"Frames from tap to the pair lighting up, at {FAR_AWAY['latency']} ms of latency"
    beside = f"the reply {median(replies):.0f} ms"
    table.row(job, f"the most of {len(frames)}", beside, max(frames), "", at_most=1)


def first_visit(table: Table, page: Page, name: str) -> None:
    page.goto("/", wait_until="networkidle")
    addresses, sent, unpacked = zip(*page.evaluate(TRANSFERS), strict=True)
    if any("pyodide" in address for address in addresses):
        raise SystemExit("The lesson loaded Pyodide.")
    measured, beside = f"{len(sent)} bodies", f"uncompressed {sum(unpacked) / 1000:.0f} kB"
    job = f"The first visit to `/` on a {name}"
    table.row(f"{job}, without fonts", measured, beside, sum(sent) / 1000, " kB", at_most=40)
    table.row(job, "layout shift", "", page.evaluate(LAYOUT_SHIFT), "", at_most=0)


def slow_phone(table: Table, browser: Browser, url: str) -> None:
    def visit(path: str) -> tuple[float, float]:
        page = slowed(newcomer(browser, url, PHONE), SLOW_PHONE, SLOW_PHONE_CPU)
        page.goto(path, wait_until="networkidle")
        found = page.evaluate(READY_AT) / 1000, page.evaluate(LAYOUT_SHIFT)
        page.context.close()
        return found

    ours, shifts = zip(*(visit("/") for _ in range(SLOW_VISITS)), strict=True)
    baseline = median(visit("/healthz")[0] for _ in range(SLOW_VISITS))
    job, beside = "`/` is playable on a slow phone", f"a page of one word {baseline:.2f} s"
    table.row(job, f"median of {SLOW_VISITS}", beside, median(ours), " s", at_most=2)
    table.row(job, "layout shift", "", max(shifts), "", at_most=0)


def main() -> bool:
    table = Table()
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=find_chromium())
        tap_to_light(table, newcomer(browser, server.url, PHONE))
        first_visit(table, newcomer(browser, server.url, PHONE), "phone")
        first_visit(table, newcomer(browser, server.url, LAPTOP), "laptop")
        slow_phone(table, browser, server.url)
    return table.missed


if __name__ == "__main__":
    sys.exit(main())
