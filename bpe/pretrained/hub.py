"""The tokenizer files of real models, fetched once by name into Hugging Face's own cache."""

import errno
import io
import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from bpe import limits
from bpe.engine.errors import InputError, translatable
from bpe.engine.messages import Message, paragraph
from bpe.pretrained.other_files import HOW_TO_MAKE_ONE


class Entry(NamedTuple):
    title: str
    repository: str
    year: int
    method: str
    tokens: int
    licence: str
    # The memory that its process is given: what it needs while it loads, and a margin.
    megabytes: int
    has_chat: bool = False


APACHE = "Apache 2.0"
CATALOGUE = {
    "gpt2": Entry("GPT-2", "openai-community/gpt2", 2019, "BPE", 50_257, "MIT", 96),
    "bert": Entry("BERT", "google-bert/bert-base-uncased", 2018, "WordPiece", 30_522, APACHE, 64),
    "t5": Entry("T5", "google-t5/t5-small", 2019, "Unigram", 32_100, APACHE, 96),
    "xlm-r": Entry("XLM-R", "FacebookAI/xlm-roberta-base", 2019, "Unigram", 250_002, "MIT", 416),
    "smollm2": Entry(
        "SmolLM2", "HuggingFaceTB/SmolLM2-135M-Instruct", 2024, "BPE", 49_152, APACHE, 96, True
    ),
    "qwen3": Entry("Qwen3", "Qwen/Qwen3-0.6B", 2025, "BPE", 151_669, APACHE, 240, True),
    "o200k": Entry(
        "gpt-oss (o200k)", "openai/gpt-oss-20b", 2025, "BPE", 200_019, APACHE, 448, True
    ),
}


def title_of(name: str) -> str:
    """GPT-2 for gpt2. Any other name, such as OWNER/NAME, is its own title."""
    return CATALOGUE[name].title if name in CATALOGUE else name


# It is called with the bytes that have arrived, and the bytes in all.
OnProgress = Callable[[int, int], None]

_REPOSITORY = re.compile(r"\w[\w.-]{0,95}/\w[\w.-]{0,95}", re.ASCII)
_DISK_FAULTS = (errno.EACCES, errno.EDQUOT, errno.ENOSPC, errno.ENOTDIR, errno.EROFS)


class TokenizerUnavailableError(InputError):
    """A tokenizer could not be fetched. The message is fit to show a user."""


def is_repository(name: str) -> bool:
    """Whether a name has the form OWNER/NAME."""
    return bool(_REPOSITORY.fullmatch(name))


def tokenizer_file(name: str, on_progress: OnProgress | None = None) -> Path:
    """The tokenizer.json of a catalogue entry or of OWNER/NAME, downloaded if it is not here."""
    return _fetch(name, "tokenizer.json", on_progress)


def chat_settings(name: str) -> dict[str, Any]:
    """A model's tokenizer_config.json. A chat_template.jinja overrules its `chat_template`."""
    config = _fetch(name, "tokenizer_config.json")
    settings: dict[str, Any] = json.loads(config.read_bytes())
    try:
        # The cache names a file's folder after its commit.
        template = _fetch(name, "chat_template.jinja", commit=config.parent.name)
    except TokenizerUnavailableError:
        if settings.get("chat_template") is None:
            raise
        return settings
    return settings | {"chat_template": template.read_text(encoding="utf-8")}


def _fetch(
    name: str, file: str, on_progress: OnProgress | None = None, commit: str | None = None
) -> Path:
    import huggingface_hub as hub  # Only here: it is slow to import.

    if name not in CATALOGUE and not is_repository(name):
        raise TokenizerUnavailableError(
            "A tokenizer's name is OWNER/NAME on Hugging Face, or one of: %(names)s.",
            names=", ".join(CATALOGUE),
        )
    repository = CATALOGUE[name].repository if name in CATALOGUE else name
    try:
        cached = hub.try_to_load_from_cache(repository, file, revision=commit)
        if isinstance(cached, str):
            return Path(cached)
        if commit and cached is not None:  # The cache knows that this commit has no such file.
            raise _not_found(name, file)
        address, size = hub.hf_hub_url(repository, file, revision=commit), 0
        # A missing file is left to the download, which notes its absence in the cache.
        with suppress(hub.errors.EntryNotFoundError):
            seconds = hub.constants.HF_HUB_ETAG_TIMEOUT
            size = hub.get_hf_file_metadata(address, timeout=seconds).size or 0
        if size <= limits.TOKENIZER_FILE_BYTES:
            bar = _reporter(on_progress, size) if on_progress else None
            return Path(hub.hf_hub_download(repository, file, revision=commit, tqdm_class=bar))
    except TokenizerUnavailableError:
        raise
    except Exception as error:  # What is raised depends on the hub's HTTP library, which varies.
        raise _explain(error, name, file) from error
    raise TokenizerUnavailableError(
        "%(title)s’s tokenizer has %(size)s MB. The limit is %(most)s MB.",
        title=title_of(name),
        size=size >> 20,
        most=limits.TOKENIZER_FILE_BYTES >> 20,
    )


def _reporter(on_progress: OnProgress, size: int) -> Any:
    """The hub tells its progress only to a progress bar.

    A Xet download makes two, for the bytes received and the bytes written. The further one counts.
    """
    from tqdm import tqdm

    done = 0

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, *, initial: int = 0, **_: Any) -> None:
            super().__init__(total=size, initial=initial, file=io.StringIO(), disable=False)

        def display(self, *_: Any, **__: Any) -> None:
            nonlocal done
            done = min(max(done, self.n), size)
            on_progress(done, size)

    return Reporter


def _not_found(name: str, file: str) -> TokenizerUnavailableError:
    fault = Message(
        translatable(
            "%(title)s’s tokenizer was not found: Hugging Face has no %(file)s under that name."
        ),
        title=title_of(name),
        file=file,
    )
    text = paragraph(fault, HOW_TO_MAKE_ONE) if file == "tokenizer.json" else fault
    return TokenizerUnavailableError(text.message, **text.values)


def _explain(error: Exception, name: str, file: str) -> TokenizerUnavailableError:
    from huggingface_hub.errors import OfflineModeIsEnabled

    status = getattr(getattr(error, "response", None), "status_code", None)
    cause = getattr(error, "strerror", None)
    if isinstance(error, OfflineModeIsEnabled):
        message = translatable(
            "%(title)s’s tokenizer is not downloaded yet, and the setting HF_HUB_OFFLINE (or "
            "TRANSFORMERS_OFFLINE) forbids downloads. Unset it and try again."
        )
    elif isinstance(error, OSError) and error.errno in _DISK_FAULTS:
        message = translatable(
            "%(title)s’s tokenizer could not be saved: %(cause)s. It goes into Hugging Face’s "
            "cache folder, which the setting HF_HOME moves."
        )
    elif status in (401, 403) and name in CATALOGUE:
        message = translatable(
            "%(title)s’s tokenizer was refused (%(status)s), though it is public: a proxy may "
            "block it, or the setting HF_TOKEN is wrong. You can fetch its tokenizer.json "
            "elsewhere and open that."
        )
    elif status in (401, 403):
        message = translatable(
            "%(title)s’s tokenizer was refused by Hugging Face (%(status)s): the name is misspelt, "
            "the model is private or gated, or the access token is wrong. If the model is gated, "
            "accept its terms on Hugging Face. Then download its tokenizer.json and open that "
            "file, or put your access token in the setting HF_TOKEN."
        )
    elif status == 404:
        return _not_found(name, file)
    elif status == 429:
        message = translatable(
            "%(title)s’s tokenizer has to wait: Hugging Face has had too many requests from this "
            "address (429). Try again in a few minutes."
        )
    elif status:
        message = translatable(
            "%(title)s’s tokenizer could not be downloaded: Hugging Face answered with error "
            "%(status)s. Try later."
        )
    elif isinstance(error, RuntimeError):  # Xet's client has no errors of its own.
        message = translatable(
            "%(title)s’s tokenizer could not be downloaded through Xet, where Hugging Face keeps "
            "large files. Try again, or fetch it the plain way with the setting "
            "HF_HUB_DISABLE_XET=1."
        )
    else:
        message = translatable(
            "%(title)s’s tokenizer could not be downloaded. It is fetched once from Hugging Face: "
            "check the network and try again."
        )
    return TokenizerUnavailableError(message, title=title_of(name), status=status, cause=cause)
