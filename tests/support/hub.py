"""A small stand-in for Hugging Face's hub, on loopback. Every model has the same files."""

import hashlib
import json
import struct
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


def tokenizer_json(model=None, **stages):
    vocab = {"a": 0, "b": 1, "ab": 2}
    model = {"type": "BPE", "vocab": vocab, "merges": [["a", "b"]]} | (model or {})
    document = {"version": "1.0", "pre_tokenizer": {"type": "WhitespaceSplit"}}
    return json.dumps(document | stages | {"model": model}).encode()


TOKENIZER = tokenizer_json()
XET_HASH = "a" * 64


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.path)
        content = self.server.files.get(self.path.rpartition("/")[2])
        self.send_response(404 if content is None else self.server.status)
        self.send_header("X-Repo-Commit", "c" * 40)
        self.send_header("ETag", hashlib.sha1(content or b"").hexdigest())
        self.send_header("Content-Length", str(len(content or b"")))
        if content is None:
            self.send_header("X-Error-Code", "EntryNotFound")
        elif self.server.xet_status:
            self.send_header("X-Xet-Hash", XET_HASH)
            self.send_header("X-Xet-Refresh-Route", f"{self.server.address}/xet/token")
        self.end_headers()
        return content or b""

    def do_GET(self):
        if self.path.startswith("/xet/"):
            return self.answer_for_xet()
        content = self.do_HEAD()
        if content:
            self.server.downloads.append(self.path)
            assert self.server.may_send.wait(60)
        return self.wfile.write(content)

    def answer_for_xet(self):
        """Xet asks for a token, then for a file's list of chunks, and then for the chunks."""
        self.server.requests.append(self.path)
        content, address = self.server.files["tokenizer.json"], f"{self.server.address}/xet"
        # One chunk, uncompressed. Its header gives its stored size and its full size.
        chunk = struct.pack("<II", len(content) << 8, len(content) << 8) + content
        chunks = {"start": 0, "end": 1}
        source = {"range": chunks, "url": f"{address}/chunks"}
        source["url_range"] = {"start": 0, "end": len(chunk) - 1}
        plan = {
            "offset_into_first_range": 0,
            "terms": [{"hash": XET_HASH, "unpacked_length": len(content), "range": chunks}],
            "fetch_info": {XET_HASH: [source]},
        }
        status, body = {
            "/xet/token": (200, b""),
            f"/xet/v1/reconstructions/{XET_HASH}": (
                self.server.xet_status,
                json.dumps(plan).encode(),
            ),
            "/xet/chunks": (206, chunk),
        }.get(self.path, (404, b""))
        self.send_response(status)
        self.send_header("X-Xet-Cas-Url", address)
        self.send_header("X-Xet-Access-Token", "anybody")
        self.send_header("X-Xet-Token-Expiration", str(2**32))
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """It serves this process and those that it starts, each with an empty cache."""
    from huggingface_hub import close_session, constants

    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.requests, server.downloads, server.status = [], [], 200
    server.files, server.may_send = {"tokenizer.json": TOKENIZER}, threading.Event()
    server.may_send.set()
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    server.xet_status = None
    address = server.address = f"http://127.0.0.1:{server.server_port}"
    template = address + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    # It speaks no TLS, and reading the system's certificates would double a process's start.
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    monkeypatch.setenv("HF_ENDPOINT", address)
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    for name, value in {
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "HF_XET_CACHE": str(tmp_path / "xet"),
        "HF_HUB_OFFLINE": False,
        "HF_HUB_DISABLE_XET": False,
        "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
        "HF_HUB_DISABLE_TELEMETRY": True,
    }.items():
        monkeypatch.setattr(constants, name, value)
        monkeypatch.setenv(name, str(value))
    yield server
    close_session()  # or the next real download would trust no certificate
    server.may_send.set()
    server.shutdown()
    server.server_close()
