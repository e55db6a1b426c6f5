"""Which differences are larger than the simulation's noise, with Bonferroni's correction."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal

import numpy as np
from scipy.special import stdtr

from ssr_panel.analysis.summary import ERROR_RATE, SMALLEST_BASE, TIE, Floats, Mean, weighted_mean

SMALLEST_TESTED_BASE = 30
_LOWER_CASE_ERROR_RATE = 0.10


@dataclass(frozen=True)
class Differences:
    """Every pair of some means, in arrays of shape (means, means)."""

    gaps: Floats
    """The row's mean less the column's."""
    p: Floats
    """Two-sided, and not corrected. NaN for a pair that can't be tested."""
    bases: Floats
    """The effective base: of those who answered both, or of the smaller of two separate groups."""

    def ahead(self, tests: float | None = None, error_rate: float = ERROR_RATE) -> np.ndarray:
        """Whether the row is clearly above the column, allowing for the number of tests made.

            ahead = gap > 0 and p * tests < error_rate

        By default, all pairs count as tests.

        Reference: Dunn (1961), "Multiple Comparisons among Means".
        """
        if tests is None:
            tests = count_pairs(len(self.gaps))
        return (self.gaps > TIE) & (self.p * max(tests, 1) < error_rate)

    def letters(self, tests: float | None = None) -> list[str]:
        """For each row, the columns that it beats: upper case at 95%, and lower case at 90%."""
        tested = is_large_enough_to_test(self.bases)
        surely = self.ahead(tests, ERROR_RATE) & tested
        probably = self.ahead(tests, _LOWER_CASE_ERROR_RATE) & tested
        rows = []
        for beats_surely, beats_probably in zip(surely, probably, strict=True):
            beaten = [
                letter(column) if beats_surely[column] else letter(column).lower()
                for column in np.flatnonzero(beats_probably).tolist()
            ]
            rows.append(" ".join(beaten))
        return rows


def count_pairs(count: int) -> float:
    return count * (count - 1) / 2


def is_large_enough_to_test(bases: Floats | float) -> np.ndarray:
    """Rounding can leave the effective base of 30 equal weights just under 30."""
    return np.asarray(bases >= SMALLEST_TESTED_BASE - 1e-9)


def letter(position: int) -> str:
    """As a spreadsheet names its columns: A for 0, Z for 25, AA for 26."""
    rounds, last = divmod(position, len(ascii_uppercase))
    if rounds == 0:
        return ascii_uppercase[last]
    return letter(rounds - 1) + ascii_uppercase[last]


def paired(means: Floats, weights: Floats, smallest_gap: float = 0.0) -> Differences:
    """Whether the same personas rate one concept above another: paired t tests.

    For two concepts, take the personas who answered both, with weights w, effective base n, and
    differences d between their two ratings:

        gap = sum(w * d) / sum(w)
        variance = sum(w^2 * (d - gap)^2) / sum(w)^2 * n / (n - 1)
        t = gap / sqrt(variance), on n - 1 degrees of freedom

    This is `weighted_mean` of d. The square is multiplied out here, so that a few matrix products
    give the sums for all pairs at once.

    Args:
        means: Shape (personas, concepts), with NaN for no rating.
        weights: Shape (personas,).
        smallest_gap: A smaller one gets a p of 1, however alike the personas are.

    Reference: Student (1908), "The Probable Error of a Mean".
    """
    answered = np.isfinite(means).astype(float)
    # Taking off each persona's level changes no difference, and keeps the sums small.
    levels = np.nan_to_num(means).sum(axis=1) / np.maximum(answered.sum(axis=1), 1)
    x = np.nan_to_num(means - levels[:, None])
    w = weights[:, None] * answered
    w2 = weights[:, None] ** 2 * answered

    # Each sum is over those who answered both. x is the row's rating, and y the column's.
    sum_w = w.T @ answered
    sum_w2 = w2.T @ answered
    sum_w_x = (w * x).T @ answered
    sum_w2_x = (w2 * x).T @ answered
    sum_w2_xx = (w2 * x * x).T @ answered
    sum_w2_xy = (w2 * x).T @ x
    sum_w2_d = sum_w2_x - sum_w2_x.T
    sum_w2_dd = sum_w2_xx + sum_w2_xx.T - 2 * sum_w2_xy

    with np.errstate(invalid="ignore", divide="ignore"):
        gaps = (sum_w_x - sum_w_x.T) / sum_w
        bases = sum_w**2 / sum_w2
        scatter = sum_w2_dd - 2 * gaps * sum_w2_d + gaps**2 * sum_w2
        variances = np.maximum(scatter, 0) / sum_w**2 * bases / (bases - 1)
        p = _two_sided_p(gaps, variances, bases - 1, bases)
    return Differences(gaps, np.where(np.abs(gaps) < smallest_gap, 1.0, p), bases)


def unpaired(means: Sequence[Mean | None]) -> Differences:
    """Whether one group of personas rates above a separate one: Welch's t tests.

    For two means with variances v1 and v2, and effective bases n1 and n2:

        t = gap / sqrt(v1 + v2)
        degrees of freedom = (v1 + v2)^2 / (v1^2 / (n1 - 1) + v2^2 / (n2 - 1))

    Reference: Welch (1947), "The Generalization of 'Student's' Problem when Several Different
    Population Variances are Involved".
    """
    values = np.array([mean.value if mean else np.nan for mean in means])
    variances = np.array([mean.variance if mean else np.nan for mean in means])
    bases = np.array([mean.base if mean else np.nan for mean in means])

    gaps = values[:, None] - values
    gap_variances = variances[:, None] + variances
    smaller_bases = np.minimum(bases[:, None], bases)
    with np.errstate(invalid="ignore", divide="ignore"):
        terms = variances**2 / (bases - 1)
        welch_freedom = gap_variances**2 / (terms[:, None] + terms)
        # Where neither group varies, that is 0 / 0.
        freedom = np.where(gap_variances > 0, welch_freedom, smaller_bases - 1)
        p = _two_sided_p(gaps, gap_variances, freedom, smaller_bases)
    return Differences(gaps, p, smaller_bases)


def _two_sided_p(gaps: Floats, variances: Floats, freedom: Floats, bases: Floats) -> Floats:
    p = 2 * stdtr(freedom, -np.abs(gaps) / np.sqrt(variances))
    return np.where(bases >= SMALLEST_BASE, p, np.nan)


@dataclass(frozen=True)
class Standing:
    """A stimulus against the benchmark."""

    gap: Mean
    verdict: Literal["above", "level", "below"]
    is_sure: bool
    """False for one that is level only because the noise is too large to tell."""


def standing(gaps: Floats, weights: Floats, margin: float, tests: int) -> Standing | None:
    """Whether a stimulus is above, level with or below the benchmark. None on too small a base.

    With `noise` as half the width of the mean gap's t interval, at 1 - ERROR_RATE / tests:

        above or below: |gap| >= margin and |gap| > noise
        surely level: |gap| + noise <= margin

    Args:
        gaps: Each persona's rating less its rating of the benchmark. Shape (personas,).
        weights: Shape (personas,).
        margin: The smallest gap that matters, in points of the scale.
        tests: How many comparisons share the error rate.
    """
    gap = weighted_mean(gaps, weights, error_rate=ERROR_RATE / max(tests, 1))
    if not gap or gap.margin is None:
        return None
    size, noise = abs(gap.value), gap.margin
    if size >= margin and size > noise + TIE:
        return Standing(gap, "above" if gap.value > 0 else "below", is_sure=True)
    return Standing(gap, "level", is_sure=size + noise <= margin)
