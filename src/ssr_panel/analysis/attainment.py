"""Correlation across concepts, and how much of people's own repeatability it attains."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from scipy.sparse import csr_array

from ssr_panel.analysis.summary import Floats
from ssr_panel.surveys.results import HumanResults, People

_HALVINGS = 2_000
_RESAMPLES = 1_000
# People times halvings, to bound the memory.
_CELLS_AT_ONCE = 20_000_000
# NumPy's hypergeometric sampler takes fewer than a billion items.
_LARGEST_BASE = 1e8


@dataclass(frozen=True)
class Halves:
    """The means of many random halvings, of shape (halvings, concepts). NaN for an empty half."""

    first: Floats
    second: Floats


def resamples(concepts: int) -> Floats:
    """Bootstrap samples of the concepts, as how often each is drawn with replacement.

    The shape is (resamples + 1, concepts). Row 0 is all ones, which gives the data as they are.

    Reference: Efron and Tibshirani (1993), An Introduction to the Bootstrap.
    """
    drawn = np.random.default_rng(0).multinomial(concepts, [1 / concepts] * concepts, _RESAMPLES)
    return np.vstack([np.ones(concepts), drawn])


def correlations(x: Floats, y: Floats, draws: Floats) -> Floats:
    """How closely two sets of results rise and fall together across concepts: Pearson's r.

        r = (n Sxy - Sx Sy) / sqrt((n Sxx - Sx^2) * (n Syy - Sy^2))

    Each sum S, and the count n, takes a concept as often as it is drawn, and skips one that is NaN
    on either side.

    Args:
        x: Shape (rows, concepts) or (concepts,).
        y: The same.
        draws: Shape (draws, concepts), as from `resamples`.

    Returns:
        Shape (rows, draws). NaN where either side doesn't vary.
    """
    x, y = np.broadcast_arrays(np.atleast_2d(x), np.atleast_2d(y))
    has_both = np.isfinite(x + y)
    x = np.where(has_both, x, 0)
    y = np.where(has_both, y, 0)

    count = has_both @ draws.T
    sum_x = x @ draws.T
    sum_y = y @ draws.T
    spread_x = count * ((x * x) @ draws.T) - sum_x**2
    spread_y = count * ((y * y) @ draws.T) - sum_y**2
    joint_spread = count * ((x * y) @ draws.T) - sum_x * sum_y

    both_vary = np.minimum(spread_x, spread_y) > 1e-12 * count**2
    scale = np.sqrt(np.where(both_vary, spread_x * spread_y, np.nan))
    return np.clip(joint_spread / scale, -1, 1)


def average_correlation(x: Floats, y: Floats, draws: Floats) -> Floats:
    """The mean of `correlations` over the rows, which are halvings. Shape (draws,).

    A half in which all concepts tie agrees with nothing, and counts as 0.
    """
    average: Floats = np.nan_to_num(correlations(x, y, draws)).mean(axis=0)
    return average


def halve(human: HumanResults) -> Halves | None:
    """Split the people in two at random, many times. None without people or counts to split."""
    random = np.random.default_rng(0)
    if human.people is not None:
        return _halve_people(human.people, random)
    if human.shares is None or human.bases is None:
        return None
    return _halve_counts(human.shares, human.bases, random)


def _halve_people(people: People, random: np.random.Generator) -> Halves:
    """Each person's ratings stay together."""
    _, person = np.unique(people.person, return_inverse=True)
    count = person.max() + 1
    # Both have the shape (concepts, people).
    weights = csr_array((people.weight, (people.concept, person)))
    weighted_points = csr_array((people.weight * people.point, (people.concept, person)))

    def means_of(is_in_half: np.ndarray) -> Floats:
        return _ratio(weighted_points @ is_in_half, weights @ is_in_half).T

    batch_size = max(1, min(_HALVINGS, _CELLS_AT_ONCE // count))
    unshuffled = np.arange(count) < count // 2
    firsts, seconds = [], []
    for _ in range(ceil(_HALVINGS / batch_size)):
        is_in_first = random.permuted(np.tile(unshuffled, (batch_size, 1)), axis=1).T
        firsts.append(means_of(is_in_first))
        seconds.append(means_of(~is_in_first))
    return Halves(np.vstack(firsts), np.vstack(seconds))


def _halve_counts(shares: Floats, bases: Floats, random: np.random.Generator) -> Halves:
    """Each concept's counts are taken to come from separate people."""
    counts = np.rint(shares * np.minimum(bases, _LARGEST_BASE)[:, None]).astype(int)
    drawn = [random.multivariate_hypergeometric(row, row.sum() // 2, _HALVINGS) for row in counts]
    first = np.stack(drawn, axis=1)
    points = np.arange(float(counts.shape[1]))

    def means_of(half: np.ndarray) -> Floats:
        return _ratio(half @ points, half.sum(axis=2))

    return Halves(means_of(first), means_of(counts - first))


def _ratio(sums: Floats, weights: Floats) -> Floats:
    return sums / np.where(weights > 0, weights, np.nan)
