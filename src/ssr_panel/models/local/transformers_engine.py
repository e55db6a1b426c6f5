"""Any other chat model, vision models and GPUs, through transformers."""

import io
import json
from collections import deque
from collections.abc import Callable
from copy import copy
from functools import wraps
from threading import Event
from typing import Any

import PIL.Image
import torch
import transformers
from safetensors import SafetensorError

from ssr_panel.errors import InputError, SSRError
from ssr_panel.hardware import find_gpu
from ssr_panel.models.local.chat import ChatMessage, format_chat
from ssr_panel.models.local.engine import Completion, Ticket, room_to_answer, take_samples
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.protocols import Request
from ssr_panel.study.images import Image

_ROWS_TO_A_BATCH = 32
_PER_TOKEN_INPUTS = ("input_ids", "attention_mask", "token_type_ids", "mm_token_type_ids")


class TransformersEngine:
    """Reads each prompt once for all of its samples, and each image once for the whole run."""

    def __init__(self, files: ModelFiles, *, vision: bool) -> None:
        if files.has_tokenizer:
            # For a damaged one, transformers would pass on a bare Exception.
            files.tokenizer()
        folder = files.with_weights()
        self._device = find_gpu() or "cpu"
        # Without instructions for it, bfloat16 is several times slower than float32.
        has_bfloat16 = any(
            on for name, on in torch.cpu.get_capabilities().items() if "bf16" in name
        )
        dtype = "auto" if self._device != "cpu" or has_bfloat16 else torch.float32
        if vision:
            reader = transformers.AutoProcessor
            model_class = transformers.AutoModelForImageTextToText
        else:
            reader = transformers.AutoTokenizer
            model_class = transformers.AutoModelForCausalLM
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            self._processor = reader.from_pretrained(folder, trust_remote_code=False)
            model, loading = model_class.from_pretrained(
                folder,
                dtype=dtype,
                trust_remote_code=False,
                use_safetensors=True,
                output_loading_info=True,
            )
            self._model = model.to(self._device)
        except (SafetensorError, FileNotFoundError, json.JSONDecodeError) as error:
            raise files.damaged(error) from None
        except (ValueError, ImportError, OSError, torch.OutOfMemoryError) as error:
            raise InputError(
                f"transformers can't load {files.revision}: {str(error).strip().splitlines()[0]} "
                "A model's own code is never run; serve such a model yourself and use server:."
            ) from None
        # transformers fills in what is missing at random.
        if missing := loading["missing_keys"]:
            raise files.damaged(min(missing))
        self._vision = vision
        self._tokenizer = self._processor.tokenizer if vision else self._processor
        self._tokenizer.padding_side = "left"
        self._tokenizer.pad_token = self._tokenizer.pad_token or self._tokenizer.eos_token
        added = self._tokenizer.added_tokens_decoder.values()
        self._control_tokens = [token.content for token in added if token.special]
        stated = self._model.generation_config.eos_token_id
        endings = [
            *(stated if isinstance(stated, list) else [stated]),
            self._tokenizer.eos_token_id,
        ]
        self._endings = [token for token in endings if token is not None]
        text_config = self._model.config.get_text_config()
        self._window = getattr(text_config, "max_position_embeddings", None) or 1_000_000
        self._shown: tuple[Image, ...] = ()
        if encode := getattr(self._model.base_model, "get_image_features", None):
            self._model.base_model.get_image_features = self._cached_by_image(encode)
        self.description = {
            "engine": "transformers",
            "device": str(self._device),
            "weights": str(self._model.dtype).removeprefix("torch."),
        }

    def _cached_by_image(self, encode: Callable[..., Any]) -> Callable[..., Any]:
        features: dict[tuple[Image, ...], Any] = {}

        @wraps(encode)
        def encode_once(*args: Any, **options: Any) -> Any:
            if self._shown not in features:
                features[self._shown] = encode(*args, **options)
            return copy(features[self._shown])

        return encode_once

    def step(self, waiting: deque[Ticket], abandoned: Event) -> list[Completion]:
        groups = _take_batch(waiting)
        try:
            with torch.inference_mode(), torch.random.fork_rng():
                torch.manual_seed(groups[0][0].request.seed)
                return self._generate(groups, abandoned)
        except torch.OutOfMemoryError:
            raise SSRError(
                "The GPU ran out of memory. Lower --concurrency, or use a smaller model."
            ) from None

    def _generate(self, groups: list[list[Ticket]], abandoned: Event) -> list[Completion]:
        request, samples = groups[0][0].request, len(groups[0])
        inputs = self._inputs([group[0].request for group in groups])
        width = inputs["input_ids"].shape[1]
        limit = room_to_answer(width, request.sampling.max_tokens, self._window)
        per_token = {name: inputs[name] for name in _PER_TOKEN_INPUTS if name in inputs}
        common = {"pad_token_id": self._tokenizer.pad_token_id, "num_beams": 1, "use_cache": True}

        all_but_last = {**inputs, **{name: value[:, :-1] for name, value in per_token.items()}}
        cache = self._model.generate(
            **all_but_last,
            **common,
            max_new_tokens=1,
            cache_implementation="dynamic",
            return_dict_in_generate=True,
        ).cache
        prompt_of_row = torch.arange(len(groups), device=self._device).repeat_interleave(samples)
        cache.reorder_cache(prompt_of_row)

        sampling = request.sampling
        drawing: dict[str, Any] = {"do_sample": False}
        if sampling.temperature:
            # The model's own defaults for top_k and penalties would change the method.
            drawing = {
                "do_sample": True,
                "temperature": sampling.temperature,
                "top_p": sampling.top_p,
                "top_k": 0,
            }
        output = self._model.generate(
            **{name: value[prompt_of_row] for name, value in per_token.items()},
            **common,
            **drawing,
            cache=cache,
            cache_implementation=None,
            repetition_penalty=1.0,
            max_new_tokens=limit,
            eos_token_id=self._endings,
            stopping_criteria=[lambda *_, **__: abandoned.is_set()],
        )
        lengths = inputs["attention_mask"].sum(dim=1)[prompt_of_row].tolist()
        tickets = [ticket for group in groups for ticket in group]
        return list(map(self._completion, tickets, output[:, width:].tolist(), lengths))

    def _inputs(self, requests: list[Request]) -> Any:
        def render(messages: list[ChatMessage]) -> str:
            return str(
                self._processor.apply_chat_template(
                    messages, add_generation_prompt=True, tokenize=False, enable_thinking=False
                )
            )

        texts = [
            format_chat(request.prompt, render, self._control_tokens, as_parts=self._vision)
            for request in requests
        ]
        self._shown = requests[0].prompt.images
        pictures = [PIL.Image.open(io.BytesIO(image.data)) for image in self._shown]
        return self._processor(
            text=texts,
            **({"images": [pictures]} if pictures else {}),
            add_special_tokens=False,
            padding=True,
            return_tensors="pt",
        ).to(self._device)

    def _completion(self, ticket: Ticket, tokens: list[int], prompt_tokens: int) -> Completion:
        end = next((at for at, token in enumerate(tokens) if token in self._endings), len(tokens))
        text = self._tokenizer.decode(tokens[:end], skip_special_tokens=True)
        return Completion(ticket, text, end == len(tokens), prompt_tokens, end)


def _take_batch(waiting: deque[Ticket]) -> list[list[Ticket]]:
    """Prompts with the same settings and number of samples. One that has images goes alone."""
    groups = [take_samples(waiting, _ROWS_TO_A_BATCH)]
    first, samples = groups[0][0].request, len(groups[0])
    while waiting and not first.prompt.images and (len(groups) + 1) * samples <= _ROWS_TO_A_BATCH:
        group = take_samples(waiting, samples)
        request = group[0].request
        if request.prompt.images or request.sampling != first.sampling or len(group) != samples:
            waiting.extendleft(reversed(group))
            break
        groups.append(group)
    return groups
