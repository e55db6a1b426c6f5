"""The one way from texts to distributions, for studies and for users' own texts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ssr_panel.errors import InputError
from ssr_panel.rating.foreign import LanguageGuard
from ssr_panel.rating.formula import Floats
from ssr_panel.study.language import NOT_ENGLISH


@dataclass(frozen=True)
class Scores:
    """Everything has a row for each text."""

    distributions: Floats
    """Of shape (texts, points), with NaN for a text that has a flag."""
    flags: Sequence[str | None]
    """Why a text has no rating."""
    variants: Floats | None = None
    """Of shape (texts, sets): the mean from 1, with each anchor set alone."""
    evidence: Floats | None = None
    """Of shape (texts, any): what was measured. If it moves, so would the ratings."""


class Scorer(Protocol):
    @property
    def description(self) -> Mapping[str, object]:
        """Its kind, under "scorer", and all that its ratings depend on, as JSON can hold it."""

    def score(self, texts: Sequence[str]) -> Scores:
        """A text's score depends on no other text. With none, it only gets ready."""


@dataclass(frozen=True)
class ReadableOnly:
    """Flags texts in a language that a scorer's embedder can't read, and stops at too many."""

    scorer: Scorer
    guard: LanguageGuard
    fewest_to_stop_at: int = 2

    @property
    def description(self) -> Mapping[str, object]:
        return self.scorer.description

    def score(self, texts: Sequence[str]) -> Scores:
        readable = [row for row, text in enumerate(texts) if self.guard.admits(text)]
        if complaint := self.guard.complaint(at_least=self.fewest_to_stop_at):
            raise InputError(complaint)
        if len(readable) == len(texts):
            return self.scorer.score(texts)
        scores = self.scorer.score([texts[row] for row in readable])

        def with_gaps(values: Floats) -> Floats:
            every_row = np.full((len(texts), values.shape[1]), np.nan)
            every_row[readable] = values
            return every_row

        flags: list[str | None] = [NOT_ENGLISH] * len(texts)
        for row, flag in zip(readable, scores.flags, strict=True):
            flags[row] = flag
        return Scores(
            with_gaps(scores.distributions),
            flags,
            variants=None if scores.variants is None else with_gaps(scores.variants),
            evidence=None if scores.evidence is None else with_gaps(scores.evidence),
        )
