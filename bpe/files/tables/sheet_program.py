"""A program that reads a workbook from standard input, and prints one sheet as text.

calamine sets memory aside for every cell up to the farthest one, so a file of 2 kB can ask for
gigabytes, and a failed request ends the process. That must not be the server's process. This
program imports nothing of `bpe`, so that it starts quickly.
"""

import io
import json
import re
import sys
from contextlib import suppress

from python_calamine import CalamineError, CalamineSheet, SheetVisibleEnum, load_workbook


def read(data: bytes, number: int, most: int) -> tuple[str, str, list[str], list[str]] | None:
    """The fields of `workbooks.Sheet`. The text stops once it has more than `most` characters."""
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
        return "", "", [], []
    sizes = {sheet.name: _size(sheet) for sheet in sheets}
    fullest = max(sheets, key=lambda sheet: sizes[sheet.name])
    chosen = sheets[number - 1] if 0 < number <= len(sheets) else fullest
    # A sheet of notes is much smaller than the table that it describes.
    rivals = [s.name for s in sheets if s is not chosen and 2 * sizes[s.name] > sizes[chosen.name]]
    return _text(chosen, most), chosen.name, list(sizes), rivals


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
    """As `rows` reads it back, on one line."""
    if not re.search(r'^"|[\t\r\n]', cell):
        return cell
    escaped = re.sub(r"[\t\r\n]|\\(?=u)", lambda sign: f"\\u{ord(sign[0]):04x}", cell)
    return '"' + escaped.replace('"', '""') + '"'


if __name__ == "__main__":
    number, characters, memory = map(int, sys.argv[1:])
    if sys.platform == "linux":  # Other systems lack this limit, or do not enforce it.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # The operator has set a lower one.
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    print(json.dumps(read(sys.stdin.buffer.read(), number, characters)))
