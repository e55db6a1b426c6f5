"""A user's own scale is checked before it rates anything."""

import json
from pathlib import Path

import pytest
from helpers import LOCAL
from provider import vector

import ssr_panel as ssr
from ssr_panel.study.scales import load_scale

INTENT = load_scale("purchase_intent")
BEST_FIRST = [each[::-1] for each in INTENT.anchors[:2]]
ONE_BACKWARD = [*INTENT.anchors[:5], INTENT.anchors[5][::-1]]
SHUFFLED = [[each[at] for at in (0, 4, 1, 2, 3)] for each in INTENT.anchors[:3]]


@pytest.mark.parametrize(
    ("anchors", "fault"),
    [(BEST_FIRST, "1 is reversed"), (ONE_BACKWARD, "6 is reversed"), (SHUFFLED, "out of order")],
)
def test_texts_are_not_rated_on_a_misleading_scale(cli, anchors, fault):
    Path("scale.yaml").write_text(json.dumps({"anchors": anchors}))
    Path("in.txt").write_text("I would never buy this")
    ran = cli("rate", "in.txt", "--scale", "scale.yaml", "--out", "out.csv")
    assert (ran.status, fault in ran.err, Path("out.csv").exists()) == (2, True, False)


def test_whichever_embedder_rates_and_whatever_it_is_given():
    rater = ssr.Rater(
        ssr.Scale(anchors=BEST_FIRST), embedder=lambda texts: list(map(vector, texts))
    )
    for rate in (lambda: rater.rate(["Never"]), lambda: rater.rate_vectors([vector("Never")])):
        with pytest.raises(ssr.InputError, match="from low to high"):
            rate()


@pytest.mark.parametrize("keys", [{}, {"embedder": LOCAL}, {"methods": "dlr"}])
@pytest.mark.parametrize(
    "scale", [{"anchors": BEST_FIRST}, {"scale": "purchase_intent", "labels": INTENT.labels[::-1]}]
)
def test_a_study_stops_before_it_pays(provider, run, scale, keys):
    ran = run(questions=[{"name": "buy", "text": "Would you?", **scale}], **keys)
    assert (ran.status, provider.calls, provider.embedding_calls) == (2, [], [])
    assert "The question 'buy'" in ran.err


def test_rows_are_not_judged_on_it_either(provider, cli):
    Path("scale.yaml").write_text(json.dumps({"anchors": BEST_FIRST}))
    Path("in.csv").write_text("item\nTea\n")
    ran = cli("rate", "in.csv", "--ask", "{item}?", "--scale", "scale.yaml", "--model", "openai:x")
    assert (ran.status, provider.calls) == (2, [])


def test_labels_can_say_that_more_is_worse():
    degrees = ["Not at all", "Slightly", "Moderately", "Very", "Extremely"]
    anchors = [[f"{degree} annoying" for degree in degrees]]
    mild, bad = (
        ssr.Rater(ssr.Scale(anchors=anchors, labels=degrees))
        .rate(["It doesn't bother me at all.", "It is incredibly irritating."])
        .means
    )
    assert mild < bad


SWEETNESS = [
    [
        "Not nearly sweet enough",
        "Not quite sweet enough",
        "Just about right",
        "A little too sweet",
        "Much too sweet",
    ],
    [
        "It needs a lot more sugar.",
        "It could be a bit sweeter.",
        "The sweetness is perfect.",
        "It's slightly too sugary.",
        "It's sickeningly sweet.",
    ],
    [
        "It tastes completely unsweetened.",
        "It's a touch bland.",
        "It's as sweet as it should be.",
        "It's on the sweet side.",
        "It's far too sweet to finish.",
    ],
]
PRICE = [
    ["Very cheap", "Somewhat cheap", "About right", "Somewhat expensive", "Very expensive"],
    [
        "It costs next to nothing.",
        "It's fairly affordable.",
        "The price is what I'd expect.",
        "It's a bit pricey.",
        "It's outrageously overpriced.",
    ],
    [
        "That's a steal.",
        "That's a good deal.",
        "That's a fair price.",
        "That's more than I'd like to pay.",
        "That's a rip-off.",
    ],
]
EFFORT = [
    ["Very difficult", "Difficult", "Neither easy nor difficult", "Easy", "Very easy"],
    [
        "It was a nightmare to set up.",
        "It took some effort.",
        "It was manageable.",
        "It was straightforward.",
        "It was effortless.",
    ],
]
ANNOYANCE = [
    [
        "Not at all annoying",
        "Slightly annoying",
        "Moderately annoying",
        "Very annoying",
        "Extremely annoying",
    ],
    [
        "It doesn't bother me.",
        "It bothers me a little.",
        "It's fairly irritating.",
        "It really gets on my nerves.",
        "It drives me crazy.",
    ],
]
PAIN = [
    ["No pain", "Mild pain", "Moderate pain", "Severe pain", "Worst possible pain"],
    [
        "It doesn't hurt at all.",
        "It aches a little.",
        "It hurts quite a bit.",
        "It hurts a lot.",
        "The agony is unbearable.",
    ],
]


@pytest.mark.parametrize("anchors", [SWEETNESS, PRICE, EFFORT, [*INTENT.anchors[3:], SHUFFLED[0]]])
def test_a_fault_that_may_be_the_embedders_is_a_note(cli, anchors):
    Path("scale.yaml").write_text(json.dumps({"anchors": anchors}))
    Path("in.txt").write_text("It was fine")
    ran = cli("rate", "in.txt", "--scale", "scale.yaml")
    assert (ran.status, "could be sharper" in ran.err) == (0, True), ran.err


@pytest.mark.parametrize("anchors", [ANNOYANCE, PAIN])
def test_labels_count_though_they_repeat_the_first_set(provider, run, anchors):
    rater = ssr.Rater(ssr.Scale(anchors=anchors, labels=anchors[0]))
    mild, bad = rater.rate([anchors[1][0], anchors[1][-1]]).means
    assert mild < bad
    question = {"name": "harm", "text": "How bad is it?", "anchors": anchors}
    assert "is reversed" in run(questions=[question]).err
    assert run(questions=[question | {"labels": anchors[0]}]).status == 0
