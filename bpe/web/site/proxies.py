"""How the app is reached: through which proxies, by which host names, and under which path."""

import ipaddress
from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, request
from werkzeug.middleware.proxy_fix import ProxyFix

from bpe.web.site.services import settings

_REFUSAL = (
    "This server listens on loopback, so it answers only to localhost, 127.0.0.1 and [::1]. "
    "To reach it by another name, as through a proxy, set BPE_PUBLIC_URL to that address.\n"
)


def install(app: Flask) -> None:
    chosen = app.extensions["settings"]
    if not (chosen.public_url or chosen.proxies):
        app.before_request(_check_host)
    wrapped: WSGIApplication = app.wsgi_app
    if chosen.prefix:
        app.config["APPLICATION_ROOT"] = chosen.prefix  # It is also the cookie's path.
        wrapped = _under(chosen.prefix, wrapped)
    # Every proxy adds to X-Forwarded-For, but some add to -Proto and -Host and some pass them on.
    # So each count is tried, and the value from the outermost trusted proxy is the one that stays.
    for count in range(chosen.proxies, 0, -1):
        x_for = count if count == chosen.proxies else 0
        wrapped = ProxyFix(wrapped, x_for=x_for, x_proto=count, x_host=count)
    app.wsgi_app = wrapped  # type: ignore[method-assign,assignment]


def without_prefix(path: str, prefix: str) -> str:
    """Under /bpe, both /bpe/play and /play are /play: a proxy may or may not strip the prefix."""
    return path.removeprefix(prefix) if f"{path}/".startswith(f"{prefix}/") else path


def _under(prefix: str, app: WSGIApplication) -> WSGIApplication:
    def prefixed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        whole_path = environ.get("SCRIPT_NAME", "") + environ.get("PATH_INFO", "")
        environ.update(SCRIPT_NAME=prefix, PATH_INFO=without_prefix(whole_path, prefix) or "/")
        return app(environ, start_response)

    return prefixed


def listening_address() -> str:
    """Other servers than `serve` give the address that they listen on as their name."""
    return settings().host or str(request.environ.get("SERVER_NAME", ""))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"


def _check_host() -> Response | None:
    """A server that only this machine can reach answers only to this machine's own names.

    Otherwise any site could point a name of its own at 127.0.0.1, and use the server through the
    operator's browser. Flask's TRUSTED_HOSTS cannot do this job: it never matches [::1], and under
    `flask run` the address is not known until a request comes.
    """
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
