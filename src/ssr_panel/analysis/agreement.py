"""How closely two sets of results agree."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ssr_panel.errors import InputError


def ks_similarity(p: ArrayLike, q: ArrayLike) -> float | NDArray[np.float64]:
    """One less the largest gap between two cumulative distributions over the same scale.

    `p` and `q` are shares or counts, from the lowest point to the highest along the last axis. Two
    single distributions give a number from 0 to 1; stacks of them give an array.
    """
    first, second = _cumulative(p, "p"), _cumulative(q, "q")
    if first.shape[-1] != second.shape[-1]:
        raise InputError(
            f"p has {first.shape[-1]} points and q has {second.shape[-1]}. Use the same scale."
        )
    similarity: NDArray[np.float64] = 1 - np.abs(first - second).max(axis=-1)
    return similarity if similarity.ndim else float(similarity)


def _cumulative(values: ArrayLike, name: str) -> NDArray[np.float64]:
    shares = np.asarray(values, np.float64)
    if not shares.ndim or not (np.isfinite(shares) & (shares >= 0)).all():
        raise InputError(f"{name} must be a list of finite shares or counts of 0 or more.")
    if not shares.any(axis=-1).all():
        raise InputError(f"{name} adds up to 0, so it is not a distribution.")
    running = shares.cumsum(axis=-1)
    cumulative: NDArray[np.float64] = running / running[..., -1:]
    return cumulative


def others_average(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each row, the equal-weight mean of the other rows: a guess that knows no concept."""
    average: NDArray[np.float64] = (values.sum(axis=0) - values) / (len(values) - 1)
    return average
