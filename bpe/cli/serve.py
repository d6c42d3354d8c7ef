"""`serve`: the app on granian."""

import errno
import gc
import multiprocessing
import os
import socket
import sys
import threading
import time
from contextlib import suppress

import click
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from bpe import limits
from bpe.cli.admin import data_dir_option, opened_database
from bpe.web import create_app
from bpe.web.site.gateway import Gateway
from bpe.web.site.settings import Settings

# A worker keeps so many open files for the database, templates and uploads.
_OTHER_FILES = 128
# The server asks for so many open files, which is the most that macOS grants.
WANTED = 10_240
# A phone polls on one connection and votes on another.
_FILES_FOR_A_CLASS = 2 * limits.ROOM_STUDENTS + _OTHER_FILES
# A vote waits for Python's lock anew after each query. By default a thread that is busy with a
# costly page keeps that lock for 5 ms each time.
_SWITCH_SECONDS = 0.0005
# A full garbage collection stops every thread for a tenth of a second. At Python's default of 700,
# each page that reads a large lab run brings one on.
OBJECTS_BETWEEN_COLLECTIONS = 20_000


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets phones in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@data_dir_option
@click.option("--workers", default=1, show_default=True, type=click.IntRange(1, 64))
def serve(host: str, port: int, workers: int) -> None:
    """Start the web app."""
    family, address = _claimable_address(host, port)
    os.environ["BPE_HOST"] = address
    # The database is opened here first. If it cannot be used, there is then one message, and not a
    # crash in each worker.
    with opened_database() as database:
        pass
    prefix = Settings.from_environment().prefix
    threading.Thread(target=_announce, args=(family, address, port, prefix), daemon=True).start()
    try:
        _run_granian(address, port, workers)
    finally:
        # The workers end without closing the database, which leaves their last changes in its log.
        if not database.checkpoint():
            click.echo(
                f"The latest changes are still in {database.file}-wal, since the database is in "
                "use or cannot be written. Keep the two files together.",
                err=True,
            )


def _run_granian(address: str, port: int, workers: int) -> None:
    """Serve until told to stop. Each worker makes its own app."""
    files = raise_limit()
    has_room = files >= _FILES_FOR_A_CLASS
    if not has_room:
        click.echo(
            f"This system allows only {files:,} open files, and the limit cannot be raised from "
            "here. Each connection will close after one request, which slows a large class. "
            f"Allow {WANTED} with `ulimit -n`, or with LimitNOFILE under systemd.",
            err=True,
        )
    server = Granian(
        "bpe.web",
        address=address,
        port=port,
        # Granian's WSGI mode blanks a non-ASCII header, and reads uploads in a thread.
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(keep_alive=has_room),
        websockets=False,
        workers=workers,
        backpressure=max(files - _OTHER_FILES, files // 2),
        respawn_failed_workers=True,
        workers_kill_timeout=2,
        log_level=LogLevels.error,
    )
    server.serve(target_loader=_start_worker, wrap_loader=False)


def _start_worker() -> Gateway:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    return Gateway(create_app())


def _exit_with_parent() -> None:
    """End the worker when the server is killed. Otherwise it would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _claimable_address(host: str, port: int) -> tuple[socket.AddressFamily, str]:
    """Resolve the host, and check that the port is free: granian would share it silently."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        socket.create_server(address[:2], family=family).close()
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = f"Port {port} is in use. Stop what uses it, or choose another with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error}"
        raise click.ClickException(message) from None
    return family, str(address[0])


def _announce(family: socket.AddressFamily, address: str, port: int, prefix: str) -> None:
    """Print the address as soon as it takes connections."""
    local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    while True:
        with socket.socket(family) as probe:
            if probe.connect_ex((local, port)) == 0:
                break
        time.sleep(0.05)
    shown = f"[{local}]" if family == socket.AF_INET6 else local
    click.echo(f"Be the Tokenizer is at http://{shown}:{port}{prefix}/ (Ctrl-C stops it)")


def raise_limit() -> int:
    """Raise this process's limit, which its workers inherit, and give what it now is."""
    if sys.platform == "win32":  # where connections are not files
        return WANTED
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= WANTED:
        return WANTED
    allowed = WANTED if hard == resource.RLIM_INFINITY else min(hard, WANTED)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
