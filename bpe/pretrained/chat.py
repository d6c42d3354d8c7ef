"""A chat as one text, the way a model's own template writes it out under `transformers`."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NoReturn

from jinja2 import TemplateError, nodes
from jinja2.ext import Extension, loopcontrols
from jinja2.parser import Parser
from jinja2.sandbox import ImmutableSandboxedEnvironment

from bpe.engine.errors import InputError

Messages = Sequence[Mapping[str, str]]


class ChatTemplate:
    def __init__(self, settings: Mapping[str, Any]) -> None:
        """`settings` is a tokenizer_config.json."""
        self.source = _default_template(settings.get("chat_template"))
        sandbox = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=[loopcontrols, _Generation]
        )
        sandbox.filters["tojson"] = _to_json
        # Templates test `tools is not none`, which an undefined name would pass.
        sandbox.globals.update(tools=None, documents=None, **_named_tokens(settings))
        sandbox.globals.update(raise_exception=_refuse, strftime_now=_today)
        try:
            self._template = sandbox.from_string(self.source)
        except TemplateError as error:
            _refuse(str(error))

    def render(self, messages: Messages, *, asks_for_reply: bool = True) -> str:
        """Each message is like {"role": "user", "content": "Hi"}."""
        try:
            return self._template.render(messages=messages, add_generation_prompt=asks_for_reply)
        except (TemplateError, TypeError) as error:
            _refuse(str(error))


class _Generation(Extension):
    """{% generation %} marks the model's own words, for training. It leaves them as they are."""

    tags = {"generation"}  # noqa: RUF012

    def parse(self, parser: Parser) -> nodes.Node:
        parser.stream.skip()
        return nodes.Scope(parser.parse_statements(("name:endgeneration",), drop_needle=True))


def _default_template(given: Any) -> str:
    """A model has one template, or several by name, of which "default" is for a plain chat."""
    if isinstance(given, list):
        given = {each["name"]: each["template"] for each in given}
    source = given.get("default") if isinstance(given, dict) else given
    if not isinstance(source, str):
        raise InputError("This tokenizer has no chat template for a plain chat.")
    return source


def _named_tokens(settings: Mapping[str, Any]) -> dict[str, str]:
    """The special tokens by name, such as `eos_token`.

    A null one is left out, and prints nothing.
    """
    named = {name: value for name, value in settings.items() if name.endswith("_token")}
    if isinstance(extra := settings.get("extra_special_tokens"), dict):
        named |= extra
    texts = {
        name: value.get("content") if isinstance(value, dict) else value
        for name, value in named.items()
    }
    return {name: text for name, text in texts.items() if isinstance(text, str)}


def _to_json(value: Any, ensure_ascii: bool = False, **layout: Any) -> str:
    """Jinja's own filter is made for HTML: it sorts keys, and escapes < and é."""
    return json.dumps(value, ensure_ascii=ensure_ascii, **layout)


def _refuse(reason: str) -> NoReturn:
    raise InputError("The chat template cannot write this chat: %(reason)s", reason=reason)


def _today(form: str) -> str:
    return datetime.now().strftime(form)
