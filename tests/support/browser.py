"""The fixtures of tests in Chromium."""

import shutil
from pathlib import Path

import platformdirs
import pytest
from playwright.sync_api import expect

from bpe.downloads.libraries import fetch
from bpe.downloads.pins import LIBRARIES
from bpe.web.site.settings import APP_NAME
from tests.support.forked_server import ForkedServer

expect.set_options(timeout=15_000)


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
    return browser_type_launch_args | {"executable_path": find_chromium()}


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args, server):
    return browser_context_args | {"base_url": server.url}


@pytest.fixture
def page(page):
    """A page on which a script error or a breach of the CSP fails the test."""
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on(
        "console",
        lambda note: "Content Security Policy" in note.text and faults.append(note.text),
    )
    yield page
    assert faults == []
