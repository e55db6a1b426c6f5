"""Prices as people type them."""

import json
from pathlib import Path

import pytest
from helpers import Served

import ssr_panel as ssr

THREE = ("4.99", "5.99", "6.99")


def prices_of(typed):
    return ssr.Concept(name="A", text="A gel.", prices=typed).prices


@pytest.mark.parametrize(
    ("typed", "prices"),
    [
        ("4.99,5.99,6.99", THREE),
        ("4.99 5.99 6.99", THREE),
        ("4.99\n5.99\r\n6.99\n", THREE),
        (["4.99/5.99/6.99"], THREE),
        ("4.99, 5.99 or 6.99", THREE),
        ("$4.99 $5.99", ("$4.99", "$5.99")),
        ("$4.99/$5.99", ("$4.99", "$5.99")),
        ("$1,299 $1,499", ("$1,299", "$1,499")),
        ("4,99 € 5,99 €", ("4,99 €", "5,99 €")),
        ("1.299,00 €/1.499,00 €", ("1.299,00 €", "1.499,00 €")),
        ("$19 a week / $29 a week", ("$19 a week", "$29 a week")),
        ("$19/$29/$39 a month", ("$19 a month", "$29 a month", "$39 a month")),
        ("$19, $29, or $39 a month", ("$19 a month", "$29 a month", "$39 a month")),
        (["$19/$29/month"], ("$19/month", "$29/month")),
        ("$4.99 $5.99 $6.99 per month", tuple(f"${each} per month" for each in THREE)),
        ("5 € / 7 € pro Monat", ("5 € pro Monat", "7 € pro Monat")),
        ("$4.99, $5.99, and $6.99", ("$4.99", "$5.99", "$6.99")),
        ("Free, 5, or 7", ("Free", "5", "7")),
        ("$5; $50 a year", ("$5", "$50 a year")),
        ("$5\n$50 a year", ("$5", "$50 a year")),
        ("$5, $7, $9, free", ("$5", "$7", "$9", "free")),
        ("99,149;", ("99,149",)),
    ],
)
def test_several_prices_on_a_line(typed, prices):
    assert prices_of(typed) == prices


@pytest.mark.parametrize(
    "typed",
    [
        *("$1,299", "1 299 €", "25,000", "₹1,49,999", "4,99", "49,90", "12,25 €", "1'299.50 CHF"),
        *("$249,500", "249,500 €", "24,50", "€24,50", "€10,15", "$9 and $2 shipping"),
        *("$4.99/month", "$4.99/100 g", "4,99 €/100 g", "2 for $5", "2/$5", "$9 + $2 shipping"),
    ],
)
def test_one_price_stays_one(typed):
    assert prices_of(typed) == (typed,)


@pytest.mark.parametrize(
    "typed",
    [
        *("5,7,9", "5,10,15,20", "99,149", "10,15", "100 200 300", "$4.99/5.99", "$4-$6", "4 to 6"),
        *("$10,15", "20,30,50", "$19/29/39 a month", "$49 or $5 a month", "$10 / $8 for members"),
    ],
)
def test_a_line_that_reads_both_ways_is_refused(typed):
    with pytest.raises(ssr.InputError, match="could be one price or several"):
        prices_of(typed)


def estimate(text, prices):
    concept = ssr.Concept(name="A", text=text, prices=prices)
    return ssr.estimate(ssr.Study(concepts=[concept], model="openai:gpt-6-luna"), "run")


@pytest.mark.parametrize(
    "written",
    [
        *("$4.99", "4.99", "4,99 €", "CHF 5", "5 dollars", "£5", "499円", "5 coins", "Rs 60"),
        *("4.99 per tube", "4.99 each", "4.50/month", "99p", "Only 4.50", "Price: 4.50"),
        *("Toothpaste 4.99", "Free delivery over $50. A tube is $5", "$5 delivery included"),
    ],
)
def test_a_prompt_never_holds_a_second_price_by_accident(provider, written):
    with pytest.raises(ssr.InputError, match=r"two prices\. Write \{price\}"):
        estimate(f"Whitens in seven days. {written}.", ["3 coins", "12 coins"])


@pytest.mark.parametrize(
    "text",
    [
        *("Whitens in 7 days. 3.38 oz, 0.24% fluoride, 24 hrs.", "Was $6.99, now {price}."),
        *("Free delivery on orders over $50.", "Get $5 off, plus $2 shipping.", "Save up to $30."),
        *("Rated 4.75/5", "Version 2.10", "The new RS 6", "For Euro 2024", "Films in 1080p"),
    ],
)
def test_other_numbers_and_a_placed_price_pass(provider, text):
    estimate(text, "$3; $4")


def test_the_remedy_keeps_the_prompt(provider, run):
    concept = {"name": "A", "text": "A gel.", "prices": "$3; $4"}
    assert run(concepts=[concept]).status == 0
    asked = len(provider.calls)
    assert run(concepts=[concept | {"text": "A gel.\nPrice: {price}"}]).status == 0
    assert len(provider.calls) == asked


def test_a_second_price_stops_the_work_but_not_the_editing(provider):
    rows = "name,text,prices\nA,A gel. $4.99.,$3; $4\n"
    Path("studies").mkdir()
    Path("studies/list.csv").write_text(rows)
    Path("studies/table.yaml").write_text("concepts: list.csv")
    with Served("studies") as app:
        keys = app.client.post("/api/uploads?as=concepts&name=list.csv", content=rows).json()
        Path("studies/gel.yaml").write_text(json.dumps(keys))
        assert app.client.get("/api/studies/gel/keys").json() == keys
        assert app.client.get("/api/studies/gel/study.yaml").json() == keys
        assert "two prices" in app.client.post("/api/preview", json={"study": keys}).text
        for name in ("gel", "table"):
            assert "two prices" in app.client.post(f"/api/studies/{name}/start", json={}).text
    assert not provider.calls


def test_a_table_dropped_on_the_form_keeps_its_text():
    rows = 'name,text,prices\nA,"Whitens in 5 days. 15 ml tube.",5; 7; 9\nB,5 for {price},5; 7\n'
    Path("studies").mkdir()
    with Served("studies") as app:
        found = app.client.post("/api/uploads?as=concepts&name=list.csv", content=rows).json()
    assert found["concepts"] == [
        {"name": "A", "text": "Whitens in 5 days. 15 ml tube.", "prices": ["5", "7", "9"]},
        {"name": "B", "text": "5 for {price}", "prices": ["5", "7"]},
    ]
