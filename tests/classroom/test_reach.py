"""The address that the projector gives to phones."""

from types import SimpleNamespace

import ifaddr
import pytest

from tests.support.classroom import start_class
from tests.support.learner import Learner

LOOPBACK = {"lo": "127.0.0.1"}
LAPTOP = LOOPBACK | {
    "docker0": "172.17.0.1",
    "eth0": "169.254.3.4",
    "eth1": ("fe80::1", 0, 0),
    "wlan0": "192.168.1.20",
}


@pytest.fixture
def projector(make_app, monkeypatch):
    """Flask's test client sends nothing: the addresses here are only names in a header."""

    def open_at(origin, adapters=LAPTOP, **settings):
        found = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in adapters.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        app = make_app(**settings)
        app.config["SERVER_NAME"] = origin
        instructor = Learner(app.test_client())
        code = start_class(instructor)
        link = instructor.page.select_one("[data-qr]")["data-qr"]
        return link.removesuffix(f"/join/{code}"), instructor.page.text("[data-unreachable]")

    return open_at


@pytest.mark.parametrize(
    ("opened_at", "settings", "origin"),
    [
        ("127.0.0.1:8000", {"host": "0.0.0.0"}, "http://192.168.1.20:8000"),
        ("localhost:9000", {"host": "::"}, "http://192.168.1.20:9000"),
        ("0.0.0.0:8000", {"host": "0.0.0.0"}, "http://192.168.1.20:8000"),
        ("lectern.test:8000", {"host": "0.0.0.0"}, "http://lectern.test:8000"),
        ("proxy.test", {"host": "127.0.0.1", "proxies": 1}, "http://proxy.test"),
        ("localhost", {"host": "127.0.0.1", "public_url": "http://bpe.test"}, "http://bpe.test"),
    ],
)
def test_the_qr_code_carries_an_address_for_phones(projector, opened_at, settings, origin):
    assert projector(opened_at, **settings) == (origin, "")


@pytest.mark.parametrize(
    ("opened_at", "host", "command"),
    [
        ("127.0.0.1:8000", "127.0.0.1", "scripts/run --host 0.0.0.0 and"),
        ("localhost:9000", "::1", "scripts/run --host 0.0.0.0 --port 9000 and"),
        ("localhost:8000", None, "scripts/run --host 0.0.0.0 and"),
    ],
)
def test_on_loopback_the_page_names_the_command(projector, opened_at, host, command):
    origin, warning = projector(opened_at, host=host)
    assert origin.startswith("http://192.168.1.20:")
    assert warning.startswith("Phones can’t reach this server")
    assert command in warning


def test_with_no_network_the_page_says_so(projector):
    assert "on no network" in projector("localhost:8000", LOOPBACK, host="0.0.0.0")[1]
