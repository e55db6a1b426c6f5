"""What the tuned embedder reads in a clause: its side, and whether it is about the thing rated."""

import pytest

import ssr_panel as ssr
from ssr_panel.study.code_frame import Code, CodeFrame

NAMES = ("Price", "Convenience", "Believability", "Staff", "Taste", "Noise", "Durability")


def codes(text, names=NAMES, language="en"):
    """By the names alone, with no language model."""
    frame = CodeFrame(tuple(Code(name, learned=()) for name in names))
    ratings = ssr.Rater(language=language).rate([text]).with_themes(frame=frame, progress=False)
    return {(mention.code, mention.kind) for mention in ratings.coded.mentions[0]}


@pytest.mark.parametrize(
    "aside",
    [
        "I've tried a few sleep aids before, but they were too expensive.",
        "I’ve used several of those gadgets. They were flimsy. They broke within a week.",
        "Other brands are far too expensive.",
        "Most blenders are too loud.",
        "Cordless vacuums tend to be flimsy.",
        "My old kettle is on its last legs. It's too loud.",
        "I've always struggled with terrible back pain.",
        "I've always been worried about my safety at night.",
        "My knees are stiff and painful.",
        "I often struggle to find time for a proper lunch.",
        "I don't usually have much time to cook.",
        "I've been looking for a blender that's quiet and doesn't make an annoying noise.",
        "I've been looking for a strong blender, but don't want the noise.",
    ],
)
def test_a_complaint_about_something_else_is_no_objection(aside):
    found = codes(f"I'd definitely buy it. {aside} This sounds very convenient.")
    assert found == {("Convenience", "like")}


@pytest.mark.parametrize(
    "aside",
    [
        "My usual one works great.",
        "I already own a kettle, and it's easy to use.",
        "I'll stick with my regular brand because it's affordable.",
        "Other brands are great value for money.",
        "I love my hobbies.",
        "Maybe, if it's really good value for money.",
    ],
)
def test_praise_of_something_else_is_no_like(aside):
    found = codes(f"I wouldn't buy it. {aside} I doubt this really works.")
    assert {kind for _, kind in found} == {"objection"}
    assert ("Believability", "objection") in found


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("They were rude.", "Staff", "objection"),
        ("I tried the soup and it was bland.", "Taste", "objection"),
        ("I've been here before, and the staff were rude again.", "Staff", "objection"),
        ("My steak was delicious, but the staff were rude.", "Taste", "like"),
        ("It's more affordable than my usual brand.", "Price", "like"),
        ("I've tried other brands. This is too expensive.", "Price", "objection"),
        ("I'll stick with my usual brand. It's too expensive.", "Price", "objection"),
        ("I wouldn't buy it. My budget is too tight.", "Price", "objection"),
        ("The other problem is the price.", "Price", "objection"),
        ("The price is significantly lower than my expectation.", "Price", "like"),
        ("The price is significantly higher than my expectation.", "Price", "objection"),
    ],
)
def test_what_is_said_of_the_thing_rated_counts_on_its_own_side(text, name, kind):
    assert (name, kind) in codes(text)


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("Deliveries usually arrive late.", "Delivery", "objection"),
        ("Many dishes were cold.", "Food temperature", "objection"),
        ("It has way too much sugar.", "Sugar", "objection"),
        ("I'd buy it. Never getting a watered-down latte is a real win.", "Latte quality", "like"),
        ("It would be nice, but my freezer is already packed.", "Freezer space", "objection"),
        ("I'm not worried about side effects.", "Side effects", "like"),
    ],
)
def test_a_reason_gets_its_own_code_and_no_stock_one(text, name, kind):
    assert codes(text, [name, "Price"]) == {(name, kind)}


@pytest.mark.parametrize("text", ["I would definitely buy it.", "No way.", "We went on a Monday."])
def test_a_bare_verdict_or_an_aside_has_no_code(text):
    assert codes(text) == set()


def test_german_answers_are_coded_under_english_names():
    text = (
        "Ich habe schon viele Cremes probiert, aber sie waren zu teuer. Das ist nur Greenwashing."
    )
    found = codes(text, ["Price", "Greenwashing"], language="de")
    assert found == {("Greenwashing", "objection")}
