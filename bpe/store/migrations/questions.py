"""Converts a quiz question from the prose that was stored up to version 11 to a task.

Migrations call this, so it must never change, and it imports nothing of the app.
"""

import hashlib
import json
from typing import Any

# The digest of each question of the bank, and its options' keys in the order of their texts.
_BANK = {
    "8624169200f431e3": "definitions ids one-number letters",  # model-input
    "65ba6b7c688eabb1": "unknown new-id pieces nearest",  # out-of-vocabulary
    "44de64fcf996307d": "more-tokens new-words pushed-out ids-run-out",  # heavy-tail
    "e37f3eeb3a0816dc": "unknown long large-table order-lost",  # characters
    "943b44e8eec19391": "sixteen four eight same",  # attention-cost
    "12eb559207072a8c": "grammar frequent-whole dropped rare-whole",  # subwords
    "b774cd1626f52f9b": "different refused spelled same",  # two-unknowns
    "4b94fabb92b96e15": "unknown as-many fewer more",  # bigger-budget
    "0d8a689199238359": "exactly by-letter at-most at-least",  # token-bill
    "68841e0457c4902e": "common-symbols different-words side-by-side meaning",  # what-wins
    "d805f1424f2d662b": "new-part seen-changes pairs-change letters-leave",  # count-again
    "970dff83c695a070": "both one skips stops",  # ties
    "ac88daeca393193c": "meanings words-whole no-letters size",  # stopping
    "01b2753012833995": "words reversed both-leave both-stay",  # letters-stay
    "53308a1ac32dc5ee": "inside-words no-meaning once-whole follow",  # word-edges
    "b962635b83542670": "corpus pairs merges tokens",  # what-is-kept
    "2a727772a0c8f84f": "counts fewest in-order longest",  # replay
    "c73ed1bd0449205e": "both learned-first further-left learned-last",  # rank-decides
    "71a4d3f19fdbb444": "nothing letter joins whole-word",  # unknown-character
    "ac2ddf843f98d0ce": "all-bytes learns leaves-out every-language",  # bytes
    "dcbc2018f8c75f60": "unknown letters new-token pieces",  # stranger
    "962f4be6539a7de2": "ids doubled no-order rare",  # strawberry
    "ce0d8816184ba014": "frequent fault unknown-letter misspelled",  # not-morphemes
    "d70c5265e6c1d5a5": "same longest dictionary backwards",  # relatives
    "0b70170d133c6804": "first second merged-twice one-token",  # inside-mark
    "696ad260aa160a8e": "all bpe unigram wordpiece",  # starts-big
    "9f06c691e034f8fb": "all bpe both wordpiece",  # needs-order
    "6d3d2675cc7ceac2": "unknown pruned space inside",  # space-sign
}


def question_task(old: dict[str, Any]) -> dict[str, Any]:
    """A question of the bank becomes its keys. Any other keeps its text and its figure."""
    keys = _bank_keys(old) or _numbered(old)
    options = dict(zip(keys, old["options"], strict=True))
    task = {
        "kind": "choice",
        "topic": old["topic"],
        "options": keys,
        "right": [key for key, option in options.items() if option["is_right"]],
    }
    if _bank_keys(old):
        return task
    wording = {
        "prompt": old["prompt"],
        "labels": {key: option["text"] for key, option in options.items()},
        "reasons": {key: option["why"] for key, option in options.items() if option["why"]},
        "explanation": old["explanation"],
        "listed": old.get("listed", []),
    }
    return task | {"wording": wording, "rows": old["rows"], "merges": old["merges"]}


def choice_move(old: dict[str, Any], choice: int) -> list[str]:
    """The move that chooses the option at this place, counted from 0."""
    return ["answer", question_task(old)["options"][choice]]


def _bank_keys(old: dict[str, Any]) -> list[str]:
    options = [[option["text"], option["is_right"], option["why"]] for option in old["options"]]
    prose = json.dumps([old["topic"], old["prompt"], old["explanation"], sorted(options)])
    keys = _BANK.get(hashlib.sha256(prose.encode()).hexdigest()[:16], "").split()
    return [keys[sorted(options).index(option)] for option in options] if keys else []


def _numbered(old: dict[str, Any]) -> list[str]:
    return [str(number) for number, _ in enumerate(old["options"], 1)]
