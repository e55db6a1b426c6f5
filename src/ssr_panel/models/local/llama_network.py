"""One pass through the graph of `llama_graph`, and the attention cache that it updates in place."""

import mmap
from collections.abc import Sequence
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ssr_panel.models.local.llama_shape import LlamaShape

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

PROMPT = -1
"""The branch of a prompt's tokens, which every branch of the lane attends to."""

Token = tuple[int, int, int]
"""A token's id, its position in its own text, and its branch."""

_HIDDEN = np.float32(-1e30)


class LlamaNetwork:
    """The cache is cut into lanes. Each holds a prompt, then its samples' tokens interleaved."""

    def __init__(self, session: "InferenceSession", shape: LlamaShape) -> None:
        self._session, self._shape = session, shape
        self._frequencies = shape.rope_theta ** -(
            np.arange(0, shape.head_size, 2) / shape.head_size
        )
        self.allocate(lanes=1, capacity=1)

    def allocate(self, lanes: int, capacity: int) -> None:
        """Start an empty cache, with `capacity` tokens to a lane."""
        shape = self._shape
        size = (shape.layers, 2, lanes, shape.kv_heads, capacity, shape.head_size)
        # Most answers end well before the limit. Unlike NumPy's huge pages, a plain mapping costs
        # no memory for the slots that they leave untouched.
        memory = mmap.mmap(-1, 4 * prod(size), access=mmap.ACCESS_COPY)
        self._cache = np.frombuffer(memory, np.float32).reshape(size)
        self._branch_at = np.full((lanes, capacity), PROMPT, np.int32)
        self._filled = np.zeros(lanes, np.int32)
        self.capacity = capacity

    def start_lane(self, lane: int, *, source: int, shared: int) -> None:
        """Empty `lane`, but for the first `shared` prompt tokens of `source`."""
        if source != lane:
            for layer in self._cache:
                layer[:, lane, :, :shared] = layer[:, source, :, :shared]
        self._branch_at[lane] = PROMPT
        self._filled[lane] = shared

    def forward(
        self, first_lane: int, lanes: Sequence[Sequence[Token]], wanted: Sequence[int]
    ) -> NDArray[np.float32]:
        """Append tokens to consecutive lanes. Gives logits for the `wanted` ones, counted flat."""
        span = slice(first_lane, first_lane + len(lanes))
        ids, positions, branches = np.array([token for lane in lanes for token in lane]).T
        added = np.array([len(lane) for lane in lanes], np.int32)
        in_use = np.arange(added.max()) < added[:, None]
        lane_of, column_of = np.nonzero(in_use)
        token_at = np.zeros(in_use.shape, np.int64)
        token_at[in_use] = np.arange(len(ids))

        filled, branch_at = self._filled[span], self._branch_at[span]
        branch_at[lane_of, filled[lane_of] + column_of] = branches
        filled += added
        # The operator itself hides later slots; the bias hides the other samples.
        owners = branch_at[:, None, None, : filled.max()]
        visible = (owners == PROMPT) | (owners == branches[token_at][:, None, :, None])
        angles = positions[None, :, None] * self._frequencies

        inputs: dict[str, NDArray[Any]] = {
            "tokens": ids.astype(np.int64),
            "cos": np.cos(angles).astype(np.float32),
            "sin": np.sin(angles).astype(np.float32),
            "token_at": token_at,
            "place_of": np.flatnonzero(in_use).astype(np.int64),
            "added": added,
            "last_slot": np.maximum(filled - 1, 0),
            "slots": np.array(filled.max(), np.int32),
            "bias": np.where(visible, np.float32(0), _HIDDEN),
            "wanted": np.array(wanted, np.int64),
        }
        binding = self._session.io_binding()
        for name, array in inputs.items():
            binding.bind_cpu_input(name, array)
        binding.bind_output("logits")
        for layer, pair in enumerate(self._cache):
            for kind, cache in zip(("keys", "values"), pair[:, span], strict=True):
                buffer = ("cpu", 0, np.float32, cache.shape, cache.ctypes.data)
                binding.bind_input(f"{kind}.{layer}", *buffer)
                binding.bind_output(f"{kind}.{layer}.updated", *buffer)
        self._session.run_with_iobinding(binding)
        return np.array(binding.get_outputs()[0].numpy())
