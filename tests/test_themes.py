"""A theme is about the thing rated: not about other products, nor about the respondent."""

import pytest

import ssr_panel as ssr


def themes(texts, scale="purchase_intent", language="en"):
    (found,) = ssr.Rater(scale, language=language).rate(texts * 4).with_themes().themes
    return found


def names(found, kind):
    return [theme.name for theme in found.of_kind(kind)]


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
    found = themes([f"I'd definitely buy it. {aside} This sounds very convenient."])
    assert names(found, "objection") == []
    assert "Convenient" in names(found, "like")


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
    found = themes([f"I wouldn't buy it. {aside} I doubt this really works."])
    assert names(found, "like") == []
    assert "Doubts the claim" in names(found, "objection")


@pytest.mark.parametrize(
    ("text", "kind", "name"),
    [
        ("They were rude.", "objection", "Poor service"),
        ("I tried the soup and it was bland.", "objection", "Bad taste or smell"),
        ("I've been here before, and the staff were rude again.", "objection", "Poor service"),
        ("My steak was delicious, but the staff were rude.", "like", "Tastes good"),
        ("It's more affordable than my usual brand.", "like", "Good value"),
        ("I've tried other brands. This is too expensive.", "objection", "Too expensive"),
        ("I'll stick with my usual brand. It's too expensive.", "objection", "Too expensive"),
        ("I'm happy with my current brand.", "objection", "Happy with what they have"),
        ("I wouldn't buy it. My budget is too tight.", "objection", "Too expensive"),
    ],
)
def test_what_is_said_of_the_thing_rated_still_counts(text, kind, name):
    assert name in names(themes([text], "satisfaction"), kind)


def test_german_answers_about_other_products_give_no_theme():
    texts = [
        "Ich habe schon viele Cremes probiert, aber sie waren zu teuer. Das spart mir Zeit.",
        "Meine jetzige Creme wirkt sehr gut. Ich bezweifle die Versprechen.",
    ]
    found = themes(texts, language="de")
    assert (names(found, "like"), names(found, "objection")) == (
        ["Convenient"],
        ["Doubts the claim"],
    )


def test_a_theme_is_not_named_after_a_pronoun():
    texts = ["They leak in my bag.", "They leak all over my bag.", "The lids leak all over my bag."]
    assert names(themes(texts), "objection") == ["The lids leak all over my bag"]


def test_answers_that_are_all_about_other_things_have_no_themes():
    assert themes(["Other brands are too expensive."]).themes == ()


@pytest.mark.parametrize(
    ("compared", "likes", "objections"),
    [("lower", ["Good value"], []), ("higher", [], ["Too expensive"])],
)
def test_an_echo_of_the_reference_price_is_on_its_own_side(compared, likes, objections):
    endings = ["my expectations", "my expectation", "I expected"]
    found = themes([f"The price is significantly {compared} than {each}." for each in endings])
    assert (names(found, "like"), names(found, "objection")) == (likes, objections)
