"""A chat model as transformers loads it, with what an engine needs to know of it."""

import json
from dataclasses import dataclass
from typing import Any, Self

import torch
import transformers
from safetensors import SafetensorError

from ssr_panel.errors import InputError
from ssr_panel.hardware import find_gpu
from ssr_panel.models.local.engine import ending_tokens
from ssr_panel.models.local.files import ModelFiles

_WINDOW_IF_UNSTATED = 1_000_000


@dataclass(frozen=True)
class TransformersModel:
    network: Any
    processor: Any
    """Turns text and images into inputs. For a text model it is the tokenizer."""
    tokenizer: Any
    device: Any

    @classmethod
    def load(cls, files: ModelFiles, *, vision: bool) -> Self:
        if files.has_tokenizer:
            # Read it here first: transformers reports a damaged one as a bare Exception.
            files.tokenizer()
        device = find_gpu() or "cpu"
        network, processor = _from_pretrained(files, device, vision=vision)
        tokenizer = processor.tokenizer if vision else processor
        # The prompts of a batch must all end where their answers start.
        tokenizer.padding_side = "left"
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        return cls(network, processor, tokenizer, device)

    def control_tokens(self) -> list[str]:
        added = self.tokenizer.added_tokens_decoder.values()
        return [token.content for token in added if token.special]

    def endings(self) -> list[int]:
        stated = self.network.generation_config.eos_token_id
        return ending_tokens(stated, self.tokenizer.eos_token_id)

    def window(self) -> int:
        """The most tokens that a prompt and its answer can have together."""
        text_config = self.network.config.get_text_config()
        return getattr(text_config, "max_position_embeddings", None) or _WINDOW_IF_UNSTATED


def _from_pretrained(files: ModelFiles, device: Any, *, vision: bool) -> tuple[Any, Any]:
    """The network, on its device, and its processor."""
    folder = files.with_weights()
    if vision:
        processor_class = transformers.AutoProcessor
        network_class = transformers.AutoModelForImageTextToText
    else:
        processor_class = transformers.AutoTokenizer
        network_class = transformers.AutoModelForCausalLM
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        processor = processor_class.from_pretrained(folder, trust_remote_code=False)
        network, loading = network_class.from_pretrained(
            folder,
            dtype=_dtype_for(device),
            trust_remote_code=False,
            use_safetensors=True,
            output_loading_info=True,
        )
        network = network.to(device)
    except (SafetensorError, FileNotFoundError, json.JSONDecodeError) as error:
        raise files.damaged(error) from None
    except (ValueError, ImportError, OSError, torch.OutOfMemoryError) as error:
        first_line = str(error).strip().splitlines()[0]
        raise InputError(
            f"transformers can't load {files.revision}: {first_line}",
            "A model's own code is never run; serve such a model yourself and use server:.",
        ) from None
    # transformers would fill in missing weights with random ones.
    if missing := loading["missing_keys"]:
        raise files.damaged(min(missing))
    return network, processor


def _dtype_for(device: Any) -> Any:
    """The checkpoint's own type, which is mostly bfloat16, unless that would be slow."""
    # On a processor without instructions for it, bfloat16 is several times slower than float32.
    capabilities = torch.cpu.get_capabilities()
    has_bfloat16 = any(present for name, present in capabilities.items() if "bf16" in name)
    return torch.float32 if device == "cpu" and not has_bfloat16 else "auto"
