"""Each export is read back, and agrees with summary.json."""

import io
import zipfile
from pathlib import Path

import pandas
import pytest
from helpers import full_study
from pptx import Presentation
from python_calamine import CalamineWorkbook

import ssr_panel as ssr


@pytest.fixture
def summary(provider, run):
    return run("--json", **full_study(provider)).json


def label(row):
    return f"{row['concept']} at {row['price']}" if row["price"] else row["concept"]


def lead_rows(summary):
    rows = [row for row in summary["results"] if row["question"] == "purchase_intent"]
    return {label(row): row for row in rows}


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_tidy_tables(summary, cli, suffix):
    for table in ("results", "segments", "themes", "prices", "answers"):
        assert cli("export", "run", f"out.{suffix}", "--table", table).status == 0
        frame = getattr(pandas, f"read_{suffix}")(f"out.{suffix}")
        assert set(frame["respondents"]) == {"synthetic"}
        if table == "answers":
            assert frame["ssr_mean"].count() == summary["answers"]["rated"]
            continue
        key = "share" if table == "themes" else "mean"
        assert frame[key].tolist() == pytest.approx([row[key] for row in summary[table]])
        assert frame["n"].tolist() == [row["n"] for row in summary[table]]


def test_the_workbook(summary):
    book = CalamineWorkbook.from_path(ssr.export("run", "out.xlsx", letters=True))
    sheets = {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    }
    assert {*summary["headline"]} < {row[0] for row in sheets["Summary"]}
    for name, rows in sheets.items():
        assert "synthetic" in str(rows[:12]), name
    for row in sheets["Scorecard"][4:8]:
        expected = lead_rows(summary)[row[0][:-4]]
        assert row[1:5] == pytest.approx([expected[key] for key in ("n", "mean", "top1", "top2")])
        assert row[7:12] == pytest.approx(expected["distribution"])
    ages = {
        (label(row), row["segment"]): row["mean"]
        for row in summary["segments"]
        if (row["question"], row["attribute"]) == ("purchase_intent", "age")
    }
    header, _, *rows = sheets["Banners"][3:9]
    shown = {
        (row[0], name.split()[0]): it
        for row in rows
        for name, it in zip(header[2:], row[2:], strict=True)
    }
    assert shown == pytest.approx(ages)
    assert len(sheets["Verbatims"]) == 1 + summary["answers"]["asked"]
    assert not has_formulas(Path("out.xlsx").read_bytes())


def has_formulas(workbook):
    with zipfile.ZipFile(io.BytesIO(workbook)) as parts:
        return any(b"<f>" in parts.read(name) for name in parts.namelist() if "worksheets/" in name)


def test_the_deck(summary):
    slides = Presentation(ssr.export("run", "out.pptx")).slides
    texts = [
        " ".join(it.text_frame.text for it in each.shapes if it.has_text_frame) for each in slides
    ]
    assert all("No people were surveyed" in each for each in texts)
    assert summary["headline"][0] in texts[1]
    bars, _, lines = (it.chart for each in slides for it in each.shapes if it.has_chart)
    shares = zip(*(series.values for series in bars.series), strict=True)
    for name, drawn in zip(bars.plots[0].categories, shares, strict=True):
        assert drawn == pytest.approx(lead_rows(summary)[name.strip()]["distribution"])
    overall = [row["mean"] for row in summary["prices"] if row["income"] is None][:2]
    assert lines.series[0].values == pytest.approx(overall)
    assert not has_formulas(bars.part.chart_workbook.xlsx_part.blob)


def test_what_cannot_be_exported(provider, run, cli):
    run()
    assert "End it in .csv" in cli("export", "run", "out.pdf").err
    assert "has no prices" in cli("export", "run", "out.csv", "--table", "prices").err
    assert "is an input" in cli("export", "run", "run/answers.csv").err
    assert "is not a run" in cli("export", "elsewhere", "out.csv").err
