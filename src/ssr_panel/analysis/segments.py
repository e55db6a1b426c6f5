"""Results by the personas' attributes."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ssr_panel.analysis.comparisons import SMALLEST_TESTED_BASE, unpaired
from ssr_panel.analysis.summary import Floats, Mean, effective_base, pooled, top_two, weighted_mean
from ssr_panel.study.attributes import age_range, amount_of, gender_noun
from ssr_panel.study.panel import DrawnPanel
from ssr_panel.tables.cells import column_key

UNRELIABLE = ("gender", "region", "ethnicity")
"""Where the paper found that synthetic effects did not match people's."""
NOT_GIVEN = "not given"

_AGE_BANDS = {"under 18": 17, "18–29": 29, "30–44": 44, "45–59": 59, "60+": np.inf}
_MOST_SEGMENTS = 10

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
        return self.bases[segment][1] < SMALLEST_TESTED_BASE - 1e-9


def segments_of(sample: DrawnPanel, attribute: str) -> Segments:
    """Ages in bands, many numbers in thirds, and the rarest of many values together."""
    values = [persona.attributes.get(attribute, NOT_GIVEN) for persona in sample.personas]
    spelt: dict[str, str] = {}
    names = {
        value: spelt.setdefault(
            column_key(gender_noun(value) if attribute == "gender" else value), value
        )
        for value in dict.fromkeys(values)
    }
    numbers = {it: amount_of(it) or 0.0 for it in names if re.fullmatch(r"[$€£]?\d[\d.,]*", it)}
    order = {
        name: np.inf if (it := amount_of(name)) is None else it for name in (*names, *_AGE_BANDS)
    }
    if attribute == "age":
        # Where a file has its own bands too, an age goes into one of those if it can.
        bands = {it: age_range(it) for it in names if it not in (*numbers, NOT_GIVEN)}
        names |= {
            it: next(
                chain(
                    (b for b in bands if n in bands[b]),
                    (b for b in _AGE_BANDS if n <= _AGE_BANDS[b]),
                )
            )
            for it, n in numbers.items()
        }
    elif len(numbers) > _MOST_SEGMENTS and attribute != "region":
        given = sorted((it for it in values if it in numbers), key=numbers.__getitem__)
        cuts = [numbers[given[len(given) * third // 3]] for third in (1, 2)]
        for third in range(3):
            inside = [it for it in given if np.searchsorted(cuts, numbers[it], "right") == third]
            names |= dict.fromkeys(inside, band := "–".join(inside[:1] + inside[-1:]))
            order[band] = third
    counts = Counter(names[value] for value in values)
    kept = [name for name, _ in counts.most_common(_MOST_SEGMENTS - (len(counts) > _MOST_SEGMENTS))]
    if attribute in ("age", "income") or numbers:
        kept.sort(key=lambda name: order.get(name, np.inf))
    kept.sort(key=lambda name: name == NOT_GIVEN)
    labels = np.array([names[value] for value in values])
    masks = {name: labels == name for name in kept}
    return masks | {"all others": ~np.isin(labels, kept)} if len(kept) < len(counts) else masks


def make_up(sample: DrawnPanel) -> dict[str, dict[str, float]]:
    shares = sample.weights / sample.weights.sum()
    return {
        attribute: {
            name: float(shares[who].sum()) for name, who in segments_of(sample, attribute).items()
        }
        for attribute in sample.attributes
    }


def banner(
    attribute: str, segments: Segments, shares: Floats, means: Floats, weights: Floats
) -> Banner:
    """`shares` is (stimuli, personas, points), and `means` (personas, stimuli)."""
    tests, rows = len(shares) * len(segments) * (len(segments) - 1) / 2, []
    for its_shares, its_means in zip(shares, means.T, strict=True):
        found = [weighted_mean(its_means[who], weights[who]) for who in segments.values()]
        spreads = [pooled(its_shares[who], weights[who]) for who in segments.values()]
        cells = zip(segments.values(), found, spreads, unpaired(found).letters(tests), strict=True)
        rows.append(
            tuple(
                SegmentScore(
                    int(np.isfinite(its_means[who]).sum()),
                    mean,
                    None if it is None else top_two(it),
                    beats,
                )
                for who, mean, it, beats in cells
            )
        )
    bases = {name: (int(who.sum()), effective_base(weights[who])) for name, who in segments.items()}
    return Banner(attribute, bases, tuple(rows))
