"""A study's answers are coded with one frame, which can be changed without asking the panel."""

from pathlib import Path

import pytest
from helpers import LOCAL, answers, query, read_csv
from pptx import Presentation
from provider import Fail, code_by_words
from python_calamine import CalamineWorkbook

import ssr_panel as ssr

DEAR = "I wouldn't buy it. It is far too expensive."
HANDY = "I'd definitely buy it. It sounds so convenient."


@pytest.fixture
def study(provider, run):
    provider.behave = lambda call: DEAR if "bad" in call.user else HANDY
    return lambda *flags, **keys: run(*flags, **{"embedder": LOCAL, "panel": {"size": 30}} | keys)


def themes(summary):
    return [(row["concept"], row["name"], row["kind"]) for row in summary["themes"]]


def test_codes_are_in_every_output(study, cli):
    summary = study("--json").json
    assert themes(summary) == [("Good", "Convenience", "like"), ("Bad", "Price", "objection")]
    assert {(row["concept"], row["ssr_objections"]) for row in answers()} == {
        ("Good", ""),
        ("Bad", "Price"),
    }
    marked = [
        (row["by"], row["group"]) for row in summary["codes"] if row["difference"] == "higher"
    ]
    assert sorted(marked) == [("concept", "Bad"), ("concept", "Good")]
    assert "<mark>It is far too expensive</mark>" in Path("run/report.html").read_text("utf-8")
    assert cli("report", "run", "--json").json == summary

    assert len(read_csv(ssr.export("run", "c.csv", table="codes"))) == len(summary["codes"])
    book = CalamineWorkbook.from_path(ssr.export("run", "b.xlsx"))
    assert "Codes" in book.sheet_names
    slides = Presentation(ssr.export("run", "d.pptx")).slides
    assert "The main codes" in [slide.shapes.title.text for slide in slides]


def test_an_edited_frame_is_applied_without_a_request(study, cli, provider):
    study()
    frame = ssr.export("run", "codes.yaml")
    frame.write_text(frame.read_text().replace("name: Price", "name: Cost"))
    provider.calls.clear()
    provider.coding_calls.clear()
    assert themes(study("--json", frame="codes.yaml").json)[1] == ("Bad", "Cost", "objection")
    assert themes(study("--json").json)[1][1] == "Price"
    frame.write_text(frame.read_text().replace("name: Cost", "name: Value"))
    assert themes(cli("code", "run", "--frame", frame, "--json").json)[1][1] == "Value"
    assert provider.calls == provider.coding_calls == []
    # More answers don't undo the user's frame.
    assert themes(study("--json", panel={"size": 31}).json)[1][1] == "Value"
    assert provider.coding_calls == []
    assert themes(cli("code", "run", "--json").json)[1][1] == "Price"


def test_if_coding_fails_the_ratings_stand_and_the_next_run_codes(study, provider):
    provider.code = lambda call: Fail(401)
    ran = study("--json")
    assert (ran.status, ran.json["themes"], ran.json["answers"]["rated"]) == (0, [], 120)
    assert "rated, but not coded" in ran.err
    provider.code = code_by_words
    provider.calls.clear()
    assert len(study("--json").json["themes"]) == 2
    assert provider.calls == []


def test_coding_is_estimated_charged_and_capped(study, provider):
    most = study("--dry-run", "--json").json["estimate"]["coding"]["requests"]
    study()
    assert 0 < len(provider.coding_calls) <= most
    ((charged,),) = query("SELECT count(*) FROM charges")
    assert charged == len(provider.calls) + len(provider.coding_calls)
    with pytest.raises(ssr.SSRError, match="cap"):
        ssr.code("run", model="openai:gpt-4o", max_cost=0, progress=False)


def test_a_bad_frame_stops_a_study_before_anything_is_sent(study, provider):
    ran = study(frame="missing.yaml")
    assert (ran.status, provider.calls) == (2, [])
    assert "missing.yaml" in ran.err
