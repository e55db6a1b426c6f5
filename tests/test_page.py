"""The report in a real browser."""

import shutil
from pathlib import Path

import pytest
from helpers import MARKUP, full_study
from playwright.sync_api import sync_playwright

from ssr_panel.report import verbatims

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")


@pytest.fixture
def opened():
    """A page with no network, which fails the test at any request, dialog or error."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(
            offline=True
        )
        faults = []
        page.on(
            "request", lambda it: it.url.startswith(("file:", "data:")) or faults.append(it.url)
        )
        for event in ("dialog", "pageerror", "console"):
            page.on(event, lambda fault: faults.append(str(fault)))

        def open_report():
            page.goto(Path("run/report.html").resolve().as_uri())
            return page

        yield open_report
        assert not faults


def test_searching_the_answers(provider, run, opened):
    summary = run("--json", **full_study(provider)).json
    page = opened()
    assert page.inner_text(".verdict") == summary["headline"][0]
    assert page.inner_text("output") == "96 of 96 answers"
    page.click("#more")
    assert page.locator("#found li").count() == 40
    page.fill("[name=words]", "EXPENSIVE script")
    page.select_option("[name=question]", index=1)
    assert page.inner_text("output") == "12 of 96 answers"
    assert MARKUP in page.inner_text("#found blockquote")
    assert page.locator("main img, main b[onmouseover]").count() == 0
    page.fill("[name=words]", "")
    page.select_option("[name=order]", label="Highest first")
    ratings = list(map(float, page.locator("#found b").all_inner_texts()))
    assert ratings == sorted(ratings, reverse=True)


def test_a_search_finds_whole_words_and_phrases(provider, run, opened):
    said = {
        "one": "I’d buy it, not too expensive.",
        "two": "I'd not buy it.",
        "six": "歯磨き粉が好き",
    }
    provider.behave = lambda call: next(said[name] for name in said if name in call.user[:22])
    Path("people.csv").write_text("gender\nMale\nFemale\nFemale\n")
    concepts = [{"name": name, "text": name} for name in said]
    run(concepts=concepts, panel={"file": "people.csv"}, samples=1)
    page = opened()
    found = {"male": 3, "I'd": 6, "i’d male": 2, '"not buy"': 3, "“buy it not”": 3, "not buy": 6}
    found |= {"expens": 0, "expens*": 3, "磨き": 3, '"it male"': 0, "(": 9}
    for query, count in found.items():
        page.fill("[name=words]", query)
        assert page.inner_text("output") == f"{count} of 9 answers", query


def test_bars_diverge_from_one_line(provider, run, opened):
    run(**full_study(provider))
    middles = opened().locator("#results .ranking .bar span:nth-child(3)").all()
    centres = [(box := each.bounding_box())["x"] + box["width"] / 2 for each in middles]
    assert (len(centres), max(centres) - min(centres) < 3) == (4, True)


@pytest.mark.parametrize("count", [1, 60])
def test_it_fits_a_phone_and_a_printed_page(provider, run, opened, count):
    names = [f"{name} {n}" for n in range(20) for name in ("W" * 70, "معجون أسنان", "歯磨き粉" * 9)]
    concepts = [{"name": name, "text": name} for name in names[:count]]
    run(concepts=concepts, benchmark=names[0], panel={"size": 4}, samples=1)
    page = opened()
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    for width, media in ((360, "screen"), (700, "print"), (1280, "screen")):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(media=media)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.locator(".ranking tbody th").first.bounding_box()["width"] > 120


def test_the_method_section_repeats_the_run(provider, run, cli, opened):
    summary = run("--json", "--mapping", "ordinal", **full_study(provider)).json
    Path("again.yaml").write_text(opened().text_content("#study"), "utf-8")
    again = cli("run", "again.yaml", "--json").json
    assert again["headline"] == summary["headline"]
    means = [[row["mean"] for row in each["results"]] for each in (again, summary)]
    assert means[0] == pytest.approx(means[1])


def test_too_many_answers_become_a_sample(provider, run, opened, monkeypatch):
    monkeypatch.setattr(verbatims, "_MOST_BYTES", 400)
    run()
    assert "of the 12 answers" in opened().inner_text("#verbatims")
