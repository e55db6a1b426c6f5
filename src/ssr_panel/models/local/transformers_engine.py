"""Any other chat model, vision models and GPUs, through transformers."""

import io
from collections import deque
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import wraps
from itertools import takewhile
from threading import Event
from typing import Any

import PIL.Image
import torch

from ssr_panel.errors import Message, Setting, SSRError
from ssr_panel.images import Image
from ssr_panel.models.local.chat import format_chat, template_renderer
from ssr_panel.models.local.engine import (
    YES_AND_NO,
    Completion,
    Ticket,
    odds_of_yes,
    room_to_answer,
    take_samples,
)
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.local.transformers_model import TransformersModel
from ssr_panel.models.protocols import OddsOfYes, Prompt, Sampling

_ROWS_TO_A_BATCH = 32
_PER_TOKEN_INPUTS = ("input_ids", "attention_mask", "token_type_ids", "mm_token_type_ids")


@dataclass
class _Batch:
    """Prompts with the same settings and the same number of samples."""

    tickets: list[Ticket]
    """A prompt's samples are next to each other."""
    samples: int
    sampling: Sampling

    @property
    def prompts(self) -> list[Prompt]:
        return [ticket.request.prompt for ticket in self.tickets[:: self.samples]]


class TransformersEngine:
    """Reads each prompt once for all of its samples, and each image once for the whole run."""

    def __init__(self, files: ModelFiles, *, vision: bool) -> None:
        self._render = template_renderer(files)
        self._model = TransformersModel.load(files, vision=vision)
        self._vision = vision
        self._control_tokens = self._model.control_tokens()
        self._endings = self._model.endings()
        self._window = self._model.window()
        self._images_of_batch: tuple[Image, ...] = ()
        base = self._model.network.base_model
        if hasattr(base, "get_image_features"):
            base.get_image_features = self._cached_by_image(base.get_image_features)
        self.description = {
            "engine": "transformers",
            "device": str(self._model.device),
            "weights": str(self._model.network.dtype).removeprefix("torch."),
        }

    def _cached_by_image(self, encode: Callable[..., Any]) -> Callable[..., Any]:
        """`encode` is given only pixels, so the cache's key is the images that they came from."""
        features: dict[tuple[Image, ...], Any] = {}

        @wraps(encode)
        def encode_once(*args: Any, **options: Any) -> Any:
            if self._images_of_batch not in features:
                features[self._images_of_batch] = encode(*args, **options)
            return copy(features[self._images_of_batch])

        return encode_once

    def step(self, waiting: deque[Ticket], abandoned: Event) -> list[Completion]:
        batch = _take_batch(waiting)
        try:
            with torch.inference_mode(), torch.random.fork_rng():
                torch.manual_seed(batch.tickets[0].request.seed)
                if isinstance(batch.sampling, OddsOfYes):
                    return self._read_odds(batch)
                return self._generate(batch, abandoned)
        except torch.OutOfMemoryError:
            raise SSRError(
                "The GPU ran out of memory.",
                Message("Lower ", Setting("concurrency"), ", or use a smaller model."),
            ) from None

    def _read_odds(self, batch: _Batch) -> list[Completion]:
        inputs, tokenizer = self._inputs(batch.prompts), self._model.tokenizer
        output = self._call_generate(
            **inputs, max_new_tokens=1, output_logits=True, return_dict_in_generate=True
        )
        yes_and_no = [tokenizer.encode(word, add_special_tokens=False)[0] for word in YES_AND_NO]
        logits = output.logits[0][:, yes_and_no].tolist()
        lengths = inputs["attention_mask"].sum(dim=1).tolist()
        completions = []
        for row, ticket in enumerate(batch.tickets):
            prompt = row // batch.samples
            yes, no = logits[prompt]
            completions.append(odds_of_yes(ticket, yes, no, lengths[prompt]))
        return completions

    def _generate(self, batch: _Batch, abandoned: Event) -> list[Completion]:
        inputs = self._inputs(batch.prompts)
        padded_length = inputs["input_ids"].shape[1]
        answer_limit = room_to_answer(padded_length, batch.sampling.max_tokens, self._window)

        # The inputs have a row for each prompt. From here on there is one for each sample.
        prompt_numbers = torch.arange(len(batch.prompts), device=self._model.device)
        prompt_of_row = prompt_numbers.repeat_interleave(batch.samples)
        cache = self._read_prompts(inputs)
        cache.reorder_cache(prompt_of_row)
        output = self._call_generate(
            **{name: rows[prompt_of_row] for name, rows in _per_token(inputs).items()},
            **_sampling_options(batch.sampling),
            cache=cache,
            cache_implementation=None,
            max_new_tokens=answer_limit,
            eos_token_id=self._endings,
            stopping_criteria=[lambda *_, **__: abandoned.is_set()],
        )
        answers = output[:, padded_length:].tolist()
        prompt_lengths = inputs["attention_mask"].sum(dim=1)[prompt_of_row].tolist()
        return [
            self._completion(ticket, answer, length)
            for ticket, answer, length in zip(batch.tickets, answers, prompt_lengths, strict=True)
        ]

    def _read_prompts(self, inputs: Any) -> Any:
        """The attention cache of each prompt but its last token, from which each sample starts."""
        shortened = {name: rows[:, :-1] for name, rows in _per_token(inputs).items()}
        output = self._call_generate(
            **{**inputs, **shortened},
            max_new_tokens=1,
            cache_implementation="dynamic",
            return_dict_in_generate=True,
        )
        return output.cache

    def _call_generate(self, **options: Any) -> Any:
        return self._model.network.generate(
            **options, pad_token_id=self._model.tokenizer.pad_token_id, num_beams=1, use_cache=True
        )

    def _inputs(self, prompts: list[Prompt]) -> Any:
        texts = [
            format_chat(prompt, self._render, self._control_tokens, as_parts=self._vision)
            for prompt in prompts
        ]
        options: dict[str, Any] = {}
        # A prompt with images is alone in its batch.
        self._images_of_batch = prompts[0].images
        if self._images_of_batch:
            pictures = [PIL.Image.open(io.BytesIO(image.data)) for image in self._images_of_batch]
            options["images"] = [pictures]
        inputs = self._model.processor(
            text=texts, **options, add_special_tokens=False, padding=True, return_tensors="pt"
        )
        return inputs.to(self._model.device)

    def _completion(self, ticket: Ticket, generated: list[int], prompt_length: int) -> Completion:
        answer = list(takewhile(lambda token: token not in self._endings, generated))
        return Completion(
            ticket,
            self._model.tokenizer.decode(answer, skip_special_tokens=True),
            cut_off=len(answer) == len(generated),
            input_tokens=prompt_length,
            output_tokens=len(answer),
        )


def _per_token(inputs: Any) -> dict[str, Any]:
    """The inputs of shape (prompts, tokens), which leaves out those for images."""
    return {name: inputs[name] for name in _PER_TOKEN_INPUTS if name in inputs}


def _sampling_options(sampling: Sampling) -> dict[str, Any]:
    """The model's own defaults for top_k and for penalties would change the method."""
    if not sampling.temperature:
        return {"do_sample": False, "repetition_penalty": 1.0}
    return {
        "do_sample": True,
        "temperature": sampling.temperature,
        "top_p": sampling.top_p,
        "top_k": 0,
        "repetition_penalty": 1.0,
    }


def _take_batch(waiting: deque[Ticket]) -> _Batch:
    """As many waiting tickets as can be answered together. A prompt with images goes alone."""
    tickets = take_samples(waiting, _ROWS_TO_A_BATCH)
    first = tickets[0].request
    batch = _Batch(tickets, samples=len(tickets), sampling=first.sampling)
    if first.prompt.images:
        return batch
    # Words and odds are asked in turn, so look past what differs.
    passed_over: list[Ticket] = []
    while waiting and len(batch.tickets) + batch.samples <= _ROWS_TO_A_BATCH:
        following = take_samples(waiting, _ROWS_TO_A_BATCH)
        request = following[0].request
        is_alike = request.sampling == batch.sampling and len(following) == batch.samples
        if is_alike and not request.prompt.images:
            batch.tickets += following
        else:
            passed_over += following
    waiting.extendleft(reversed(passed_over))
    return batch
