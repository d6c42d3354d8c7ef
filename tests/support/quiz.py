"""Answering quiz questions from what a learner can see, with a BPE that is not the engine's."""

import re
from collections import Counter
from itertools import pairwise

from bpe.teaching.quiz.concepts import bank
from tests.support.html import parse, text_of


def plain(markdown):
    return re.sub(r"[`*]", "", markdown)


def fused(cut, left, right):
    """`cut` is written l·o·w."""
    return re.sub(rf"\b{left}·{right}\b", left + right, cut)


def right_answers(prompt, options, rows, merges):
    """The places of the right options. Texts are plain, and rows are (cut word, seen)."""
    concepts = {plain(question.prompt): question for question in bank().values()}
    if prompt in concepts:
        right = {plain(concepts[prompt].options[0].text)}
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


def choice_for(html, *, right):
    """The place of a right option, or of a wrong one, for the question on a page."""
    form = parse(html).select_one("[data-question]")
    options = [text_of(label) for label in form.select("label")]
    cells = [[text_of(cell) for cell in row.select("td")] for row in form.select("tbody tr")]
    rows = [(cut, int(seen.removeprefix("×"))) for cut, seen in cells]
    merges = [re.findall(r"\w+", text_of(line))[:2] for line in form.select("ol li")]
    places = right_answers(text_of(form.select_one(".prompt")), options, rows, merges)
    return min(places if right else set(range(len(options))) - places)


def answer(learner, *, right):
    return learner.press("Check", choice=choice_for(learner.page.html, right=right))


def follow(learner, name):
    link = next(link for link in learner.page.select("main a") if text_of(link) == name)
    return learner.visit(link["href"])


def start_quiz(learner):
    learner.visit("/quiz")
    return learner.press("Start the quiz")


def take_quiz(learner, score):
    """Get the first few questions right and the rest wrong. Gives the result page."""
    start_quiz(learner)
    for place in range(6):
        answer(learner, right=place < score)
        follow(learner, "Next question" if place < 5 else "See your result")
    return learner.page


def header(page):
    """Progress, XP and streak."""
    return tuple(page.text(f"[data-{name}]") for name in ("progress", "xp", "streak"))
