"""Correlation across concepts, and how much of people's own repeatability it attains."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ssr_panel.analysis.summary import Floats
from ssr_panel.surveys.results import HumanResults

_HALVINGS = 2_000
_RESAMPLES = 1_000
_CELLS_AT_ONCE = 20_000_000


@dataclass(frozen=True)
class Halves:
    """The means of many random halvings, of shape (halvings, concepts). NaN for an empty half."""

    first: Floats
    second: Floats


def resamples(concepts: int) -> Floats:
    """How often each concept is drawn, of shape (resamples + 1, concepts). Row 0 is the data."""
    drawn = np.random.default_rng(0).multinomial(concepts, [1 / concepts] * concepts, _RESAMPLES)
    return np.vstack([np.ones(concepts), drawn])


def correlations(x: Floats, y: Floats, draws: Floats) -> Floats:
    """Pearson's, between the rows of x and y, under each row of `draws`. Shape (rows, draws)."""
    x, y = np.broadcast_arrays(np.atleast_2d(x), np.atleast_2d(y))
    both = np.isfinite(x + y)
    x, y = np.where(both, x, 0), np.where(both, y, 0)
    count, sum_x, sum_y = both @ draws.T, x @ draws.T, y @ draws.T
    spread_x, spread_y = count * (x * x @ draws.T) - sum_x**2, count * (y * y @ draws.T) - sum_y**2
    varies = np.minimum(spread_x, spread_y) > 1e-12 * count**2
    together = count * (x * y @ draws.T) - sum_x * sum_y
    return np.clip(together / np.sqrt(np.where(varies, spread_x * spread_y, np.nan)), -1, 1)


def average_correlation(x: Floats, y: Floats, draws: Floats) -> Floats:
    """Over the halvings. A half in which all concepts tie agrees with nothing."""
    average: Floats = np.nan_to_num(correlations(x, y, draws)).mean(axis=0)
    return average


def halve(human: HumanResults) -> Halves | None:
    """Each person's ratings stay together. Counts are taken to come from separate people."""
    random = np.random.default_rng(0)
    if (people := human.people) is not None:
        _, person = np.unique(people.person, return_inverse=True)
        count, at = person.max() + 1, (people.concept, person)
        weights, sums = (
            csr_array((each, at)) for each in (people.weight, people.weight * people.point)
        )
        step = max(1, min(_HALVINGS, _CELLS_AT_ONCE // count))
        firsts, seconds = [], []
        for _ in range(-(-_HALVINGS // step)):
            side = random.permuted(np.tile(np.arange(count) < count // 2, (step, 1)), axis=1).T
            firsts.append(_ratio(sums @ side, weights @ side).T)
            seconds.append(_ratio(sums @ ~side, weights @ ~side).T)
        return Halves(np.vstack(firsts), np.vstack(seconds))
    if human.shares is None or human.bases is None:
        return None
    counts = np.rint(human.shares * np.minimum(human.bases, 1e8)[:, None]).astype(int)
    drawn = [random.multivariate_hypergeometric(it, it.sum() // 2, _HALVINGS) for it in counts]
    first, points = np.stack(drawn, axis=1), np.arange(float(counts.shape[1]))
    return Halves(*(_ratio(half @ points, half.sum(axis=2)) for half in (first, counts - first)))


def _ratio(sums: Floats, weights: Floats) -> Floats:
    return sums / np.where(weights > 0, weights, np.nan)
