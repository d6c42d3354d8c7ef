"""What keeps a server running: /healthz for monitors, and the work done in the background."""

import threading
import time

from flask import Blueprint, Flask, Response

from bpe.downloads import LIBRARIES
from bpe.durations import HOUR
from bpe.store import tokenizer_files
from bpe.store.database import Database, UnavailableError
from bpe.store.expiry import purge_expired
from bpe.store.server_values import set_value
from bpe.web.site.services import database, now

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def check() -> Response:
    try:
        # It writes, because a database on a full disk still answers reads.
        with database().writing() as connection:
            set_value(connection, "checked_at", str(now()))
    except UnavailableError:
        return Response("database unavailable\n", 503, mimetype="text/plain")
    return Response("ok\n", mimetype="text/plain")


def start_chores(app: Flask) -> None:
    """Fetch the browser libraries, and delete what has expired once an hour."""
    for library in LIBRARIES.values():
        app.extensions["library_cache"].start_fetch(library)
    threading.Thread(target=_keep_purging, args=(app,), daemon=True).start()


def _keep_purging(app: Flask) -> None:
    store: Database = app.extensions["database"]
    while True:
        tokenizer_files.purge(app.extensions["settings"].tokenizers_dir, now())
        try:
            purge_expired(store, now())
        except UnavailableError as error:
            app.logger.warning("Expired data stays until the next try: %s", error)
        time.sleep(HOUR)
