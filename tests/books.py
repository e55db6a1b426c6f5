"""Workbooks built from their XML, for what a library's writer won't produce."""

import io
import zipfile

import xlsxwriter

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'


def xlsx_of_rows(rows, strings=(), after=""):
    """`rows` and `strings` are pieces of XML."""
    plain = io.BytesIO()
    with xlsxwriter.Workbook(plain) as book:
        book.add_worksheet().write("A1", "text")
    pieces = {
        "xl/worksheets/sheet1.xml": [
            f"<worksheet {_MAIN}><sheetData>",
            *rows,
            f"</sheetData>{after}</worksheet>",
        ],
        "xl/sharedStrings.xml": [f"<sst {_MAIN}>", *strings, "</sst>"],
    }
    with (
        zipfile.ZipFile(plain) as old,
        zipfile.ZipFile("in.xlsx", "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            with new.open(name, "w") as part:
                for piece in pieces.get(name) or [old.read(name).decode()]:
                    part.write(piece.encode())
    return "in.xlsx"


def ods_cell(text, attributes='office:value-type="string"'):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def ods(rows):
    """A row is its cells' XML, or that and how often it is repeated."""
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'
        for cells, repeats in (row if isinstance(row, tuple) else (row, 1) for row in rows)
    )
    with zipfile.ZipFile("in.ods", "w", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr("content.xml", f'<table:table table:name="A">{body}</table:table>')
    return "in.ods"
