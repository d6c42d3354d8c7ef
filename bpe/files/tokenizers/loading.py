"""A tokenizer.json from disk, given its path or its folder's."""

import os
from pathlib import Path

from bpe import limits
from bpe.engine.errors import InputError
from bpe.files.tokenizers.opened import Opened
from bpe.pretrained.other_files import HOW_TO_GET_ONE

# What models keep in place of a tokenizer.json.
_OTHER_FILES = ("tekken.json", "*.tiktoken", "*.model", "*.model.v*", "vocab.txt", "vocab.json")


def load_tokenizer(path: str | os.PathLike[str]) -> Opened:
    """The tokenizer in a tokenizer.json, or in the folder that holds one."""
    file = _file_in(Path(path)) if Path(path).is_dir() else Path(path)
    with file.open("rb") as opened:
        return Opened(opened.read(limits.TOKENIZER_FILE_BYTES + 1))


def _file_in(folder: Path) -> Path:
    file = folder / "tokenizer.json"
    if file.exists():
        return file
    if (folder / "merges.txt").is_file():
        raise InputError(
            f"{folder} has no tokenizer.json, and its merges.txt does not say how text is cut into "
            "words. If you trained it here, train again with the same options, and save to this "
            f"folder. {HOW_TO_GET_ONE}"
        )
    for other in (found for pattern in _OTHER_FILES for found in sorted(folder.glob(pattern))):
        try:
            load_tokenizer(other)
        except InputError as error:
            raise InputError(
                f"{folder} has no tokenizer.json, only {other.name}. {error}"
            ) from None
    return file
