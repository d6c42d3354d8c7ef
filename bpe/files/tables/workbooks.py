"""A workbook's sheet as tab-separated text.

calamine sets memory aside for every cell up to the farthest one, so a file of 2 kB can ask for
gigabytes, and a failed request ends the process. A workbook is therefore read in a child process.
"""

import io
import re
import zipfile
from functools import partial
from typing import NamedTuple

from python_calamine import CalamineError, CalamineSheet, SheetVisibleEnum, load_workbook

from bpe import limits, subprocesses
from bpe.engine.errors import InputError
from bpe.engine.messages import Key

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class WorkbookSheet(NamedTuple):
    """`names` lists the visible sheets with cells.

    `rivals` lists others that may hold the table.
    """

    text: str
    name: str
    names: list[str]
    rivals: list[str]


def is_workbook(data: bytes) -> bool:
    """Whether it is packed as a workbook is. Other documents and archives may be so too."""
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_sheet(data: bytes, number: int = 0) -> WorkbookSheet | None:
    """The sheet with this number from 1, or else the fullest. None if it is no sound workbook."""
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(_ZIP) else []
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return None
    if sum(part.file_size for part in parts) > limits.WORKBOOK_UNPACKED_BYTES:
        raise InputError(
            Key.WORKBOOK_UNPACKS_TOO_LARGE, megabytes=limits.WORKBOOK_UNPACKED_BYTES >> 20
        )
    work = partial(_read, data, number, limits.CORPUS_BYTES)
    try:
        return subprocesses.run(
            work, seconds=limits.WORKBOOK_SECONDS, memory=limits.WORKBOOK_MEMORY_BYTES
        )
    except subprocesses.StoppedError:
        raise InputError(Key.WORKBOOK_UNREADABLE) from None


def _read(data: bytes, number: int, most: int) -> WorkbookSheet | None:
    """This runs in the child. The text stops once it has more than `most` characters."""
    try:
        workbook = load_workbook(io.BytesIO(data))
        visible = (s for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
        opened = (workbook.get_sheet_by_name(s.name, load_merged_cells=False) for s in visible)
        sheets = [sheet for sheet in opened if sheet.start]
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise
        return None
    if not sheets:
        return WorkbookSheet("", "", [], [])
    sizes = {sheet.name: _size(sheet) for sheet in sheets}
    fullest = max(sheets, key=lambda sheet: sizes[sheet.name])
    chosen = sheets[number - 1] if 0 < number <= len(sheets) else fullest
    # A sheet of notes is much smaller than the table that it describes.
    rivals = [s.name for s in sheets if s is not chosen and 2 * sizes[s.name] > sizes[chosen.name]]
    return WorkbookSheet(_text(chosen, most), chosen.name, list(sizes), rivals)


def _size(sheet: CalamineSheet) -> int:
    return sum(len(row) - row.count("") for row in sheet.iter_rows())


def _text(sheet: CalamineSheet, most: int) -> str:
    """Empty rows stay, so that a line has the number of its row."""
    text = io.StringIO()
    for row in sheet.iter_rows():
        cells = map(_as_text, row if row.count("") < len(row) else ())
        text.write("\t".join(map(_quoted, cells) if sheet.width > 1 else cells).rstrip("\t") + "\n")
        if text.tell() > most:
            break
    return text.getvalue()


def _as_text(value: object) -> str:
    """Every number is a float, whose digits are exact only up to the fifteenth."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value)) if abs(value) < 1e15 else f"{value:E}"
    return str(value).upper() if isinstance(value, bool) else str(value)


def _quoted(cell: str) -> str:
    """Quote a cell on one line, in the form that `rows.cells_of` reads back."""
    if not re.search(r'^"|[\t\r\n]', cell):
        return cell
    escaped = re.sub(r"[\t\r\n]|\\(?=u)", lambda sign: f"\\u{ord(sign[0]):04x}", cell)
    return '"' + escaped.replace('"', '""') + '"'
