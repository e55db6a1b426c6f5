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
    """Each row's mean less each column's. What can't be tested has a p of NaN."""

    gaps: Floats
    p: Floats
    """Two-sided, and not corrected."""
    bases: Floats
    """The smaller effective base of each pair."""

    def ahead(self, tests: float | None = None, error_rate: float = ERROR_RATE) -> np.ndarray:
        """Whether the row is clearly above the column. By default, all pairs count as tests."""
        count = len(self.gaps)
        tests = count * (count - 1) / 2 if tests is None else tests
        return (self.gaps > TIE) & (self.p * max(tests, 1) < error_rate)

    def letters(self, tests: float | None = None) -> list[str]:
        """For each row, the columns that it beats: upper case at 95%, and lower case at 90%."""
        tested = self.bases >= SMALLEST_TESTED_BASE - 1e-9
        sure, likely = (
            self.ahead(tests, it) & tested for it in (ERROR_RATE, _LOWER_CASE_ERROR_RATE)
        )
        return [
            " ".join(
                letter(at) if sure[row, at] else letter(at).lower()
                for at in np.flatnonzero(each).tolist()
            )
            for row, each in enumerate(likely)
        ]


def letter(at: int) -> str:
    return (letter(at // 26 - 1) if at >= 26 else "") + ascii_uppercase[at % 26]


def paired(means: Floats, weights: Floats) -> Differences:
    """t tests between the columns of (personas, concepts), on the personas who answered both."""
    answered = np.isfinite(means).astype(float)
    # Taking off each persona's level changes no difference, and keeps the sums small.
    levels = np.nan_to_num(means).sum(axis=1) / np.maximum(answered.sum(axis=1), 1)
    x = np.nan_to_num(means - levels[:, None])
    once, twice = weights[:, None] * answered, weights[:, None] ** 2 * answered
    total, squared = once.T @ answered, twice.T @ answered
    sums, heavy, squares = (
        (once * x).T @ answered,
        (twice * x).T @ answered,
        (twice * x * x).T @ answered,
    )
    with np.errstate(invalid="ignore", divide="ignore"):
        gaps, bases = (sums - sums.T) / total, total**2 / squared
        scatter = (
            squares
            + squares.T
            - 2 * (twice * x).T @ x
            - 2 * gaps * (heavy - heavy.T)
            + gaps**2 * squared
        )
        variances = np.maximum(scatter, 0) / total**2 * bases / (bases - 1)
        return Differences(gaps, _p(gaps, variances, bases - 1, bases), bases)


def unpaired(means: Sequence[Mean | None]) -> Differences:
    """Welch's tests between separate groups of personas."""
    values, variances, bases = np.array(
        [(it.value, it.variance, it.base) if it else (np.nan,) * 3 for it in means]
    ).T
    gaps, both = values[:, None] - values, variances[:, None] + variances
    smaller = np.minimum(bases[:, None], bases)
    with np.errstate(invalid="ignore", divide="ignore"):
        parts = variances**2 / (bases - 1)
        freedom = np.where(both > 0, both**2 / (parts[:, None] + parts), smaller - 1)
        return Differences(gaps, _p(gaps, both, freedom, smaller), smaller)


def _p(gaps: Floats, variances: Floats, freedom: Floats, bases: Floats) -> Floats:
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
    """Above or below takes a gap of at least `margin` that is also clear of the noise."""
    gap = weighted_mean(gaps, weights, error_rate=ERROR_RATE / max(tests, 1))
    if not gap or gap.margin is None:
        return None
    size, noise = abs(gap.value), gap.margin
    if size >= margin and size > noise + TIE:
        return Standing(gap, "above" if gap.value > 0 else "below", True)
    return Standing(gap, "level", size + noise <= margin)
