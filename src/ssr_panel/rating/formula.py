"""The SSR formula (Maier et al. 2025, arXiv:2510.08338), as pure functions of arrays."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ssr_panel.errors import InputError

Floats = NDArray[np.float64]

# Rounding leaves equal similarities about 1e-16 apart, and the formula would magnify that fully.
_TIE = 1e-12
# Rows are taken in blocks that fit the processor's cache, so the input is never copied whole.
_BLOCK_ROWS = 1024


def distributions(
    answers: ArrayLike, anchors: ArrayLike, *, epsilon: float = 0.0, temperature: float = 1.0
) -> Floats:
    """Turn embedded answers into distributions over the points of a scale.

    In each anchor set, a point's share is its similarity to the answer less the set's lowest. The
    sets are then averaged. A set whose similarities all tie gives a uniform distribution.

    Args:
        answers: Shape (n, d). The vectors need not have unit length.
        anchors: Shape (sets, points, d), from the lowest point to the highest.
        epsilon: Added to the least similar anchor of each set, which otherwise gets nothing.
            Similarity is (1 + cosine) / 2.
        temperature: The average is raised to the power 1 / temperature and renormalised. At 0,
            the likeliest point gets everything.

    Returns:
        Shape (n, points). Each row adds up to 1.
    """
    return from_similarities(
        similarities(answers, anchors), epsilon=epsilon, temperature=temperature
    )


def similarities(answers: ArrayLike, anchors: ArrayLike) -> Floats:
    """(1 + cosine) / 2 of each answer with each anchor. Shape (n, sets, points)."""
    rows, sets = _numbers(answers, "answers"), _numbers(anchors, "anchors")
    if sets.ndim != 3 or 0 in sets.shape or sets.shape[1] < 2:
        raise InputError(
            f"anchors need the shape (sets, points, d) with 2 or more points, not {sets.shape}."
        )
    if rows.ndim != 2 or rows.shape[1] != sets.shape[2]:
        raise InputError(
            f"answers must have the shape (n, {sets.shape[2]}) to match the anchors, not "
            f"{rows.shape}. Embed both with the same model."
        )
    directions = np.concatenate(
        [
            vectors / lengths[:, None]
            for at, statements in enumerate(sets)
            for vectors, lengths in [_measured(statements, f"anchors[{at}]", 0)]
        ]
    )
    cosines = np.empty((len(rows), len(directions)))
    for start in range(0, len(rows), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        vectors, lengths = _measured(rows[block], "answers", start)
        cosines[block] = (1 + vectors @ directions.T / lengths[:, None]) / 2
    return cosines.reshape(len(rows), *sets.shape[:2])


def from_similarities(
    similarity: Floats, *, epsilon: float = 0.0, temperature: float = 1.0
) -> Floats:
    """The rest of the formula: (n, sets, points) to (n, points)."""
    for name, value in (("epsilon", epsilon), ("temperature", temperature)):
        if not 0 <= value < np.inf:
            raise InputError(f"{name} must be a finite number of 0 or more, not {value}.")
    result = np.empty((len(similarity), similarity.shape[2]))
    for start in range(0, len(similarity), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        # NumPy reduces slowly along a short last axis, so the rows go last.
        by_point = np.ascontiguousarray(similarity[block].T)
        result[block] = _tempered(_average_of_sets(by_point, epsilon), temperature).T
    return result


def _average_of_sets(similarity: Floats, epsilon: float) -> Floats:
    mass = similarity - similarity.min(axis=0)
    tied = mass.max(axis=0) <= _TIE
    if epsilon:
        # As in the authors' package, only the first of several equally distant anchors gets it.
        np.put_along_axis(mass, (mass <= _TIE).argmax(axis=0)[None], epsilon, axis=0)
    mass[:, tied] = 1
    average: Floats = (mass / mass.sum(axis=0)).mean(axis=1)
    return average


def _tempered(shares: Floats, temperature: float) -> Floats:
    if temperature == 1:
        return shares
    # With the largest share at exactly 1, no power can make them all underflow.
    relative = shares / shares.max(axis=0)
    relative[relative >= 1 - _TIE] = 1
    powered = relative ** (1 / float(temperature) if temperature else np.inf)
    tempered: Floats = powered / powered.sum(axis=0)
    return tempered


def _numbers(values: ArrayLike, name: str) -> NDArray[np.floating]:
    try:
        array = np.asarray(values)
        return array if array.dtype.kind == "f" else array.astype(np.float64)
    except (TypeError, ValueError):
        raise InputError(
            f"{name} must be vectors of numbers, all of one length. To rate texts, use Rater."
        ) from None


def unit(vectors: Floats) -> Floats:
    """The vectors at length one. A vector of zeros stays as it is."""
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30)
    return scaled


def _measured(rows: NDArray[np.floating], name: str, first: int) -> tuple[Floats, Floats]:
    """The rows in double precision, and their lengths."""
    vectors = np.asarray(rows, np.float64)
    squares = np.einsum("ij,ij->i", vectors, vectors)
    if ((squares > 1e-200) & (squares < 1e200)).all():
        return vectors, np.sqrt(squares)
    largest = np.abs(vectors).max(axis=1)
    for at in np.flatnonzero(~np.isfinite(largest) | (largest == 0)):
        fault = "is all zeros" if largest[at] == 0 else "is not finite: it holds NaN or infinity"
        raise InputError(
            f"The vector {name}[{first + at}] {fault}, so it has no direction. Embed its text "
            "again, or leave it out."
        )
    return _measured(vectors / largest[:, None], name, first)
