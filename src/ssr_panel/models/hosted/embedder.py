"""Hosted embeddings, through the provider's own client, which also retries."""

import base64
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import httpx2
import numpy as np
from numpy.typing import NDArray

from ssr_panel.errors import SSRError
from ssr_panel.models.embedding_inputs import TASK_IN_TEXT, pieces_of, prefix_by_name
from ssr_panel.models.hosted.endpoints import Endpoint
from ssr_panel.models.hosted.faults import sort_fault
from ssr_panel.models.names import ModelName
from ssr_panel.models.pricing import Tariff
from ssr_panel.models.protocols import Reads, Usage

# OpenAI takes 2,048 inputs and 300,000 tokens a request, and a token is at least a byte. Hugging
# Face's embedding server takes 32 inputs by default.
_TEXTS_TO_A_REQUEST = {"openai": 2048, "azure": 2048, "server": 32}
_TEXTS_ELSEWHERE = 100
_BYTES_TO_A_REQUEST = 300_000
# Hugging Face's server refuses too many inputs with either, depending on its version.
_TOO_MANY_INPUTS = (413, 422)
_MULTILINGUAL = re.compile("text-embedding-3|gemini-embedding|multilingual", re.I)
_RETRIES = 6
_TIMEOUT_SECONDS = 60

# Reading the trusted certificates takes longer than embedding a batch.
_trust = cache(httpx2.create_ssl_context)

_Embedded = tuple[list[NDArray[np.float32]], int | None]


class HostedEmbedder:
    def __init__(self, model: ModelName, endpoint: Endpoint) -> None:
        self._model, self._endpoint = model, endpoint
        self._most_texts = _TEXTS_TO_A_REQUEST.get(model.provider, _TEXTS_ELSEWHERE)
        self.prefix = prefix_by_name(model.name)
        self.reads: Reads = "many" if _MULTILINGUAL.search(model.name) else "unknown"

    def knows_word(self, word: str) -> bool:
        return True

    def load(self) -> None:
        """There is nothing to load."""

    def embed(self, texts: Sequence[str]) -> tuple[NDArray[np.float32], Usage]:
        pieces_by_text = [pieces_of(text) for text in texts]
        pieces = [piece for of_text in pieces_by_text for piece in of_text]
        stacked, tokens = self._ask([self.prefix + piece for piece in pieces])
        if len(stacked) != len(pieces) or not (np.isfinite(stacked).all() and stacked.any(1).all()):
            raise SSRError(
                f"The embedder {self._model} gave missing or empty vectors. Check that it is an "
                "embedding model."
            )
        if len(pieces) > len(texts):
            # The pieces of a long text count by their length.
            weighted = stacked * np.array([[len(piece)] for piece in pieces], np.float32)
            counts = np.array([len(of_text) for of_text in pieces_by_text])
            first_pieces = counts.cumsum() - counts
            stacked = np.add.reduceat(weighted, first_pieces)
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
        start, most_texts = 0, self._most_texts
        with client:
            while batch := _batch_from(pieces, start, most_texts):
                try:
                    reply = client.embeddings.with_raw_response.create(
                        model=self._model.name, input=batch, encoding_format="base64"
                    )
                except openai.APIStatusError as error:
                    if error.status_code not in _TOO_MANY_INPUTS or len(batch) == 1:
                        raise
                    # A server's owner can set any limit, and no standard route states it.
                    most_texts = len(batch) // 2
                    continue
                start += len(batch)
                body: Any = reply.http_response.json()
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
        task_type = None if self.prefix == TASK_IN_TEXT else "SEMANTIC_SIMILARITY"
        config = types.EmbedContentConfig(task_type=task_type)
        vectors = []
        start = 0
        with Client(api_key=self._endpoint.key, vertexai=False, http_options=options) as client:
            while batch := _batch_from(pieces, start, self._most_texts):
                start += len(batch)
                contents: Any = [types.Content(parts=[types.Part(text=text)]) for text in batch]
                reply = client.models.embed_content(
                    model=self._model.name, contents=contents, config=config
                )
                vectors += [_vector(row.values or []) for row in reply.embeddings or ()]
        return vectors, None


def _batch_from(pieces: list[str], start: int, most_texts: int) -> list[str]:
    """As many pieces as one request holds, which is none once all have been sent."""
    batch, size = [], 0
    for piece in pieces[start : start + most_texts]:
        size += len(piece.encode())
        if size > _BYTES_TO_A_REQUEST:
            break
        batch.append(piece)
    return batch


def _vector(embedding: str | list[float]) -> NDArray[np.float32]:
    # Some servers ignore the request for base64.
    if isinstance(embedding, str):
        return np.frombuffer(base64.b64decode(embedding), "<f4")
    return np.array(embedding, np.float32)
