"""Where things go in the page's plots."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from ssr_panel.study.design import Item

Axis = tuple[float, float]


def reach(distributions: Iterable[Sequence[float] | None]) -> Axis:
    """How far diverging bars go to the left and right of the scale's middle."""
    below = [
        np.interp(len(it) / 2, range(len(it) + 1), np.cumsum([0, *it]))
        for it in distributions
        if it
    ]
    return float(max(below, default=0.5)), 1 - float(min(below, default=0.5))


def axis(groups: Iterable[Iterable[float | None] | None], item: Item) -> Axis:
    """Round ends around all the values. At least a point long, so that noise looks small."""
    values = [
        it for each in groups if each is not None for it in each if it is not None and it == it
    ]
    low = math.floor(2 * min(values, default=item.start)) / 2
    high = min(max(math.ceil(2 * max(values, default=item.end)) / 2, low + 1), item.end)
    return min(low, high - 1), high


def ticks(ends: Axis) -> list[float]:
    return list(np.arange(ends[0], ends[1] + 0.01, 0.5 if ends[1] - ends[0] <= 3 else 1).tolist())


def spaced(count: int, width: float) -> list[float]:
    return [round((at + 0.5) * width / count, 1) for at in range(count)]


def height(value: float, ends: Axis, size: float) -> float:
    return round((ends[1] - value) / (ends[1] - ends[0]) * size, 1)


def path(xs: Iterable[float], values: Iterable[float | None], ends: Axis, size: float) -> str:
    points = zip(xs, values, strict=True)
    return " ".join(f"{x},{height(value, ends, size)}" for x, value in points if value is not None)
