"""The parts of a tokenizer.json around its model: steps to run before it, and after."""

from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import chain, count
from typing import Any

from bpe.engine.conventions import Conventions, SplitRule
from bpe.engine.corpus import WORD_PATTERNS
from bpe.engine.errors import InputError
from bpe.engine.messages import Key

JsonObject = dict[str, Any]

# A key of our own inside "model", which `tokenizers` ignores. It holds what has no effect on
# encoding and no place in the format: the tie rule, the marker and the merges' counts.
NOTE = "be_the_tokenizer"

WORD_ENDS: dict[SplitRule, str] = {"words": r"(?<=\S)(?!\S)", "none": r"(?<=[\s\S])\z"}


def document(
    special_ids: Mapping[str, int],
    *,
    normalizer: JsonObject | None,
    pre_tokenizer: JsonObject | None,
    decoder: JsonObject,
    model: JsonObject,
) -> JsonObject:
    """A whole file. <unk> is no added token: it would be matched in text that merely spells it."""
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    return {
        "version": "1.0",
        "truncation": None,
        "padding": None,
        "added_tokens": [
            {"id": number, "content": token, **flags, "special": True}
            for token, number in special_ids.items()
        ],
        "normalizer": normalizer,
        "pre_tokenizer": pre_tokenizer,
        "post_processor": None,
        "decoder": decoder,
        "model": model,
    }


def splitter(split: SplitRule) -> JsonObject | None:
    """The pre-tokenizer that cuts text as this split does."""
    if split == "none":
        return None
    if split == "words":
        return {"type": "WhitespaceSplit"}
    return isolating(WORD_PATTERNS[split].pattern)


def pre_tokenizer(conventions: Conventions) -> JsonObject | None:
    cut = splitter(conventions.split)
    if conventions.alphabet == "chars":
        return cut
    if cut is None or conventions.split == "gpt2":
        return _byte_level(use_regex=cut is not None)
    return {"type": "Sequence", "pretokenizers": [cut, _byte_level(use_regex=False)]}


def suffix(conventions: Conventions) -> str | None:
    """What `tokenizers` glues to a word's last character before it looks that up."""
    if conventions.word_end == "attached":
        return conventions.marker
    if conventions.word_end == "separate":
        return conventions.marker[1:] or None
    return None


def normalizer(conventions: Conventions, tokens: Container[str]) -> JsonObject | None:
    """The step that makes a separate word end, which the format has no setting for.

    It adds the marker's first character to each word. The suffix then supplies the rest, so the
    whole marker is looked up as one symbol, and only at a word's end.
    """
    if conventions.word_end != "separate":
        return None
    marker = conventions.marker
    if conventions.split not in WORD_ENDS:
        raise InputError(Key.MARKER_UNDER_SPLIT, split=conventions.split)
    if conventions.alphabet == "bytes" and not (len(marker) > 1 and marker[0].isascii()):
        raise InputError(Key.MARKER_LIKE_BYTE, marker=repr(marker))
    steps = [replacing({"Regex": WORD_ENDS[conventions.split]}, marker[0])]
    if len(marker) == 1:
        # In the text, such a marker is an unknown character: swap it for another unknown one.
        unknown_sign = next(unused_signs(tokens))
        steps.insert(0, replacing({"String": marker}, unknown_sign))
    return {"type": "Sequence", "normalizers": steps}


def decoder(conventions: Conventions) -> JsonObject:
    steps = []
    if conventions.word_end != "none":
        space = "Ġ" if conventions.alphabet == "bytes" else " "
        gap = space if conventions.split == "words" else ""
        steps += [replacing({"Regex": escaped(conventions.marker) + r"\z"}, gap), {"type": "Fuse"}]
        if gap:
            steps.append(replacing({"Regex": gap + r"\z"}, ""))
    if conventions.alphabet == "bytes":
        steps.append(_byte_level(use_regex=True))
    if len(steps) > 1:
        return {"type": "Sequence", "decoders": steps}
    return steps[0] if steps else {"type": "Fuse"}


def _byte_level(*, use_regex: bool) -> JsonObject:
    return {
        "type": "ByteLevel",
        "add_prefix_space": False,
        "trim_offsets": True,
        "use_regex": use_regex,
    }


def replacing(pattern: JsonObject, content: str) -> JsonObject:
    return {"type": "Replace", "pattern": pattern, "content": content}


def isolating(regex: str) -> JsonObject:
    """The step that cuts before and after each match."""
    return {
        "type": "Split",
        "pattern": {"Regex": regex},
        "behavior": "Isolated",
        "invert": False,
    }


def escaped(signs: Iterable[str]) -> str:
    r"""Characters as the library's regular expressions take any: "a#" is \x{61}\x{23}."""
    return "".join(f"\\x{{{ord(sign):x}}}" for sign in signs)


def unused_signs(known: Container[str]) -> Iterator[str]:
    """Private-use characters that are not among these. None is a letter, a digit or a space."""
    candidates = chain(range(0xE000, 0xF900), count(0xF0000))
    return (sign for sign in map(chr, candidates) if sign not in known)
