"""A workbook's sheet as tab-separated text, by way of `sheet_program`."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple

from bpe import limits
from bpe.engine.errors import InputError

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SECONDS = 20
_MEMORY_BYTES = 5 * limits.WORKBOOK_UNPACKED_BYTES


class Sheet(NamedTuple):
    """`names` are of all visible sheets with cells. `rivals` are those that could be meant too."""

    text: str
    name: str
    names: list[str]
    rivals: list[str]


def is_workbook(data: bytes) -> bool:
    """Whether it is packed as a workbook is. Other documents and archives may be so too."""
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_sheet(data: bytes, number: int = 0) -> Sheet | None:
    """The sheet with this number from 1, or else the fullest. None if it is no sound workbook."""
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(_ZIP) else []
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return None
    if sum(part.file_size for part in parts) > limits.WORKBOOK_UNPACKED_BYTES:
        raise InputError(
            "Unpacked, this file is larger than the limit of "
            f"{limits.WORKBOOK_UNPACKED_BYTES / 2**20:g} MB. Save the table alone, as CSV."
        )
    program = Path(__file__).with_name("sheet_program.py")
    arguments = map(str, (number, limits.CORPUS_BYTES, _MEMORY_BYTES))
    try:
        answer = subprocess.run(
            [sys.executable, "-P", program, *arguments],
            input=data,
            capture_output=True,
            timeout=_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError:
        raise InputError(
            "This workbook is too large to read, or damaged. Delete its other sheets and any "
            "stray cell far from the table, or save the table as CSV."
        ) from None
    sheet = json.loads(answer.stdout)
    return Sheet(*sheet) if sheet else None
