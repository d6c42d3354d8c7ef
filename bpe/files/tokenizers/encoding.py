"""A text's ids and tokens as `tokenizers` gives them, a passage at a time if it is long."""

from dataclasses import dataclass, field
from typing import Any

from bpe.engine.errors import require_unicode
from bpe.files.tokenizers.passages import passages
from bpe.pretrained.tokenizer import Pretrained, refusing

# No real token has this id.
_PLACEHOLDER = 2**32 - 1


@dataclass
class Encoded:
    tokens: list[str] = field(default_factory=list)
    ids: list[int] = field(default_factory=list)
    # The text behind each unknown token.
    unknown: list[str] = field(default_factory=list)
    is_cut_off: bool = False
    is_padded: bool = False


def encoded(file: Pretrained, text: str, *, special: bool = True, named: bool = True) -> Encoded:
    """`special` lets the post-processor add its tokens. Without `named`, use only the ids."""
    require_unicode(text)
    parts = list(passages(file, text))
    frame = _frame(file, special) if len(parts) > 1 else None
    if not frame or frame.ids.count(_PLACEHOLDER) != 1:
        return _whole(file, text, special) if named else Encoded(ids=_ids(file, text, special))
    place = frame.ids.index(_PLACEHOLDER)
    found = Encoded(frame.tokens[:place], frame.ids[:place])
    # Millions of tokens share a few objects.
    numbers: dict[int, int] = {}
    names: dict[str, str] = {}
    # Each of these is spelled as the text that it stands for, which takes offsets to find.
    verbatim = {file.unknown_id, *file.reserved} if named else set()
    for part in parts:
        ids = _ids(file, part, special=False)
        found.ids += map(numbers.setdefault, ids, ids)
        if not verbatim.isdisjoint(ids):
            whole = _whole(file, part, special=False)
            found.tokens += map(names.setdefault, whole.tokens, whole.tokens)
            found.unknown += whole.unknown
        elif named:
            tokens = list(map(file.library.id_to_token, ids))
            found.tokens += map(names.setdefault, tokens, tokens)
    found.tokens += frame.tokens[place + 1 :]
    found.ids += frame.ids[place + 1 :]
    return found


def _ids(file: Pretrained, text: str, special: bool) -> list[int]:
    with refusing():
        return list(file.library.encode_batch_fast([text], add_special_tokens=special)[0].ids)


def _whole(file: Pretrained, text: str, special: bool) -> Encoded:
    encoding = file.encode(text, special=special)
    places = file.unknown_places(encoding, text)
    offsets = encoding.offsets if places else []
    unknown = [text[slice(*offsets[place])] for place in places]
    is_cut_off, is_padded = bool(encoding.overflowing), 0 in encoding.attention_mask
    return Encoded(encoding.tokens, encoding.ids, unknown, is_cut_off, is_padded)


def _frame(file: Pretrained, special: bool) -> Any:
    """What the post-processor puts around a text, with one placeholder for the text."""
    from tokenizers import Tokenizer, models

    one_token = Tokenizer(models.WordLevel({"x": _PLACEHOLDER}, "x")).encode("x")
    with refusing():
        return file.library.post_process(one_token, add_special_tokens=special)
