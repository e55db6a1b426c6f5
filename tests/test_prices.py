"""Prices as people type them."""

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
        ("99,149;", ("99,149",)),
    ],
)
def test_several_prices_on_a_line(typed, prices):
    assert prices_of(typed) == prices


@pytest.mark.parametrize(
    "typed",
    [
        *("$1,299", "1 299 €", "25,000", "₹1,49,999", "4,99", "49,90", "12,25 €", "1'299.50 CHF"),
        *("$4.99/month", "$4.99/100 g", "4,99 €/100 g", "2 for $5", "2/$5", "$9 + $2 shipping"),
    ],
)
def test_one_price_stays_one(typed):
    assert prices_of(typed) == (typed,)


@pytest.mark.parametrize(
    "typed",
    ["5,7,9", "5,10,15,20", "99,149", "10,15", "100 200 300", "$4.99/5.99", "$4-$6", "4 to 6"],
)
def test_a_line_that_reads_both_ways_is_refused(typed):
    with pytest.raises(ssr.InputError, match="could be one price or several"):
        prices_of(typed)


@pytest.mark.parametrize(
    "written", ["$4.99", "4.99", "4,99 €", "CHF 5", "5 dollars", "£5", "499円", "5 coins"]
)
def test_a_prompt_never_holds_a_second_price_by_accident(written):
    text = f"Whitens in seven days. {written}."
    with pytest.raises(ssr.InputError, match=r"two prices\. Write \{price\}"):
        ssr.Concept(name="A", text=text, prices=["3 coins", "12 coins"])


@pytest.mark.parametrize(
    "text", ["Whitens in 7 days. 3.38 oz, 0.24% fluoride, 24 hrs.", "Was $6.99, now {price}."]
)
def test_other_numbers_and_a_placed_price_pass(text):
    assert ssr.Concept(name="A", text=text, prices="$3; $4").prices == ("$3", "$4")


def test_a_table_dropped_on_the_form_keeps_its_text():
    rows = 'name,text,prices\nA,"Whitens in 5 days. 15 ml tube.",5; 7; 9\nB,5 for {price},5; 7\n'
    Path("studies").mkdir()
    with Served("studies") as app:
        found = app.client.post("/api/uploads?as=concepts&name=list.csv", content=rows).json()
    assert found["concepts"] == [
        {"name": "A", "text": "Whitens in 5 days. 15 ml tube.", "prices": ["5", "7", "9"]},
        {"name": "B", "text": "5 for {price}", "prices": ["5", "7"]},
    ]
