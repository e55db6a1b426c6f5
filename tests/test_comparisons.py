"""The statistics behind the answer: against SciPy and statsmodels, and in simulation."""

import numpy as np
import pytest
from scipy import stats
from statsmodels.regression.linear_model import WLS
from statsmodels.stats.multitest import multipletests

import ssr_panel as ssr
from ssr_panel.analysis.comparisons import Differences, paired, standing, unpaired
from ssr_panel.analysis.findings import find
from ssr_panel.analysis.summary import effective_base, weighted_mean
from ssr_panel.report.wording import verdict
from ssr_panel.study.design import resolve
from ssr_panel.study.outcomes import Cell, Outcome


def test_concepts_are_compared_on_the_personas_who_answered_both():
    random = np.random.default_rng(0)
    means = random.normal([3, 3.2, 3.5], 0.5, (40, 3))
    means[random.random(means.shape) < 0.2] = np.nan
    found = paired(means, np.ones(40))
    for first, second in ((0, 1), (2, 0), (1, 2)):
        expected = stats.ttest_rel(means[:, first], means[:, second], nan_policy="omit")
        assert found.p[first, second] == pytest.approx(expected.pvalue)


def test_segments_are_compared_by_welchs_test():
    random = np.random.default_rng(1)
    first, second = random.normal(3, 1, 35), random.normal(3.4, 0.3, 60)
    found = unpaired([weighted_mean(each, np.ones(len(each))) for each in (first, second)])
    assert found.p[0, 1] == pytest.approx(stats.ttest_ind(first, second, equal_var=False).pvalue)


def test_weighted_errors_are_the_sandwich_estimator_on_the_effective_base():
    random = np.random.default_rng(2)
    means, weights = random.normal(3, 1, (50, 2)), random.lognormal(0, 0.7, 50)
    gaps, base = means[:, 0] - means[:, 1], effective_base(weights)
    expected = WLS(gaps, np.ones(50), weights).fit(cov_type="HC0")
    error = expected.bse[0] * (base / (base - 1)) ** 0.5
    mean = weighted_mean(gaps, weights)
    assert (mean.value, mean.variance**0.5) == pytest.approx((expected.params[0], error))
    p = 2 * stats.t.sf(abs(mean.value) / error, base - 1)
    assert paired(means, weights).p[0, 1] == pytest.approx(p)


def test_letters_are_corrected_and_need_a_base_of_30():
    p = np.array([[1, 0.03, 0.001], [0.03, 1, 0.04], [0.001, 0.04, 1]])
    gaps = np.subtract.outer([3, 2, 1], [3, 2, 1])
    found = Differences(gaps, p, np.full((3, 3), 30))
    pairs = np.triu_indices(3, 1)
    assert (found.ahead()[pairs] == multipletests(p[pairs], method="bonferroni")[0]).all()
    assert found.letters() == ["b C", "", ""]
    assert Differences(gaps, p, np.full((3, 3), 29)).letters() == ["", "", ""]


@pytest.mark.parametrize("spread", [0, 0.6])
def test_intervals_reach_their_coverage(spread):
    random, covered = np.random.default_rng(3), []
    for _ in range(3000):
        mean = weighted_mean(1 + 4 * random.beta(3, 2, 50), random.lognormal(0, spread, 50))
        covered.append(abs(mean.value - 3.4) < mean.margin)
    assert np.mean(covered) == pytest.approx(0.95, abs=0.012)


@pytest.mark.parametrize("concepts", [2, 6])
def test_identical_concepts_seldom_get_a_leader(concepts):
    alike = [{"name": str(n), "text": "x"} for n in range(concepts)]
    design = resolve(
        ssr.Study(concepts=alike, methods="ssr", panel={"size": 12, "demographics": False})
    )
    random, named = np.random.default_rng(4), []
    for _ in range(600):
        tastes = random.dirichlet(np.ones(5), 12)
        outcomes = (
            Outcome(Cell(0, who, 0, at, nth, "ssr"), "x", False, None, None, shares.tolist(), None)
            for who in range(12)
            for at in range(concepts)
            for nth, shares in enumerate(random.dirichlet(1 + 8 * tastes[who], 2))
        )
        named.append("leads" in verdict(find(design, outcomes).rankings[0][0]))
    assert 0.02 * (concepts == 2) <= np.mean(named) < 0.05 + 2 * (0.05 * 0.95 / 600) ** 0.5


@pytest.mark.parametrize(
    ("gap", "noise", "expected"),
    [
        (0.3, 0.1, ("above", True)),
        (-0.3, 0.1, ("below", True)),
        (0.05, 0.01, ("level", True)),
        (0.3, 3, ("level", False)),
    ],
)
def test_standing_against_a_benchmark(gap, noise, expected):
    found = standing(gap + noise * np.array([-1, 1] * 20), np.ones(40), margin=0.1, tests=3)
    assert (found.verdict, found.is_sure) == expected


def test_one_above_the_benchmark_is_not_also_too_close_to_it():
    concepts = [{"name": str(n), "text": "x"} for n in range(6)]
    study = ssr.Study(
        concepts=concepts, methods="ssr", benchmark="1", samples=1, panel={"size": 12}
    )
    # The gap's p is 0.007, which passes as one of 5 tests and fails as one of 15.
    tops = [[0.6 + 0.1 * (-1) ** who, 0.5, 0, 0, 0, 0] for who in range(12)]
    outcomes = (
        Outcome(
            Cell(0, who, 0, at, 0, "ssr"), "x", False, None, None, [1 - top, 0, 0, 0, top], None
        )
        for who, row in enumerate(tops)
        for at, top in enumerate(row)
    )
    ranking = find(resolve(study), outcomes).rankings[0][0]
    assert not ranking.ahead_alone[0, 1]
    assert ranking.scores[0].standing.verdict == "above"
    assert "0 leads" in verdict(ranking)
