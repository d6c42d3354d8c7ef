import gzip
import hashlib
import re
from pathlib import Path

import pytest

from bpe import downloads
from bpe.downloads import CELL_FONT, HTMX, PROSE_FONT, PYODIDE
from tests.support.learner import Learner
from tests.support.server import ROOT


def test_the_stylesheet_names_the_pinned_fonts():
    named = set(re.findall(r"vendor/([^\"]+)", (ROOT / "static/site/base.css").read_text()))
    fonts = (PROSE_FONT, CELL_FONT)
    assert named == {font.path(Path(), file).as_posix() for font in fonts for file in font.hashes}


def test_nothing_stays_hovered_on_a_touch_screen():
    sheets = [sheet.read_text() for sheet in (ROOT / "static").rglob("*.css")]
    rules = [
        line for sheet in sheets for line in sheet.splitlines() if re.search(":hover.*{", line)
    ]
    assert rules
    assert [rule for rule in rules if "@media (hover: hover)" not in rule] == []


def test_a_static_file_is_compressed_and_cached_for_good(learner):
    address = learner.visit("/play").select_one("link[rel=stylesheet]")["href"]
    with learner.client.get(address, headers={"Accept-Encoding": "gzip"}) as response:
        assert response.headers["Content-Encoding"] == "gzip"
        assert "immutable" in response.headers["Cache-Control"]


@pytest.mark.usefixtures("libraries")
@pytest.mark.parametrize(("accepted", "encoding"), [("gzip, br", "gzip"), ("identity", None)])
def test_so_is_python(app, accepted, encoding):
    address = f"/vendor/{PYODIDE.folder}/pyodide.asm.wasm"
    with app.test_client().get(address, headers={"Accept-Encoding": accepted}) as response:
        content = gzip.decompress(response.data) if encoding else response.data
    assert (response.mimetype, response.content_encoding) == ("application/wasm", encoding)
    assert hashlib.sha256(content).hexdigest() == PYODIDE.hashes["pyodide.asm.wasm"]
    assert response.cache_control.immutable
    assert "Accept-Encoding" in response.vary


def test_without_its_downloads_the_app_says_so_and_plays_on(make_app, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(downloads, "CDN", (tmp_path / "empty").as_uri())
    learner = Learner(make_app(cache_dir=tmp_path / "cache").test_client())
    assert learner.visit(f"/vendor/{HTMX.folder}/dist/htmx.min.js").status == 503
    notice = learner.visit("/play").text("footer .notice")
    assert "htmx" in notice
    assert "scripts/run download" in notice
    assert learner.guess("e", "s").verdict == "correct"


@pytest.mark.parametrize("file", ["dist", "../x", "package.json"])
def test_only_pinned_files_are_served(learner, file):
    assert learner.visit(f"/vendor/{HTMX.folder}/{file}").status == 404
