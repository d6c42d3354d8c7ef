"""A program that reads a workbook from standard input, and prints its first sheet as text.

calamine sets memory aside for every cell up to the farthest one, so a file of 2 kB can ask for
gigabytes, and a failed request ends the process. That must not be the server's process. This
program imports nothing of `bpe`, so that it starts quickly.
"""

import io
import json
import re
import sys
from contextlib import suppress

from python_calamine import CalamineError, SheetVisibleEnum, load_workbook


def first_sheet(data: bytes, most_characters: int) -> tuple[str, str, int] | None:
    """The first visible sheet that holds anything: its text, its name, and the number of sheets."""
    try:
        workbook = load_workbook(io.BytesIO(data))
        sheets = workbook.sheets_metadata
        names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        opened = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        sheet = next((sheet for sheet in opened if sheet.start), None)
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise
        return None
    if not sheet:
        return "", names[0] if names else "", len(names)
    text = io.StringIO()
    # Empty rows stay, so that a line has the number of its row.
    for row in sheet.iter_rows():
        cells = map(_as_text, row)
        text.write("\t".join(map(_quoted, cells) if sheet.width > 1 else cells).rstrip("\t") + "\n")
        if text.tell() > most_characters:
            break
    return text.getvalue(), sheet.name, len(names)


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
    memory, characters = map(int, sys.argv[1:])
    if sys.platform == "linux":  # Other systems lack this limit, or do not enforce it.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # The operator has set a lower one.
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    print(json.dumps(first_sheet(sys.stdin.buffer.read(), characters)))
