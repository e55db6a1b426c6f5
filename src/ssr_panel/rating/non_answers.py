"""A small classifier of a model's replies that are no opinion. `training/screen.py` fits it.

It reads runs of characters, so it needs no download, and is quick enough to judge each reply as it
arrives, in time to ask again.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

WEIGHTS = Path(__file__).with_name("non_answers.safetensors")
KINDS = ("refusal", "out of character", "reasoning", "off topic")
BUCKETS = 2**17
_LONGEST_RUN = 6
# A non-answer shows itself at the start.
_CHARACTERS_READ = 300
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_FEWEST_FEATURES = 150


def features(text: str) -> NDArray[np.int64]:
    """The distinct buckets of its runs of characters.

    Reference: Weinberger et al. (2009), "Feature Hashing for Large Scale Multitask Learning".
    """
    words = text[:_CHARACTERS_READ].casefold().replace("’", "'").replace("*", "").split()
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


def non_answer(text: str) -> str | None:
    """Its kind, or None for an opinion."""
    model, found = _model(), features(text)
    sums = model["weights"][found].sum(axis=0, dtype=np.float32)
    of_any_kind, *by_kind = sums * scale_of(len(found)) + model["biases"]
    return KINDS[int(np.argmax(by_kind))] if of_any_kind > 0 else None


@cache
def _model() -> dict[str, NDArray[np.float32]]:
    return load_file(WEIGHTS)
