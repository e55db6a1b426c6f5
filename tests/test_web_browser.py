"""The web app in a real browser."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest
from helpers import MARKUP, Served, read_csv, write_pdf, write_study
from playwright.sync_api import expect, sync_playwright
from pptx import Presentation
from provider import HANG, Provider, opinion

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
expect.set_options(timeout=60_000)


@pytest.fixture
def page(provider):
    with Served("work") as app, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        opened, faults = browser.new_page(viewport={"width": 380, "height": 800}), []
        opened.on("pageerror", lambda error: faults.append(str(error)))
        opened.on("dialog", lambda dialog: faults.append(dialog.message))
        opened.goto(app.address)
        yield opened
        assert opened.evaluate("document.documentElement.scrollWidth") <= 380
        assert not faults


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(120):
        if target.evaluate("it => it === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError("the keyboard never got there")


def press(page, name, role="button"):
    tab_to(page, page.get_by_role(role, name=name, exact=True))
    page.keyboard.press("Enter")


def type_into(page, field, text):
    tab_to(page, field)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(text)


def test_from_an_empty_page_to_a_deck_by_keyboard(page, provider):
    reason = "I'd buy it for my family, since the price is fair and it sounds really good."
    provider.behave = lambda call: (
        f"{opinion(call)} {reason} {MARKUP}" if len(provider.calls) < 7 else HANG
    )
    type_into(page, page.get_by_label("Title"), "Two gels")
    for at, text in enumerate(("A good gel", "A bad gel")):
        type_into(page, page.get_by_label("What respondents read").nth(at), text)
    type_into(page, page.get_by_label("Personas"), "five")
    tab_to(page, page.get_by_label("Who answers"))
    page.keyboard.type("gpt")
    press(page, "Start the study")
    expect(page.locator("[data-field='panel.size'] .error")).to_contain_text("a whole number")
    expect(page.get_by_label("Personas")).to_be_focused()
    page.reload()
    expect(page.get_by_label("What respondents read").last).to_have_value("A bad gel")
    type_into(page, page.get_by_label("Personas"), "5")
    expect(page.locator(".estimate")).to_contain_text(
        "20 answers from openai:gpt-6-luna. Cost: $0.00"
    )
    expect(page.locator(".make-up")).to_contain_text("Female")

    press(page, "Start the study")
    expect(page.get_by_text("6 of 20 answers.")).to_be_visible()
    expect(page.locator("blockquote").first).to_contain_text(MARKUP)
    expect(page.locator(".bar span").first).to_be_attached()
    page.reload()
    press(page, "Stop")
    expect(page.get_by_role("status")).to_have_text("Stopped")
    provider.behave, provider.calls = opinion, []
    press(page, "Resume")
    expect(page.get_by_role("status")).to_have_text("Complete")
    assert len(provider.calls) == 14

    with page.expect_download() as download:
        press(page, "Download the deck", "link")
    assert Presentation(download.value.path()).slides[0].shapes.title.text == "Two gels"
    with page.expect_popup() as popup:
        press(page, "Read the report", "link")
    expect(popup.value.locator("output")).to_have_text("20 of 20 answers")

    for content, outcome in (
        ("Gel,2\n", "names none of the run"),
        ("Concept 1,5\nConcept 2,1\n", "KS similarity"),
    ):
        Path("human.csv").write_text(f"concept,rating\n{content}")
        page.get_by_label("A survey of real people").set_input_files("human.csv")
        press(page, "Compare")
        expect(page.locator("form").last).to_contain_text(outcome)
    press(page, "Your studies", "link")
    press(page, "Two gels", "link")
    press(page, "Copy it to a new study")
    expect(page.get_by_label("What respondents read").first).to_have_value("A good gel")


def test_slides_pasted_concepts_and_a_bad_upload(page, provider):
    page.get_by_label("Title").fill("Kept")
    Path("broken.png").write_text("not a picture")
    write_pdf("deck.pdf", ["One", "Two"])
    page.get_by_label("Or drop slides here").set_input_files(["broken.png", "deck.pdf"])
    expect(page.locator(".drop .error")).to_contain_text("roken.png")
    expect(page.get_by_label("Title")).to_have_value("Kept")
    page.get_by_text("Paste several at once").click()
    page.get_by_label("A name, then its text").fill("Gel\nA gel.\n\nFoam\nA foam.\nIn a can.")
    page.get_by_role("button", name="Add these").click()
    names = [each.input_value() for each in page.get_by_label("Name", exact=True).all()]
    assert names == ["Page 1", "Page 2", "Gel", "Foam"]
    page.get_by_label("Who answers").select_option("openai:gpt-6-luna")
    page.get_by_label("Personas").fill("1")
    page.get_by_role("button", name="Start the study").click()
    expect(page.get_by_role("status")).to_have_text("Complete")
    assert sum(len(call.images) for call in provider.calls) == 4


def test_resuming_after_the_server_has_moved(page, provider, cli):
    write_study(model="server:x", samples=1)
    Path("study.yaml").rename("work/moved.yaml")
    with closing(Provider()) as earlier:
        assert cli("run", "work/moved.yaml", "--base-url", f"{earlier.url}/v1").status == 0
    write_study(model="server:x", samples=2)
    Path("study.yaml").replace("work/moved.yaml")
    page.evaluate("location.hash = 'study/moved'")
    start = page.get_by_role("button", name="Run the changed study")
    confirmation = page.get_by_label("It serves the same model")
    expect(start).to_be_visible()
    expect(confirmation).to_be_hidden()
    start.click()
    confirmation.check()
    start.click()
    expect(page.get_by_text("12 of 12 answers.")).to_be_visible()
    assert len(provider.calls) == 6


def test_rating_open_ends(page):
    Path("texts.csv").write_text("shop,comment\nA,Loved it\nB,Awful\nB,n/a\n")
    page.get_by_role("link", name="Rate open-ends").click()
    page.get_by_label("A table of texts").set_input_files("texts.csv")
    page.get_by_label("Compare by").select_option("shop")
    page.get_by_role("button", name="Rate them").click()
    expect(page.get_by_role("row").last).to_contain_text("50%")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download every row").click()
    assert [row["ssr_flag"] for row in read_csv(download.value.path())] == ["", "", "uninformative"]
