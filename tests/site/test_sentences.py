"""Jinja drops the line end after a block tag, which can run two sentences together."""

import re

from jinja2 import nodes

_INLINE_TAG = re.compile(r"</?(?:b|strong|em|i|a|bdi|code|dfn)\b[^<>]*>")
_VALUE = "§"


def endings_after(body, endings, joins):
    """How the output can end after these nodes. Each join on the way goes in `joins`."""
    for node in body:
        if isinstance(node, nodes.Output):
            for part in node.nodes:
                is_text = isinstance(part, nodes.TemplateData)
                if text := _INLINE_TAG.sub("", part.data) if is_text else _VALUE:
                    joins.update((part.lineno, ending + text[:2]) for ending in endings)
                    endings = {text[-1]}
        elif isinstance(node, nodes.If):
            branches = (node.body, *(other.body for other in node.elif_), node.else_)
            endings = {end for branch in branches for end in endings_after(branch, endings, joins)}
        elif isinstance(node, nodes.For):
            endings = endings | endings_after(node.body, endings, joins)
            endings = endings | endings_after(node.body, endings, joins)
        elif hasattr(node, "body"):
            endings_after(node.body, set(), joins)
    return endings


def run_together(environment, source):
    """The lines on which a sentence can begin right at another's full stop."""
    joins = set()
    endings_after(environment.parse(source).body, set(), joins)
    return sorted({line for line, join in joins if re.match(rf"[.!][A-Z“{_VALUE}]", join)})


def test_no_template_runs_two_sentences_together(app):
    environment = app.jinja_env
    faulty = "{% if a %}All are right.{% endif %}\n  {% if b %}A program takes it.{% endif %}"
    assert run_together(environment, faulty) == [2]
    found = {
        name: lines
        for name in environment.list_templates(extensions=["html"])
        if (lines := run_together(environment, environment.loader.get_source(environment, name)[0]))
    }
    assert found == {}
