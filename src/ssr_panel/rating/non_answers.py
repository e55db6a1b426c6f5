"""Tells a model's replies that are no opinion. `training/screen.py` fits it.

A regression on runs of characters clears most replies at once. A support vector machine on the
local embedder's vector then judges the doubtful ones.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from ssr_panel.models.protocols import Embedder
from ssr_panel.record.rows import Screened

WEIGHTS = Path(__file__).with_name("non_answers.safetensors")
KINDS = ("refusal", "out of character", "reasoning", "off topic")
BUCKETS = 2**17
# A non-answer shows itself at the start.
CHARACTERS_READ = 300
WEIGHT_OF_CHARACTERS = 0.15
_LONGEST_RUN = 6
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_FEWEST_FEATURES = 150


def features(text: str) -> NDArray[np.int64]:
    """The distinct buckets of its runs of characters.

    Reference: Weinberger et al. (2009), "Feature Hashing for Large Scale Multitask Learning".
    """
    words = text[:CHARACTERS_READ].casefold().replace("’", "'").replace("*", "").split()
    padded = f"^ {' '.join(words)} "
    characters = np.frombuffer(padded.encode("utf-32-le", "replace"), "<u4").astype(np.uint64)
    hashes, found = np.zeros_like(characters), []
    for length in range(1, min(_LONGEST_RUN, len(characters)) + 1):
        ends = characters[length - 1 :]
        hashes = (hashes[: len(ends)] + ends) * _MULTIPLIER
        found.append((hashes >> np.uint64(32)) % np.uint64(BUCKETS))
    return np.unique(np.concatenate(found)).astype(np.int64)


def scale_of(feature_count: int) -> float:
    """What each feature counts for. A word or two is too little to judge by."""
    return float(max(feature_count, _FEWEST_FEATURES) ** -0.5)


@dataclass(frozen=True)
class OpinionJudge:
    embedder: Embedder | None
    """One of the two default local ones. Without it, only the plainest non-answers are caught."""

    def __call__(self, screened: Screened) -> Screened:
        kind = self.kind_of(screened.text)
        # A bare rating gives no opinion either, and is what was asked for.
        if screened.point is not None and kind in ("reasoning", "off topic"):
            return screened
        return Screened(screened.text, kind) if kind else screened

    def kind_of(self, text: str) -> str | None:
        """None for an opinion."""
        model, found = _model(), features(text)
        sums = model["weights"][found].sum(axis=0)
        by_characters, *by_kind = sums * scale_of(len(found)) + model["biases"]
        doubtful, sure = model["limits"]
        if by_characters < doubtful:
            return None
        if self.embedder:
            by_meaning = _by_meaning(text, self.embedder)
            is_non_answer = by_meaning + WEIGHT_OF_CHARACTERS * by_characters > 0
        else:
            is_non_answer = by_characters > sure
        return KINDS[int(np.argmax(by_kind))] if is_non_answer else None


def _by_meaning(text: str, embedder: Embedder) -> float:
    """sum(weight * exp(-gamma * squared distance to a support vector)) + bias."""
    model, reads = _model(), embedder.reads
    (vector,), _ = embedder.embed([text[:CHARACTERS_READ].encode(errors="replace").decode()])
    gamma, bias = model[f"{reads}.gamma_and_bias"]
    squared_distances = ((model[f"{reads}.supports"] - vector) ** 2).sum(axis=1)
    return float(model[f"{reads}.weights"] @ np.exp(-gamma * squared_distances) + bias)


@cache
def _model() -> dict[str, NDArray[Any]]:
    return {name: stored.astype(np.float32) for name, stored in load_file(WEIGHTS).items()}
