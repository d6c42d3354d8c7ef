"""A learner without JavaScript: follows links, fills in forms, presses buttons."""

import re
import time
from functools import cached_property
from urllib.parse import urlencode, urljoin, urlsplit

from tests.support.html import parse, text_of

_TOKEN = re.compile(r'name="csrf_token" value="(.*?)"')


def fields_of(form):
    """What a browser would send for a form, before anyone touches it."""
    fields = {}
    for box in form.select("input[name], textarea[name], select[name]"):
        if box.name == "textarea":
            fields[box["name"]] = box.text
        elif box.name == "select":
            option = box.select_one("option[selected]") or box.select_one("option")
            fields[box["name"]] = option.get("value", option.text)
        elif box.get("type") not in ("radio", "checkbox", "file") or "checked" in box.attrs:
            fields[box["name"]] = box.get("value", "")
    return fields


class Page:
    def __init__(self, url, status, html):
        self.url, self.status, self.html = url, status, html

    @cached_property
    def root(self):
        return parse(self.html)

    def select(self, selector):
        return self.root.select(selector)

    def select_one(self, selector):
        return self.root.select_one(selector)

    def text(self, selector="main"):
        return text_of(self.select_one(selector))

    def button(self, name):
        return self._named("button", name)

    def link(self, name):
        """Where the link with this name leads."""
        return self._named("a", name)["href"]

    def _named(self, tag, name):
        for element in self.select(tag):
            if (element.get("aria-label") or text_of(element)) == name:
                return element
        raise AssertionError(f"No {tag} {name!r} in: {self.text()}")

    def seam(self, left, right):
        for seam in self.select("button[data-left]"):
            if (seam["data-left"], seam["data-right"]) == (left, right):
                return seam
        raise AssertionError(f"No seam {left!r}, {right!r} in: {self.text()}")

    def row(self, word):
        row = next(row for row in self.select("[data-word]") if row["data-word"] == word)
        return [cell["data-token"] for cell in row.select("[data-token]")]

    @property
    def verdict(self):
        note = self.select_one("[data-verdict]")
        return note["data-verdict"] if note else None

    @property
    def feedback(self):
        return self.text("[data-verdict]")

    @property
    def refusal(self):
        return self.text(".refusal, [data-error]")


class Learner:
    """`client` is Flask's test client, or a `tests.support.remote.Remote`."""

    def __init__(self, client):
        self.client = client
        self.page = None
        # Whether to wait, as a browser does, for a page that says it will refresh.
        self.is_patient = True

    def visit(self, url):
        return self._arrive(self.client.get(url, follow_redirects=True))

    def token(self):
        if not (self.page and _TOKEN.search(self.page.html)):
            self.visit("/play")
        return _TOKEN.search(self.page.html)[1]

    def post(self, url, fields):
        """A hand-made POST, with a good CSRF token."""
        data = {"csrf_token": self.token()} | fields
        return self._arrive(self.client.post(url, data=data, follow_redirects=True))

    def request_for(self, button, page=None, **typed):
        """The method, address and fields that pressing a button would send."""
        page = page or self.page
        button = page.button(button) if isinstance(button, str) else button
        owner = button.get("form")
        form = page.select_one(f"#{owner}") if owner else button.around("form")
        fields = fields_of(form)
        if "name" in button.attrs:
            fields[button["name"]] = button.get("value", "")
        action = urlsplit(urljoin(page.url, button.get("formaction", form.get("action", ""))))
        method = button.get("formmethod", form.get("method", "get")).lower()
        query = action.query if method == "post" else ""
        return method, action.path + (f"?{query}" if query else ""), fields | typed

    def press(self, button, page=None, **typed):
        """Press a button, by its name, on the current page or on an older one."""
        method, url, fields = self.request_for(button, page, **typed)
        if method == "get":
            return self.visit(f"{url}?{urlencode(fields, doseq=True)}")
        return self._arrive(self.client.post(url, data=fields, follow_redirects=True))

    def guess(self, left, right, page=None):
        page = page or self.page or self.visit("/play")
        return self.press(page.seam(left, right), page)

    def _arrive(self, response):
        while "Refresh" in response.headers and self.is_patient:
            time.sleep(0.1)
            response = self.client.get(response.request.url, follow_redirects=True)
        text = "" if response.mimetype.startswith("font/") else response.text
        self.page = Page(response.request.url, response.status_code, text)
        return self.page
