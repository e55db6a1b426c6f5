"""Hosted embeddings, through the provider's own client, which also retries."""

import base64
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, Any

import httpx2
import numpy as np
from numpy.typing import NDArray

from ssr_panel.errors import SSRError, sentences
from ssr_panel.models.embedding_inputs import TASK_IN_TEXT, pieces_of, prefix_by_name
from ssr_panel.models.hosted.endpoints import Endpoint
from ssr_panel.models.hosted.faults import is_credit_reserved, sort_fault
from ssr_panel.models.names import ModelName
from ssr_panel.models.pricing import Tariff
from ssr_panel.models.protocols import Reads, Usage

if TYPE_CHECKING:
    from openai import OpenAI

# OpenAI takes 2,048 inputs and 300,000 tokens a request, and a token is at least a byte. Hugging
# Face's embedding server takes 32 inputs by default.
_TEXTS_TO_A_REQUEST = {"openai": 2048, "azure": 2048, "server": 32}
_TEXTS_ELSEWHERE = 100
_BYTES_TO_A_REQUEST = 300_000
# Hugging Face's server refuses too many inputs with either, depending on its version.
_TOO_MANY_INPUTS = (413, 422)
_MULTILINGUAL = re.compile("text-embedding-3|gemini-embedding|multilingual", re.I)
_RETRIES = 6
_TRIES_WHEN_GARBLED = 3
_TIMEOUT_SECONDS = 60

# Reading the trusted certificates takes longer than embedding a batch.
_ssl_context = cache(httpx2.create_ssl_context)

_Embedded = tuple[list[NDArray[np.float32]], int | None]
"""A vector for each piece, and the tokens billed if the provider says."""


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
        pieces = list(chain.from_iterable(pieces_by_text))
        vectors, tokens = self._ask([self.prefix + piece for piece in pieces])
        if len(vectors) != len(pieces) or not _are_usable(vectors):
            raise SSRError(
                f"The embedder {self._model} gave missing or empty vectors.",
                "Check that it is an embedding model.",
            )
        if len(pieces) > len(texts):
            vectors = _summed_by_text(vectors, pieces_by_text)
        dollars = None if tokens is None else Tariff.of_embedder(self._model).estimate(tokens, 0)
        return vectors, Usage(tokens, 0, dollars=dollars)

    def _ask(self, pieces: list[str]) -> tuple[NDArray[np.float32], int | None]:
        ask = self._ask_google if self._model.provider == "google" else self._ask_openai
        try:
            vectors, tokens = ask(pieces)
            return np.stack(vectors), tokens
        except Exception as error:
            fault = sort_fault(error, self._model, self._endpoint)
            cause = sentences((f"The embedder {self._model} failed.", fault.cause))
            raise SSRError(cause, fault.fix) from None

    def _ask_openai(self, pieces: list[str]) -> _Embedded:
        """Every provider but Google has OpenAI's interface."""
        import openai

        def request(batch: list[str]) -> _Embedded:
            reply = client.embeddings.with_raw_response.create(
                model=self._model.name, input=batch, encoding_format="base64"
            )
            body: Any = reply.http_response.json()
            rows = sorted(body["data"], key=lambda row: row.get("index", 0))
            tokens = (body.get("usage") or {}).get("prompt_tokens")
            return [_vector(row["embedding"]) for row in rows], tokens

        vectors = []
        token_counts: list[int] = []
        start, most_texts = 0, self._most_texts
        with _openai_client(self._endpoint) as client:
            while batch := _batch_from(pieces, start, most_texts):
                try:
                    of_batch, tokens = _until_readable(request, batch)
                except openai.APIStatusError as error:
                    if error.status_code not in _TOO_MANY_INPUTS or len(batch) == 1:
                        raise
                    # A server's owner can set any limit, and no standard route states it.
                    most_texts = len(batch) // 2
                    continue
                start += len(batch)
                vectors += of_batch
                token_counts.append(tokens or 0)
        return vectors, sum(token_counts) if all(token_counts) else None

    def _ask_google(self, pieces: list[str]) -> _Embedded:
        from google.genai import Client, types

        options = types.HttpOptions(
            base_url=self._endpoint.url,
            timeout=_TIMEOUT_SECONDS * 1000,
            retry_options=types.HttpRetryOptions(attempts=_RETRIES + 1),
        )
        task_type = None if self.prefix == TASK_IN_TEXT else "SEMANTIC_SIMILARITY"
        config = types.EmbedContentConfig(task_type=task_type)

        def request(batch: list[str]) -> _Embedded:
            contents: Any = [types.Content(parts=[types.Part(text=text)]) for text in batch]
            reply = client.models.embed_content(
                model=self._model.name, contents=contents, config=config
            )
            return [_vector(row.values or []) for row in reply.embeddings or ()], None

        vectors = []
        start = 0
        with Client(api_key=self._endpoint.key, vertexai=False, http_options=options) as client:
            while batch := _batch_from(pieces, start, self._most_texts):
                start += len(batch)
                of_batch, _ = _until_readable(request, batch)
                vectors += of_batch
        return vectors, None


def _until_readable(request: Callable[[list[str]], _Embedded], batch: list[str]) -> _Embedded:
    """The client retries every passing fault but a garbled body."""
    for _ in range(_TRIES_WHEN_GARBLED - 1):
        with suppress(ValueError, KeyError, TypeError):
            vectors, tokens = request(batch)
            is_whole = len(vectors) == len(batch) and len(set(map(len, vectors))) == 1
            if is_whole:
                return vectors, tokens
    return request(batch)


def _openai_client(endpoint: Endpoint) -> "OpenAI":
    import openai

    http = httpx2.Client(
        verify=_ssl_context(),
        event_hooks={
            "request": [endpoint.drop_foreign_headers],
            "response": [_retry_if_credit_is_reserved],
        },
    )
    options: dict[str, Any] = {
        "api_key": endpoint.key,
        "max_retries": _RETRIES,
        "timeout": _TIMEOUT_SECONDS,
        "http_client": http,
    }
    is_dated_azure = endpoint.provider == "azure" and not endpoint.url.endswith("/v1")
    if is_dated_azure:
        return openai.AzureOpenAI(azure_endpoint=endpoint.url, **options)
    return openai.OpenAI(base_url=endpoint.url, **options)


def _retry_if_credit_is_reserved(response: httpx2.Response) -> None:
    """OpenAI's client gives up on any 402, unless this header tells it to wait and try again."""
    if response.is_client_error:
        response.read()
        if is_credit_reserved(response.status_code, response.text):
            response.headers["x-should-retry"] = "true"


def _are_usable(vectors: NDArray[np.float32]) -> bool:
    """Whether every vector is finite and has a direction."""
    return bool(np.isfinite(vectors).all() and vectors.any(axis=1).all())


def _summed_by_text(
    vectors: NDArray[np.float32], pieces_by_text: list[list[str]]
) -> NDArray[np.float32]:
    """From a vector for each piece to one for each text. A piece counts by its length."""
    lengths = np.array([len(piece) for piece in chain.from_iterable(pieces_by_text)], np.float32)
    piece_counts = np.array([len(pieces) for pieces in pieces_by_text])
    first_pieces = piece_counts.cumsum() - piece_counts
    return np.add.reduceat(vectors * lengths[:, None], first_pieces)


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
