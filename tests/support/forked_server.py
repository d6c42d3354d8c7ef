"""A real server that is up at once: `serve`, in a fork of a process that has imported the app.

Tests of the command itself, and the benchmarks, start a `Server` from nothing.
"""

import multiprocessing
import os
import sys

from flask import Flask

from tests.support.server import Server

_CONTEXT = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
multiprocessing.set_forkserver_preload(
    [__name__, "bpe.cli.serve", "alembic.command", "psycopg", "sqlalchemy.dialects.sqlite"]
)


class ForkedServer(Server):
    def launch(self):
        self.log.touch()
        self.process = _Serving(self, Flask.jinja_options)
        self.process.start()


class _Serving(_CONTEXT.Process):
    """With the two methods of a Popen that a `Server` calls."""

    def __init__(self, server, jinja_options):
        super().__init__()
        self.arguments, self.environment, self.log = server.options, server.environment, server.log
        self.jinja_options = jinja_options

    def run(self):
        from bpe.cli import main

        os.environ.clear()
        os.environ.update(self.environment)
        with self.log.open("a") as log:
            for stream in (sys.stdout, sys.stderr):
                os.dup2(log.fileno(), stream.fileno())
        # granian then starts its workers as it does anywhere.
        multiprocessing.set_start_method(None, force=True)
        Flask.jinja_options = self.jinja_options
        main(["serve", *self.arguments])

    def poll(self):
        return self.exitcode

    def wait(self):
        self.join()
