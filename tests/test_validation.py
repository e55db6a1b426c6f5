"""The measures of agreement, on cases worked by hand and on simulations with a known truth."""

import re
from pathlib import Path

import numpy as np
import pytest
from helpers import human_study, write_ratings
from scipy import stats

import ssr_panel as ssr
from ssr_panel.analysis.attainment import halve
from ssr_panel.analysis.effects import effects
from ssr_panel.analysis.validation import compare
from ssr_panel.study.panel import DrawnPanel, as_personas
from ssr_panel.surveys.results import HumanResults, People


def of_counts(counts):
    counts = np.array(counts, float)
    return HumanResults.of_counts(np.arange(len(counts)), 1, counts, counts.sum(axis=1))


def of_matrix(ratings, points, **attributes):
    person, concept = np.indices(ratings.shape).reshape(2, -1)
    people = People(person, concept, ratings.ravel(), np.ones(ratings.size), attributes)
    return HumanResults.of_people(people, 1, points)


def two_points(shares):
    return np.column_stack([1 - shares, shares])


def test_a_case_worked_by_hand():
    human = of_counts([[60, 20, 20], [20, 60, 20], [0, 20, 80]])
    synthetic = np.array([[0.2, 0.5, 0.3], [0.3, 0.4, 0.3], [0.1, 0.3, 0.6]])
    found = compare(synthetic, human)
    # Means: people 1.6, 2.0, 2.8, and the panel 2.1, 2.0, 2.5.
    assert found["ks_similarity"] == pytest.approx((0.6 + 0.9 + 0.8) / 3)
    assert found["ks_constant"] == pytest.approx((0.5 + 0.7 + 0.4) / 3)
    assert found["correlation"] == pytest.approx(stats.pearsonr([1.6, 2, 2.8], [2.1, 2, 2.5])[0])
    assert (found["error"], found["bias"]) == pytest.approx((0.8 / 3, 0.2 / 3))
    assert found["error_constant"] == pytest.approx((0.8 + 0.2 + 1.0) / 3)
    assert (found["pairs_told_apart"], found["pairs_in_order"]) == (3, 2)
    assert ("attainment" in found, found["intervals"]) == (False, {})
    assert "needs 5 concepts" in found["reason"]


@pytest.mark.parametrize("as_people", [True, False])
def test_attainment_recovers_a_known_truth(as_people):
    random = np.random.default_rng(0)
    truth = random.normal(0.5, 0.1, 600)
    ours = truth + random.normal(0, 0.1, 600)
    human = of_matrix((random.random((100, 600)) < truth).astype(int), 2)
    found = compare(
        two_points(ours.clip(0, 1)), human if as_people else of_counts(human.shares * 100)
    )
    reliability = 0.01 / (0.01 + 0.24 / 50)
    assert found["reliability"] == pytest.approx(reliability, abs=0.04)
    low, high = found["intervals"]["attainment"]
    assert low < (0.5 / reliability) ** 0.5 < high < low + 0.16


def test_halving_keeps_each_persons_ratings_together():
    halves = halve(of_matrix(np.tile(np.arange(10)[:, None] % 5, 6), 5))
    assert np.ptp(halves.first, axis=1).max() == 0 < halves.first.std()
    assert (halves.first + halves.second) / 2 == pytest.approx(2)


@pytest.mark.parametrize("concepts", [5, 8, 40])
def test_intervals_reach_about_their_coverage(concepts):
    random, covered = np.random.default_rng(1), []
    for _ in range(600):
        truth = random.normal(0.5, 0.08, concepts)
        human = HumanResults(np.arange(concepts), 1, None, means=1 + truth)
        found = compare(two_points(truth + random.normal(0.05, 0.06, concepts)), human)["intervals"]
        covered.append(
            [found[k][0] < it < found[k][1] for k, it in (("correlation", 0.8), ("bias", 0.05))]
        )
    assert (np.mean(covered, axis=0) > 0.9).all()


def test_people_who_disagree_give_no_ratio():
    random = np.random.default_rng(2)
    found = compare(two_points(random.random(30)), of_matrix(random.integers(0, 2, (60, 30)), 2))
    assert "attainment" not in found
    assert "barely agree" in found["reason"]


@pytest.mark.parametrize(
    ("slope", "verdict"), [(1, "they agree"), (-1, "opposite"), (0, "only among")]
)
def test_age_effects(slope, verdict):
    old, noise = np.arange(40) % 2, np.random.default_rng(3).normal(0, 0.1, (40, 2))
    ages = ["60+" if each else "under 30" for each in old]
    people = of_matrix(
        old[:, None] * 2 + [0, 1] + (np.arange(40) % 4 // 2)[:, None], 5, age=ages
    ).people
    sample = DrawnPanel(as_personas({"age": str(25 + 40 * each)} for each in old), "")
    (effect,) = effects(people, sample, 3 + slope * old[:, None] + noise)
    assert effect.human.value == pytest.approx(2)
    assert verdict in effect.verdict


def test_validating_a_run(provider, run, cli):
    run(**human_study(provider), methods=["ssr", "dlr"])
    write_ratings()
    results = cli("validate", "run", "human.csv", "--json").json["results"]
    assert [(each["method"], each["calibrated"]) for each in results] == [
        ("ssr", False),
        ("dlr", False),
    ]
    assert results[1]["correlation"] > 0.9
    assert results[1]["ks_constant"] == results[0]["ks_constant"] < results[1]["attainment"]
    assert "Attainment (target 90%)" in cli("validate", "run", "human.csv").out
    Path("run/report.html").unlink()
    assert cli("report", "run", "--json").json["validation"]["results"] == results
    assert len(re.findall("<circle", Path("run/report.html").read_text())) == 2 * 8
    assert run("--json", **human_study(provider), samples=1).json["validation"] is None


def test_a_reversed_scale_is_stopped_and_named(provider, run, cli):
    run(**human_study(provider), methods="dlr")
    write_ratings()
    right = ssr.validate("run", "human.csv").results
    write_ratings(lambda rating: 6 - rating)
    for command in ("validate", "calibrate"):
        ran = cli(command, "run", "human.csv")
        assert (ran.status, "looks reversed" in ran.err) == (2, True)
    assert ssr.validate("run", "human.csv", reverse=True).results == right
    assert (
        cli("validate", "run", "human.csv", "--no-reverse", "--json").json["results"][0][
            "correlation"
        ]
        < 0
    )


def test_what_needs_a_distribution_is_null_for_an_old_slide(provider, run, cli):
    run(**human_study(provider), methods="dlr")
    rows = "".join(f"Level {n},{10 + 10 * n}%,200\n" for n in range(8))
    Path("slide.csv").write_text(f"concept,top2,base\n{rows}")
    (found,) = cli("validate", "run", "slide.csv", "--json").json["results"]
    assert (found["ks_similarity"], found["attainment"], found["measure"]) == (None, None, "top2")
    assert (found["correlation"] > 0.7, "no distributions" in found["reason"]) == (True, True)
