"""Hosted embeddings, through the provider's own client, which also retries."""

import base64
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import httpx2
import numpy as np
from numpy.typing import NDArray

from ssr_panel.errors import SSRError
from ssr_panel.models.catalog import ModelName
from ssr_panel.models.hosted.endpoints import Endpoint
from ssr_panel.models.hosted.faults import sort_fault
from ssr_panel.models.pricing import Tariff
from ssr_panel.models.protocols import Reads, Usage

# OpenAI takes 2,048 inputs and 300,000 tokens a request, and 8,192 tokens an input. A token is at
# least a byte, and a character at most four.
_TEXTS_TO_A_REQUEST = {"openai": 2048, "azure": 2048}
_TEXTS_ELSEWHERE = 100
_BYTES_TO_A_REQUEST = 300_000
_CHARACTERS_TO_A_PIECE = 2_000
_MULTILINGUAL = re.compile("text-embedding-3|gemini-embedding|multilingual", re.I)
_RETRIES = 6
_TIMEOUT_SECONDS = 60

# Reading the trusted certificates takes longer than embedding a batch.
_trust = cache(httpx2.create_ssl_context)

_Embedded = tuple[list[NDArray[np.float32]], int | None]


class HostedEmbedder:
    def __init__(self, model: ModelName, endpoint: Endpoint) -> None:
        self._model, self._endpoint = model, endpoint
        self.reads: Reads = "many" if _MULTILINGUAL.search(model.name) else "unknown"

    def knows_word(self, word: str) -> bool:
        return True

    def load(self) -> None:
        """There is nothing to load."""

    def embed(self, texts: Sequence[str]) -> tuple[NDArray[np.float32], Usage]:
        # A long text is read in pieces, which count by their length.
        size = _CHARACTERS_TO_A_PIECE
        cuts = [(at, start) for at, text in enumerate(texts) for start in range(0, len(text), size)]
        pieces = [texts[at][start : start + size] for at, start in cuts]
        stacked, tokens = self._ask(pieces)
        if len(stacked) != len(pieces) or not (np.isfinite(stacked).all() and stacked.any(1).all()):
            raise SSRError(
                f"The embedder {self._model} gave missing or empty vectors. Check that it is an "
                "embedding model."
            )
        if len(pieces) > len(texts):
            weighted = stacked * np.array([[len(piece)] for piece in pieces], np.float32)
            stacked = np.add.reduceat(weighted, [at for at, cut in enumerate(cuts) if not cut[1]])
        dollars = None if tokens is None else Tariff.of_embedder(self._model).estimate(tokens, 0)
        return stacked, Usage(tokens, 0, dollars=dollars)

    def _ask(self, pieces: list[str], tries: int = 3) -> tuple[NDArray[np.float32], int | None]:
        ask = self._ask_google if self._model.provider == "google" else self._ask_openai
        try:
            vectors, tokens = ask(pieces)
            return np.stack(vectors), tokens
        except Exception as error:
            # The client retries every passing fault but a garbled body.
            if isinstance(error, ValueError | KeyError | TypeError) and tries > 1:
                return self._ask(pieces, tries - 1)
            fault = sort_fault(error, self._model, self._endpoint)
            raise SSRError(f"The embedder {self._model} failed. {fault}") from None

    def _batches(self, pieces: list[str]) -> Iterator[list[str]]:
        most = _TEXTS_TO_A_REQUEST.get(self._model.provider, _TEXTS_ELSEWHERE)
        start = size = 0
        for at, piece in enumerate(pieces):
            length = len(piece.encode())
            if at - start == most or size + length > _BYTES_TO_A_REQUEST:
                yield pieces[start:at]
                start, size = at, 0
            size += length
        yield pieces[start:]

    def _ask_openai(self, pieces: list[str]) -> _Embedded:
        import openai

        endpoint = self._endpoint
        hooks = {"request": [endpoint.drop_foreign_headers]}
        options: dict[str, Any] = {
            "api_key": endpoint.key,
            "max_retries": _RETRIES,
            "timeout": _TIMEOUT_SECONDS,
            "http_client": httpx2.Client(verify=_trust(), event_hooks=hooks),
        }
        if self._model.provider == "azure" and not endpoint.url.endswith("/v1"):
            client: openai.OpenAI = openai.AzureOpenAI(azure_endpoint=endpoint.url, **options)
        else:
            client = openai.OpenAI(base_url=endpoint.url, **options)
        vectors = []
        counts: list[int] = []
        with client:
            for batch in self._batches(pieces):
                body: Any = client.embeddings.with_raw_response.create(
                    model=self._model.name, input=batch, encoding_format="base64"
                ).http_response.json()
                rows = sorted(body["data"], key=lambda row: row.get("index", 0))
                vectors += [_vector(row["embedding"]) for row in rows]
                counts.append((body.get("usage") or {}).get("prompt_tokens") or 0)
        return vectors, sum(counts) if all(counts) else None

    def _ask_google(self, pieces: list[str]) -> _Embedded:
        from google.genai import Client, types

        options = types.HttpOptions(
            base_url=self._endpoint.url,
            timeout=_TIMEOUT_SECONDS * 1000,
            retry_options=types.HttpRetryOptions(attempts=_RETRIES + 1),
        )
        config = types.EmbedContentConfig(task_type="SEMANTIC_SIMILARITY")
        vectors = []
        with Client(api_key=self._endpoint.key, vertexai=False, http_options=options) as client:
            for batch in self._batches(pieces):
                contents: Any = [types.Content(parts=[types.Part(text=text)]) for text in batch]
                reply = client.models.embed_content(
                    model=self._model.name, contents=contents, config=config
                )
                vectors += [_vector(row.values or []) for row in reply.embeddings or ()]
        return vectors, None


def _vector(embedding: str | list[float]) -> NDArray[np.float32]:
    # Some servers ignore the request for base64.
    if isinstance(embedding, str):
        return np.frombuffer(base64.b64decode(embedding), "<f4")
    return np.array(embedding, np.float32)
