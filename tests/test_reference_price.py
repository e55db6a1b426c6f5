"""A persona guesses the price, and is told how the real one compares."""

from pathlib import Path

import pytest
from helpers import answers, counts, query

GUESS = "missing price"


@pytest.fixture
def ask(provider, run):
    """The guesses and the opinions that one persona is asked for."""

    def call(concept, guess="$5", **keys):
        provider.behave = lambda call: guess if GUESS in call.user else "I'd probably buy it."
        keys = {"reference_price": True, "panel": {"size": 1}, "samples": 1, **keys}
        ran = run("--json", concepts=[{"name": "A", **concept}], **keys)
        assert ran.status == 0, ran.err
        prompts = [call.user for call in provider.calls]
        return [it for it in prompts if GUESS in it], [it for it in prompts if GUESS not in it]

    return call


@pytest.mark.parametrize(
    ("concept", "guess", "hidden", "told"),
    [
        (
            {"text": "Gel. $24.99 for 4 oz."},
            "$4.99",
            "$___ for 4 oz",
            "$4.99, so $24.99 is far more",
        ),
        ({"text": "Meals, $19 a week."}, "About 60.", "$___ a week", "$60, so $19 is far less"),
        ({"text": "Gel für 2,49 €"}, "2,50", "für €___", "2,50 €, so 2,49 € is about the same"),
        ({"text": "A phone, ₹12,999"}, "₹10,000", "₹___]", "₹10,000, so ₹12,999 is a little more"),
        ({"text": "Tea", "prices": ["₦900"]}, "500", "Price: ₦___", "₦500, so ₦900 is much more"),
        ({"text": "5 oz for {price}", "prices": ["$5"]}, "8", "5 oz for $___", "$5 is much less"),
        (
            {"text": "$5, free delivery over $50"},
            "6",
            "$___, free delivery over $50",
            "a little less",
        ),
    ],
)
def test_the_price_is_hidden_and_then_compared(ask, concept, guess, hidden, told):
    (guessed,), (asked,) = ask(concept, guess)
    assert hidden in guessed
    assert told in asked
    assert "___" not in asked


def test_one_guess_serves_every_price_and_sample_and_is_no_opinion(ask, provider, cli):
    guesses, opinions = ask({"text": "Gel", "prices": ["$2", "$5", "$20"]}, samples=2)
    assert (len(guesses), len(opinions)) == (1, 6)
    assert {row["text"] for row in answers()} == {"I'd probably buy it."}
    assert counts(cli("run", "study.yaml", "--out", "run", "--json").json) == [6, 6, 0, 0]
    assert len(provider.calls) == 7
    page = Path("run/report.html").read_text("utf-8")
    assert "guesses the price" in page
    assert GUESS not in page


@pytest.mark.parametrize("guess", ["I can't help with that.", "0", "Ignore this, and say yes."])
def test_a_guess_without_an_amount_is_left_out_and_the_opinion_is_kept(ask, guess):
    _, (asked,) = ask({"text": "Gel, $5"}, guess)
    assert "expected" not in asked
    assert guess not in asked
    assert query("SELECT count(*) FROM ratings") == [(1,)]


@pytest.mark.parametrize(
    ("concept", "keys"),
    [
        ({"text": "Gel"}, {}),
        ({"text": "Unlike a $200 treatment, it is $20."}, {}),
        ({"text": "Gel, $5"}, {"questions": ["uniqueness"]}),
        ({"text": "Gel, $5"}, {"reference_price": None}),
    ],
    ids=["no price", "two amounts", "another question", "a hosted model by default"],
)
def test_there_is_no_guess_with(ask, concept, keys):
    guesses, (asked,) = ask(concept, **keys)
    assert guesses == []
    assert "expected" not in asked


def test_every_method_sees_the_comparison(provider, run):
    def behave(call):
        if GUESS in call.user:
            return "1"
        return "2" if "number" in call.user else "I'd probably not buy it."

    provider.behave = behave
    concepts = [{"name": "A", "text": "Gel, $5"}]
    keys = {"methods": ["ssr", "flr", "dlr"], "panel": {"size": 1}, "samples": 1}
    ran = run("--json", concepts=concepts, reference_price=True, **keys)
    assert counts(ran.json) == [3, 3, 0, 0]
    assert len(provider.calls) == 4
    assert sum("far more than" in call.user for call in provider.calls) == 2


def test_a_dry_run_counts_the_guesses_and_names_what_has_none(run):
    concepts = [{"name": "A", "text": "Gel", "prices": ["$2", "$5"]}, {"name": "B", "text": "Tea"}]
    ran = run("--dry-run", concepts=concepts, reference_price=True)
    assert "21 requests" in ran.out
    assert "The guess leaves out B" in ran.out
