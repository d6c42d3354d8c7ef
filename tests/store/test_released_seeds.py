"""People keep links with seeds, so a seed must give the same corpora in every release.

released/seeds.json holds what the release with migration 11 gave. Never change a line of it.
"""

import json

import pytest

from tests.support.releases import RELEASED, corpus_in

SEEDS = json.loads((RELEASED / "seeds.json").read_text(encoding="utf-8"))


def corpora_at(learner, address):
    page = learner.visit(address)
    if address.startswith("/handout"):
        return [" ".join(corpus_in(sheet)) for sheet in page.select("main article")]
    if corpus := corpus_in(page):
        return [" ".join(corpus)]
    # Unigram opens on one word's path, so its corpus is read from the stored game.
    learner.press("Hint")
    games = learner.client.get("/progress/download").json["games"]
    return [" ".join(f"{word}:{seen}" for word, seen in games[0]["setup"]["words"])]


@pytest.mark.parametrize("path", ["/practice", "/handout"])
def test_a_seed_gives_the_corpora_that_it_always_gave(new_learner, path):
    pinned = {address: corpora for address, corpora in SEEDS.items() if address.startswith(path)}
    assert len(pinned) > 20
    assert {address: corpora_at(new_learner(), address) for address in pinned} == pinned
