"""Follow-up and direct rating, beside SSR."""

import pytest
from helpers import answers, counts
from provider import Fail, opinion

from ssr_panel.rating.direct import read_point
from ssr_panel.study.design import Item
from ssr_panel.study.scales import load_scale

ALL = ["ssr", "flr", "dlr"]


def item(name):
    scale = load_scale(name)
    return Item(name, "?", "it", scale.labels, scale.anchors, scale.start)


def by_method(call):
    if "Likert rating expert" in call.system:
        return "2" if any(word in call.user for word in ("No way", "no interest", "avoid")) else "5"
    if "Choose one" in call.user:
        return "1" if "bad" in call.user else "4"
    return opinion(call)


@pytest.mark.parametrize(
    ("reply", "rating"),
    [
        *((each, 4) for each in ("4", " 4.", "**4**", "4/5", "4 out of 5", "Rating: 4", "4.0")),
        *((each, 4) for each in ("four", "Probably would", "4 = Probably would", "(4)", "[4]")),
        ("4 : because it costs $5, and lasts 3 weeks.", 4),
        ("4\n\nI'd buy 2.", 4),
        ("As a 34-year-old, on a scale of 1 to 5, I'd give it a 4.", 4),
        ("At $4.99 for 3 oz, I'd say 2.", 2),
        *(
            (each, None)
            for each in ("3 or 4", "3-4", "3.5", "7", "0", "4/10", "-2", "", "3, maybe 4")
        ),
        *((each, None) for each in ("I'd buy 3 tubes", "2 - Definitely would", "Not a 5.", "80%")),
        ("1 = Definitely not\n2 = Probably not", None),
        ("4. Actually, 2.", None),
        ('{"rating": 4}', 4),
        ("4 stars", 4),
        ("As a mother of 3, I would definitely buy it.", None),
        ("1 (lowest) to 5 (highest): 4", None),
        ("1. The price is too high. Overall I give it a 4.", None),
        ("Since 1 = very unlikely, I go with four", None),
        ("2 for taste, 5 for price", None),
        ("4 - no wait, 2", None),
        ("The taste is a 4, and the price a 2.", None),
    ],
)
def test_only_a_clear_single_rating_is_read(reply, rating):
    assert read_point(reply, item("purchase_intent")) == (rating and rating - 1)


def test_a_scale_from_0():
    replies = ("0", "7 : because it works", "10/10", "11")
    assert [read_point(each, item("recommend")) for each in replies] == [0, 7, 10, None]


def test_three_methods_side_by_side(provider, run):
    provider.behave = by_method
    run()
    ran = run("--json", methods=ALL)
    means = {(row["concept"], row["method"]): row["mean"] for row in ran.json["results"]}
    assert [means[name, method] for method in ALL[1:] for name in ("Good", "Bad")] == [5, 2, 4, 1]
    assert (counts(ran.json), len(provider.calls)) == ([36, 36, 0, 0], 36)
    assert "every method" in ran.json["verdicts"]["purchase_intent"]
    follow_ups = [call for call in provider.calls if "expert" in call.system]
    said = sorted(f'Answer: "{row["text"]}"' for row in answers() if row["method"] == "ssr")
    assert sorted(call.user.partition("\n")[0] for call in follow_ups) == said
    assert {call.body["temperature"] for call in follow_ups} == {0.3}
    assert not any("year-old" in call.system for call in follow_ups)


@pytest.mark.parametrize(("method", "requests"), [("flr", 24), ("dlr", 12)])
def test_one_method_alone_needs_no_embedder(provider, run, method, requests):
    provider.behave = by_method
    assert run("--dry-run", "--json", methods=method).json["estimate"]["requests"] == requests
    ran = run("--json", methods=method)
    assert {row["method"] for row in ran.json["results"]} == {method}
    assert (ran.status, counts(ran.json)) == (0, [12, 12, 0, 0])
    assert (len(provider.calls), provider.embedding_calls) == (requests, [])


def test_an_unclear_rating_is_excluded_and_counted(provider, run):
    provider.behave = lambda call: "3 or 4" if "bad" in call.user else "4"
    ran = run("--json", methods="dlr")
    assert (ran.status, ran.json["exclusions"]) == (0, {"no clear rating": 6})
    assert ran.json["results"][1]["mean"] is None


def test_a_follow_up_shares_the_fate_of_its_answer(provider, run):
    provider.behave = lambda call: Fail(400) if "bad" in call.user else by_method(call)
    ran = run("--json", methods=["ssr", "flr"])
    assert (ran.status, counts(ran.json)) == (1, [24, 12, 0, 12])
    refusal = "I can't help with that."
    provider.behave = lambda call: refusal if "bad" in call.user else by_method(call)
    ran = run("--json", methods=["ssr", "flr"])
    assert (ran.status, counts(ran.json)) == (0, [24, 12, 12, 0])


def test_follow_ups_share_the_budget(provider, run):
    provider.behave = by_method
    spent = run("--json").json["cost"]["dollars"]
    ran = run("--max-cost", spent, methods=["ssr", "flr"])
    assert (ran.status, len(provider.calls)) == (1, 12)


def test_numbers_are_rated_though_the_embedder_fails(provider, run):
    provider.behave = by_method
    provider.embedding_fault = lambda _: Fail(401) if provider.calls else None
    ran = run("--json", methods=["ssr", "dlr"])
    assert ran.status == 1
    assert {row["mean"] for row in ran.json["results"] if row["method"] == "dlr"} == {1, 4}
