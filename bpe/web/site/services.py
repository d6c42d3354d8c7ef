"""What a view needs from the running app."""

import time
from typing import cast

from flask import current_app, request

from bpe.downloads import LibraryCache
from bpe.store.database import Database
from bpe.web.site.settings import Settings

ARRIVED_AT = "bpe.arrived_at"


def settings() -> Settings:
    return cast(Settings, current_app.extensions["settings"])


def origin() -> str:
    """What goes before `url_for` in a link that leaves this browser: https://bpe.example.edu."""
    return settings().public_origin or request.host_url.removesuffix("/")


def database() -> Database:
    return cast(Database, current_app.extensions["database"])


def library_cache() -> LibraryCache:
    return cast(LibraryCache, current_app.extensions["library_cache"])


def now() -> float:
    """Seconds since 1970. The app's one clock."""
    return time.time()


def arrived_at() -> float:
    """When all of this request had come, before any wait for a thread. Only `serve` knows."""
    return float(request.environ.get(ARRIVED_AT) or now())
