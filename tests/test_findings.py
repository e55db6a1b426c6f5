"""The answer, its steadiness, segments, themes and prices, from planted effects."""

import re
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from helpers import LOCAL, answers, human_study, write_ratings
from provider import COLD, WARM

import ssr_panel as ssr
from ssr_panel.study.prices import price_amounts
from ssr_panel.study.scales import load_scale

STATEMENTS = load_scale("purchase_intent").anchors[1]


def noise(call, size):
    return zlib.crc32((call.system + call.user).encode()) % size


def age(call):
    return int(re.search(r"(\d+)-year-old", call.system)[1])


def test_a_shortlist_and_a_benchmark(provider, run):
    study = human_study(provider, [7, 5, 3, 0]) | {"panel": {"size": 20}, "benchmark": "Level 3"}
    ran = run("--json", **study, shortlist=2)
    assert ran.json["headline"][:2] == [
        "The shortlist of 2 is Level 7 and Level 5.",
        "Each of them is clearly ahead of all the rest.",
    ]
    assert [row["benchmark"] for row in ran.json["results"]] == ["above", "above", None, "below"]
    wide = run("--json", **study, margin=3).json["results"]
    assert {row["benchmark"] for row in wide} == {"level", None}
    twins = run("--json", **human_study(provider, [9, 8, 7, 0]), shortlist=2).json["headline"]
    assert twins[0] == "No concept has a sure place on the shortlist of 2."
    assert (
        twins[1]
        == "The cut is too close to call: Level 9, Level 8 and Level 7 compete for 2 places."
    )


def test_a_place_that_depends_on_the_wording_is_not_kept(provider, run):
    provider.behave = lambda call: (
        WARM[0] if ("bad" in call.user) == ("Odd" in call.user) else COLD[0]
    )
    question = {"name": "purchase_intent", "text": "Buy?", "wordings": ["Would you?", "Odd?"]}
    ran = run("--json", questions=[question], embedder=LOCAL, mapping="paper")
    assert [row["wording"] for row in ran.json["results"][::2]] == ["Buy?", "Would you?", "Odd?"]
    depends, kept, *_ = ran.json["headline"]
    assert depends.startswith("The winner depends on the wording")
    assert kept == "Good keeps first place with 6 of 6 anchor sets and 1 of 2 other wordings."
    assert ran.json["results"][0]["place_kept"] == 7 / 8


def test_a_place_that_depends_on_the_anchor_set_is_not_kept(provider, run):
    provider.behave = lambda call: "Awful, yes" if "bad" in call.user else "Great, no"
    anchors = [["Awful", "Great"], ["It is awful", "It is great"], ["No", "Yes"]]
    ran = run("--json", questions=[{"name": "q", "text": "Well?", "anchors": anchors}])
    assert "Good keeps first place with 2 of 3 anchor sets." in ran.json["headline"]


def test_segments_have_bases_and_letters_only_on_request(provider, run, cli):
    provider.behave = lambda call: STATEMENTS[(3 if age(call) >= 60 else 0) + noise(call, 2)]
    ran = run("--json", panel={"size": 140}, samples=1, embedder=LOCAL)
    assert {row["beats"] for row in ran.json["results"]} == {None}
    assert "beats" not in ran.json["segments"][0]
    rows = cli("report", "run", "--letters", "--json").json["segments"]
    ages = [row for row in rows if (row["concept"], row["attribute"]) == ("Good", "age")]
    assert [row["segment"] for row in ages] == ["18–29", "30–44", "45–59", "60+"]
    assert sum(row["n"] for row in ages) == 140
    assert ages[0]["n"] < 30
    assert [row["beats"] for row in ages] == ["", "", "", "B C"]
    old = [
        float(it["ssr_mean"])
        for it in answers()
        if it["concept"] == "Good" and int(it["age"]) >= 60
    ]
    assert ages[3]["mean"] == pytest.approx(sum(old) / len(old))
    assert {row["attribute"] for row in rows if row["unreliable_attribute"]} == {"gender", "region"}


def test_an_attribute_with_many_values_is_grouped(provider, run):
    rows = "".join(f"{20000 + 1000 * n},Town {min(n, 14)},{'fF'[n % 2]}\n" for n in range(30))
    Path("people.csv").write_text(f"income,town,gender\n{rows}")
    ran = run("--json", panel={"file": "people.csv", "attributes": ["town"]}, samples=1)
    make_up = ran.json["panel"]["make_up"]
    assert list(make_up["income"]) == ["20000–29000", "30000–39000", "40000–49000"]
    assert (len(make_up["town"]), list(make_up["gender"])) == (10, ["f"])


REASONS = {
    "Too expensive": [
        "It costs a fortune",
        "That price is way too steep",
        "I could never afford that",
    ],
    "Doubts the claim": [
        "I don't buy that it works",
        "Those promises sound like hype",
        "I doubt it",
    ],
    "lid": ["The lid leaks in my bag", "The lid keeps leaking", "Its lid leaks everywhere"],
    "Convenient": ["It would save me so much time", "It's so handy", "What a convenient thing"],
}


def planted(number):
    """Of ten people, four mind the price, two doubt it, two mind the lid and two like it."""
    name = ["Too expensive"] * 4 + ["Doubts the claim"] * 2 + ["lid"] * 2 + ["Convenient"] * 2
    verdict = "I'd definitely buy it" if number % 10 > 7 else "I wouldn't buy it"
    return f"{REASONS[name[number % 10]][number // 10 % 3]}, so {verdict}."


def check_planted(themes):
    by_name = {each["name"]: each for each in themes}
    shares = {"Price": 0.4, "Doubts about the claims": 0.2, "Leaking lid": 0.2, "Convenience": 0.2}
    assert {name: each["share"] for name, each in by_name.items()} == pytest.approx(
        shares, abs=0.07
    )
    assert [name for name, each in by_name.items() if each["kind"] == "like"] == ["Convenience"]
    assert by_name["Convenience"]["link"] > 1 > 0 > by_name["Price"]["link"]


def test_planted_reasons_are_recovered_and_kept_in_the_record(provider, run, cli):
    Path("people.csv").write_text("age\n" + "\n".join(map(str, range(20, 80))))
    provider.behave = lambda call: planted(age(call))
    ran = run(
        "--json",
        concepts=[{"name": "A", "text": "x"}],
        panel={"file": "people.csv"},
        embedder=LOCAL,
    )
    check_planted(ran.json["themes"])
    assert {each["quote"] for each in ran.json["themes"]} <= {row["text"] for row in answers()}
    assert "the main objection is “Price” (40%)" in ran.json["headline"][-1]
    assert cli("report", "run", "--json").json["themes"] == ran.json["themes"]


def priced(provider, run, slope, *flags):
    def behave(call):
        step = int(re.search(r"\$(\d+)", call.user)[1]) // 10 * slope
        return STATEMENTS[
            2 + step - (step > 0) * noise(call, 2) // 2 - (not slope) * noise(call, 2)
        ]

    concept = {"name": "Gel", "text": "{price}", "prices": ["$20", "$5", "$10"]}
    provider.behave = behave
    return run("--json", *flags, concepts=[concept], panel={"size": 12}, embedder=LOCAL).json


@pytest.mark.parametrize(("slope", "shape"), [(-1, "falls"), (0, "flat"), (1, "rises")])
def test_a_price_curve_is_flagged_unless_it_falls(provider, run, slope, shape):
    found = priced(provider, run, slope)
    overall = [row for row in found["prices"] if row["income"] is None]
    assert [(row["price"], row["shape"]) for row in overall] == [
        (p, shape) for p in ("$5", "$10", "$20")
    ]
    assert ("don't set a price" in found["headline"][-1]) == (shape != "falls")
    assert sum(row["n"] for row in found["prices"] if row["income"] and row["price"] == "$5") == 12
    assert {row["revenue_index"] for row in found["prices"]} == {None}


def test_a_revenue_index_needs_a_calibration(provider, run):
    run(**human_study(provider))
    write_ratings()
    ssr.calibrate("run", "human.csv", "fit.json")
    found = priced(provider, run, -1, "--calibration", "fit.json")
    revenue = {
        r["price"]: r["top2"] * int(r["price"][1:]) for r in found["results"] if r["calibrated"]
    }
    index = {row["price"]: row["revenue_index"] for row in found["prices"] if row["income"] is None}
    assert index == pytest.approx(
        {p: 100 * it / max(revenue.values()) for p, it in revenue.items()}
    )
    assert "not a sales forecast" in Path("run/report.html").read_text()


@pytest.mark.parametrize(
    ("prices", "amounts"),
    [
        (["$1,299", "$999.50"], [1299, 999.5]),
        (["3,49 €", "1.299,00 €", "0,999 €"], [3.49, 1299, 0.999]),
        (["$9 a month", "$99 a year"], None),
        (["2 for $5", "3 for $6"], None),
        (["Free", "$1"], [0, 1]),
    ],
)
def test_only_like_prices_are_amounts(prices, amounts):
    assert price_amounts(prices) == amounts


def test_a_concept_does_not_compete_with_its_own_prices(provider, run):
    concepts = [{"name": "A", "text": "good", "prices": ["$1", "$2"]}, {"name": "B", "text": "bad"}]
    provider.behave = lambda call: COLD[0] if "bad" in call.user else WARM[0]
    assert re.match(
        r"A at \$1 leads .* ahead of B", run("--json", concepts=concepts).json["headline"][0]
    )


def test_what_cannot_be_tested_is_not_called_level_or_flat(provider, run):
    concepts = [{"name": "A", "text": "good", "prices": ["$1", "$9"]}, {"name": "B", "text": "bad"}]
    found = run("--json", concepts=concepts, benchmark="A", panel={"size": 2}).json
    assert "Too few answers were rated to compare with the benchmark, A at $1." in found["headline"]
    assert found["prices"][0]["shape"] == "unknown"


@pytest.mark.parametrize("rounding", [-1e-7, 0, 1e-7])
def test_rounding_does_not_break_a_tie(provider, run, cli, rounding):
    provider.behave = lambda call: WARM[0] if len(call.system) % 2 else COLD[0]
    run(panel={"size": 8})
    nudge = f"json_replace(distribution, '$[4]', json_extract(distribution, '$[4]') + {rounding})"
    with closing(sqlite3.connect("run/run.sqlite")) as record, record:
        record.execute(
            f"UPDATE ratings SET distribution = {nudge} "
            "WHERE key IN (SELECT key FROM plan WHERE stimulus = 1)"
        )
    verdict, *rest = cli("report", "run", "--json").json["headline"]
    assert verdict.startswith("Too close to call: Good and Bad tie for first")
    assert not any("first place" in each for each in rest)
