"""Calibrations that learn from the concepts' texts."""

import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import PIL.Image
import pytest
from scipy.special import ndtr

import ssr_panel as ssr
from ssr_panel.analysis.calibration import fit, forecast
from ssr_panel.analysis.ridge import ridge_if_it_helps
from ssr_panel.analysis.text_calibration import try_texts
from ssr_panel.runs.status import has_changed
from ssr_panel.surveys.results import HumanResults

CUTS = np.array([-1.5, -0.7, 0.1, 1.0])
LIKED = ["chocolate cake", "vanilla ice cream", "caramel cookies", "fruit pudding"]
DISLIKED = ["car insurance", "tax software", "legal advice", "pension plan"]
BUYERS = ["students", "families", "commuters", "retirees"]


def probit(locations):
    return np.diff(ndtr(CUTS - locations[:, None]), prepend=0, append=1)


def simulate(random, count, from_texts):
    """Vectors of which one direction carries `from_texts` of the concepts' merit."""
    seen, unseen, in_text = random.normal(size=(3, count))
    vectors = np.column_stack([2 * in_text, random.normal(size=(count, 20))])
    counts = random.multinomial(200, probit(0.2 * seen + 0.25 * unseen + from_texts * in_text))
    human = HumanResults.of_counts(np.arange(count), 1, counts, np.full(count, 200.0))
    return probit(0.6 + 0.15 * seen), human, vectors


@pytest.mark.parametrize(("from_texts", "share_used"), [(0, (0, 0.2)), (0.4, (0.9, 1))])
def test_texts_are_used_where_they_help_and_the_figures_stay_honest(from_texts, share_used):
    random, found = np.random.default_rng(0), []
    for _ in range(30):
        synthetic, human, vectors = simulate(random, 30, from_texts)
        trial = try_texts(synthetic, human, vectors, np.arange(30))
        line, weights = fit(synthetic, human), np.zeros(21)
        if trial.line:
            line, weights = trial.line.fit, trial.line.weights
        synthetic, human, vectors = simulate(random, 50, from_texts)
        pairs = zip(human.measured(synthetic), vectors @ weights, strict=True)
        made = [forecast(line, mean, 1, term) for mean, term in pairs]
        low, high = np.transpose([each.prediction_interval for each in made])
        error = np.abs([each.mean for each in made] - human.means).mean()
        covered = np.mean((low <= human.means) & (human.means <= high))
        found.append([bool(trial.line), trial.error.calibrated, error, covered])
    used, reported, real, coverage = np.mean(found, axis=0)
    assert share_used[0] <= used <= share_used[1]
    assert reported == pytest.approx(real, rel=0.1)
    assert 0.9 < coverage < 0.98


def test_a_concept_at_other_prices_does_not_give_its_result_away():
    random, used = np.random.default_rng(0), []
    for _ in range(5):
        synthetic, human, _ = simulate(random, 30, 0)
        rows = np.repeat(np.arange(30), 3)
        tripled = synthetic[rows], human.only(rows), random.normal(size=(30, 100))[rows]
        leaky, trial = try_texts(*tripled, np.arange(90)), try_texts(*tripled, rows)
        assert leaky.error.calibrated < 0.7 * trial.error.calibrated
        used.append(bool(trial.line))
    assert sum(used) <= 2


def test_the_ridge_solves_its_equations_and_has_no_falling_slope():
    random = np.random.default_rng(0)
    x, vectors = random.normal(size=40), random.normal(3, size=(40, 5))
    y = x + vectors[:, 0]
    ridge = ridge_if_it_helps(x, vectors, y, np.arange(40))
    columns = np.column_stack([np.ones(40), x - x.mean(), vectors])
    penalties = np.diag([0, 0, *[vectors.var(axis=0).sum()] * 5])
    solved = np.linalg.solve(columns.T @ columns + penalties, columns.T @ y)
    assert [ridge.level, ridge.slope, *ridge.weights] == pytest.approx(solved)
    assert ridge_if_it_helps(-x, vectors, y, np.arange(40)).slope == 0
    assert ridge_if_it_helps(x, np.ones((40, 5)), y, np.arange(40)) is None


def test_top_two_shares_and_concepts_without_a_text_will_do():
    synthetic, human, vectors = simulate(np.random.default_rng(0), 45, 0.5)
    vectors[:10] = np.nan
    slide = replace(human, shares=None, means=None, bases=None)
    trial = try_texts(synthetic, slide, vectors, np.arange(45))
    assert trial.error.calibrated < trial.error_without_texts
    assert (trial.line.fit.concepts, trial.line.fit.mean_limit) == (35, None)
    assert trial.line.fit.top2_limit < fit(synthetic, slide).top2_limit


@pytest.fixture
def study(provider, run):
    """Runs a study of the given concepts, with a panel that can't tell them apart."""
    provider.behave = lambda call: "3"
    return lambda concepts, *flags: run(
        *flags, concepts=concepts, methods="dlr", samples=1, panel={"size": 1}
    )


def rate(study, count=32, means=None):
    """By default people like sweets, and don't like paperwork."""
    texts = [f"{thing} for {who}" for thing, who in product(LIKED + DISLIKED, BUYERS)][:count]
    study([{"name": f"Idea {n}", "text": text} for n, text in enumerate(texts)])
    means = means or [(4 if n < 16 else 2) + n % 3 / 10 for n in range(count)]
    rows = "".join(f"Idea {n},{mean},100\n" for n, mean in enumerate(means))
    Path("human.csv").write_text(f"concept,mean,base\n{rows}")


def refuse(*_, **__):
    raise ssr.SSRError("No model here.")


NEW = [
    {"name": "Loan", "text": "mortgage advice for nurses"},
    {"name": "Pie", "text": "sweet apple pie for nurses"},
]


def test_a_later_study_gains_from_its_texts(provider, study, cli, monkeypatch):
    rate(study)
    said = " ".join(cli("calibrate", "run", "human.csv", "--out", "fit.json").out.split())
    assert "uses the concepts' texts too, which cut its error in the mean from" in said
    file = Path("fit.json").read_text()
    assert json.loads(file)["ssr_calibration_format"] == 2
    assert "chocolate" not in file
    assert "text_terms" not in file

    PIL.Image.new("RGB", (64, 64)).save("slide.png")
    concepts = [*NEW, {"name": "Slide", "image": "slide.png", "prices": ["$1"]}]
    concepts.append({"name": "Tart", "text": "lemon tart", "prices": ["$1", "$9"]})
    results = study(concepts, "--calibration", "fit.json", "--json").json["results"]
    loan, pie, slide, cheap, dear = results[5:]
    assert loan["mean"] + 0.2 < slide["mean"] < pie["mean"] - 0.2
    assert np.ptp(pie["prediction_interval"]) < np.ptp(slide["prediction_interval"])
    assert cheap["mean"] == dear["mean"]
    assert provider.embedding_calls == []

    monkeypatch.setattr("ssr_panel.runs.concept_texts.open_embedder", refuse)
    assert study(concepts, "--calibration", "fit.json", "--dry-run").status == 0
    Path("fit.json").unlink()
    assert cli("report", "run", "--json").json["results"] == results
    table = cli("report", "run").out.partition("Calibrated on")[2]
    assert table.index("Pie") < table.index("Slide") < table.index("Loan")
    page = Path("run/report.html").read_text()
    assert "texts too, which cut its error" in page
    assert "no text is calibrated from its rating alone" in page


def test_a_calibration_with_texts_can_be_validated_and_changes_no_study(study, cli):
    rate(study)
    (summary,) = ssr.calibrate("run", "human.csv", "fit.json").to_dict()["results"]
    assert summary["error"]["calibrated"] < summary["error_without_texts"] / 2
    study(NEW)
    Path("new.csv").write_text("concept,mean\nLoan,2\nPie,4\n")
    raw, calibrated = ssr.validate("run", "new.csv", calibration="fit.json").results
    assert calibrated.error < 0.7 * raw.error

    keys = json.loads(Path("study.yaml").read_text()) | {"calibration": "fit.json"}
    Path("study.yaml").write_text(json.dumps(keys))
    assert cli("run", "study.yaml", "--out", "run").status == 0
    assert not has_changed(ssr.Study.read("study.yaml"), Path("run"))


@pytest.mark.parametrize(
    "edit", [{"embedder": "openai:text-embedding-3-small"}, {"prefix": "x"}, {"weights": [1]}]
)
def test_weights_for_another_embedder_are_refused(provider, study, edit):
    rate(study)
    ssr.calibrate("run", "human.csv", "fit.json")
    file = json.loads(Path("fit.json").read_text())
    file["corrections"][0]["texts"] |= edit
    Path("fit.json").write_text(json.dumps(file))
    asked = len(provider.calls)
    ran = study(NEW, "--calibration", "fit.json")
    assert (ran.status, "another embedder" in ran.err) == (2, True)
    assert (len(provider.calls), provider.embedding_calls) == (asked, [])


def test_texts_that_say_nothing_are_left_out(study, cli):
    rate(study, means=[3 + (n + n // 4) % 2 for n in range(32)])
    said = " ".join(cli("calibrate", "run", "human.csv", "--out", "fit.json").out.split())
    assert "texts showed no gain" in said
    assert json.loads(Path("fit.json").read_text())["corrections"][0]["texts"] is None


@pytest.mark.parametrize(("count", "is_noted"), [(29, False), (30, True)])
def test_the_embedder_is_wanted_from_30_concepts_and_may_be_missing(
    study, cli, monkeypatch, count, is_noted
):
    rate(study, count)
    monkeypatch.setattr("ssr_panel.runs.concept_texts.open_embedder", refuse)
    ran = cli("calibrate", "run", "human.csv")
    assert (ran.status, "texts were not tried. No model here." in ran.out) == (0, is_noted)
