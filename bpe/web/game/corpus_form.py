"""The form that sets up a board: a small corpus, typed or from a file, and its conventions."""

import base64
import hashlib
from contextlib import suppress

from flask import request

from bpe import limits
from bpe.engine.conventions import Conventions
from bpe.engine.errors import InputError
from bpe.engine.special import choose_special_tokens
from bpe.files.corpora import Reading, decode_text, read_corpus
from bpe.tasks.setup import Setup, playable_setup
from bpe.teaching.preview import Preview, preview_of
from bpe.web.game.reading_fields import columns_from, encoding_from, input_kind
from bpe.web.game.training_fields import budget_from, method_from
from bpe.web.site.fields import Fields, typed_text

DEFAULT_MERGES = 10
# A board's longest text in UTF-32, with its byte-order mark.
_MOST_BYTES = 4 * (limits.GAME_TEXT_CHARACTERS + 1)


def take_file(fields: dict[str, str]) -> None:
    """Put a chosen file's text in the `corpus` field, so that a refusal leaves it in the box.

    Its bytes ride along in `upload`, so that another encoding can be tried on them.
    """
    file = request.files.get("file")
    if file and file.filename:
        data = file.read()
        for name in ("upload", "upload_text", "column", "count_column"):
            fields.pop(name, None)
    else:
        data = _kept_upload(fields)
    if data is not None:
        if len(data) <= _MOST_BYTES:
            fields["upload"] = base64.b64encode(data).decode()
            fields["upload_text"] = _digest(fields.get("corpus", ""))
        text, _encoding = decode_text(data, encoding_from(fields))
        _check_length(text)
        fields["corpus"], fields["upload_text"] = text, _digest(text)
    if fields.get("preview"):
        raise InputError("")  # The form comes back as after a refusal, with nothing to mend.


def box_preview(fields: Fields) -> Preview | None:
    """What the form shows under the box, once it has been sent."""
    if request.method != "POST" or "corpus" not in fields:
        return None
    with suppress(InputError, ValueError):
        if "upload" in fields:
            return preview_of(base64.b64decode(fields["upload"]), encoding_from(fields))
    return preview_of(fields.get("corpus", ""))


def _kept_upload(fields: dict[str, str]) -> bytes | None:
    """The file of an earlier try, unless its text has been edited in the box since."""
    upload = fields.pop("upload", None)
    with suppress(ValueError):
        if upload and fields.get("upload_text") == _digest(fields.get("corpus", "")):
            return base64.b64decode(upload)
    return None


def _digest(text: str) -> str:
    """The same before and after a browser has changed the line ends."""
    return hashlib.sha256("\n".join(text.splitlines()).encode()).hexdigest()


def setup_from(fields: Fields, conventions: Conventions) -> tuple[Setup, Reading]:
    text = typed_text(fields.get("corpus", ""))
    _check_length(text)
    special = choose_special_tokens(fields.get("preset"))
    reading = read_corpus(
        text, conventions.split, input_kind(fields), special_tokens=special, **columns_from(fields)
    )
    budget = budget_from(fields, DEFAULT_MERGES)
    method, start_pieces = method_from(fields)
    conventions = reading.conventions(conventions, method)
    return playable_setup(reading.corpus, conventions, budget, method, start_pieces), reading


def _check_length(text: str) -> None:
    if len(text) > limits.GAME_TEXT_CHARACTERS:
        raise InputError(
            f"This text has {len(text):,} characters. A board takes up to "
            f"{limits.GAME_TEXT_CHARACTERS:,}, in {limits.GAME_WORDS} different words. "
            "Shorten it, or train on it in the lab."
        )
