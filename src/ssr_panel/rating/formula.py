"""The SSR formula (Maier et al. 2025, arXiv:2510.08338), as pure functions of arrays."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ssr_panel.errors import InputError
from ssr_panel.hardware import usable_cores

Floats = NDArray[np.float64]

# Rounding leaves equal similarities about 1e-16 apart, and the formula would magnify that fully.
_TIE = 1e-12
# Single precision can't rate a row whose similarities are this close.
_NEAR_TIE = 1e-4
# Rows are taken in blocks that fit the processor's cache, so the input is never copied whole.
_BLOCK_ROWS = 2048
# From here on, threads are worth starting, and float32 vectors are multiplied as they are.
_MANY_ROWS = 50_000
# The limit on BLAS is the whole process's, so two callers at once would restore it wrongly.
_USING_ALL_CORES = Lock()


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
    _check_settings(epsilon, temperature)
    rows, directions = _rows_and_directions(answers, anchors)
    sets, points, _ = directions.shape
    # Epsilon and temperature can magnify rounding without limit.
    is_single = (
        rows.dtype == np.float32 and len(rows) >= _MANY_ROWS and (epsilon, temperature) == (0, 1)
    )
    # Only differences within a set count. Taking them first saves products, and keeps digits.
    steps = np.concatenate((directions[:, 1:] - directions[:, :1]).swapaxes(0, 1) / 2)
    result = np.empty((len(rows), points))

    def rate(some: NDArray[Any], first: int, precision: type) -> tuple[Floats, NDArray[Any]]:
        vectors, lengths = _measured(np.asarray(some, precision), "answers", first)
        similarity: NDArray[Any] = np.zeros((points, sets, len(vectors)), precision)
        products = steps.astype(precision) @ vectors.T
        np.divide(products, lengths, out=similarity[1:].reshape(products.shape))
        shares, spreads = _average_of_sets(similarity, epsilon)
        return _tempered(shares, temperature).T, spreads

    def fill(block: slice) -> None:
        result[block], spreads = rate(rows[block], block.start, np.float32 if is_single else float)
        if is_single and (close := spreads < _NEAR_TIE).any():
            result[block][close] = rate(rows[block][close], block.start, float)[0]

    _in_blocks(len(rows), fill)
    return result


def similarities(answers: ArrayLike, anchors: ArrayLike) -> Floats:
    """(1 + cosine) / 2 of each answer with each anchor. Shape (n, sets, points)."""
    rows, directions = _rows_and_directions(answers, anchors)
    flat = np.concatenate(directions)
    result = np.empty((len(rows), len(flat)))

    def fill(block: slice) -> None:
        vectors, lengths = _measured(np.asarray(rows[block], np.float64), "answers", block.start)
        result[block] = (1 + vectors @ flat.T / lengths[:, None]) / 2

    _in_blocks(len(rows), fill)
    return result.reshape(len(rows), *directions.shape[:2])


def from_similarities(similarity: Floats) -> Floats:
    """The rest of the formula, with its defaults: (n, sets, points) to (n, points)."""
    result = np.empty((len(similarity), similarity.shape[2]))

    def fill(block: slice) -> None:
        result[block] = _average_of_sets(similarity[block].T.copy(), 0)[0].T

    _in_blocks(len(similarity), fill)
    return result


def _in_blocks(count: int, fill: Callable[[slice], None]) -> None:
    blocks = [slice(start, start + _BLOCK_ROWS) for start in range(0, count, _BLOCK_ROWS)]
    if count < _MANY_ROWS:
        for block in blocks:
            fill(block)
        return
    from threadpoolctl import threadpool_limits

    # A block on each core is faster than every core on each block's small product.
    with _USING_ALL_CORES, threadpool_limits(1, "blas"), ThreadPoolExecutor(usable_cores()) as pool:
        list(pool.map(fill, blocks))


def _check_settings(epsilon: float, temperature: float) -> None:
    for name, value in (("epsilon", epsilon), ("temperature", temperature)):
        if not 0 <= value < np.inf:
            raise InputError(f"{name} must be a finite number of 0 or more, not {value}.")


def _rows_and_directions(answers: ArrayLike, anchors: ArrayLike) -> tuple[NDArray[Any], Floats]:
    """The answers as they are, and the anchors at length one."""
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
    measured = (_measured(it.astype(np.float64), f"anchors[{at}]", 0) for at, it in enumerate(sets))
    return rows, np.array([vectors / lengths[:, None] for vectors, lengths in measured])


def _average_of_sets(mass: NDArray[Any], epsilon: float) -> tuple[Floats, NDArray[Any]]:
    """Shares of shape (points, n), and each row's least spread of similarities in any set.

    The similarities, of shape (points, sets, n), are overwritten. The rows go last, since NumPy
    reduces slowly along a short last axis.
    """
    mass -= mass.min(axis=0)
    spreads = mass.max(axis=0)
    if epsilon:
        # As in the authors' package, only the first of several equally distant anchors gets it.
        np.put_along_axis(mass, (mass <= _TIE).argmax(axis=0)[None], epsilon, axis=0)
    if (tied := spreads <= _TIE).any():
        mass[:, tied] = 1
    mass /= mass.sum(axis=0)
    totals = mass.sum(axis=1).astype(np.float64)
    return totals / totals.sum(axis=0), spreads.min(axis=0)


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
        return array if array.dtype.kind in "fiu" else array.astype(np.float64)
    except (TypeError, ValueError):
        raise InputError(
            f"{name} must be vectors of numbers, all of one length. To rate texts, use Rater."
        ) from None


def unit(vectors: Floats) -> Floats:
    """The vectors at length one. A vector of zeros stays as it is."""
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30)
    return scaled


def _measured(vectors: NDArray[Any], name: str, first: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The vectors, rescaled if their squares would overflow or vanish, and their lengths."""
    with np.errstate(over="ignore", invalid="ignore"):
        squares = np.vecdot(vectors, vectors)
    if squares.min() > 1e-20 and squares.max() < 1e20:
        return vectors, np.sqrt(squares)
    largest = np.abs(vectors).max(axis=1)
    for at in np.flatnonzero(~np.isfinite(largest) | (largest == 0)):
        fault = "is all zeros" if largest[at] == 0 else "is not finite: it holds NaN or infinity"
        raise InputError(
            f"The vector {name}[{first + at}] {fault}, so it has no direction. Embed its text "
            "again, or leave it out."
        )
    return _measured(vectors / largest[:, None], name, first)
