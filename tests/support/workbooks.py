"""Small Excel workbooks, written without a spreadsheet library."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"


def workbook(rows):
    return workbook_of({"Sheet1": cells_of(rows)})


def cells_of(rows):
    """By their row number and column letter."""
    return {
        (number, chr(ord("A") + place)): value
        for number, row in enumerate(rows, 1)
        for place, value in enumerate(row)
    }


def workbook_of(sheets, hidden=()):
    listed, links, parts = "", "", {}
    for at, (name, cells) in enumerate(sheets.items(), 1):
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name={quoteattr(name)} sheetId="{at}" state="{state}" r:id="r{at}"/>'
        links += _link(f"r{at}", "worksheet", f"worksheets/sheet{at}.xml")
        parts[f"xl/worksheets/sheet{at}.xml"] = _sheet(cells)
    book = f'<workbook {_MAIN} xmlns:r="{_LINKS}"><sheets>{listed}</sheets></workbook>'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", _links(_link("r", "officeDocument", "xl/workbook.xml")))
        archive.writestr("xl/workbook.xml", book)
        archive.writestr("xl/_rels/workbook.xml.rels", _links(links))
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def _link(key, kind, target):
    return f'<Relationship Id="{key}" Type="{_LINKS}/{kind}" Target="{target}"/>'


def _links(links):
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def _sheet(cells):
    rows = {}
    for (number, letter), value in cells.items():
        if isinstance(value, str):
            inside = f't="inlineStr"><is><t xml:space="preserve">{escape(value)}</t></is>'
        else:
            inside = f't="{"b" if isinstance(value, bool) else "n"}"><v>{value + 0}</v>'
        rows[number] = rows.get(number, "") + f'<c r="{letter}{number}" {inside}</c>'
    data = "".join(f'<row r="{number}">{row}</row>' for number, row in rows.items())
    return f"<worksheet {_MAIN}><sheetData>{data}</sheetData></worksheet>"
