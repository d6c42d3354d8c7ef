"""Browser profiles that are wiped and lent again, since a new one takes a new renderer."""

from collections import defaultdict
from contextlib import contextmanager


class Profiles:
    def __init__(self, browser, context_args):
        self._browser, self._context_args = browser, context_args
        self._idle = defaultdict(list)

    @contextmanager
    def lend(self, options):
        """A context with these options, which keeps only its caches from earlier tests."""
        idle = self._idle[repr(sorted(options.items()))]
        context = idle.pop() if idle else self._new(options)
        yield context
        keeper, *pages = context.pages
        for page in pages:
            page.close()
        context.unroute_all()
        context.set_offline(False)
        context.clear_permissions()
        context.clear_cookies()
        keeper.evaluate("() => localStorage.clear()")
        idle.append(context)

    def _new(self, options):
        context = self._browser.new_context(**self._context_args | options)
        context.new_page().goto("/healthz")  # This page keeps the renderer running.
        return context
