"""What tunes a default embedder to read the built-in scales. `training/tune.py` writes it.

A file has a change of low rank for each weight, as NAME.up and NAME.down, and for each scale a
direction and then a bias, as scale.NAME. Stored runs rest on it, so never change a released one.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from ssr_panel.study.language import ENGLISH_CODER, ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER

_FOLDER = Path(__file__).with_name("tuned")
TUNINGS = {
    ENGLISH_EMBEDDER: _FOLDER / "english-1.safetensors",
    MULTILINGUAL_EMBEDDER: _FOLDER / "multilingual-1.safetensors",
}
CODING_TUNINGS = {
    ENGLISH_CODER: _FOLDER / "english-codes-1.safetensors",
    MULTILINGUAL_EMBEDDER: _FOLDER / "multilingual-codes-1.safetensors",
}


def changes_in(tuning: Path) -> dict[str, NDArray[np.float32]]:
    """What to add to each of the public model's weights, by its name."""
    changes = {}
    with safe_open(tuning, "numpy") as file:
        names = list(file.keys())
        for weight in (name.removesuffix(".up") for name in names if name.endswith(".up")):
            up, down = (file.get_tensor(f"{weight}.{part}") for part in ("up", "down"))
            changes[weight] = up.astype(np.float32) @ down.astype(np.float32)
    return changes


def head_of(tuning: Path, scale: str) -> NDArray[np.float64]:
    with safe_open(tuning, "numpy") as file:
        return np.asarray(file.get_tensor(f"scale.{scale}"), np.float64)
