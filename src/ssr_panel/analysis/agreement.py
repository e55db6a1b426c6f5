"""How closely two sets of results agree."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ssr_panel.errors import InputError


def ks_similarity(p: ArrayLike, q: ArrayLike) -> float | NDArray[np.float64]:
    """How alike two distributions over the same scale are, from 0 to 1 for identical ones.

    It is one less the Kolmogorov-Smirnov distance. With P and Q as the cumulative shares:

        similarity = 1 - max over k of |P[k] - Q[k]|

    Args:
        p: Shares or counts, from the lowest point to the highest. Shape (..., points).
        q: The same, in a shape that broadcasts with that of `p`.

    Returns:
        A number for two single distributions, and an array of shape (...) for stacks of them.

    Reference: Maier et al. (2025), "LLMs Reproduce Human Purchase Intent via Semantic Similarity
    Elicitation of Likert Ratings".
    """
    first, second = _cumulative(p, "p"), _cumulative(q, "q")
    if first.shape[-1] != second.shape[-1]:
        raise InputError(
            f"p has {first.shape[-1]} points and q has {second.shape[-1]}.", "Use the same scale."
        )
    similarity: NDArray[np.float64] = 1 - np.abs(first - second).max(axis=-1)
    return similarity if similarity.ndim else float(similarity)


def _cumulative(values: ArrayLike, name: str) -> NDArray[np.float64]:
    shares = np.asarray(values, np.float64)
    is_valid = np.isfinite(shares) & (shares >= 0)
    if shares.ndim == 0 or not is_valid.all():
        raise InputError(f"{name} must be a list of finite shares or counts of 0 or more.")
    if not shares.any(axis=-1).all():
        raise InputError(f"{name} adds up to 0, so it is not a distribution.")
    running = shares.cumsum(axis=-1)
    cumulative: NDArray[np.float64] = running / running[..., -1:]
    return cumulative


def others_average(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """The baseline to beat: each concept guessed from the others, without reading it.

        guess[i] = (sum(values) - values[i]) / (concepts - 1)

    The shape, (concepts, ...), stays the same.
    """
    average: NDArray[np.float64] = (values.sum(axis=0) - values) / (len(values) - 1)
    return average
