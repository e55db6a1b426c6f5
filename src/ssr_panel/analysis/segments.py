"""Results by the personas' attributes."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ssr_panel.analysis.comparisons import count_pairs, is_large_enough_to_test, unpaired
from ssr_panel.analysis.summary import Floats, Mean, effective_base, pooled, top_two, weighted_mean
from ssr_panel.study.attributes import age_range, amount_of, gender_noun
from ssr_panel.study.panel import DrawnPanel
from ssr_panel.tables.cells import column_key

UNRELIABLE = ("gender", "region", "ethnicity")
"""Where the paper found that synthetic effects did not match people's."""
NOT_GIVEN = "not given"

_OLDEST_IN_BAND = {"under 18": 17, "18–29": 29, "30–44": 44, "45–59": 59, "60+": np.inf}
_MOST_SEGMENTS = 10
_PLAIN_NUMBER = re.compile(r"[$€£]?\d[\d.,]*")

Segments = Mapping[str, np.ndarray]
"""Each segment's personas, as a mask."""


@dataclass(frozen=True)
class SegmentScore:
    n: int
    mean: Mean | None
    top2: float | None
    beats: str
    """The letters of the other segments that it is clearly above."""


@dataclass(frozen=True)
class Banner:
    attribute: str
    bases: Mapping[str, tuple[int, float]]
    """By segment, its personas and their effective base."""
    rows: tuple[tuple[SegmentScore, ...], ...]
    """By stimulus, then by segment."""

    @property
    def is_unreliable(self) -> bool:
        return self.attribute in UNRELIABLE

    def is_small(self, segment: str) -> bool:
        _, effective = self.bases[segment]
        return not is_large_enough_to_test(effective)


def segments_of(sample: DrawnPanel, attribute: str) -> Segments:
    """Ages in bands, many numbers in thirds, and the rarest of many values together."""
    values = [persona.attributes.get(attribute, NOT_GIVEN) for persona in sample.personas]
    segment_of = _first_spellings(values, attribute)
    numbers = {
        value: amount_of(value) or 0.0 for value in segment_of if _PLAIN_NUMBER.fullmatch(value)
    }
    order_of_thirds = {}
    if attribute == "age":
        segment_of |= _age_bands(list(segment_of), numbers)
    elif len(numbers) > _MOST_SEGMENTS and attribute != "region":
        for position, members in enumerate(_thirds(values, numbers)):
            if members:
                band = f"{members[0]}–{members[-1]}"
                segment_of |= dict.fromkeys(members, band)
                order_of_thirds[band] = position

    counts = Counter(segment_of[value] for value in values)
    has_too_many = len(counts) > _MOST_SEGMENTS
    room = _MOST_SEGMENTS - 1 if has_too_many else _MOST_SEGMENTS
    shown = [name for name, _ in counts.most_common(room)]
    if attribute in ("age", "income") or numbers:
        shown.sort(key=lambda name: order_of_thirds.get(name, _amount_or_last(name)))
    shown.sort(key=lambda name: name == NOT_GIVEN)

    labels = np.array([segment_of[value] for value in values])
    masks = {name: labels == name for name in shown}
    if has_too_many:
        masks["all others"] = ~np.isin(labels, shown)
    return masks


def _first_spellings(values: Sequence[str], attribute: str) -> dict[str, str]:
    """For each value, the first one that means the same, such as `North` for `north`."""
    first_of_key: dict[str, str] = {}
    spellings = {}
    for value in dict.fromkeys(values):
        key = column_key(gender_noun(value) if attribute == "gender" else value)
        spellings[value] = first_of_key.setdefault(key, value)
    return spellings


def _age_bands(values: Sequence[str], ages: Mapping[str, float]) -> dict[str, str]:
    """The band of each exact age: one of the panel's own bands if it fits, or else a usual one."""
    own_bands = {
        value: age_range(value) for value in values if value not in ages and value != NOT_GIVEN
    }
    band_of = {}
    for value, age in ages.items():
        fitting = [band for band, span in own_bands.items() if age in span]
        fitting += [band for band, oldest in _OLDEST_IN_BAND.items() if age <= oldest]
        band_of[value] = fitting[0]
    return band_of


def _thirds(values: Sequence[str], numbers: Mapping[str, float]) -> list[list[str]]:
    """The numeric values in ascending order, in three parts. Equal numbers stay together."""
    ascending = sorted((value for value in values if value in numbers), key=numbers.__getitem__)
    cuts = [numbers[ascending[len(ascending) * third // 3]] for third in (1, 2)]
    thirds: list[list[str]] = [[], [], []]
    for value in ascending:
        thirds[bisect_right(cuts, numbers[value])].append(value)
    return thirds


def _amount_or_last(name: str) -> float:
    amount = amount_of(name)
    return np.inf if amount is None else amount


def make_up(sample: DrawnPanel) -> dict[str, dict[str, float]]:
    """By attribute, each segment's share of the panel's weight."""
    shares = sample.weights / sample.weights.sum()
    by_attribute = {}
    for attribute in sample.attributes:
        segments = segments_of(sample, attribute)
        by_attribute[attribute] = {
            name: float(shares[members].sum()) for name, members in segments.items()
        }
    return by_attribute


def banner(
    attribute: str, segments: Segments, shares: Floats, means: Floats, weights: Floats
) -> Banner:
    """Each stimulus's result in each segment, and which segments clearly rate it above others.

    Segments are compared by `unpaired`, with Bonferroni's correction for the whole table:

        tests = stimuli * segments * (segments - 1) / 2

    Args:
        attribute: What the segments divide the panel by.
        segments: Masks of shape (personas,).
        shares: Shape (stimuli, personas, points), with NaN for no rating.
        means: Shape (personas, stimuli), likewise.
        weights: Shape (personas,).
    """
    tests = len(shares) * count_pairs(len(segments))
    rows = tuple(
        _banner_row(list(segments.values()), stimulus_shares, stimulus_means, weights, tests)
        for stimulus_shares, stimulus_means in zip(shares, means.T, strict=True)
    )
    bases = {
        name: (int(members.sum()), effective_base(weights[members]))
        for name, members in segments.items()
    }
    return Banner(attribute, bases, rows)


def _banner_row(
    masks: Sequence[np.ndarray], shares: Floats, means: Floats, weights: Floats, tests: float
) -> tuple[SegmentScore, ...]:
    """One stimulus, from `shares` of shape (personas, points) and `means` of shape (personas,)."""
    segment_means = [weighted_mean(means[members], weights[members]) for members in masks]
    letters = unpaired(segment_means).letters(tests)
    row = []
    for members, mean, beats in zip(masks, segment_means, letters, strict=True):
        answered = int(np.isfinite(means[members]).sum())
        distribution = pooled(shares[members], weights[members])
        top2 = None if distribution is None else top_two(distribution)
        row.append(SegmentScore(answered, mean, top2, beats))
    return tuple(row)
