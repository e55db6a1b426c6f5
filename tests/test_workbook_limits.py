import os
import subprocess
import sys

import pytest
import xlwt
from books import ods, ods_cell, xlsx_of_rows
from xlsxwriter.utility import xl_rowcol_to_cell

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (500_000_000, 500_000_000))
from pathlib import Path
from ssr_panel.errors import InputError
from ssr_panel.tables.read import read_table
try:
    print(read_table(Path(sys.argv[1]), expected=["text"]).column("text"))
except InputError as error:
    print(error)
"""
MILLION = "a" * 1_000_000


def read_in_500_mb(name):
    ran = subprocess.run(
        [sys.executable, "-c", CAPPED, name],
        capture_output=True,
        text=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def row(line, **cells):
    inner = "".join(
        f'<c r="{column}{line}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
        for column, text in cells.items()
    )
    return f'<row r="{line}">{inner}</row>'


def shared(lines):
    return [f'<row r="{it}"><c r="A{it}" t="s"><v>0</v></c></row>' for it in range(1, lines + 1)]


def long_string(millions):
    return ["<si><t>", *[MILLION] * millions, "</t></si>"]


def diagonal():
    for at in range(16_384):
        yield f'<row r="{at + 1}"><c r="{xl_rowcol_to_cell(at, at)}"><v>1</v></c></row>'


def repeated(times):
    return ods_cell("x", f'table:number-columns-repeated="{times}"')


PAST_A_LIMIT = {
    "300 MB unpacked": (lambda: xlsx_of_rows(shared(1), long_string(300)), "100 times its size"),
    "a long shared text": (lambda: xlsx_of_rows(shared(1), long_string(40)), "1,000,000 char"),
    "a long cell": (lambda: xlsx_of_rows([row(1, A=MILLION * 40)]), "1,000,000 char"),
    "one text in every row": (lambda: xlsx_of_rows(shared(9_000), long_string(1)), "2,000 MB"),
    "a diagonal": (lambda: xlsx_of_rows(diagonal()), "50,000,000 cells"),
    "repeated rows": (lambda: ods([(repeated(1), 10**9)]), "1,048,576 rows"),
    "repeated columns": (lambda: ods([repeated(10**9)]), "16,384 columns"),
    "repeated both ways": (lambda: ods([(repeated(10**4), 10**6)]), "50,000,000 cells"),
    "repeated spaces": (lambda: ods([ods_cell('<text:s text:c="9999999999"/>')]), "1,000,000 char"),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_a_workbook_past_a_limit_is_refused_in_little_memory(case):
    make, limit = PAST_A_LIMIT[case]
    assert limit in read_in_500_mb(make())


def far_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for line, text in enumerate(["text", "Good", "Bad"]):
        sheet.write(line, 0, text)
    sheet.write(65_535, 255, " ")
    book.save("in.xls")
    return "in.xls"


TABLE = [row(1, A="text", C="shop"), row(2, A="Good", C="North"), row(3, A="Bad")]
MERGES = '<mergeCells><mergeCell ref="C2:C1048576"/><mergeCell ref="D1:XFD1048576"/></mergeCells>'
STYLED_BLANK = '<row r="9"><c r="B9" s="0"/></row>'
BLANKS = '<table:table-cell table:number-columns-repeated="16383"/>'
SPREAD_OUT = {
    "xlsx": lambda: xlsx_of_rows([*TABLE, STYLED_BLANK, row(1_048_576, XFD=" ")]),
    "merged": lambda: xlsx_of_rows(TABLE, after=MERGES),
    "xls": far_xls,
    "ods": lambda: ods(
        [*map(ods_cell, ["text", "Good", "Bad"]), (BLANKS, 1_048_572), BLANKS + ods_cell(" ")]
    ),
}


@pytest.mark.parametrize("case", SPREAD_OUT)
def test_empty_space_costs_no_memory(case):
    assert read_in_500_mb(SPREAD_OUT[case]()) == "['Good', 'Bad']\n"
