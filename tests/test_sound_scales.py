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
