"""Find a server that answers without having read all of the prompt.

Ollama cuts a prompt that is longer than its context, and some servers drop images, and both answer
as if all were well. Their own count of a prompt's tokens gives them away: it doesn't move with the
part that they drop. Counts are compared only with each other, so the tokenizer doesn't matter.
"""

import asyncio
import io
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from hashlib import sha256

from ssr_panel.errors import Message, SSRError
from ssr_panel.images import Image
from ssr_panel.models.names import ModelName, cannot_read_images
from ssr_panel.models.protocols import Prompt, Reply, Sampling

Ask = Callable[[Prompt, Sampling], Awaitable[Reply | None]]
"""Sends a prompt. None if the server rejects it."""

# A token is at least a byte, and no server's default context is smaller than this.
_BYTES_THAT_ALWAYS_FIT = 2_000
_PADDING = " and so on" * 70
# The mark that opens a prompt, or a cached template, can move a count this much.
_TOKENS_OF_NOISE = 16
_MOST_FAILED_TESTS = 3
_TOKENS_TO_NAME_A_COLOUR = 200
_COLOUR, _PICTURE_SIDE = "green", 224


class ReadingCheck:
    """Tests the first prompt with images, and each long prompt that is the longest yet."""

    def __init__(self, model: ModelName, ask: Ask) -> None:
        self._model, self._ask = model, ask
        self._has_evidence = model.is_own_server
        self._longest_read = _BYTES_THAT_ALWAYS_FIT
        # Ollama is asked outright whether its model reads images.
        self._reads_images = model.provider == "ollama"
        self._failed_tests = 0
        self._lock = asyncio.Lock()

    async def verify(self, prompt: Prompt, sampling: Sampling) -> None:
        """Raise SSRError if the server would drop a part of the prompt."""
        if self._is_in_doubt(prompt):
            async with self._lock:
                if self._is_in_doubt(prompt):
                    await self._test(prompt, sampling)

    def _is_in_doubt(self, prompt: Prompt) -> bool:
        if not self._has_evidence or self._failed_tests == _MOST_FAILED_TESTS:
            return False
        return _size(prompt) > self._longest_read or bool(prompt.images and not self._reads_images)

    async def _test(self, prompt: Prompt, sampling: Sampling) -> None:
        tokens = await self._count(prompt, sampling)
        if tokens is None:
            self._failed_tests += 1
            return
        self._failed_tests = 0
        padded = prompt.with_system(prompt.system + _PADDING)
        if _are_alike(tokens, await self._count(padded, sampling)):
            if await self._was_cut(prompt, sampling, tokens):
                raise self._too_long(tokens)
            # Some gateways report the same count for every request.
            self._has_evidence = False
            return
        if prompt.images and not self._reads_images:
            uncounted = _are_alike(tokens, await self._count(prompt.without_images(), sampling))
            # A server may read images and leave them out of its count, so the model has its say.
            if uncounted and not await self._names_the_colour(sampling):
                blind = cannot_read_images(self._model)
                raise SSRError(
                    blind.cause, Message(blind.fix, " Its server accepts images and ignores them.")
                )
            self._reads_images = True
        self._longest_read = max(self._longest_read, _size(prompt))

    async def _count(self, prompt: Prompt, sampling: Sampling) -> int | None:
        # Some servers count only what they had not cached. A new opening leaves nothing cached.
        mark = f"{secrets.randbelow(10**8):08}"
        marked = prompt.with_system(f"{mark}\n{prompt.system}")
        reply = await self._ask(marked, replace(sampling, max_tokens=1))
        if reply is None:
            return None
        if reply.usage.input_tokens is None:
            self._has_evidence = False
        return reply.usage.input_tokens

    async def _was_cut(self, prompt: Prompt, sampling: Sampling, tokens: int) -> bool:
        """A count that won't grow is a full context, if a short prompt gets a smaller one."""
        if _size(prompt) <= _BYTES_THAT_ALWAYS_FIT:
            return False
        least = await self._count(Prompt.of("Be brief.", "Hello."), sampling)
        return least is not None and least < tokens - _TOKENS_OF_NOISE

    async def _names_the_colour(self, sampling: Sampling) -> bool:
        question = ("What colour fills this picture?", _plain_picture())
        prompt = Prompt.of("Answer with one English word.", *question)
        reply = await self._ask(prompt, replace(sampling, max_tokens=_TOKENS_TO_NAME_A_COLOUR))
        return reply is not None and _COLOUR in reply.text.casefold()

    def _too_long(self, tokens: int) -> SSRError:
        fix = "Start the server with a longer context"
        if self._model.provider == "ollama":
            fix = "Start Ollama with a longer context, such as OLLAMA_CONTEXT_LENGTH=16384"
        return SSRError(
            f"A prompt is too long for the context of {self._model}, whose server cuts it to "
            f"{tokens:,} tokens and answers what is left.",
            f"{fix}, or shorten the text.",
        )


def _size(prompt: Prompt) -> int:
    return len(prompt.text.encode())


def _are_alike(tokens: int, other: int | None) -> bool:
    return other is not None and abs(tokens - other) <= _TOKENS_OF_NOISE


def _plain_picture() -> Image:
    import PIL.Image

    encoded = io.BytesIO()
    PIL.Image.new("RGB", (_PICTURE_SIDE, _PICTURE_SIDE), _COLOUR).save(encoded, "PNG")
    data = encoded.getvalue()
    return Image(sha256(data).hexdigest(), "image/png", _PICTURE_SIDE, _PICTURE_SIDE, data)
