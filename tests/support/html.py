"""HTML as a browser parses it, to be searched with CSS selectors."""

from selectolax.lexbor import LexborHTMLParser


def parse(html):
    return Element(LexborHTMLParser(html).root)


def text_of(element):
    return " ".join(element.text.split()) if element else ""


class Element:
    """`link["href"]` is an attribute. One without a value, such as `checked`, is ""."""

    def __init__(self, node):
        self._node = node
        self.name = node.tag
        self.attrs = {name: value or "" for name, value in node.attributes.items()}

    def __getitem__(self, name):
        return self.attrs[name]

    def __eq__(self, other):
        return repr(self) == repr(other)

    def __repr__(self):
        return self._node.html

    def get(self, name, default=None):
        return self.attrs.get(name, default)

    @property
    def text(self):
        return self._node.text()

    @property
    def own_text(self):
        """Without that of the elements inside."""
        return self._node.text(deep=False)

    def select(self, selector):
        """The elements inside this one that match, each once."""
        found = {node.mem_id: node for node in self._node.css(selector)}
        found.pop(self._node.mem_id, None)
        return [Element(node) for node in found.values()]

    def select_one(self, selector):
        return next(iter(self.select(selector)), None)

    def around(self, name):
        """The nearest element of that name that holds this one."""
        node = self._node.parent
        while node and node.tag != name:
            node = node.parent
        return node and Element(node)
