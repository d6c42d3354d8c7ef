"""For each limit on what a request may hold, a request that is ten times past it."""

from urllib.parse import urlencode

from bpe import limits


def _letters(limit):
    return "a" * 10 * limit


def _post(**fields):
    return "post", "/questions", {"name": "Ada", "title": "Why?", "body": "Why."} | fields


def _game(**fields):
    return "post", "/play/new", {"corpus": "low 5"} | fields


def _lab(**fields):
    return "post", "/lab", {"corpus": "low 5"} | fields


OVERSIZE = {
    "WORD_COUNT": _game(corpus=f"low {10 * limits.WORD_COUNT}"),
    "MERGES": _lab(budget=10 * limits.MERGES),
    "MARKER_CHARACTERS": _lab(marker=_letters(limits.MARKER_CHARACTERS)),
    "GAME_TEXT_CHARACTERS": _game(corpus=_letters(limits.GAME_TEXT_CHARACTERS)),
    "GAME_WORDS": _game(corpus="\n".join(f"w{n}w 1" for n in range(10 * limits.GAME_WORDS))),
    "GAME_WORD_SYMBOLS": _game(corpus=_letters(limits.GAME_WORD_SYMBOLS)),
    "GAME_MERGES": _game(budget=10 * limits.GAME_MERGES),
    "TRIED_WORD_CHARACTERS": ("get", "/steps", {"word": _letters(limits.TRIED_WORD_CHARACTERS)}),
    "SENTENCE_CHARACTERS": (
        "get",
        "/lesson/bpe/ids",
        {"text": _letters(limits.SENTENCE_CHARACTERS)},
    ),
    "HIGHEST_SEED": ("get", "/practice", {"seed": 10 * limits.HIGHEST_SEED}),
    "LAB_TEXT_CHARACTERS": ("get", "/lab/compare", {"text": _letters(limits.LAB_TEXT_CHARACTERS)}),
    "HANDOUT_SHEETS": ("get", "/handout", {"sheets": 10 * limits.HANDOUT_SHEETS, "seed": 1}),
    "NAME_CHARACTERS": _post(name=_letters(limits.NAME_CHARACTERS)),
    "POST_TITLE_CHARACTERS": _post(title=_letters(limits.POST_TITLE_CHARACTERS)),
    "POST_CHARACTERS": _post(body=_letters(limits.POST_CHARACTERS)),
}
OVERSIZE_BODIES = {"/play/new": 10 * limits.REQUEST_BYTES, "/lab": 10 * limits.CORPUS_BYTES}


def send(learner, method, path, fields):
    if method == "post":
        return learner.post(path, fields)
    return learner.visit(f"{path}?{urlencode(fields)}")
