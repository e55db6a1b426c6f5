"""Whether an embedder sees a scale's anchors in the order that they were written in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ssr_panel.models.protocols import Embedder
from ssr_panel.rating.anchored import AnchoredScale
from ssr_panel.rating.formula import Floats, unit

POLES = (
    ("It's terrible.", "It's wonderful."),
    ("No, not at all.", "Yes, absolutely."),
    ("I hate it.", "I love it."),
)
"""Which way is up, where a scale doesn't settle that itself."""

# Embedders blur neighbouring statements. This is the largest fall, as a share of a set's range,
# that lets the spec's own anchors pass.
_TOLERATED_FALL = 0.25
# A set is shuffled if it both peaks and dips by this share of its range. One turn alone proves
# nothing: "just right" reads higher than both "too little" and "too much".
_ZIGZAG = 0.33
# Two statements read alike within this share of their set's largest distance.
_CLOSEST_PAIR = 0.12
# As a share of the range of the scale's widest set.
_NARROWEST_RANGE = 0.35
# A set is reversed below this correlation between its statements' positions and their order.
_REVERSED = -0.7
# Cosines with the scale's direction: of the labels' own, and of that of `POLES`.
_CLEAR_LABELS = 0.2
_CLEARLY_DOWN = -0.25


@dataclass(frozen=True)
class Fault:
    set: int
    """From 1."""
    kind: Literal["reversed", "out of order", "indistinct"]
    detail: str
    is_shuffled: bool = False
    """Whether it is further out of order than an embedder's blur explains."""

    def __str__(self) -> str:
        return f"Set {self.set} is {self.kind}. {self.detail}"


def faults_under(
    embedder: Embedder, anchors: Sequence[Sequence[str]], labels: Sequence[str] | None
) -> list[Fault]:
    """The faults of a scale's anchors, as this embedder reads them."""
    vectors = AnchoredScale(anchors, embedder).vectors
    poles = AnchoredScale(POLES, embedder).vectors
    label_vectors = AnchoredScale([labels], embedder).vectors[0] if labels else None
    return find_faults(anchors, vectors, poles, label_vectors)


def find_faults(
    anchors: Sequence[Sequence[str]], vectors: Floats, poles: Floats, labels: Floats | None
) -> list[Fault]:
    """At most one for each set, which is judged along the direction that the other sets give.

    Args:
        anchors: The statements.
        vectors: Theirs, of shape (sets, points, d).
        poles: Those of `POLES`, of shape (pairs, 2, d).
        labels: Those of the scale's labels, of shape (points, d), if it has any.
    """
    vectors = unit(vectors)
    axes = _axes(vectors)
    upward = _upward_direction(axes, poles, labels)
    if len(axes) > 1:
        upward_axes = np.where((axes @ upward < 0)[:, None], -axes, axes)
        direction_of_others = unit(upward_axes.sum(axis=0) - upward_axes)
    else:
        direction_of_others = upward[None]
    # Where each statement lies along its set's yardstick. Shape (sets, points).
    positions = np.einsum("spd,sd->sp", vectors, direction_of_others)
    widest = np.ptp(positions, axis=1).max()

    faults = []
    for index, statements in enumerate(anchors):
        fault = _fault(index + 1, statements, vectors[index], positions[index], widest)
        if fault:
            faults.append(fault)
    return faults


def _upward_direction(axes: Floats, poles: Floats, labels: Floats | None) -> Floats:
    """The line that the sets' axes share, pointing from the low end to the high one. Shape (d,).

    Clear labels settle which end is high. Without them most of the sets do, unless `POLES` plainly
    point the other way.
    """
    _, _, components = np.linalg.svd(axes, full_matrices=False)
    line: Floats = components[0]
    if labels is not None:
        along_labels = float(_axes(labels) @ line)
        if abs(along_labels) > _CLEAR_LABELS:
            return line if along_labels > 0 else -line

    pole_direction = unit(_axes(poles).sum(axis=0))
    majority = np.sign(axes @ line).sum()
    vote = majority if majority != 0 else pole_direction @ line
    if vote < 0:
        line = -line
    if pole_direction @ line < _CLEARLY_DOWN:
        line = -line
    return line


def _fault(
    number: int, statements: Sequence[str], vectors: Floats, positions: Floats, widest: float
) -> Fault | None:
    """One set's first fault. `widest` is the largest range of positions in any set."""
    distances = np.linalg.norm(vectors[:, None] - vectors, axis=2)
    largest_distance = distances.max()
    np.fill_diagonal(distances, np.inf)
    if distances.min() <= _CLOSEST_PAIR * largest_distance:
        first, second = np.unravel_index(distances.argmin(), distances.shape)
        detail = f"'{statements[first]}' and '{statements[second]}' read alike. Reword one."
        return Fault(number, "indistinct", detail)
    if np.ptp(positions) < _NARROWEST_RANGE * widest:
        detail = "Its statements barely differ in the scale's sense. Make the ends stronger."
        return Fault(number, "indistinct", detail)
    if np.corrcoef(positions, np.arange(len(positions)))[0, 1] < _REVERSED:
        detail = (
            f"It runs from '{statements[0]}' down to '{statements[-1]}'. List it from low to high. "
            "If it is meant to run this way, give `labels` that do too."
        )
        return Fault(number, "reversed", detail)
    falls = np.maximum.accumulate(positions) - positions
    if falls.max() > _TOLERATED_FALL * np.ptp(positions):
        late = int(falls.argmax())
        early = int(positions[:late].argmax())
        detail = (
            f"'{statements[late]}' reads lower than '{statements[early]}'. Swap or reword them."
        )
        zigzag = min(_deepest_dip(positions), _deepest_dip(-positions))
        is_shuffled = zigzag > _ZIGZAG * float(np.ptp(positions))
        return Fault(number, "out of order", detail, is_shuffled)
    return None


def _deepest_dip(positions: Floats) -> float:
    """How far any position lies below both an earlier and a later one."""
    highest_before = np.maximum.accumulate(positions)
    highest_after = np.maximum.accumulate(positions[::-1])[::-1]
    return float((np.minimum(highest_before, highest_after) - positions).max())


def disorder(vectors: Floats) -> Floats:
    """How far each set's statements are from even steps up the scale, from 0 for even ones to 2.

        disorder = 1 - Pearson's r(positions along the sets' common direction, even steps)

    From shape (sets, points, d) to (sets,).
    """
    positions = unit(vectors) @ unit(_axes(vectors).sum(axis=0))
    steps = np.linspace(-1, 1, positions.shape[1])
    centred = positions - positions.mean(axis=1, keepdims=True)
    misfit: Floats = 1 - unit(centred) @ unit(steps)
    return misfit


def _axes(vectors: Floats) -> Floats:
    """The direction from the low statements to the high ones: (..., points, d) to (..., d)."""
    return unit(np.linspace(-1, 1, vectors.shape[-2]) @ unit(vectors))
