"""People's answers to one question, matched with a run's stimuli."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]


@dataclass(frozen=True)
class People:
    """A row for each rating."""

    person: Ints
    concept: Ints
    """A row of the results."""
    point: Ints
    """From 0."""
    weight: Floats
    attributes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By person."""

    def only(self, rows: NDArray[np.bool_]) -> Self:
        """The ratings of the rows of results for which `rows` is true, renumbered to match."""
        kept = rows[self.concept]
        new_row = rows.cumsum() - 1
        return replace(
            self,
            person=self.person[kept],
            concept=new_row[self.concept[kept]],
            point=self.point[kept],
            weight=self.weight[kept],
        )


@dataclass(frozen=True)
class OtherScale:
    """The people's scale, where its length is not that of the study's."""

    name: str
    points: int
    study_start: int


@dataclass(frozen=True)
class HumanResults:
    """A row for each stimulus. What the file doesn't give is None."""

    stimuli: Ints
    """Places in the run's list."""
    start: int
    bases: Floats | None
    """Effective ones, where there are weights."""
    shares: Floats | None = None
    means: Floats | None = None
    top2: Floats | None = None
    people: People | None = None
    other_scale: OtherScale | None = None

    @classmethod
    def of_counts(cls, stimuli: Ints, start: int, counts: Floats, bases: Floats | None) -> Self:
        shares = counts / counts.sum(axis=1, keepdims=True)
        top2 = shares[:, -2:].sum(axis=1) if shares.shape[1] > 2 else None
        means = shares @ (start + np.arange(shares.shape[1]))
        return cls(stimuli, start, bases, shares, means, top2)

    @classmethod
    def of_people(cls, people: People, start: int, points: int) -> Self:
        """`people.concept` holds places in the run's list."""
        stimuli, rows = np.unique(people.concept, return_inverse=True)
        counts = np.zeros((len(stimuli), points))
        np.add.at(counts, (rows, people.point), people.weight)
        # Kish's effective base: the squared sum of the weights, over the sum of their squares.
        bases = counts.sum(axis=1) ** 2 / np.bincount(rows, people.weight**2)
        results = cls.of_counts(stimuli, start, counts, bases)
        return replace(results, people=replace(people, concept=rows))

    @property
    def measure(self) -> str:
        return "top2" if self.means is None else "mean"

    @property
    def values(self) -> Floats:
        """Each concept's `measure`."""
        return np.asarray(self.top2 if self.means is None else self.means)

    def measured(self, shares: Floats) -> Floats:
        """The same measure of other distributions, which are on the study's scale."""
        if self.means is None:
            top2: Floats = shares[:, -2:].sum(axis=1)
            return top2
        start = self.other_scale.study_start if self.other_scale else self.start
        return shares @ (start + np.arange(float(shares.shape[1])))

    def only(self, rows: NDArray[np.bool_]) -> Self:
        """The results of the stimuli for which `rows` is true."""

        def kept(values: Floats | None) -> Floats | None:
            return None if values is None else values[rows]

        return replace(
            self,
            stimuli=self.stimuli[rows],
            bases=kept(self.bases),
            shares=kept(self.shares),
            means=kept(self.means),
            top2=kept(self.top2),
            people=self.people.only(rows) if self.people else None,
        )
