import datetime as dt
import json
import zipfile
from pathlib import Path

import pyarrow.parquet
import pytest
import xlsxwriter
import xlwt
from books import ods, ods_cell, xlsx_of_rows
from helpers import read_csv
from python_calamine import CalamineWorkbook

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import shown, stored, unrounded
from ssr_panel.tables.opening import open_table
from ssr_panel.tables.read import read_table

DAY = dt.date(2024, 3, 5)
SHOWN = [
    (2134, "00000", "02134"),
    (0.15, "0%", "15%"),
    (4.5, '"£"#,##0.00', "£4.50"),
    (-4.5, "[$£-809]#,##0.00", "-£4.50"),
    (1234.5, r"#,##0.00\ [$€-407]", "1,234.50 €"),
    (1234.5, r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)', "$1,234.50"),
    (2.675, "0.00", "2.68"),
    (5551234567, "[<=9999999]###-####;(###) ###-####", "(555) 123-4567"),
    (0.1 + 0.7, "General", "0.8"),
    (True, "General", "TRUE"),
    ("007", "0.00", "007"),
    (DAY, "mmm-yy", "Mar-24"),
    (DAY, "DD.MM.YYYY", "05.03.2024"),
    (DAY, "mmmm d, yyyy", "March 5, 2024"),
    (DAY, "[$-411]ge.m.d", "2024-03-05"),
    (dt.datetime(2024, 3, 5, 14, 30), "yyyy-mm-dd hh:mm", "2024-03-05 14:30"),
    (dt.time(14, 30), "h:mm AM/PM", "2:30 PM"),
    (1.5, "[h]:mm", "36:00"),
]


def xlsx(columns, **options):
    with xlsxwriter.Workbook("in.xlsx", options) as book:
        sheet = book.add_worksheet()
        for at, (name, cells) in enumerate(columns.items()):
            sheet.write(0, at, name)
            for line, cell in enumerate(cells, start=1):
                value, code = cell if isinstance(cell, tuple) else (cell, "General")
                if value == "#N/A":
                    sheet.write_formula(line, at, "=NA()", None, value)
                else:
                    sheet.write(line, at, value, book.add_format({"num_format": code}))
    return "in.xlsx"


def xls(columns):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for at, (name, cells) in enumerate(columns.items()):
        sheet.write(0, at, name)
        for line, cell in enumerate(cells, start=1):
            value, code = cell if isinstance(cell, tuple) else (cell, "General")
            if value == "#N/A":
                sheet.row(line).set_cell_error(at, "#N/A!")
            else:
                sheet.write(line, at, value, xlwt.easyxf(num_format_str=code))
    book.save("in.xls")
    return "in.xls"


def column(name, heading):
    return read_table(Path(name), expected=[heading]).column(heading)


def values(name):
    sheet = CalamineWorkbook.from_path(name).get_sheet_by_index(0, load_merged_cells=False)
    header, *rows = sheet.to_python()
    return dict(zip(header, map(list, zip(*rows, strict=True)), strict=True))


@pytest.fixture
def rate(provider, cli):
    def call(*arguments):
        ran = cli("rate", "--embedder", "openai:text-embedding-3-small", *arguments)
        assert ran.status == 0, ran.err
        return ran

    return call


@pytest.mark.parametrize("book", [xlsx, xls])
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_cells_pass_through_as_they_are_shown(rate, book, suffix):
    cells = [*((value, code) for value, code, _ in SHOWN), "#N/A"]
    name = book({"text": ["Good"] * len(cells), "cell": cells})
    rate(name, "--out", f"out.{suffix}")
    in_full = {"2.68": "2.675", "Mar-24": "2024-03-05"} if suffix == "csv" else {}
    expected = [in_full.get(text, text) for _, _, text in SHOWN]
    assert column(f"out.{suffix}", "cell") == [*expected, "#N/A"]
    if suffix == "xlsx":
        kept = values("out.xlsx")["cell"]
        assert kept[:7] == [2134, 0.15, 4.5, -4.5, 1234.5, 1234.5, 2.675]
        assert kept[9:12] == [True, "007", DAY]


def test_what_the_users_region_decides_is_not_guessed():
    name = xlsx({"cell": [(DAY, 14), (DAY, "d-mmm-yy"), (4.5, 7)]}, date_1904=True)
    assert column(name, "cell") == ["2024-03-05", "5-Mar-24", "4.50"]


def test_a_price_reaches_the_model_with_its_currency(provider, run):
    prices = [(4.5, '"£"#,##0.00'), (10, '"£"#,##0.00')]
    ran = run(concepts=xlsx({"name": "AB", "text": ["Paste at {price}."] * 2, "price": prices}))
    assert ran.status == 0, ran.err
    dump = "".join(row["price"] for row in read_csv("run/answers.csv"))
    assert "£4.50" in dump
    assert "£10.00" in dump


def test_groups_are_as_shown_and_weights_as_stored(rate):
    texts = ["I would definitely buy it", "I would never buy it"]
    name = xlsx({"text": texts, "zip": [(501, "00000")] * 2, "w": [(1.4, "0"), (0.6, "0")]})
    Path("in.csv").write_text(f"text,zip,w\n{texts[0]},00501,1.4\n{texts[1]},00501,0.6\n")
    flags = ("--by", "zip", "--weight", "w", "--json")
    assert rate(name, *flags).json == rate("in.csv", *flags).json


@pytest.mark.parametrize("book", [xlsx, xls])
def test_parquet_and_json_lines_get_the_values_and_their_types(rate, book):
    name = book(
        {
            "text": ["Good", "Bad"],
            "zip": [(2134, "00000"), (10001, "00000")],
            "share": [(0.1525, "0%"), (1, "0%")],
            "age": [34, "#N/A"],
            "day": [(DAY, "mmm-yy"), ""],
            "buyer": [True, False],
        }
    )
    expected = {
        "zip": ["02134", "10001"],
        "share": [0.1525, 1.0],
        "age": [34, None],
        "day": [DAY, None],
        "buyer": [True, False],
    }
    rate(name, "--out", "out.parquet")
    table = pyarrow.parquet.read_table("out.parquet", columns=list(expected))
    assert repr(table.to_pydict()) == repr(expected)
    rate(name, "--out", "out.jsonl")
    rows = list(map(json.loads, Path("out.jsonl").read_text().splitlines()))
    found = {key: [row[key] for row in rows] for key in expected}
    assert repr(found) == repr(expected | {"day": ["2024-03-05", None]})


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["34", "-5"], [34, -5]),
        (["4.50", "n/a"], [4.5, "n/a"]),
        (["1.250", "0.980"], [1.25, 0.98]),
        (["1.250", "980"], None),
        (["02134", "10001"], None),
        (["1234567890123456789", "1"], None),
        (["0.12345678901234567890", "1"], None),
        (["+4420794600", "1e5"], None),
        (["4,5", "4"], None),
    ],
)
def test_from_csv_to_a_workbook_plain_numbers_become_numbers(rate, cells, expected):
    Path("in.csv").write_text("text;cell\n" + "".join(f"Good;{cell}\n" for cell in cells))
    rate("in.csv", "--out", "out.xlsx")
    assert values("out.xlsx")["cell"] == (expected or cells)
    assert column("out.xlsx", "cell") == cells


def test_a_number_stored_as_text_stays_text(rate):
    rate(xlsx({"text": ["Good"], "id": ["123"]}), "--out", "out.xlsx")
    assert values("out.xlsx")["id"] == ["123"]


def test_an_opendocument_cell_has_its_shown_text_and_its_value(rate):
    comment = "<office:annotation><text:p>Check this</text:p></office:annotation>"
    cells = [
        ods_cell("02134", 'office:value-type="float" office:value="2134"'),
        ods_cell("15%", 'office:value-type="percentage" office:value="0.1525"'),
        ods_cell("4,50 €", 'office:value-type="currency" office:value="4.5"'),
        ods_cell("05.03.24", 'office:value-type="date" office:date-value="2024-03-05"'),
        ods_cell("#N/A", 'calcext:value-type="error"'),
        ods_cell('a<text:s text:c="2"/>b</text:p><text:p>c').replace(">", f">{comment}", 1),
    ]
    name = ods([ods_cell("text") + ods_cell("cell"), *(ods_cell("Good") + it for it in cells)])
    assert column(name, "cell") == ["02134", "15%", "4,50 €", "05.03.24", "#N/A", "a  b\nc"]
    rate(name, "--out", "out.xlsx")
    assert values("out.xlsx")["cell"][:4] == [2134, 0.1525, 4.5, DAY]
    assert column("out.xlsx", "cell")[:3] == ["02134", "15%", "4.50 €"]


def test_shown_text_remembers_its_value():
    name = xlsx({"w": [(0.1525, "0%"), (4.499, '"£"0.00'), (2134, "00000")]})
    with open_table(Path(name)) as source:
        cells = [shown(cell) for _, (cell,) in source.rows()]
    assert cells == ["15%", "£4.50", "02134"]
    assert list(map(stored, cells)) == ["0.1525", "4.499", "2134"]
    assert list(map(unrounded, cells)) == ["0.1525", "£4.50", "02134"]


@pytest.mark.parametrize("last", [4, 1_000_000])
def test_cells_that_dont_state_their_place(last):
    def row(*texts):
        return "".join(f'<c t="inlineStr"><is><t>{it}</t></is></c><c/>' for it in texts)

    rows = f'<row r="1">{row("a", "b")}</row><row r="{last}">{row("x", "y")}</row>'
    table = read_table(Path(xlsx_of_rows([rows])), expected=["a"])
    assert (table.rows, table.lines) == ((("x", "y"),), (last,))


def test_a_row_whose_cells_are_all_merged_down_counts_once():
    with xlsxwriter.Workbook("in.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["shop", "text"])
        sheet.merge_range("A2:A3", "North")
        sheet.merge_range("B2:B3", "Good")
        sheet.write_row("A4", ["South", "Bad"])
    assert list(filter(None, column("in.xlsx", "text"))) == ["Good", "Bad"]


@pytest.mark.parametrize("book", [xlsx, xls])
@pytest.mark.parametrize("kept", [0, 100, 1_500])
def test_a_workbook_that_is_cut_off_is_named_as_damage(book, kept):
    Path("cut.xlsx").write_bytes(Path(book({"text": ["Good"]})).read_bytes()[:kept])
    with pytest.raises(InputError, match="not a workbook"):
        column("cut.xlsx", "text")


@pytest.mark.parametrize("part", ["xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/workbook.xml"])
def test_a_damaged_part_is_named_as_damage(part):
    with zipfile.ZipFile(xlsx({"text": ["Good"]})) as old, zipfile.ZipFile("cut.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name)[: -30 if name == part else None])
    with pytest.raises(InputError, match="not a workbook"):
        column("cut.xlsx", "text")


def test_a_panels_weights_are_as_stored():
    name = xlsx({"age": [30, 40], "weight": [(1.4, "0"), (0.606, "0%")]})
    assert read_table(Path(name), expected=["age"]).weights("weight") == [1.4, 0.606]


def test_a_summary_of_people_is_read_unrounded(provider, run, cli):
    assert run(concepts=[{"name": name, "text": f"Paste {name}"} for name in "ABC"]).status == 0
    means, boxes = [3.24, 3.44, 2.91], [0.404, 0.516, 0.3]
    results = []
    for mean_code, box_code in (("General", "General"), ("0.0", "0%")):
        columns = {
            "mean": [(it, mean_code) for it in means],
            "top2": [(it, box_code) for it in boxes],
        }
        ran = cli("validate", "run", xlsx({"concept": "ABC", **columns}), "--no-reverse", "--json")
        assert ran.status == 0, ran.err
        results.append(ran.json)
    assert results[0] == results[1]


def test_a_formulas_error_is_not_rated(rate):
    rate(xlsx({"id": [1, 2], "text": ["Good", "#N/A"]}), "--out", "out.csv")
    _, error = read_csv("out.csv")
    assert (error["text"], error["ssr_mean"]) == ("#N/A", "")


@pytest.mark.parametrize(
    ("stored_values", "code"),
    [
        ([1.4, 1.2], "0"),
        ([0.151, 0.152], "0%"),
        ([4.499, 4.501], '"£"0.00'),
        ([123456789012, 123456789013], "0.00E+00"),
        ([-5, 5], "0;[Red]0"),
        ([DAY, dt.date(2024, 3, 24)], "mmm-yy"),
        ([DAY, dt.date(2023, 3, 5)], "d-mmm"),
        ([dt.datetime(2024, 3, 5, 9, 30), dt.datetime(2024, 3, 5, 14, 30)], "dd.mm.yyyy"),
        ([dt.time(14, 30, 5), dt.time(14, 30, 14)], "h:mm"),
    ],
)
def test_values_that_are_shown_alike_stay_apart(rate, stored_values, code):
    name = xlsx({"text": ["Good", "Bad"], "cell": [(value, code) for value in stored_values]})
    ran = rate(name, "--by", "cell", "--out", "out.csv", "--json")
    assert [row["cell"] for row in read_csv("out.csv")] == list(map(str, stored_values))
    groups = {row["group"] for row in ran.json["results"]}
    assert groups.issuperset(map(str, stored_values))
