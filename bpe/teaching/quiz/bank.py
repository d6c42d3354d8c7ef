"""The bank of concept questions, which are written in bank.toml."""

import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from typing import IO, Any

from bpe.tasks.kinds.choice import MultipleChoice, Wording
from bpe.tasks.mistakes import Mistake


@cache
def entries() -> dict[str, dict[str, Any]]:
    """The file's tables, by topic."""
    return tomllib.loads((files("bpe.teaching.quiz") / "bank.toml").read_text(encoding="utf-8"))


def concept(topic: str) -> MultipleChoice:
    """The question with its right option first."""
    entry = entries()[topic]
    return MultipleChoice(
        (*entry["right"], *entry["wrong"]),
        tuple(entry["right"]),
        topic=topic,
        mistakes={key: Mistake(name) for key, name in entry.get("mistakes", {}).items()},
    )


def wording(entry: dict[str, Any], translate: Callable[[str], str] = str) -> Wording:
    labels = entry["right"] | {key: label for key, (label, _) in entry["wrong"].items()}
    return Wording(
        translate(entry["prompt"]),
        {key: translate(label) for key, label in labels.items()},
        {key: translate(reason) for key, (_, reason) in entry["wrong"].items()},
        translate(entry["explanation"]),
    )


def extract(
    file: IO[bytes], *keywords: object, options: object
) -> Iterator[tuple[int, None, str, list[str]]]:
    """Babel's extraction method for bank.toml. A text's topic is its comment for translators."""
    source = file.read().decode()
    for topic, entry in tomllib.loads(source).items():
        line, texts = source.splitlines().index(f"[{topic}]") + 1, wording(entry)
        options = (*texts.labels.values(), *texts.reasons.values())
        for text in (texts.prompt, *options, texts.explanation):
            yield line, None, text, [topic]
