import gzip
import hashlib
import io
import json
import os
import shutil
import ssl
import sys
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from bpe import downloads
from bpe.downloads import HTMX, DownloadError, Library, fetch
from tests.support.certificate import self_signed

NPM, PATH = shutil.which("npm"), os.environ["PATH"]
SCRIPT = b"console.log('whole');"
LIBRARY = Library("toy", "toy@1.0", {"dist/toy.js": hashlib.sha256(SCRIPT).hexdigest()}, "no toy")


@pytest.fixture
def replies(monkeypatch, tmp_path_factory):
    """What a CDN on loopback will send, one reply a request, each announced at full length."""
    if sys.platform != "linux":
        pytest.skip("only Linux takes the system's certificates from the environment")
    queue = []

    class Cdn(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", str(len(SCRIPT)))
            self.end_headers()
            self.wfile.write(queue.pop(0))

    with HTTPServer(("127.0.0.1", 0), Cdn) as server:
        certificate = self_signed(tmp_path_factory.mktemp("cdn"))
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate)
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        # Trusted by the system, but not by Python's own default, as on python.org's Mac build.
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: None)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("PATH", "")
        monkeypatch.setattr(downloads, "CDN", f"https://127.0.0.1:{server.server_port}")
        yield queue
        server.shutdown()


@pytest.mark.parametrize("bad", [SCRIPT[:5], SCRIPT.upper()], ids=["cut off", "wrong hash"])
def test_a_bad_download_is_never_used_and_is_tried_again(replies, tmp_path, monkeypatch, bad):
    replies += [bad, SCRIPT]
    store = downloads.LibraryCache(tmp_path)
    assert not store.wait_for(LIBRARY, 30)
    assert store.missing() == [LIBRARY]
    assert [path for path in tmp_path.glob("*/**/*") if path.is_file()] == []
    monkeypatch.setattr(downloads, "RETRY_SECONDS", 0)
    running = set(threading.enumerate())
    store.wait_for(LIBRARY, 30)
    for thread in set(threading.enumerate()) - running:
        thread.join()
    assert (tmp_path / "toy-1.0/dist/toy.js").read_bytes() == SCRIPT
    assert store.missing() == []


def test_a_sound_copy_is_fetched_once_and_a_damaged_one_is_removed(replies, tmp_path):
    replies += [SCRIPT, b""]
    fetch(LIBRARY, tmp_path)
    fetch(LIBRARY, tmp_path)
    assert replies == [b""]
    (tmp_path / "toy-1.0/dist/toy.js").write_bytes(SCRIPT[:5])
    with pytest.raises(DownloadError):
        fetch(LIBRARY, tmp_path)
    assert not LIBRARY.is_in(tmp_path)


def test_a_server_that_the_system_does_not_trust_is_refused(replies, tmp_path, monkeypatch):
    replies.append(SCRIPT)
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(DownloadError, match="certificate verify failed"):
        fetch(LIBRARY, tmp_path)


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"\x1f\x8b")])
def test_a_lost_gzip_copy_is_made_again_without_a_download(replies, tmp_path, damage):
    replies.append(SCRIPT)
    fetch(LIBRARY, tmp_path)
    packed = LIBRARY.gzip_path(tmp_path, "dist/toy.js")
    damage(packed)
    fetch(LIBRARY, tmp_path)
    assert gzip.decompress(packed.read_bytes()) == SCRIPT


@pytest.fixture
def registry(monkeypatch, tmp_path_factory):
    """The files of the one package that an npm registry on loopback offers."""
    if not NPM:
        pytest.skip("npm is not installed")
    files = {"package.json": b'{"name": "toy", "version": "1.0.0"}'}

    class Registry(BaseHTTPRequestHandler):
        def do_GET(self):
            version = {"name": "toy", "version": "1.0.0", "dist": {"tarball": f"{address}/toy.tgz"}}
            about = {"name": "toy", "versions": {"1.0.0": version}}
            self.send_response(200)
            self.end_headers()
            if not self.path.endswith(".tgz"):
                self.wfile.write(json.dumps(about).encode())
                return
            with tarfile.open(fileobj=self.wfile, mode="w|gz") as archive:
                for name, content in files.items():
                    member = tarfile.TarInfo(f"package/{name}")
                    member.size = len(content)
                    archive.addfile(member, io.BytesIO(content))

    with HTTPServer(("127.0.0.1", 0), Registry) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for name in [name for name in os.environ if name.lower().startswith("npm_config_")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("npm_config_registry", address)
        monkeypatch.setenv("npm_config_cache", str(tmp_path_factory.mktemp("npm")))
        monkeypatch.setenv("npm_config_update_notifier", "false")
        monkeypatch.setenv("PATH", PATH)
        yield files
        server.shutdown()


@pytest.mark.parametrize(("in_npm", "unasked"), [(SCRIPT, [SCRIPT]), (SCRIPT.upper(), [])])
def test_npm_comes_first_and_the_cdn_stands_in(replies, registry, tmp_path, in_npm, unasked):
    registry["dist/toy.js"] = in_npm
    replies.append(SCRIPT)
    fetch(LIBRARY, tmp_path)
    assert LIBRARY.path(tmp_path, "dist/toy.js").read_bytes() == SCRIPT
    assert replies == unasked


def test_another_account_can_read_what_was_fetched(replies, tmp_path):
    replies.append(SCRIPT)
    fetch(LIBRARY, tmp_path / "new/cache")
    (tmp_path / "ordinary").touch()
    fetched = LIBRARY.path(tmp_path / "new/cache", "dist/toy.js")
    assert fetched.stat().st_mode == (tmp_path / "ordinary").stat().st_mode


def test_the_real_htmx_arrives(tmp_path):
    fetch(HTMX, tmp_path)
    assert b'version:"2.0.11"' in (tmp_path / "htmx-2.0.11/dist/htmx.min.js").read_bytes()
