"""The two ways to run a BERT model. Each takes texts of one length, and pools their tokens."""

from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ssr_panel.models.local.files import ModelFiles, damaged
from ssr_panel.models.local.hardware import open_session, usable_cores

Tokens = NDArray[np.int64]


class BertNetwork(Protocol):
    tokens_in_a_batch: int

    def means(self, batches: list[Tokens], pooled: slice) -> list[NDArray[np.float32]]:
        """For each batch of (texts, length), each text's mean over its `pooled` tokens."""


class ProcessorBert:
    """In integers, with a batch on each core."""

    # Enough to make reading the weights worth it, and few enough to stay in the cache.
    tokens_in_a_batch = 512

    def __init__(self, files: ModelFiles) -> None:
        self._session = open_session(files.converted("bert4", _write), threads=1)

    def means(self, batches: list[Tokens], pooled: slice) -> list[NDArray[np.float32]]:
        def mean(tokens: Tokens) -> Any:
            places = np.arange(tokens.shape[1], dtype=np.int64)
            (states,) = self._session.run(None, {"tokens": tokens, "places": places})
            return states[:, pooled].mean(axis=1)

        with ThreadPoolExecutor(usable_cores()) as pool:
            return list(pool.map(mean, batches))


class GpuBert:
    """In float32, through transformers."""

    tokens_in_a_batch = 16_384

    def __init__(self, files: ModelFiles, device: Any) -> None:
        self._model = _on_device(files.with_weights(), device)

    def means(self, batches: list[Tokens], pooled: slice) -> list[NDArray[np.float32]]:
        import torch

        with torch.inference_mode():
            on_device = (torch.from_numpy(each).to(self._model.device) for each in batches)
            found = [self._model(each).last_hidden_state[:, pooled].mean(1) for each in on_device]
            return [each.cpu().numpy() for each in found]


@lru_cache(maxsize=2)
def _on_device(folder: Path, device: Any) -> Any:
    import transformers
    from safetensors import SafetensorError

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    options = {"dtype": "float32", "add_pooling_layer": False, "use_safetensors": True}
    try:
        model, loaded = transformers.BertModel.from_pretrained(
            folder, output_loading_info=True, **options
        )
    except (SafetensorError, OSError) as error:
        raise damaged(folder, error) from None
    # transformers fills in what is missing at random.
    if missing := loaded["missing_keys"]:
        raise damaged(folder, min(missing))
    return model.to(device)


def _write(folder: Path, path: Path) -> None:
    # Only a conversion needs the `onnx` package, which is slow to import.
    from ssr_panel.models.local.bert_graph import write_bert

    write_bert(folder, path)
