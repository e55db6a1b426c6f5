"""How often a concept keeps its place when an arbitrary choice is made another way."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ssr_panel.analysis.findings import Ranking
from ssr_panel.analysis.summary import TIE, Floats


@dataclass(frozen=True)
class Stability:
    """One concept's, at its best price."""

    place: int
    kept: dict[str, tuple[int, int]]
    """By kind of variant, in how many it has that place, and how many there are."""
    best: int
    worst: int

    @property
    def share(self) -> float:
        return sum(it[0] for it in self.kept.values()) / sum(it[1] for it in self.kept.values())


def stability(rankings: Sequence[Ranking]) -> dict[str, Stability]:
    """Of the concepts whose place is clear of the noise. Empty if there is no variant.

    Each variant differs from the first ranking in one choice. Anchor sets and follow-ups rate the
    same answers again, so they share their noise, and would confirm a place won by chance.
    """
    lead = rankings[0]
    names = list(dict.fromkeys(score.stimulus.concept for score in lead.ranked if score.mean))

    def places(means: Floats) -> np.ndarray:
        best = dict.fromkeys(names, -np.inf)
        for score, mean in zip(lead.scores, means, strict=True):
            if score.stimulus.concept in best and mean > best[score.stimulus.concept]:
                best[score.stimulus.concept] = mean
        values = np.array(list(best.values()))
        # A tie keeps nobody's place: it puts them all at the lower one.
        return np.asarray((values >= values[:, None] - TIE).sum(axis=1))

    variants = {"anchor set": list(lead.means_by_set)} if len(lead.means_by_set) > 1 else {}
    for kind in ("wording", "model", "method"):
        others = [name for name in ("wording", "model", "method") if name != kind]
        alike = [
            it for it in rankings[1:] if all(getattr(it, o) == getattr(lead, o) for o in others)
        ]
        if rated := [each.means for each in alike if np.isfinite(each.means).any()]:
            variants[f"other {kind}"] = rated
    if len(names) < 2 or not variants:
        return {}
    found = {kind: np.array(list(map(places, each))) for kind, each in variants.items()}
    every = np.vstack([places(lead.means), *found.values()])
    clear = {lead.scores[at].stimulus.concept for at in lead.contest if lead.has_a_clear_place(at)}
    return {
        name: Stability(
            at + 1,
            {kind: (int((it[:, at] == at + 1).sum()), len(it)) for kind, it in found.items()},
            best=min(at + 1, int(every[:, at].min())),
            worst=int(every[:, at].max()),
        )
        for at, name in enumerate(names)
        if name in clear
    }
