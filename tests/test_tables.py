"""Every form of a table gives the clean file's result, and what is written is safe."""

import csv
import datetime
import io
import json
import sys
import zipfile
from pathlib import Path

import pandas
import pyarrow
import pyarrow.parquet
import pyreadstat
import pytest
import xlsxwriter
from helpers import read_csv

from ssr_panel.tables import limits
from ssr_panel.tables.read import read_table

HEADER = ["id", "comment", "shop"]
ROWS = [
    ["007", "I love the café, it's “great”", "A"],
    ["008", 'Bad; "never" again\nreally', "B"],
    ["009", "", "A"],
]


def separated(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def text_file(rows, name="in.csv", encoding="utf-8", **options):
    Path(name).write_bytes(separated(rows, **options).encode(encoding))
    return name


def workbook(rows, name="in.xlsx", top=0, left=0):
    with xlsxwriter.Workbook(name, {"strings_to_formulas": False}) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(top + at, left, row)
    return name


def frame():
    return pandas.DataFrame(ROWS, columns=HEADER)


def saved(name, write):
    write(name)
    return name


QUALTRICS = [HEADER, ["Id", "Any comments?", "Shop"], ['{"ImportId":"QID1"}'] * 3]
FORMS = {
    "semicolons": lambda: text_file([HEADER, *ROWS], separator=";"),
    "tabs": lambda: text_file([HEADER, *ROWS], "in.tsv", separator="\t"),
    "bars": lambda: text_file([HEADER, *ROWS], "in.txt", separator="|"),
    "all quoted": lambda: text_file([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "marked UTF-8": lambda: text_file([HEADER, *ROWS], encoding="utf-8-sig"),
    "UTF-16": lambda: text_file([HEADER, *ROWS], "in.txt", "utf-16", separator="\t"),
    "cp1252": lambda: text_file([HEADER, *ROWS], encoding="cp1252"),
    "title": lambda: text_file([["Our survey", "", ""], [], HEADER, *ROWS]),
    "sep line": lambda: text_file([["sep=", ""], HEADER, *ROWS], separator=";"),
    "empty rows": lambda: text_file([HEADER, ROWS[0], [], ["", "", ""], *ROWS[1:], []]),
    "header again": lambda: text_file([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "other case": lambda: text_file([["id", " COMMENT ", "shop"], *ROWS]),
    "Qualtrics": lambda: text_file([*QUALTRICS, *ROWS]),
    "SurveyMonkey": lambda: text_file([HEADER, ["", "Open-Ended Response", "Response"], *ROWS]),
    "xlsx": lambda: workbook([["Our survey"], [], HEADER, *ROWS], top=1, left=2),
    "Parquet": lambda: saved("in.parquet", frame().to_parquet),
    "SPSS": lambda: saved("in.sav", lambda name: pyreadstat.write_sav(frame(), name)),
    "JSON Lines": lambda: saved(
        "in.jsonl", lambda name: frame().to_json(name, orient="records", lines=True)
    ),
}


@pytest.fixture
def rate(provider, cli):
    return lambda *arguments: cli("rate", "--embedder", "openai:text-embedding-3-small", *arguments)


def written(rate, name, *flags):
    ran = rate(name, "--out", "out.csv", *flags)
    assert ran.status == 0, ran.err
    return [list(row.values()) for row in read_csv("out.csv")]


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_files_result(rate, monkeypatch, form, piped):
    clean = written(rate, text_file([HEADER, *ROWS], "clean.csv"), "--column", "comment")
    assert [row[:3] for row in clean] == ROWS
    name = FORMS[form]()
    if piped:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(Path(name).read_bytes())))
    assert written(rate, "-" if piped else name, "--column", "comment") == clean


def test_plain_lines_are_taken_whole(rate):
    lines = ["Good, really good", '"Best" ever', "text", "Bad, slow, rude"]
    Path("in.txt").write_text("\n\n".join(lines))
    assert [row[0] for row in written(rate, "in.txt")] == lines


def test_a_single_column_keeps_its_commas_and_its_missing_texts(rate):
    Path("in.csv").write_text('comment\nGood, really\n""\nBad, slow\n')
    rows = written(rate, "in.csv")
    assert [(row[0], row[-1]) for row in rows] == [
        ("Good, really", ""),
        ("", "blank"),
        ("Bad, slow", ""),
    ]


@pytest.mark.parametrize("column", ["Q1", "Ihre Meinung?"])
@pytest.mark.parametrize(
    "top",
    [
        [["ResponseId", "Q1"], ["Response ID", "Ihre Meinung?"]],
        [["V1", "Q1"], ["ResponseID", "Ihre Meinung?"]],
        [["ResponseId", "Q1"], ["Antwort-ID", "Ihre Meinung?"], ['{"ImportId":"_recordId"}', "{}"]],
    ],
)
def test_qualtrics_keeps_its_first_respondent(rate, top, column):
    name = text_file([*top, ["R_a", "Good"], ["R_b", "Bad"]])
    assert [row[:2] for row in written(rate, name, "--column", column)] == [
        ["R_a", "Good"],
        ["R_b", "Bad"],
    ]


def test_ids_without_digits_are_no_second_header():
    table = read_table(
        Path(text_file([["ResponseId", "text"], ["abc", "Good"]])), expected=["text"]
    )
    assert table.column("text") == ["Good"]


def test_spss_labels_stand_for_their_codes():
    data = pandas.DataFrame({"q1": [1.0, 2.0, None]})
    labels = {"column_labels": ["Gender"], "variable_value_labels": {"q1": {1: "Man", 2: "Woman"}}}
    pyreadstat.write_sav(data, "in.sav", **labels)
    assert read_table(Path("in.sav"), expected=["gender"]).column("gender") == ["Man", "Woman", ""]


def test_an_encoding_other_than_unicode_is_printed_and_can_be_overridden(rate, caplog):
    rows = [["text"], ["A crème brûlée that I love"]]
    written(rate, text_file(rows))
    written(rate, text_file([["text"], ["Plain"]]))
    assert not caplog.text
    assert written(rate, text_file(rows, encoding="cp1252"))[0][0] == rows[1][0]
    assert "as Windows-1252" in caplog.text
    name = text_file(rows, encoding="mac-roman")
    assert written(rate, name, "--encoding", "mac-roman")[0][0] == rows[1][0]


@pytest.mark.parametrize(
    ("name", "content", "flags", "cause"),
    [
        ("in.csv", b"", [], "is empty"),
        ("in.csv", b"text\n", [], "no rows"),
        ("in.csv", b"id,comment\n1,Good\n", [], "Give --column: id, comment"),
        ("in.csv", b"id,comment\n1,Good\n", ["--column", "coment"], "Did you mean 'comment'?"),
        ("in.csv", b"text,text\nGood,Bad\n", [], "2 columns 'text'"),
        ("in.csv", b"id,text\n1,Good, really\n", [], "line 2: the row has 3 cells"),
        ("in.csv", b'id,text\n1,"Good\n2,Bad\n', [], "line 2: a double quote"),
        ("in.csv", b"It was very good.\nIt was bad.\n", [], "could be a header"),
        ("in.csv", b"text\nGood\n", ["--encoding", "klingon"], "unknown encoding"),
        ("in.csv", b"text\nCaf\xe9\n", ["--encoding", "utf-8"], "give its --encoding"),
        ("in.csv", b"text,w\nGood,-1\n", ["--weight", "w"], "line 2: '-1' is not a valid"),
        ("in.jsonl", b'{"text": "Good"}\n{"text": \n', [], "line 2: this is not a JSON object"),
        ("in.xlsx", b"PK\x03\x04 cut off", [], "not a workbook"),
        ("in.parquet", b"PAR1 cut off", [], "can't be read as Parquet"),
        ("in.sav", b"$FL2 cut off", [], "can't be read as SPSS"),
        ("in.pdf", b"%PDF-1.4", [], "not a table"),
        ("in.txt", b"a" * 1_000_001, [], "1,000,000"),
    ],
    ids=lambda value: value[:20] if isinstance(value, bytes) else None,
)
def test_a_faulty_file_is_named_before_any_work(rate, provider, name, content, flags, cause):
    Path(name).write_bytes(content)
    ran = rate(name, "--out", "out.csv", *flags)
    assert ran.status == 2
    assert cause in ran.err
    assert not provider.embedding_calls
    assert not Path("out.csv").exists()


def test_a_file_past_the_limit_is_refused_unread(rate):
    with Path("in.csv").open("wb") as file:
        file.truncate(limits.STREAMED_MB * 1_000_000 + 1)
    assert "over the limit of 2,000 MB" in rate("in.csv").err


def test_text_never_runs_as_a_formula(rate):
    cells = ["=1+1", "+cmd", " @SUM(A1)", "-2+3", "{=1}", "-5", "+4.5"]
    name = text_file([["text", "=x"], *(["Good", cell] for cell in cells)])
    assert [row[1] for row in written(rate, name)] == [f"'{c}" for c in cells[:4]] + cells[4:]
    assert "'=x" in read_csv("out.csv")[0]
    assert rate(name, "--out", "out.xlsx").status == 0
    assert read_table(Path("out.xlsx"), expected=["text"]).column("=x") == [
        cell.strip() for cell in cells
    ]


def test_typed_cells_keep_their_types(rate):
    day = datetime.date(2026, 5, 1)
    table = pyarrow.table(
        {"id": [2**60, None], "day": [day, day], "tags": [["a"], []], "text": ["Good", None]}
    )
    pyarrow.parquet.write_table(table, "in.parquet")
    for suffix in ("parquet", "jsonl", "xlsx"):
        assert rate("in.parquet", "--out", f"out.{suffix}").status == 0
    assert pyarrow.parquet.read_table("out.parquet").select(table.column_names) == table
    first, second = map(json.loads, Path("out.jsonl").read_text().splitlines())
    assert (first["id"], first["tags"], second["ssr_mean"]) == (2**60, ["a"], None)
    sheet = read_table(Path("out.xlsx"), expected=["id"])
    assert sheet.rows[0][:2] == (str(2**60), "2026-05-01")


def test_an_output_never_replaces_its_input(rate):
    before = Path(text_file([["text"], ["Good"]])).read_bytes()
    Path("link.csv").symlink_to("in.csv")
    for out in ("in.csv", "./in.csv", "link.csv"):
        assert "is an input" in rate("in.csv", "--out", out).err
    assert Path("in.csv").read_bytes() == before


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet", "jsonl"])
def test_a_failed_write_leaves_the_old_file_whole(rate, suffix):
    Path(f"out.{suffix}").write_text("earlier")
    ran = rate(text_file([["text"], ["Good"]]), "--out", f"out.{suffix}", "--max-cost", 0)
    assert ran.status == 1
    assert Path(f"out.{suffix}").read_text() == "earlier"
    assert not list(Path().glob(".*"))


def test_rating_a_rated_file_keeps_both_ratings(rate):
    written(rate, text_file([["text"], ["Good"]]))
    assert rate("out.csv", "--scale", "liking", "--out", "again.csv").status == 0
    (first,), (second,) = read_csv("out.csv"), read_csv("again.csv")
    assert second["earlier_ssr_mean"] == first["ssr_mean"] != second["ssr_mean"]


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        ("id,review,channel\n1,Good,Web\n2,Awful,Text\n3,Fine,Web\n", [], "Give --column"),
        ("Loved it\nHated it\n", [], "could be a header"),
        ("id,text\n1,Good\nTotal,1 response\n", [], "line 3: this row is a total"),
        ("text;w\nGood;1.250\nBad;980\n", ["--weight", "w"], "decimals or thousands"),
    ],
)
def test_what_is_ambiguous_is_not_guessed(rate, content, flags, cause):
    Path("in.csv").write_text(content)
    assert cause in rate("in.csv", *flags).err


@pytest.mark.parametrize(
    ("name", "content", "column", "rows"),
    [
        ("a.tsv", 'id\ttext\n1\t"Great" they said\n', "text", [["1", '"Great" they said']]),
        ("a.csv", "id,text,\n1,Good,\n2,Bad,check\n", "text", [["1", "Good"], ["2", "Bad"]]),
        ("a.csv", "Q1,Q2\nWhich shop?,Any comments?\nA,Good\n", "Q2", [["A", "Good"]]),
        ("a.csv", "Survey,Spring\nid,text\n1,Good\n", "text", [["1", "Good"]]),
    ],
)
def test_files_as_people_save_them(rate, name, content, column, rows):
    Path(name).write_text(content)
    assert [row[:2] for row in written(rate, name, "--column", column)] == rows


def test_a_merged_cell_belongs_to_each_of_its_rows():
    with xlsxwriter.Workbook("in.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("B1", ["text", "Good", "Bad"])
        sheet.write("A1", "shop")
        sheet.merge_range("A2:A3", "North")
    assert read_table(Path("in.xlsx"), expected=["text"]).column("shop") == ["North", "North"]


def test_an_opendocument_sheet():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{cell.format(it)}</table:table-row>" for it in ("text", "Good")
    )
    with zipfile.ZipFile("in.ods", "w") as parts:
        parts.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        parts.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        parts.writestr("content.xml", f'<table:table table:name="A">{rows}</table:table>')
    assert read_table(Path("in.ods"), expected=["text"]).column("text") == ["Good"]
