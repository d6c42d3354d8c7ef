"""What a page can ask of a real tokenizer: one of the catalogue's, or one that the learner opened.

Each call may raise TokenizerUnavailableError, whose message is fit to show. Its subclass
NotReadyError means that the page should ask again in a moment.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from flask_babel import gettext

from bpe import limits
from bpe.engine.errors import InputError
from bpe.pretrained.chat import Messages
from bpe.pretrained.hub import CATALOGUE, TokenizerUnavailableError
from bpe.pretrained.process import About
from bpe.pretrained.tokenizer import Walk, XRay
from bpe.store.lab import tokenizer_files
from bpe.teaching.lab.comparison import Tokenized, cheapest, from_real_tokens
from bpe.web.lab.tokenizer_processes import NotReadyError, Processes, TokenizerSource
from bpe.web.site.learner import learner_id
from bpe.web.site.services import settings

__all__ = ["NotReadyError", "TokenizerUnavailableError"]

FIRST_COMPARED = ("gpt2", "bert", "t5")

processes = Processes()


@dataclass(frozen=True)
class Comparison:
    """All that the `comparison` macro shows. `missing` says why a model is not among `results`."""

    text: str
    # Each key's title and method.
    names: dict[str, tuple[str, str]] = field(default_factory=dict)
    results: list[Tokenized] = field(default_factory=list)
    missing: dict[str, InputError] = field(default_factory=dict)

    @property
    def cheapest(self) -> set[str]:
        return cheapest(self.results)

    @property
    def is_waiting(self) -> bool:
        return any(isinstance(error, NotReadyError) for error in self.missing.values())


def own_sources() -> list[TokenizerSource]:
    """The tokenizers that this learner has opened."""
    kept = tokenizer_files.kept_by(settings().tokenizers_dir, learner_id())
    return [
        TokenizerSource(key, title, file or title, expires_at)
        for key, title, file, expires_at in kept
        if file or settings().fetches_by_name
    ]


def source_of(key: str) -> TokenizerSource:
    if key in CATALOGUE:
        return TokenizerSource(key, CATALOGUE[key].title, key)
    for source in own_sources():
        if source.key == key:
            return source
    raise TokenizerUnavailableError(
        "There is no such tokenizer here. One that is opened is private to its learner, and is "
        "kept for %(days)s days.",
        days=limits.TOKENIZER_DAYS,
    )


def about(key: str) -> About:
    """Its method, size, special tokens and chat template."""
    return processes.about(source_of(key))


def xray(key: str, text: str) -> XRay:
    """A text at each stage."""
    found: XRay = processes.ask(source_of(key), "xray", text)
    return found


def walk(key: str, text: str) -> Walk:
    """The model's steps on a word, or on a few."""
    found: Walk = processes.ask(source_of(key), "walk", text)
    return found


def chat(key: str, messages: Messages, *, asks_for_reply: bool = True) -> str:
    """Messages such as {"role": "user", "content": "Hi"}, as the model's template writes them."""
    return str(processes.ask(source_of(key), "chat", messages, asks_for_reply))


def tokenized_by(key: str, text: str) -> Tokenized:
    """A text's tokens, without those that the post-processor would add."""
    return _tokenized_each(key, [text])[0]


def compare_each(texts: list[str], keys: Iterable[str] = FIRST_COMPARED) -> list[Comparison]:
    """Each text, as each tokenizer that can be had splits it."""
    comparisons, names = [Comparison(text) for text in texts], {}
    missing: dict[str, InputError] = {}
    room = limits.TOKENIZER_MEMORY_BYTES_IN_ALL
    for key in keys:
        names[key] = (gettext("A tokenizer"), "")
        try:
            source = source_of(key)
            names[key] = (source.title, CATALOGUE[key].method if key in CATALOGUE else "")
            if (memory := processes.memory_of(source)) > room:
                raise TokenizerUnavailableError(
                    "%(title)s does not fit in this server’s memory beside the others. "
                    "Leave a large one out.",
                    title=source.title,
                )
            room -= memory
            processes.start(source)  # so that they load side by side
        except InputError as error:
            missing[key] = error
    for key in [key for key in names if key not in missing]:
        try:
            names[key] = (names[key][0], about(key).method)
            for comparison, result in zip(comparisons, _tokenized_each(key, texts), strict=True):
                comparison.results.append(result)
        except InputError as error:
            missing[key] = error
    for comparison in comparisons:
        comparison.names.update(names)
        comparison.missing.update(missing)
    return comparisons


def _tokenized_each(key: str, texts: list[str]) -> list[Tokenized]:
    found = processes.ask(source_of(key), "tokens", texts)
    return [from_real_tokens(key, tokens, loss) for tokens, loss in found]
