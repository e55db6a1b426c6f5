"""The figures by which synthetic results are scored against people's, and their intervals."""

from typing import Any

import numpy as np
from scipy.special import ndtr

from ssr_panel.analysis.agreement import ks_similarity, others_average
from ssr_panel.analysis.attainment import average_correlation, correlations, halve, resamples
from ssr_panel.analysis.summary import TIE, Floats, t_critical
from ssr_panel.surveys.results import HumanResults

FEWEST_FOR_CORRELATION = 3
_FEWEST_FOR_ATTAINMENT = 5
_FEWEST_FOR_INTERVALS = 5
_LEAST_RELIABILITY = 0.3
# A resample's reliability can be near 0 or below it, and attainment divides by it.
_SMALLEST_DIVISOR = 0.05

Interval = tuple[float, float]
# Figures by name. Each has its value on the data, and then on every resample of the concepts.
_Resampled = dict[str, Floats]


def compare(synthetic: Floats, human: HumanResults) -> dict[str, Any]:
    """How close the synthetic results are to people's, as the fields of an `Agreement`.

    With s and h as a concept's synthetic and human result, and r as Pearson's across concepts:

        error = mean(|s - h|)
        bias = mean(s - h)
        ks_similarity = the mean of each concept's `ks_similarity`
        correlation = r(s, h)
        reliability = the mean, over random halvings of the people, of r(one half, the other)
        attainment = the mean, over those halvings, of r(one half, s), divided by reliability

    `error_constant` and `ks_constant` score the other concepts' average in place of s. If people's
    scale has another length, only the figures that rest on r or on the concepts' order are given.

    Args:
        synthetic: Distributions, of shape (concepts, points).
        human: People's results for the same concepts.

    Reference: Maier et al. (2025), "LLMs Reproduce Human Purchase Intent via Semantic Similarity
    Elicitation of Likert Ratings", for KS similarity and attainment.
    """
    count = len(synthetic)
    if count == 0:
        return {"reason": "No concept has both human ratings and a result to score."}
    draws = resamples(count)
    synthetic_values = human.measured(synthetic)

    by_concept = {} if human.other_scale else _figures_by_concept(synthetic, human)
    resampled = {name: draws @ values / count for name, values in by_concept.items()}
    correlation_figures, why_not = _correlation_figures(synthetic_values, human, draws)
    resampled |= correlation_figures

    reasons = []
    if human.other_scale:
        reasons.append(
            f"People answered on {human.other_scale.points} points and the panel on "
            f"{synthetic.shape[1]}, so there is no KS similarity, error or bias: those need the "
            "same scale."
        )
    if human.shares is None:
        reasons.append("The file has no distributions, which KS similarity and attainment need.")
    if why_not:
        reasons.append(why_not)
    intervals = {}
    if count >= _FEWEST_FOR_INTERVALS:
        intervals = {name: _interval(values[1:], count) for name, values in resampled.items()}
    return {
        **{name: float(values[0]) for name, values in resampled.items()},
        **_pair_counts(synthetic_values, human),
        "measure": human.measure,
        "intervals": intervals,
        "reason": " ".join(reasons) or None,
    }


def _figures_by_concept(synthetic: Floats, human: HumanResults) -> dict[str, Floats]:
    """The figures that are means over the concepts, before that mean. Each is (concepts,)."""
    gaps = human.measured(synthetic) - human.values
    figures = {"error": np.abs(gaps), "bias": gaps}
    if human.shares is not None:
        figures["ks_similarity"] = np.asarray(ks_similarity(synthetic, human.shares))
    if len(synthetic) > 1:
        figures["error_constant"] = np.abs(others_average(human.values) - human.values)
        if human.shares is not None:
            constant = others_average(human.shares)
            figures["ks_constant"] = np.asarray(ks_similarity(constant, human.shares))
    return figures


def _correlation_figures(
    synthetic_values: Floats, human: HumanResults, draws: Floats
) -> tuple[_Resampled, str | None]:
    """Correlation, reliability and attainment, as far as the data allow, and why no further."""
    figures: _Resampled = {}
    count = len(synthetic_values)
    if count < FEWEST_FOR_CORRELATION:
        return figures, f"A correlation needs {FEWEST_FOR_CORRELATION} concepts, not {count}."
    correlation = correlations(synthetic_values, human.values, draws)[0]
    if np.isnan(correlation[0]):
        return figures, "All concepts have the same result, so there is no correlation."
    figures["correlation"] = correlation

    if human.shares is None:
        # `compare` gives this reason, since it holds for KS similarity too.
        return figures, None
    if count < _FEWEST_FOR_ATTAINMENT:
        return figures, f"Attainment needs {_FEWEST_FOR_ATTAINMENT} concepts, not {count}."
    halves = halve(human)
    if halves is None:
        return figures, "The file has shares but no bases, which attainment needs."
    reliability = average_correlation(halves.first, halves.second, draws)
    figures["reliability"] = reliability

    if reliability[0] < _LEAST_RELIABILITY:
        return figures, (
            f"Two halves of the people barely agree with each other (r = {reliability[0]:.2f}), so "
            "attainment would mean nothing."
        )
    attained = average_correlation(halves.first, synthetic_values, draws)
    figures["attainment"] = attained / np.maximum(reliability, _SMALLEST_DIVISOR)
    return figures, None


def _interval(resampled: Floats, concepts: int) -> Interval:
    """Where a figure could be with other concepts like these: a 95% expanded percentile interval.

    Resamples of a few concepts vary less than new concepts would, so the middle 95% of them is too
    narrow. This reaches as far into their tails as a t interval would. For n concepts, and Phi as
    the normal distribution function, its ends are the resamples' quantiles at:

        Phi(± t_critical(n - 1) * sqrt(n / (n - 1)))

    Reference: Hesterberg (2015), "What Teachers Should Know About the Bootstrap".
    """
    reach = t_critical(concepts - 1) * (concepts / (concepts - 1)) ** 0.5
    low, high = np.nanquantile(resampled, ndtr([-reach, reach]))
    return float(low), float(high)


def _pair_counts(synthetic_values: Floats, human: HumanResults) -> dict[str, int]:
    """How many pairs of concepts people tell apart, and how many of those the panel puts in order.

    Each pair gets an unpaired z test at 95%, with no correction. A synthetic tie is not in order.

        told apart: gap > 1.96 * sqrt(v1 + v2), where v = the ratings' variance / (base - 1)
    """
    values = human.values
    has_only_means = human.shares is None and human.measure == "mean"
    if human.bases is None or has_only_means:
        return {}
    if human.shares is None:
        # These are top-two shares, so each answer is a yes or a no.
        rating_variances = values * (1 - values)
    else:
        points = human.start + np.arange(human.shares.shape[1])
        rating_variances = (human.shares * (points - values[:, None]) ** 2).sum(axis=1)
    variances = rating_variances / np.maximum(human.bases - 1, 0.5)
    # One person's rating tells nothing apart.
    variances = np.where(human.bases > 1.5, variances, np.inf)

    gaps = values[:, None] - values
    told_apart = gaps > 1.96 * np.sqrt(variances[:, None] + variances) + 1e-9
    in_order = told_apart & (synthetic_values[:, None] > synthetic_values + TIE)
    return {"pairs_told_apart": int(told_apart.sum()), "pairs_in_order": int(in_order.sum())}
