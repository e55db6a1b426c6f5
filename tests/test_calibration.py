"""Calibrating studies from concepts, and the rater from rows."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from helpers import human_study, read_csv, write_ratings
from scipy.special import ndtr

import ssr_panel as ssr
from ssr_panel.analysis.calibration import cross_validate, fit, forecast
from ssr_panel.analysis.row_calibration import calibrate_rows, powered_estimate
from ssr_panel.analysis.scatter import sampling_noise
from ssr_panel.errors import InputError
from ssr_panel.study.calibration import Correction, Errors, Fit, read_calibration, write_calibration
from ssr_panel.study.scales import load_scale
from ssr_panel.surveys.results import HumanResults

CUTS = np.array([-1.5, -0.7, 0.1, 1.0])


def probit(locations):
    return np.diff(ndtr(CUTS - locations[:, None]), prepend=0, append=1)


def simulate(random, count, correlation):
    """A panel that flatters and squeezes, and 200 people for each concept."""
    seen, unseen = random.normal(size=(2, count))
    merit = 0.4 * (correlation * seen + (1 - correlation**2) ** 0.5 * unseen)
    counts = random.multinomial(200, probit(merit)).astype(float)
    return probit(0.6 + 0.15 * seen), HumanResults.of_counts(np.arange(count), 1, counts, None)


@pytest.mark.parametrize("correlation", [0.3, 0.85])
@pytest.mark.parametrize("size", [5, 10, 30])
def test_prediction_intervals_reach_their_coverage_for_most_fits(size, correlation):
    random, covered = np.random.default_rng(size), []
    for _ in range(100):
        fitted = fit(*simulate(random, size, correlation))
        synthetic, human = simulate(random, 150, correlation)
        made = [forecast(fitted, x, 1) for x in human.measured(synthetic)]
        low, high = np.transpose([each.prediction_interval for each in made])
        least, most = np.transpose([each.top2_prediction_interval for each in made])
        holds_mean = (low <= human.means) & (human.means <= high)
        holds_top2 = (least <= human.top2) & (human.top2 <= most)
        covered.append([holds_mean.mean(), holds_top2.mean()])
    assert (np.mean(np.array(covered) >= 0.87, axis=0) >= 0.85).all()
    assert (np.mean(covered, axis=0) < (0.995 if size == 5 else 0.985)).all()


def test_concepts_that_fall_on_the_line_by_chance_give_no_narrow_interval():
    locations = np.linspace(-0.5, 0.5, 10)

    def width(base):
        human = HumanResults.of_counts(np.arange(10), 1, probit(locations), np.full(10, base))
        fitted = fit(probit(locations), human)
        return np.ptp(forecast(fitted, fitted.centre, 1).prediction_interval)

    assert 0.5 < width(5000) < width(20) - 0.1


def test_sampling_noise_is_that_of_repeated_surveys():
    counts = np.random.default_rng(0).multinomial(100, probit(np.zeros(1))[0], size=4000)
    human = HumanResults.of_counts(np.arange(4000), 1, counts, np.full(4000, 100.0))
    fitted = fit(probit(np.zeros(4000)), human)
    assert fitted.mean_error**2 == pytest.approx(sampling_noise(CUTS, human.bases), rel=0.1)
    assert fitted.top2_error**2 == pytest.approx(sampling_noise(CUTS[2:3], human.bases), rel=0.1)


def test_a_file_and_a_run_of_earlier_formats_keep_their_intervals(provider, cli):
    shutil.copytree(Path(__file__).with_name("format_2"), ".", dirs_exist_ok=True)
    Path("run").mkdir()
    with closing(sqlite3.connect("run/run.sqlite")) as database:
        database.executescript(Path("run.sql").read_text("utf-8"))
    stored = np.array(json.loads(Path("intervals.json").read_text()))
    for command in (["report", "run"], ["run", "study.yaml", "--out", "run"]):
        rows = [row for row in cli(*command, "--json").json["results"] if row["calibrated"]]
        intervals = [row["prediction_interval"] + row["top2_prediction_interval"] for row in rows]
        assert np.array(intervals) == pytest.approx(stored, abs=1e-12)


def test_cross_validation_finds_a_gain_only_where_there_is_one():
    random = np.random.default_rng(0)
    error, ks = cross_validate(*simulate(random, 30, 0.9))
    assert error.calibrated < 0.7 * min(error.raw, error.constant)
    assert ks.calibrated > ks.constant + 0.03
    gains = [
        (it := cross_validate(*simulate(random, 12, 0))[1]).calibrated - it.constant
        for _ in range(20)
    ]
    assert np.mean(gains) < 0


@pytest.fixture
def calibration(provider, run, cli):
    run(**human_study(provider, range(1, 7)))
    write_ratings()
    assert "it gains over both" in cli("calibrate", "run", "human.csv", "--out", "fit.json").out
    return ("--calibration", "fit.json", "--json")


def test_a_later_study_is_calibrated(provider, run, cli, calibration):
    ran = run(*calibration, **human_study(provider, [0, 3, 7]))
    raw, calibrated = ran.json["results"][:3], ran.json["results"][3:]
    assert [row["calibrated"] for row in raw + calibrated] == [False] * 3 + [True] * 3
    low, high = calibrated[1]["prediction_interval"]
    assert low < calibrated[1]["mean"] < high
    assert low < 2.75 < high
    assert [row["extrapolated"] for row in calibrated][:2] == [True, False]
    Path("fit.json").unlink()
    assert cli("report", "run", "--json").json["results"] == ran.json["results"]
    assert "90% prediction intervals" in Path("run/report.html").read_text()
    _, scored = ssr.validate("run", "human.csv").results
    assert [each.concept for each in scored.concepts] == ["Level 0", "Level 7"]


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"model": "openai:gpt-6-sol"}, "another model"),
        ({"temperature": 1}, "model settings"),
        ({"prompt": {"user": "{concept} {question}"}}, "prompt"),
        ({"questions": [{"name": "purchase_intent", "text": "Buy?"}]}, "question"),
        ({"methods": "dlr"}, "method"),
        ({"mapping": "ordinal"}, "mapping"),
        ({"embedder": "openai:other"}, "embedder"),
        ({"questions": [{"name": "q", "scale": "own.yaml"}]}, "anchors"),
    ],
)
def test_another_setup_is_refused(provider, run, calibration, keys, named):
    scale = load_scale("purchase_intent")
    Path("own.yaml").write_text(scale.model_copy(update={"anchors": scale.anchors[1:]}).to_yaml())
    asked = len(provider.calls)
    ran = run(*calibration, **human_study(provider) | keys)
    assert (ran.status, named in ran.err, len(provider.calls)) == (2, True, asked)


def test_what_cannot_be_calibrated(provider, run, cli):
    run(**human_study(provider))
    write_ratings(levels=range(4))
    assert "needs 5 concepts" in cli("calibrate", "run", "human.csv").err
    for out in ("human.csv", "run/run.sqlite", "study.yaml", "run/summary.json"):
        assert cli("calibrate", "run", "human.csv", "--out", out).status == 2
    assert "is not a calibration" in run("--calibration", "human.csv").err
    Path("slide.csv").write_text(
        "concept,mean\n" + "".join(f"Level {n},{3 + n * 7 % 3 / 9}\n" for n in range(8))
    )
    assert "no gain" in cli("calibrate", "run", "slide.csv").out


def test_a_net_promoter_score_needs_a_calibration(provider, run, cli):
    study = human_study(provider) | {"questions": ["recommend"], "methods": "dlr"}
    assert {row["nps"] for row in run("--json", **study).json["results"]} == {None}
    write_ratings(lambda rating: 2 * rating)
    ssr.calibrate("run", "human.csv", "fit.json")
    last = run("--json", **study, calibration="fit.json").json["results"][-1]
    shares = last["distribution"]
    assert last["nps"] == pytest.approx(100 * (sum(shares[9:]) - sum(shares[:7])))


def test_powered_intervals_cover_and_are_narrower_than_the_labels_alone():
    random, found = np.random.default_rng(0), []
    for _ in range(150):
        truth = random.choice(5, 1000, p=[0.06, 0.04, 0.08, 0.17, 0.65])
        raw = probit(0.4 * (truth - 3) + random.normal(0, 0.4, 1000))
        raw[(truth == 4) & (random.random(1000) < 0.2)] = np.nan
        fitted = calibrate_rows(raw, np.where(np.arange(1000) < 100, truth, np.nan))
        *_, (low, high) = powered_estimate(fitted.guesses, fitted.truth, np.ones(1000), 0)
        found.append([low < truth.mean() < high, (high - low) / (0.4 * truth[:100].std())])
    coverage, width = np.mean(found, axis=0)
    assert coverage > 0.92
    assert width < 0.85


def test_rows_are_calibrated_from_a_column(cli):
    statements = load_scale("purchase_intent").anchors[1]
    rows = [
        f"{statements[n % 5]},{'AB'[n > 90]},{min(5, n % 5 + 2) if n % 3 == 0 else ''}\n"
        for n in range(100)
    ]
    Path("in.csv").write_text("text,shop,stars\n" + "".join(rows))
    flags = ("rate", "in.csv", "--by", "shop", "--out", "out.csv")
    raw = cli(*flags, "--json").json["results"][0]
    ran = cli(*flags, "--human", "stars", "--json")
    large, small = ran.json["results"]
    assert raw["mean"] + 0.4 < large["mean"]
    assert large["interval"][0] < 3.8 < large["interval"][1]
    assert small["interval"] is None
    assert ran.json["calibration"]["calibrated"] < ran.json["calibration"]["raw"]
    means = [float(row["ssr_mean"]) for row in read_csv("out.csv")]
    assert np.mean(means[:91]) == pytest.approx(large["mean"])
    assert "it gains" in cli(*flags, "--human", "stars").out
    mirrored = [flag for n in "54321" for flag in ("--label", n)]
    assert "look reversed" in cli(*flags, "--human", "stars", *mirrored).err


def rated_shops():
    """The shop B has worse texts than A."""
    statements = load_scale("purchase_intent").anchors[1]
    stars = [5, 5, 4, 4, 3] * 80 + [1, 1, 2, 2, 5] * 20
    texts = [statements[each - 1] for each in stars]
    return texts, stars, ["A"] * 400 + ["B"] * 100


def test_labels_on_picked_rows_are_refused():
    texts, stars, _ = rated_shops()
    complaints = [each if each < 3 or row % 100 == 0 else None for row, each in enumerate(stars)]
    with pytest.raises(ssr.InputError, match=r"not a random sample.* points lower"):
        ssr.Rater().rate(texts).calibrated(complaints)


def test_groups_may_be_sampled_at_different_rates():
    texts, stars, shops = rated_shops()
    fifty_of_each = [each if row % 400 < 50 else None for row, each in enumerate(stars)]
    first, second = ssr.Rater().rate(texts, by=shops).calibrated(fifty_of_each).results
    assert first.interval[0] < 4.2 < first.interval[1]
    assert second.interval[0] < 2.2 < second.interval[1]


def test_the_command_judges_the_sample_within_its_groups(cli):
    rows = [
        f'"{text}",{shop},{each if row % 400 < 50 else ""}\n'
        for row, (text, each, shop) in enumerate(zip(*rated_shops(), strict=True))
    ]
    Path("in.csv").write_text("text,shop,stars\n" + "".join(rows))
    assert "not a random sample" in cli("rate", "in.csv", "--human", "stars").err
    assert cli("rate", "in.csv", "--human", "stars", "--by", "shop").status == 0


@pytest.mark.parametrize("guess_of_others", [[0, 0, 0.1, 0.4, 0.5], [0, 0, 0, 0, 1]])
@pytest.mark.parametrize("point", [3, 4])
def test_corrected_shares_have_the_corrected_mean(guess_of_others, point):
    guesses = np.array([[0.3, 0, 0, 0.3, 0.4]] * 12 + [guess_of_others] * 88)
    truth = np.full((100, 5), np.nan)
    truth[:12] = np.eye(5)[point]
    shares, mean, _ = powered_estimate(guesses, truth, np.ones(100), 1)
    assert shares.min() >= 0
    assert (shares.sum(), shares @ np.arange(1, 6)) == pytest.approx((1, mean))


@pytest.mark.parametrize(
    ("setup", "fitting"),
    [
        ({"labels": ["Bad", "So-so", "Fair", "Good", "Great"], "anchors": None}, 4),
        ({"labels": None, "anchors": [["a", "b", "c", "d", "e"]] * 3}, 4),
        ({"labels": [], "anchors": [5]}, None),
    ],
)
@pytest.mark.parametrize("thresholds", [2, 4])
def test_a_file_has_a_threshold_between_each_two_points(setup, fitting, thresholds):
    fit = Fit(tuple(map(float, range(thresholds))), 0, 1, 3, 5, (2, 4), 1, None, None)
    correction = Correction("A", fit, "mean", Errors(0.1, 0.2, 0.3), None, {}, setup)
    write_calibration(Path("fit.json"), (correction,))
    if thresholds == fitting:
        assert read_calibration(Path("fit.json")) == (correction,)
    else:
        with pytest.raises(InputError, match="thresholds don't fit"):
            read_calibration(Path("fit.json"))
