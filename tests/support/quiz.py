"""Answering quiz questions from what a learner can see, by rules that are not the engine's."""

import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from bpe.teaching.quiz import drawing
from tests.support.html import parse, text_of


def plain(markdown):
    return re.sub(r"[`*]", "", markdown)


def fused(cut, left, right):
    """`cut` is written l·o·w."""
    return re.sub(rf"\b{left}·{right}\b", left + right, cut)


class Seen(NamedTuple):
    """A question as plain text. Rows are (cut word, seen), and `listed` has no caption."""

    prompt: str
    options: tuple
    rows: tuple
    merges: tuple
    listed: tuple


def seen_in(html):
    shown = parse(html).select_one("[data-question]")
    cells = [[text_of(cell) for cell in row.select("td")] for row in shown.select("tbody tr")]
    return Seen(
        text_of(shown.select_one(".prompt")),
        tuple(text_of(label) for label in shown.select("label")),
        tuple((cut, int(seen.removeprefix("×"))) for cut, seen in cells),
        tuple(tuple(re.findall(r"\w+", text_of(line))[:2]) for line in shown.select("ol li")),
        tuple(text_of(item) for item in shown.select("[data-listed] span")),
    )


def right_answers(prompt, options, rows, merges, listed):
    """The places of the right options."""
    concepts = {plain(entry["prompt"]): entry for entry in drawing.entries().values()}
    if prompt in concepts:
        right = set(map(plain, concepts[prompt]["right"].values()))
    elif listed:
        rows = [(cut.split("·"), seen) for cut, seen in rows]
        right = {right_by_method(prompt, options, rows, listed)}
    elif found := re.search(r"every letter of (\w+)", prompt):
        cut = "·".join(found[1])
        for merge in merges:
            cut = fused(cut, *merge)
        right = {cut}
    elif "vocabulary" in prompt:
        letters = {letter for cut, _ in rows for letter in cut.split("·")}
        right = {str(len(letters | {left + right for left, right in merges}))}
    elif found := re.search(r"count of (\w+ \+ \w+)", prompt):
        right = {str(counts(rows)[found[1]])}
    else:
        if found := re.search(r"first merge in this corpus is (\w+) \+ (\w+)", prompt):
            assert winners(rows) == {f"{found[1]} + {found[2]}"}
            rows = [(fused(cut, *found.groups()), seen) for cut, seen in rows]
        right = winners(rows)
    return {place for place, text in enumerate(options) if text in right}


def counts(rows):
    return Counter(
        f"{left} + {right}"
        for cut, seen in rows
        for left, right in list(pairwise(cut.split("·"))) * seen
    )


def winners(rows):
    counted = counts(rows)
    return {pair for pair in counted if counted[pair] == max(counted.values())}


def longest_match(word, vocabulary):
    tokens = []
    while word:
        mark = "##" if tokens else ""
        end = max((n for n in range(1, len(word) + 1) if mark + word[:n] in vocabulary), default=0)
        if not end:
            return "[UNK]"
        tokens, word = [*tokens, mark + word[:end]], word[end:]
    return "·".join(tokens)


def least_cost(word, costs):
    starts = (piece for piece in costs if word.startswith(piece))
    return min((costs[p] + least_cost(word[len(p) :], costs) for p in starts), default=0)


def right_by_method(prompt, options, rows, listed):
    """Texts are plain, rows are (symbols, seen), and `listed` has no caption."""
    if found := re.search(r"WordPiece make of (\w+)", prompt):
        return longest_match(found[1], listed)
    figures = {name: Fraction(figure) for name, figure in map(str.split, listed)}
    if "merge first" in prompt:
        assert figures == Counter(symbol for symbols, seen in rows for symbol in symbols * seen)
        pairs = Counter(pair for symbols, seen in rows for pair in list(pairwise(symbols)) * seen)
        return " + ".join(max(pairs, key=lambda p: pairs[p] / figures[p[0]] / figures[p[1]]))
    if "prune" in prompt:

        def loss_without(gone):
            rest = {piece: cost for piece, cost in figures.items() if piece != gone}
            return sum(seen * least_cost("".join(symbols), rest) for symbols, seen in rows)

        return min((piece for piece in figures if len(piece) > 1), key=loss_without)
    return min(options, key=lambda option: sum(map(figures.get, option.split("·"))))


def choice_for(html, *, right):
    """The place of a right option, or of a wrong one, for the question on a page."""
    seen = seen_in(html)
    places = right_answers(*seen)
    return min(places if right else set(range(len(seen.options))) - places)


def key_for(page, *, right):
    return page.select("[type=radio]")[choice_for(page.html, right=right)]["value"]


def answer(learner, *, right):
    return learner.press("Check", answer=key_for(learner.page, right=right))


def follow(learner, name):
    link = next(link for link in learner.page.select("main a") if text_of(link) == name)
    return learner.visit(link["href"])


def start_quiz(learner, part="bpe"):
    learner.visit(f"/quiz?part={part}")
    return learner.press("Start the quiz")


def take_quiz(learner, score, part="bpe"):
    """Get the first few questions right and the rest wrong. Gives the result page."""
    total = int(start_quiz(learner, part).text("h1").split()[-1])
    for place in range(total):
        answer(learner, right=place < score)
        follow(learner, "Next question" if place + 1 < total else "See your result")
    return learner.page


def header(page):
    """Progress, XP and streak."""
    return tuple(page.text(f"[data-{name}]") for name in ("progress", "xp", "streak"))
