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

        similarity[k] = (1 + cosine(answer, anchor k)) / 2
        mass[k] = similarity[k] - min(similarity), or epsilon at the least similar anchor
        share[k] = the mean over the sets of mass[k] / sum(mass)
        result[k] = share[k]^(1 / temperature), scaled to add up to 1

    Args:
        answers: Shape (n, d). The vectors need not have unit length.
        anchors: Shape (sets, points, d), from the lowest point to the highest.
        epsilon: Added to the least similar anchor of each set, which otherwise gets nothing.
            Similarity is (1 + cosine) / 2.
        temperature: The average is raised to the power 1 / temperature and renormalised. At 0,
            the likeliest point gets everything.

    Returns:
        Shape (n, points). Each row adds up to 1.

    Reference: Maier et al. (2025), "LLMs Reproduce Human Purchase Intent via Semantic Similarity
    Elicitation of Likert Ratings".
    """
    _check_settings(epsilon, temperature)
    rows, directions = _rows_and_directions(answers, anchors)
    sets, points, _ = directions.shape
    # Epsilon and temperature can magnify rounding without limit, so they need double precision.
    has_default_settings = epsilon == 0 and temperature == 1
    use_single = rows.dtype == np.float32 and len(rows) >= _MANY_ROWS and has_default_settings
    # Only differences within a set count, so each similarity is taken relative to the first
    # point's. Subtracting the anchors before multiplying saves products, and keeps digits.
    from_first_point = (directions[:, 1:] - directions[:, :1]) / 2
    steps = np.concatenate(from_first_point.swapaxes(0, 1))
    result = np.empty((len(rows), points))

    def rate(vectors: NDArray[Any], first_row: int, precision: type) -> tuple[Floats, NDArray[Any]]:
        """The distributions of some rows, and each row's least spread of similarities."""
        vectors, lengths = _with_lengths(np.asarray(vectors, precision), "answers", first_row)
        similarity: NDArray[Any] = np.zeros((points, sets, len(vectors)), precision)
        products = steps.astype(precision) @ vectors.T
        np.divide(products, lengths, out=similarity[1:].reshape(products.shape))
        shares, spreads = _average_of_sets(similarity, epsilon)
        return _tempered(shares, temperature).T, spreads

    def fill(block: slice) -> None:
        if not use_single:
            result[block], _ = rate(rows[block], block.start, np.float64)
            return
        result[block], spreads = rate(rows[block], block.start, np.float32)
        is_near_tie = spreads < _NEAR_TIE
        if is_near_tie.any():
            result[block][is_near_tie], _ = rate(rows[block][is_near_tie], block.start, np.float64)

    _in_blocks(len(rows), fill)
    return result


def similarities(answers: ArrayLike, anchors: ArrayLike) -> Floats:
    """How alike each answer is to each anchor, from 0 to 1: (1 + cosine) / 2.

    From shapes (n, d) and (sets, points, d) to (n, sets, points).
    """
    rows, directions = _rows_and_directions(answers, anchors)
    flat = np.concatenate(directions)
    result = np.empty((len(rows), len(flat)))

    def fill(block: slice) -> None:
        vectors = np.asarray(rows[block], np.float64)
        vectors, lengths = _with_lengths(vectors, "answers", block.start)
        result[block] = (1 + vectors @ flat.T / lengths[:, None]) / 2

    _in_blocks(len(rows), fill)
    return result.reshape(len(rows), *directions.shape[:2])


def from_similarities(similarity: Floats) -> Floats:
    """What `distributions` makes of similarities, by default: (n, sets, points) to (n, points)."""
    result = np.empty((len(similarity), similarity.shape[2]))

    def fill(block: slice) -> None:
        shares, _ = _average_of_sets(similarity[block].T.copy(), epsilon=0)
        result[block] = shares.T

    _in_blocks(len(similarity), fill)
    return result


def _in_blocks(count: int, fill: Callable[[slice], None]) -> None:
    """Call `fill` with each block of `count` rows, on all cores if there are many."""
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
            f"{rows.shape}.",
            "Embed both with the same model.",
        )
    directions = []
    for index, anchor_set in enumerate(sets):
        vectors, lengths = _with_lengths(anchor_set.astype(np.float64), f"anchors[{index}]", 0)
        directions.append(vectors / lengths[:, None])
    return rows, np.array(directions)


def _average_of_sets(mass: NDArray[Any], epsilon: float) -> tuple[Floats, NDArray[Any]]:
    """Shares of shape (points, n), and each row's least spread of similarities in any set.

    The similarities, of shape (points, sets, n), are overwritten. The rows go last, since NumPy
    reduces slowly along a short last axis.
    """
    mass -= mass.min(axis=0)
    spreads = mass.max(axis=0)
    if epsilon:
        # As in the authors' package, only the first of several equally distant anchors gets it.
        least_similar = (mass <= _TIE).argmax(axis=0)
        np.put_along_axis(mass, least_similar[None], epsilon, axis=0)
    is_tied = spreads <= _TIE
    if is_tied.any():
        mass[:, is_tied] = 1
    mass /= mass.sum(axis=0)
    totals = mass.sum(axis=1).astype(np.float64)
    return totals / totals.sum(axis=0), spreads.min(axis=0)


def _tempered(shares: Floats, temperature: float) -> Floats:
    if temperature == 1:
        return shares
    # With the largest share at exactly 1, no power can make them all underflow.
    relative = shares / shares.max(axis=0)
    relative[relative >= 1 - _TIE] = 1
    power = 1 / float(temperature) if temperature else np.inf
    powered = relative**power
    tempered: Floats = powered / powered.sum(axis=0)
    return tempered


def _numbers(values: ArrayLike, name: str) -> NDArray[np.floating]:
    try:
        array = np.asarray(values)
        return array if array.dtype.kind in "fiu" else array.astype(np.float64)
    except (TypeError, ValueError):
        raise InputError(
            f"{name} must be vectors of numbers, all of one length.", "To rate texts, use Rater."
        ) from None


def unit(vectors: Floats) -> Floats:
    """The vectors at length one. A vector of zeros stays as it is."""
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30)
    return scaled


def _with_lengths(
    vectors: NDArray[Any], name: str, first_row: int
) -> tuple[NDArray[Any], NDArray[Any]]:
    """The vectors, rescaled if their squares would overflow or vanish, and their lengths.

    `name` and `first_row` say where they are in the caller's input, for an error.
    """
    with np.errstate(over="ignore", invalid="ignore"):
        squares = np.vecdot(vectors, vectors)
    if squares.min() > 1e-20 and squares.max() < 1e20:
        return vectors, np.sqrt(squares)
    largest = np.abs(vectors).max(axis=1)
    has_no_direction = ~np.isfinite(largest) | (largest == 0)
    if has_no_direction.any():
        row = has_no_direction.argmax()
        fault = "is all zeros" if largest[row] == 0 else "is not finite: it holds NaN or infinity"
        raise InputError(
            f"The vector {name}[{first_row + row}] {fault}, so it has no direction.",
            "Embed its text again, or leave it out.",
        )
    return _with_lengths(vectors / largest[:, None], name, first_row)
