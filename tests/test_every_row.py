"""`ssr rate` keeps every row and counts only people, or it names its doubt."""

from pathlib import Path

import pandas
import pyreadstat
import pytest
import xlsxwriter
from helpers import read_csv

from ssr_panel.errors import InputError
from ssr_panel.tables.read import read_table


@pytest.fixture
def rate(provider, cli):
    return lambda *arguments: cli("rate", "--embedder", "openai:text-embedding-3-small", *arguments)


def rated(rate, name, *flags):
    """The output's rows, and the summary."""
    ran = rate(name, "--out", "out.csv", "--json", *flags)
    assert ran.status == 0, ran.err
    return read_csv("out.csv"), ran.json


def saved(content, name="in.csv"):
    Path(name).write_bytes(content.encode())
    return name


def workbook(**sheets):
    with xlsxwriter.Workbook("in.xlsx") as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return "in.xlsx"


ANSWERS = ["Loved it", "", "", "Awful food", "", "It was okay"]


@pytest.mark.parametrize(
    "make",
    [
        lambda: saved("\r\n".join(["comment", *ANSWERS, "", ""])),
        lambda: saved("\r\r\n".join(["comment", *ANSWERS, ""])),
        lambda: saved("\n".join(["", *ANSWERS, ""]), "in.txt"),
        lambda: workbook(Only=[["Our survey"], [], ["comment"], *([each] for each in ANSWERS)]),
    ],
)
def test_a_blank_answer_in_a_single_column_is_a_row(rate, make):
    rows, summary = rated(rate, make())
    assert [next(iter(row.values())) for row in rows] == ANSWERS
    assert (summary["results"][0]["unrated"], summary["flags"]) == (0.5, {"blank": 3})


def test_a_blank_line_makes_no_persona():
    table = read_table(Path(saved("age\n30\n\n40\n")), expected=["age"])
    assert table.column("age") == ["30", "40"]


def test_empty_rows_of_a_wider_table_are_counted(rate):
    rows, summary = rated(rate, saved("id,text\n1,Good\n,\n\n2,Bad\n,\n"))
    assert (len(rows), summary["notes"]) == (2, ["Skipped 2 empty rows."])


@pytest.mark.parametrize(
    ("content", "column", "cause"),
    [
        ('id\ttext\n1\t"Best ever\n2\tLoved it\n3\tSmall at 12"\n', "text", "line 2: a double"),
        ('id,text\n1,"Best ever\n2,Loved it\n3,Small at 12"\n', "text", "line 2: a double"),
        ("Q1,Q2\nWhy so slow? Awful.,Rude staff\nLoved it,Good staff\n", "Q2", "a respondent's"),
        ("1,Loved it\n2,Awful\n3,Fine\n", None, "looks like the rows below"),
        ("North,Loved it\nSouth,Awful\nNorth,Fine\n", None, "looks like the rows below"),
        ("Why is it so slow?\nLoved it\n", None, "could be a header"),
        ("10\nLoved it\n", None, "could be a header"),
    ],
)
def test_a_row_that_could_be_lost_stops_the_job(rate, content, column, cause):
    ran = rate(saved(content), *(["--column", column] if column else []))
    assert ran.status == 2
    assert cause in ran.err


@pytest.mark.parametrize("flags", [(), ("--themes",)])
def test_a_named_column_turns_a_doubt_about_the_header_into_a_note(rate, flags):
    name = saved("2023,2024,Why\n4,5,Loved it\n2,1,Awful\n")
    rows, summary = rated(rate, name, "--column", "Why", *flags)
    assert [row["Why"] for row in rows] == ["Loved it", "Awful"]
    assert "looks like the rows below it" in summary["notes"][-1]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('id,Q2\n1,"Good\nbut slow, sadly"\n', ["Good\nbut slow, sadly"]),
        ('id,Q2\n1,"Good\nnice,cheap"\n2,"Bad, slow"\n', ["Good\nnice,cheap", "Bad, slow"]),
        ('id\tQ2\n1\t"Good\nbut slow"\n', ["Good\nbut slow"]),
        ("Q1,Q2\nHow old? In years.,Tell us more\n34,Good\n", ["Good"]),
        ("2025,Q2\n3,Good\n4,Bad\n", ["Good", "Bad"]),
    ],
)
def test_what_only_resembles_such_a_row_is_read(rate, content, texts):
    rows, _ = rated(rate, saved(content), "--column", "Q2")
    assert [row["Q2"] for row in rows] == texts


def test_the_sheet_is_named_and_can_be_chosen(rate, caplog):
    name = workbook(
        May=[["comment", "store"], ["Good", "A"]],
        June=[["comment", "shop"], ["Bad", "B"]],
        Empty=[],
    )
    rows, summary = rated(rate, name, "--column", "comment", "--by", "store")
    assert (rows[0]["comment"], summary["sheet"]) == ("Good", "May")
    assert "the sheet 'May' of in.xlsx, and not 'June'." in caplog.text
    rows, summary = rated(rate, name, "--column", "comment", "--sheet", "june")
    assert (rows[0]["comment"], summary["sheet"]) == ("Bad", "June")
    assert "May, June. Hide all but one, or name" in rate(name, "--column", "comment").err
    assert "Did you mean 'June'?" in rate(name, "--sheet", "Jnue").err
    assert "not a workbook" in rate(saved("text\nGood\n"), "--sheet", "May").err


def qualtrics(*rows):
    top = "StartDate,Status,ResponseId,DistributionChannel,shop,w,Q1\n"
    top += "Start Date,Response Type,Response ID,Distribution Channel,shop,w,Why?\n"
    return saved(top + "".join(f"2026-05-01,{row}\n" for row in rows))


@pytest.mark.parametrize("how", [["--column", "Q1"], ["--ask", "{Q1}", "--model", "openai:gpt-4o"]])
def test_qualtrics_previews_stay_in_the_output_but_out_of_the_figures(rate, how):
    flags = [*how, "--by", "shop", "--weight", "w"]
    people = ["0,R_1,email,A,1,I love it", "Imported,R_2,email,B,2,I hate it"]
    _, clean = rated(rate, qualtrics(*people), *flags)
    marks = ["1", "2", "8", "9", "12", "17", "Survey Test", "Survey Preview", "Spam"]
    unreal = [f"{mark},R_3,email,C,,Testing this" for mark in marks]
    channels = [f"0,R_4,{channel},A,9,Testing this" for channel in ("preview", "test")]
    name = qualtrics(*unreal, people[0], channels[0], people[1], channels[1])
    rows, summary = rated(rate, name, *flags)
    assert [at for at, row in enumerate(rows) if row["ssr_mean"]] == [9, 11]
    assert [row["ssr_flag"] for row in rows].count("not a respondent") == 11
    assert summary["results"] == clean["results"]
    assert summary["flags"] == {"not a respondent": 11}
    assert "Left out of every figure: 11 rows" in rate(name, *flags).out


def test_an_export_of_nothing_but_previews_says_so(rate):
    assert "every row" in rate(qualtrics("1,R_1,preview,A,1,Good"), "--column", "Q1").err


def test_marital_status_leaves_nobody_out(rate):
    _, summary = rated(rate, saved("ResponseId,Status,text\nR_1,1,Good\nR_2,2,Bad\n"))
    assert summary["results"][0]["n"] == 2


MONKEY = """Respondent ID,Gender,,Why do you say that?,Seen,,Why do you say that?
,Female,Male,Open-Ended Response,TV,Web,Open-Ended Response
11,Female,,I love it,TV,Web,Too dear
12,,Male,I hate it,,Web,Cheap enough
"""


def test_a_question_asked_twice_is_named_by_its_place(rate):
    name, why = saved(MONKEY), "Why do you say that?"
    assert f"'{why} (1)' to '{why} (2)'" in rate(name, "--column", why).err
    _, second = rated(rate, name, "--column", f"{why} (2)")
    _, alone = rated(rate, saved("text\nToo dear\nCheap enough\n", "alone.csv"))
    assert second["results"] == alone["results"]


def test_the_expanded_layout_groups_by_a_question(rate):
    flags = saved(MONKEY), "--column", "Why do you say that? (1)"
    _, summary = rated(rate, *flags, "--by", "Gender")
    assert [(it["group"], it["n"]) for it in summary["results"]] == [("Female", 1), ("Male", 1)]
    assert "line 3: 'Seen' has 2 answers" in rate(*flags, "--by", "Seen").err


def test_a_brand_named_total_is_rated(rate):
    rows, _ = rated(rate, saved("brand,text,stars\nCrest,Good,4\nTotal,I love it,5\n"))
    assert [row["brand"] for row in rows] == ["Crest", "Total"]


@pytest.mark.parametrize(
    ("rows", "is_total"),
    [
        ("Crest,20,Man\nTotal,45,Man\nAim,25,Woman", False),
        ("Crest,20,Man\nTotal,34,Woman\nAim,25,Man", False),
        ("Crest,20,\nTotal,34,\nAim,25,Man", False),
        ("Crest,20,Man\nTotal,22.5,\nAim,25,Woman", True),
        ("Crest,20,\nTotal,45,\nAim,25,", True),
        ("Crest,20,Man\nTotal,45,All\nAim,25,Woman", True),
        ("1,20,Man\nTotal,,All people\n2,25,Woman", True),
        ("Crest,20,Man\nSource: our panel,,\nAim,25,Woman", True),
    ],
)
def test_a_total_is_known_by_the_other_rows(rows, is_total):
    table = read_table(Path(saved(f"brand,age,gender\n{rows}\n")), expected=["age"])
    if is_total:
        with pytest.raises(InputError, match="line 3: this row is a total"):
            table.refuse_footer(1)
    else:
        assert table.refuse_footer(1) is None


def test_each_spss_column_has_its_own_missing_values(rate):
    frame = pandas.DataFrame(
        {"text": ["Good", "Skipped", "Bad"], "shop": [1.0, 9.0, 8.0], "kids": [9.0, 8.0, 1.0]}
    )
    pyreadstat.write_sav(
        frame,
        "in.sav",
        variable_value_labels={"shop": {1: "North", 8: "South", 9: "Not asked"}},
        missing_ranges={"text": ["Skipped"], "shop": [9], "kids": [8]},
    )
    table = read_table(Path("in.sav"), expected=["shop"])
    assert table.column("shop") == ["North", "", "South"]
    assert table.column("kids") == ["9", "", "1"]
    rows, summary = rated(rate, "in.sav", "--by", "shop")
    assert [each["group"] for each in summary["results"]] == ["North", "", "South"]
    assert (rows[1]["shop"], rows[1]["kids"], rows[1]["ssr_flag"]) == ("Not asked", "8", "blank")
