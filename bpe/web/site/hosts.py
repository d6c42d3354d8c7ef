"""A server that only this machine can reach answers only to this machine's own names.

Otherwise any site could point a name of its own at 127.0.0.1, and use the server through the
operator's browser. Flask's TRUSTED_HOSTS cannot do this job: it never matches [::1], and under
`flask run` the address is not known until a request comes.
"""

import ipaddress
from urllib.parse import urlsplit

from flask import Flask, Response, request

from bpe.web.site.services import settings

_REFUSAL = (
    "This server listens on loopback, so it answers only to localhost, 127.0.0.1 and [::1]. "
    "To reach it by another name, as through a proxy, set BPE_PUBLIC_URL to that address.\n"
)


def install(app: Flask) -> None:
    chosen = app.extensions["settings"]
    if not (chosen.public_url or chosen.proxies):
        app.before_request(_check_host)


def listening_address() -> str:
    """Other servers than `serve` give the address that they listen on as their name."""
    return settings().host or str(request.environ.get("SERVER_NAME", ""))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"


def _check_host() -> Response | None:
    if request.routing_exception and request.routing_exception.code == 400:
        return None  # The header names no host at all, and the error page says so.
    if is_loopback(listening_address()) and not is_loopback(_asked_for()):
        return Response(_REFUSAL, 400, mimetype="text/plain")
    return None


def _asked_for() -> str:
    try:
        return urlsplit(f"//{request.host}").hostname or ""
    except ValueError:
        return ""
