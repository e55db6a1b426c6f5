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
# As shares of the set's largest distance, and of the range of the scale's widest set.
_CLOSEST_PAIR, _NARROWEST_RANGE = 0.12, 0.35
_CLEARLY_DOWN = -0.25


@dataclass(frozen=True)
class Fault:
    set: int
    """From 1."""
    kind: Literal["reversed", "out of order", "indistinct"]
    detail: str

    def __str__(self) -> str:
        return f"Set {self.set} is {self.kind}. {self.detail}"


def faults_under(
    embedder: Embedder, anchors: Sequence[Sequence[str]], labels: Sequence[str] | None
) -> list[Fault]:
    vectors, poles = (AnchoredScale(sets, embedder).vectors for sets in (anchors, POLES))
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
    vectors, upward = unit(vectors), unit(_axes(poles).sum(axis=0))
    axes = _axes(vectors)
    common = np.linalg.svd(axes, full_matrices=False)[2][0]
    if labels is not None and abs(vote := float(_axes(labels) @ common)) > 0.2:
        common *= np.sign(vote)
    else:
        common *= np.sign(np.sign(axes @ common).sum()) or np.sign(upward @ common) or 1
        common *= -1 if upward @ common < _CLEARLY_DOWN else 1
    oriented = axes * np.where(axes @ common < 0, -1, 1)[:, None]
    others = unit(oriented.sum(axis=0) - oriented) if len(axes) > 1 else common[None]
    positions = np.einsum("spd,sd->sp", vectors, others)
    widest = np.ptp(positions, axis=1).max()
    found = (
        _fault(number, *each, widest)
        for number, each in enumerate(zip(anchors, vectors, positions, strict=True), start=1)
    )
    return list(filter(None, found))


def _fault(
    number: int, statements: Sequence[str], vectors: Floats, positions: Floats, widest: float
) -> Fault | None:
    distances = np.linalg.norm(vectors[:, None] - vectors, axis=2)
    apart = distances + np.diag(np.full(len(vectors), np.inf))
    if apart.min() <= _CLOSEST_PAIR * distances.max():
        first, second = (statements[at] for at in divmod(int(apart.argmin()), len(apart)))
        return Fault(number, "indistinct", f"'{first}' and '{second}' read alike. Reword one.")
    if np.ptp(positions) < _NARROWEST_RANGE * widest:
        detail = "Its statements barely differ in the scale's sense. Make the ends stronger."
        return Fault(number, "indistinct", detail)
    if np.corrcoef(positions, np.arange(len(positions)))[0, 1] < -0.7:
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
        return Fault(number, "out of order", detail)
    return None


def disorder(vectors: Floats) -> Floats:
    """For each set, how far its statements are from even steps along the common direction."""
    positions = unit(vectors) @ unit(_axes(vectors).sum(axis=0))
    steps = np.linspace(-1, 1, positions.shape[1])
    misfit: Floats = 1 - unit(positions - positions.mean(axis=1, keepdims=True)) @ unit(steps)
    return misfit


def _axes(vectors: Floats) -> Floats:
    """The direction from the low statements to the high ones."""
    return unit(np.linspace(-1, 1, vectors.shape[-2]) @ unit(vectors))
