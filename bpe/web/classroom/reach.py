"""The address at which phones can reach this server, worked out without sending anything."""

import ipaddress
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
import segno
from flask import request
from markupsafe import Markup

from bpe.web.site.proxies import is_loopback, listening_address
from bpe.web.site.services import settings

_DEFAULT_PORT = 8000
# Adapters of containers, virtual machines and VPNs, which no phone in the hall is on.
_VIRTUAL = (
    *("br-", "bridge", "docker", "hyper-v", "lxc", "lxd", "podman", "tailscale", "tap", "tun"),
    *("utun", "vbox", "veth", "virbr", "virtualbox", "vmnet", "vmware", "wg", "zt"),
)


class Reach(NamedTuple):
    # Such as http://192.168.1.20:8000. With a `command`, it works once that has been run.
    origin: str
    # What to run, if the server listens on loopback only.
    command: str = ""
    has_network: bool = True

    @property
    def working_origin(self) -> str:
        return request.host_url.rstrip("/") if self.command else self.origin


def reach() -> Reach:
    if public_origin := settings().public_origin:
        return Reach(public_origin)
    asked = urlsplit(request.host_url)
    origin = f"{asked.scheme}://{asked.netloc}"
    if not _is_local(asked.hostname or ""):
        return Reach(origin)

    listening = listening_address()
    host = lan_address() if _is_local(listening) else listening
    if host:
        bracketed = f"[{host}]" if ":" in host else host
        origin = f"{asked.scheme}://{bracketed}" + (f":{asked.port}" if asked.port else "")
    if is_loopback(listening):
        port = f" --port {asked.port}" if asked.port not in (None, _DEFAULT_PORT) else ""
        return Reach(origin, f"scripts/run --host 0.0.0.0{port}", bool(host))
    return Reach(origin, has_network=bool(host))


def lan_address() -> str | None:
    """This machine's IPv4 address on a real network, from its list of adapters."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), entry.ip)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
        and not _is_local(entry.ip)
        and not ipaddress.ip_address(entry.ip).is_link_local
    ]
    return min(found, key=lambda entry: entry[0])[1] if found else None


@lru_cache(maxsize=64)
def qr_code(link: str) -> Markup:
    """Black on white in either theme, which is what cameras look for."""
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def _is_local(host: str) -> bool:
    """Whether this name always points at the machine that uses it, as localhost does."""
    return is_loopback(host) or host in ("", "0.0.0.0", "::")
