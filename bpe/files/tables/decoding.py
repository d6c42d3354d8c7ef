"""From a file's bytes to its text."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import chardet

from bpe import limits
from bpe.engine.errors import InputError, require_unicode
from bpe.files.tables.rows import BOM, excerpt

# What a form offers, each by a name that Python knows.
ENCODINGS = {
    "UTF-8": "",
    "UTF-16": "",
    "Windows-1252": "Western",
    "Windows-1250": "Central European",
    "Windows-1251": "Cyrillic",
    "Windows-1253": "Greek",
    "Windows-1254": "Turkish",
    "Windows-1255": "Hebrew",
    "Windows-1256": "Arabic",
    "Windows-1257": "Baltic",
    "Windows-1258": "Vietnamese",
    "CP874": "Thai",
    "MacRoman": "older Macs",
    "CP850": "Western, from DOS",
    "ISO-8859-2": "Central European",
    "KOI8-R": "Cyrillic",
    "Shift-JIS": "Japanese",
    "EUC-JP": "Japanese",
    "GB18030": "simplified Chinese",
    "Big5": "traditional Chinese",
    "EUC-KR": "Korean",
}
# Left to choose among all that it knows, chardet takes a short list in Windows-1252 for the
# encoding of an old printer, and the ASCII text ~{ab~} for Chinese.
_CANDIDATES = (
    *ENCODINGS,
    *("ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp932", "cp949"),
)
_SHOWN_AS = {
    **dict.fromkeys(("ascii", "utf-8", "utf-8-sig"), "UTF-8"),
    **dict.fromkeys(("utf-16-le", "utf-16-be"), "UTF-16"),
    **dict.fromkeys(("utf-32-le", "utf-32-be"), "UTF-32"),
    "cp932": "Shift-JIS",
    "cp949": "EUC-KR",
}

# By a part of the file's media type.
_REFUSALS = {
    "pdf": "This is a PDF document, not plain text. Open it, and copy its text.",
    "wordprocessingml": "This is a Word document. Open it, choose Save As, and pick plain text.",
    "opendocument presentationml epub": "This is a document. Open it, and copy its text.",
    "sqlite parquet arrow": "This is a database or a data file ({}). Export the table as CSV.",
    "zip tar rar 7z xz zstd": "This is an archive ({}). Unpack it, and use a file from inside.",
    "image/": "This is an image ({}), not plain text. Type its words into a plain text file.",
}
_BINARY = "This is a binary file, not plain text. Save it as plain text or CSV, in UTF-8."

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WORKBOOK_SECONDS = 20
_WORKBOOK_MEMORY_BYTES = 5 * limits.WORKBOOK_UNPACKED_BYTES


class EncodingError(InputError):
    """Bytes that cannot be decoded: they are cut short, or in another encoding."""


def check_size(size: int) -> None:
    """Refuse so many bytes of text."""
    if size > limits.CORPUS_BYTES:
        raise InputError(
            f"The text is larger than the limit of {limits.CORPUS_BYTES / 2**20:g} MB. "
            "Use a part of it."
        )


def is_workbook(data: bytes) -> bool:
    """Whether it is packed as a workbook is. Other documents are refused once they are opened."""
    return data.startswith((_ZIP, _OLD_OFFICE))


def decode_text(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """A file's text, without a byte-order mark, and the name of its encoding or its sheet."""
    check_size(len(data))
    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_CANDIDATES)
    media_type = found["mime_type"] or ""
    refusal = _refusal_of(media_type)
    if is_workbook(data):
        return _first_sheet(data, None if "spreadsheet" in media_type else refusal)
    codec = encoding or found["encoding"]
    if refusal or not codec:
        raise InputError(refusal or _BINARY)
    name = encoding or _SHOWN_AS.get(codec.lower(), codec)
    try:
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(codec, "replace").count("\n") + 1
        raise EncodingError(
            f"Line {line:,} is not valid {name}: the file is cut short, "
            "mixes encodings, or is in another one. Name its encoding, or save it again as UTF-8."
        ) from None
    except (LookupError, ValueError):
        raise InputError(f"{name!r} is not an encoding that this file can be read in.") from None
    if text.startswith("{\\rtf"):
        raise InputError("This is rich text (RTF), not plain text. Open it, and copy its text.")
    require_unicode(text)
    return text.lstrip(BOM), name


def _refusal_of(media_type: str) -> str | None:
    for kinds, refusal in _REFUSALS.items():
        if any(kind in media_type for kind in kinds.split()):
            return refusal.format(media_type.partition("/")[2].removeprefix("x-").upper())
    return None


def _first_sheet(data: bytes, if_no_workbook: str | None) -> tuple[str, str]:
    damaged = EncodingError(
        "This file cannot be opened as a workbook: it is damaged, has a password, or is another "
        "kind of document. Open it, and save it as CSV or plain text."
    )
    too_large = InputError(
        "This workbook is too large to read. Delete its other sheets and any stray cell far from "
        "the table, or save the table as CSV."
    )
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(_ZIP) else []
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise damaged from None
    if sum(part.file_size for part in parts) > limits.WORKBOOK_UNPACKED_BYTES:
        raise InputError(
            f"Unpacked, this file is larger than the limit of "
            f"{limits.WORKBOOK_UNPACKED_BYTES / 2**20:g} MB. Save the table alone, as CSV."
        )
    program = Path(__file__).with_name("first_sheet.py")
    bounds = map(str, (_WORKBOOK_MEMORY_BYTES, limits.CORPUS_BYTES))
    try:
        answer = subprocess.run(
            [sys.executable, "-P", program, *bounds],
            input=data,
            capture_output=True,
            timeout=_WORKBOOK_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError:
        raise too_large from None
    match json.loads(answer.stdout):
        case [str(text), str(sheet), int(sheets)]:
            check_size(len(text.encode()))
            if sheets > 1:
                return text, f"sheet {excerpt(sheet)} of a workbook with {sheets} sheets"
            return text, f"sheet {excerpt(sheet)} of a workbook"
    raise InputError(if_no_workbook) if if_no_workbook else damaged
