"""What reaches the model, read off the wire."""

from collections import Counter
from pathlib import Path

import pytest

import ssr_panel as ssr

OPENING = "You are participating in a consumer research survey."
CLOSING = (
    "\n\nYou will be shown a product concept and asked about your purchase intent. "
    "Respond naturally and briefly as this person would."
)
QUESTION = (
    "\n\nHow likely would you be to purchase this product?"
    "\n\nReply briefly to any questions posed to you."
)


def test_the_prompt_is_the_methods_own(provider):
    person = {"age": 34, "gender": "woman", "income": "low", "region": "Ohio"}
    rating = ssr.ssr_rating("A {minty} paste.", person, model="openai:gpt-6-luna")
    (call,) = provider.calls
    persona = "You are a 34-year-old woman living in Ohio with a low income."
    assert call.system == f"{OPENING} {persona}{CLOSING}"
    assert call.user == f"[Product concept: A {{minty}} paste.]{QUESTION}"
    assert list(rating) == ["distribution", "mean_pi", "qualitative_response"]
    expected = sum(point * share for point, share in enumerate(rating["distribution"], start=1))
    assert rating["mean_pi"] == pytest.approx(expected)
    assert rating["qualitative_response"] == provider.behave(call)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("person", "sentence"),
    [
        ({"age": 70.0, "gender": float("nan")}, "You are a 70-year-old person."),
        ({"age": "25-34", "gender": "Male"}, "You are a man aged 25-34."),
        (
            {"gender": "Non-binary", "region": "South"},
            "You are a non-binary person living in the South.",
        ),
        ({"income": "Under $50k"}, "You are a person with a household income under $50k."),
        ({"income": "$50k-$100k"}, "You are a person with a household income of $50k-$100k."),
        (
            {"ethnicity": "Hispanic", "pet_type": "cat"},
            "Your ethnicity: Hispanic. Your pet type: cat.",
        ),
    ],
)
def test_a_persona_reads_naturally_whatever_it_lacks(provider, person, sentence):
    ssr.ssr_rating("x", person, attributes=list(person), model="openai:gpt-6-luna")
    assert provider.calls[0].system == f"{OPENING} {sentence}{CLOSING}"


def test_every_concept_goes_to_the_same_personas_twice(provider, run):
    run()
    sent = Counter((call.system, call.user) for call in provider.calls)
    assert set(sent.values()) == {2}
    assert len(sent) == len({system for system, _ in sent}) * len({user for _, user in sent}) == 6
    for call in provider.calls:
        assert (call.body["temperature"], call.body["top_p"]) == (0.5, 0.9)
        assert "n" not in call.body


def test_another_question_changes_only_the_topic_and_the_question(provider, run):
    taste = {"name": "taste", "text": "Would you like the taste?", "scale": "liking"}
    concepts = [{"name": "A", "text": "x"}]
    run("--concurrency", 1, concepts=concepts, questions=["purchase_intent", taste], samples=1)
    first, second = provider.calls[:2]
    assert second.system == first.system.replace("purchase intent", "liking of it")
    asked = "How likely would you be to purchase this product?"
    assert second.user == first.user.replace(asked, taste["text"])


def test_context_comes_first_and_each_price_alone(provider, run):
    concepts = [
        {"name": "A", "text": "{question} at {price}.", "prices": ["4.50", "$9"]},
        {"name": "B", "text": "Plain.", "prices": ["$2"]},
    ]
    ran = run("--json", concepts=concepts, context="Sold in shops.")
    assert {call.user.removesuffix(QUESTION) for call in provider.calls} == {
        "Sold in shops.\n\n[Product concept: {question} at 4.50.]",
        "Sold in shops.\n\n[Product concept: {question} at $9.]",
        "Sold in shops.\n\n[Product concept: Plain.\nPrice: $2]",
    }
    assert [row["price"] for row in ran.json["results"]] == ["4.50", "$9", "$2"]


def test_the_control_has_no_demographics_but_separate_respondents(provider, run):
    ran = run("--json", panel={"size": 4, "demographics": False})
    assert {call.system for call in provider.calls} == {OPENING + CLOSING}
    assert len(provider.calls) == 16
    assert ran.json["results"][0]["n"] == 4


def test_an_audience_is_told_to_everyone_and_reported_as_assumed(provider, run):
    ran = run(panel={"size": 2, "audience": "owns a dog"})
    assert all("This describes you: owns a dog." in call.system for call in provider.calls)
    assert "assumed, not screened" in ran.err
    assert "assumed, not screened" in Path("run/report.html").read_text()


def test_only_allowed_columns_leave_a_file_of_personas(provider, run):
    Path("people.csv").write_text("name,email,age,pet,weight\nZelda,z@example.com,34,cat,7.25\n")
    ran = run(panel={"file": "people.csv", "attributes": ["pet"]})
    assert "You are a 34-year-old person. Your pet: cat." in provider.calls[0].system
    assert "Their prompts hold: age, pet." in ran.err
    sent = str([call.body for call in provider.calls])
    assert not any(word in sent for word in ("Zelda", "example.com", "7.25"))
    assert not any(b"Zelda" in path.read_bytes() for path in Path("run").iterdir())


def test_a_study_can_bring_its_own_template(provider, run):
    Path("people.csv").write_text("age\n34\n")
    template = {"system": 'Act {age}. Not JSON like {"a": 1}.', "user": "See {concept} {question}"}
    run(panel={"file": "people.csv"}, prompt=template, concepts=[{"name": "A", "text": "{age}"}])
    assert provider.calls[0].system == 'Act 34. Not JSON like {"a": 1}.'
    assert provider.calls[0].user == "See {age} How likely would you be to purchase this product?"


def test_a_prompt_by_name(provider, run):
    run(prompt="habits")
    assert provider.calls[0].system.endswith("experience, and answer briefly as they would.")
    assert "spec, habits" in run(prompt="habit").err
