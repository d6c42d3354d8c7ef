"""On loopback, with no proxy or public URL, only this machine's own names are answered."""

import pytest

ADDRESSES = ("/", "/healthz", "/static/icon.svg", "/embed/play", "/class/x/poll", "/nowhere")


def ask(client, host, address="/healthz", listening="127.0.0.1"):
    response = client.get(address, f"http://{listening}:8000", headers={"Host": host})
    response.close()
    return response


@pytest.mark.parametrize("listening", ["127.0.0.1", "::1", None])
def test_another_name_is_refused_and_the_setting_is_named(make_app, listening):
    """With None, as under `flask run`, the server gives its address with each request."""
    client = make_app(host=listening).test_client()
    for address in ADDRESSES:
        response = ask(client, "bpe.example.edu:8000", address)
        assert (response.status_code, "BPE_PUBLIC_URL" in response.text) == (400, True), address
    for host in ("localhost.example.edu", "127.0.0.1.example.edu", "192.0.2.7", "[1]", "a b"):
        assert ask(client, host).status_code == 400, host
    for host in ("localhost", "LOCALHOST:8000", "127.0.0.1:8000", "[::1]:8000", "bpe.localhost"):
        assert ask(client, host).status_code == 200, host


@pytest.mark.parametrize(
    ("settings", "listening"),
    [
        ({"host": "0.0.0.0"}, "127.0.0.1"),
        ({}, "0.0.0.0"),
        ({"host": "127.0.0.1", "proxies": 1}, "127.0.0.1"),
        ({"host": "127.0.0.1", "public_url": "https://bpe.example.edu"}, "127.0.0.1"),
    ],
)
def test_a_server_that_others_can_reach_answers_to_any_name(make_app, settings, listening):
    client = make_app(**settings).test_client()
    for host in ("192.0.2.7:8000", "lectern.example.edu"):
        assert ask(client, host, listening=listening).status_code == 200
