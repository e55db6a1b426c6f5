"""Embedders as the authors' package runs them: sentence-transformers, in float32."""

from collections.abc import Callable
from typing import Any

from sentence_transformers import SentenceTransformer

AUTHORS_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


def float_embedder(name: str, prefix: str = "") -> Callable[[list[str]], Any]:
    model = SentenceTransformer(name, device="cpu")
    return lambda texts: model.encode([prefix + text for text in texts])
