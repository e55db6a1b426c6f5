"""Concepts' texts for a calibration. Being confidential, they go only to the local embedder."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ssr_panel.analysis.summary import Floats
from ssr_panel.analysis.text_calibration import try_texts
from ssr_panel.errors import InputError
from ssr_panel.models.catalog import open_embedder
from ssr_panel.models.protocols import Embedder
from ssr_panel.progress import Watcher
from ssr_panel.study.calibration import FEWEST_TEXTS, Correction, TextFit
from ssr_panel.study.concepts import Stimulus
from ssr_panel.study.design import Design
from ssr_panel.study.language import local_embedder
from ssr_panel.surveys.results import HumanResults, Ints


class ConceptTexts:
    """Those of one design. The embedder is opened only once a correction needs it."""

    def __init__(self, design: Design, watcher: Watcher) -> None:
        self._stimuli, self._watcher = design.stimuli, watcher
        self._embedder_name = local_embedder(design.language)
        self._has_text = np.array([_describes_itself(each) for each in design.stimuli])

    def tried_on(
        self, correction: Correction, synthetic: Floats, human: HumanResults
    ) -> Correction:
        """With what the texts add to a plain correction, if enough rated concepts have one."""
        concepts = _concept_numbers(self._stimuli)[human.stimuli]
        if len(np.unique(concepts[self._has_text[human.stimuli]])) < FEWEST_TEXTS:
            return correction
        trial = try_texts(synthetic, human, self._vectors[human.stimuli], concepts)
        texts = None
        if trial.line:
            weights = tuple(trial.line.weights.tolist())
            texts = TextFit(trial.line.fit, weights, self._embedder_name, self._embedder.prefix)
        return replace(
            correction,
            error=trial.error,
            ks_similarity=trial.ks_similarity,
            error_without_texts=trial.error_without_texts,
            texts=texts,
        )

    def applied_to(self, correction: Correction) -> Correction:
        """With the term of each stimulus that has a text."""
        texts = correction.texts
        if not (texts and self._has_text.any()):
            return correction
        # The file's embedder is compared and never opened: a file may come from anyone.
        own = self._embedder_name, self._embedder.prefix, self._vectors.shape[1]
        if (texts.embedder, texts.prefix, len(texts.weights)) != own:
            raise InputError(
                "The calibration learned from the concepts' texts with another embedder than "
                f"this version's {self._embedder_name}.",
                "Calibrate again.",
            )
        terms = self._vectors @ np.array(texts.weights)
        rows = np.flatnonzero(self._has_text)
        by_digest = {self._stimuli[row].digest: float(terms[row]) for row in rows}
        return replace(correction, text_terms=by_digest)

    @cached_property
    def _embedder(self) -> Embedder:
        return open_embedder(self._embedder_name, base_url=None, watcher=self._watcher)

    @cached_property
    def _vectors(self) -> Floats:
        """Of shape (stimuli, dimensions), with NaN where there is no text.

        A concept has one vector at all its prices, so that a price's digits can't bend its curve.
        """
        rows = np.flatnonzero(self._has_text)
        embedded, _ = self._embedder.embed([self._stimuli[row].text or "" for row in rows])
        vectors = np.full((len(self._stimuli), embedded.shape[1]), np.nan)
        names = np.array([self._stimuli[row].concept for row in rows])
        for name in np.unique(names):
            vectors[rows[names == name]] = embedded[names == name].mean(axis=0)
        return vectors


def with_text_terms(design: Design, watcher: Watcher) -> Design:
    """The design with all that its corrections need, so that a report needs no model."""
    texts = ConceptTexts(design, watcher)
    return replace(design, corrections=tuple(map(texts.applied_to, design.corrections)))


def _describes_itself(stimulus: Stimulus) -> bool:
    """A picture's price alone doesn't."""
    return (stimulus.text or "").strip() not in ("", f"Price: {stimulus.price}")


def _concept_numbers(stimuli: Sequence[Stimulus]) -> Ints:
    """One number for a concept at all its prices, and for its copies under other names."""
    by_name: dict[str, int] = {}
    by_content: dict[str, int] = {}
    for place, stimulus in enumerate(stimuli):
        by_name.setdefault(stimulus.concept, by_content.setdefault(stimulus.digest, place))
    return np.array([by_name[stimulus.concept] for stimulus in stimuli])
