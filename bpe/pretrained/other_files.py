"""Files that are taken for a tokenizer.json: what each one is, and how to get the right one."""

import json
import re
from typing import NamedTuple

from bpe.engine.errors import InputError, translatable
from bpe.engine.messages import Message

# A file is known by this many of its first bytes.
START_BYTES = 4096

HOW_TO_MAKE_ONE = Message(
    translatable(
        "The transformers library can write one: "
        "AutoTokenizer.from_pretrained(MODEL).save_pretrained(FOLDER)."
    )
)
HOW_TO_GET_ONE = f"Most models on Hugging Face have a tokenizer.json too. {HOW_TO_MAKE_ONE}"
_FROM_MINBPE = (
    "minbpe writes no tokenizer.json. To get one, train on the same text here and save the "
    "result. The preset “minbpe” follows its basic tokenizer."
)


class Kind(NamedTuple):
    start: str
    message: str
    # Whether a list of words to train on could begin in the same way.
    may_be_corpus: bool = False


_MERGES = (
    "This is a merges.txt, not a tokenizer.json. It lists the merges, but does not say how text is "
    f"cut into words. If you trained it here, save it as a tokenizer.json. {HOW_TO_GET_ONE}"
)
_VOCAB_JSON = (
    "This is a vocab.json, not a tokenizer.json. It lists the tokens, but does not say how text is "
    f"cut into words. If you trained it here, save it as a tokenizer.json. {HOW_TO_GET_ONE}"
)
_KINDS = (
    # The first token in Base64, and its rank.
    Kind(
        r"(?:[A-Za-z0-9+/]{4})*[A-Za-z0-9+/]{2}[A-Za-z0-9+/=]= 0(?!\S)",
        "This is a tiktoken file, not a tokenizer.json. Llama 3’s tokenizer.model is one too. "
        "Most models on Hugging Face have a tokenizer.json too. For one of OpenAI’s "
        "encodings, convert_tiktoken_to_fast in the transformers library writes one.",
    ),
    # A protocol buffer, which begins with the first piece and the tag of its score.
    Kind(
        r"(?s)\n.\n.[^\n]{1,64}\x15",
        "This is a SentencePiece model, not a tokenizer.json. T5, Llama 2 and Mistral’s earlier "
        f"models come with one. {HOW_TO_GET_ONE}",
    ),
    Kind(
        r"<\w+>\t0\r?\n",
        f"This is a SentencePiece vocabulary, not a tokenizer.json. {HOW_TO_GET_ONE}",
        may_be_corpus=True,
    ),
    Kind(
        r'(?s)\s*\{\s*"(?:config|vocab)"\s*:.*"(?:token_bytes|default_num_special_tokens)"\s*:',
        f"This is Mistral’s tekken.json, not a tokenizer.json. {HOW_TO_GET_ONE} "
        "Give from_pretrained the option mistral_format=False.",
    ),
    Kind(
        r"minbpe v\d+\r?\n", f"This is minbpe’s .model file, not a tokenizer.json. {_FROM_MINBPE}"
    ),
    Kind(r"\[\\u0000\] 0\s", f"This is minbpe’s .vocab file, not a tokenizer.json. {_FROM_MINBPE}"),
    Kind(r"#version: \d", _MERGES),
    # With no heading, it is known by its first merge, which joins two single characters.
    Kind(r"\S [^\s\d](?:</w>)?(?:\r?\n\S+ \S+){2}", _MERGES, may_be_corpus=True),
    Kind(
        r"(?:\S*\r?\n)*\[(?:PAD|UNK|CLS|unused\d+)\]\r?\n",
        f"This is a BERT vocab.txt, not a tokenizer.json. {HOW_TO_GET_ONE}",
        may_be_corpus=True,
    ),
    Kind(
        r"version https://git-lfs",
        "This is a Git LFS pointer, not a tokenizer.json. Run “git lfs pull” to get the file.",
    ),
)


def kind_of(source: bytes) -> Kind | None:
    """What a file is, if it begins as another program's tokenizer does."""
    start = source[:START_BYTES].decode(json.detect_encoding(source), errors="replace")
    return next((kind for kind in _KINDS if re.match(kind.start, start)), None)


def refuse_if_another_kind(source: bytes) -> None:
    """Say what a file that did not load is. The library's own words for these are no help."""
    if kind := kind_of(source):
        raise InputError(kind.message) from None
    try:
        document = json.loads(source.decode(json.detect_encoding(source)))
    except UnicodeDecodeError:
        raise InputError("This is not a tokenizer.json: it is not Unicode text.") from None
    except json.JSONDecodeError as error:
        raise InputError(
            "This is not a tokenizer.json: it stops being JSON at line %(line)s, column "
            "%(column)s. If it was downloaded, it may be cut short, or be a web page.",
            line=error.lineno,
            column=error.colno,
        ) from None
    except (RecursionError, ValueError):
        return
    values = list(document.values()) if isinstance(document, dict) else []
    # Ids start at 0, which tells them from words' counts.
    if 0 in values and all(type(value) is int for value in values):
        raise InputError(_VOCAB_JSON) from None
    if not (values and "model" in document):
        raise InputError(
            'This is not a tokenizer.json: it has no "model". '
            "A model's config.json and tokenizer_config.json are other files."
        ) from None
