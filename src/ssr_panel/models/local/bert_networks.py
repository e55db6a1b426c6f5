"""The two ways to run a BERT model. Each takes texts of one length, and pools their tokens."""

from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ssr_panel.hardware import usable_cores
from ssr_panel.models.local.conversion import open_converted
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.local.tuning import changes_in


class Batch(NamedTuple):
    tokens: NDArray[np.int64]
    """Of shape (texts, length)."""
    pooled: slice
    """The tokens whose mean is a text's vector."""


class BertNetwork(Protocol):
    tokens_in_a_batch: int

    def means(self, batches: list[Batch]) -> list[NDArray[np.float32]]:
        """For each batch, its texts' vectors."""


class ProcessorBert:
    """In integers, with a batch on each core."""

    # Enough to share each read of the weights, and few enough to stay in the processor's cache.
    tokens_in_a_batch = 512

    def __init__(self, files: ModelFiles, tuning: Path | None) -> None:
        version = f"bert4-{tuning.stem}" if tuning else "bert4"
        write = partial(_write, tuning)
        self._session = open_converted(files, write, graph_version=version, threads=1)

    def means(self, batches: list[Batch]) -> list[NDArray[np.float32]]:
        def mean(batch: Batch) -> Any:
            places = np.arange(batch.tokens.shape[1], dtype=np.int64)
            (states,) = self._session.run(None, {"tokens": batch.tokens, "places": places})
            return states[:, batch.pooled].mean(axis=1)

        with ThreadPoolExecutor(usable_cores()) as pool:
            return list(pool.map(mean, batches))


class GpuBert:
    """In float32, through transformers."""

    tokens_in_a_batch = 16_384

    def __init__(self, files: ModelFiles, device: Any, tuning: Path | None) -> None:
        from safetensors import SafetensorError

        try:
            self._model, missing = _load_on_device(files.with_weights(), device, tuning)
        except (SafetensorError, OSError) as error:
            raise files.damaged(error) from None
        # transformers would fill in missing weights with random ones.
        if missing:
            _load_on_device.cache_clear()
            raise files.damaged(min(missing))

    def means(self, batches: list[Batch]) -> list[NDArray[np.float32]]:
        import torch

        with torch.inference_mode():
            means = []
            for batch in batches:
                tokens = torch.from_numpy(batch.tokens).to(self._model.device)
                means.append(self._model(tokens).last_hidden_state[:, batch.pooled].mean(1))
            # Copying back waits for the GPU, so it comes after all batches have been queued.
            return [mean.cpu().numpy() for mean in means]


@lru_cache(maxsize=3)
def _load_on_device(folder: Path, device: Any, tuning: Path | None) -> tuple[Any, set[str]]:
    """The model, and the names of the weights that its files lack."""
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    options = {"dtype": "float32", "add_pooling_layer": False, "use_safetensors": True}
    model, loading = transformers.BertModel.from_pretrained(
        folder, output_loading_info=True, **options
    )
    for name, change in (changes_in(tuning) if tuning else {}).items():
        weight = model.get_parameter(name)
        weight.data = weight.data + torch.from_numpy(change)
    return model.to(device), set(loading["missing_keys"])


def _write(tuning: Path | None, folder: Path, path: Path) -> None:
    # Only a conversion needs the `onnx` package, which is slow to import.
    from ssr_panel.models.local.bert_graph import write_bert

    write_bert(folder, path, changes_in(tuning) if tuning else {})
