"""The fixtures of tests in Chromium."""

import shutil
from contextlib import ExitStack
from pathlib import Path

import platformdirs
import pytest
from playwright.sync_api import expect

from bpe.downloads import LIBRARIES, fetch
from bpe.web.site.settings import APP_NAME
from tests.support.forked_server import ForkedServer
from tests.support.profiles import Profiles

expect.set_options(timeout=15_000)
_FLAGS = [
    # A page opens in its profile's running renderer, which has the fonts and compiled scripts.
    "--process-per-site",
    # No script here runs for long enough to repay the best compiler.
    "--js-flags=--no-turbofan --min-semi-space-size=32",
]


@pytest.fixture(scope="session")
def libraries():
    for library in LIBRARIES.values():
        fetch(library, Path(platformdirs.user_cache_dir(APP_NAME)) / "vendor")


@pytest.fixture(scope="session")
def server(tmp_path_factory, libraries):
    with ForkedServer(tmp_path_factory.mktemp("server")) as server:
        yield server


def find_chromium(*, headless_shell=True):
    """The one on PATH, or None for Playwright's own. The headless shell is far quicker to open."""
    names = ["chromium-headless-shell"] * headless_shell + ["chromium", "chromium-browser"]
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | {"executable_path": find_chromium(), "args": _FLAGS}


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args, server):
    return browser_context_args | {"base_url": server.url}


@pytest.fixture(scope="session")
def profiles(browser, browser_context_args):
    return Profiles(browser, browser_context_args)


@pytest.fixture
def new_page(profiles, new_context):
    """Opens the page of one more visitor. A script error or a breach of the CSP fails the test.

    With `fresh`, the profile is new too: for a first visit, or a clock, which cannot be taken out.
    """
    faults_by_page = []
    with ExitStack() as lent:

        def open_page(*, fresh=False, viewport=None, reduced_motion=None, **options):
            context = (
                new_context(**options) if fresh else lent.enter_context(profiles.lend(options))
            )
            page = context.new_page()
            if viewport:
                page.set_viewport_size(viewport)
            if reduced_motion:
                page.emulate_media(reduced_motion=reduced_motion)
            faults_by_page.append(script_faults(page))
            return page

        yield open_page
    assert [fault for faults in faults_by_page for fault in faults] == []


@pytest.fixture
def page(new_page):
    return new_page()


def script_faults(page):
    """A list that gathers the page's script errors and breaches of the CSP from now on."""
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on(
        "console", lambda note: "Content Security Policy" in note.text and faults.append(note.text)
    )
    return faults
