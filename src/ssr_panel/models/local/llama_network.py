"""One pass through the graph of `llama_graph`, and the attention cache that it updates in place."""

import mmap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ssr_panel.models.local.llama_shape import LlamaShape

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

PROMPT = -1
"""The branch of a prompt's tokens, which every branch of the lane attends to."""

_BIAS_THAT_HIDES = np.float32(-1e30)


class Token(NamedTuple):
    id: int
    position: int
    """In its own text: the prompt, followed by one sample's answer."""
    branch: int
    """The number of that sample in the lane, or PROMPT."""


class LlamaNetwork:
    """The cache is cut into lanes of equal capacity, with a slot for each token.

    A lane holds one prompt, followed by the tokens of all its samples, interleaved. Each sample is
    a branch, which attends only to the prompt and to itself.
    """

    def __init__(self, session: "InferenceSession", shape: LlamaShape) -> None:
        self._session, self._shape = session, shape
        self._frequencies = shape.frequencies()
        self.allocate(lanes=1, capacity=1)

    def allocate(self, lanes: int, capacity: int) -> None:
        """Start an empty cache, with `capacity` tokens to a lane."""
        shape = self._shape
        # The second axis is keys and values.
        size = (shape.layers, 2, lanes, shape.kv_heads, capacity, shape.head_size)
        # Most answers end well before the limit. Unlike NumPy's huge pages, a plain mapping costs
        # no memory for the slots that they leave untouched.
        memory = mmap.mmap(
            -1, lanes * capacity * shape.cache_bytes_per_token, access=mmap.ACCESS_COPY
        )
        self._cache = np.frombuffer(memory, np.float32).reshape(size)
        self._branch_of_slot = np.full((lanes, capacity), PROMPT, np.int32)
        self._filled = np.zeros(lanes, np.int32)
        self.capacity = capacity

    def start_lane(self, lane: int, *, source: int, shared: int) -> None:
        """Empty `lane`, but for the first `shared` prompt tokens of `source`."""
        if source != lane:
            for layer in self._cache:
                layer[:, lane, :, :shared] = layer[:, source, :, :shared]
        self._branch_of_slot[lane] = PROMPT
        self._filled[lane] = shared

    def forward(
        self, first_lane: int, lanes: Sequence[Sequence[Token]], wanted: Sequence[int]
    ) -> NDArray[np.float32]:
        """Append tokens to consecutive lanes, and give the logits of some of them.

        `wanted` numbers the tokens through all lanes. The result is (wanted, vocabulary).
        """
        span = slice(first_lane, first_lane + len(lanes))
        inputs = self._append(span, lanes)
        inputs["wanted"] = np.array(wanted, np.int64)
        return self._run(span, inputs)

    def _append(self, span: slice, lanes: Sequence[Sequence[Token]]) -> dict[str, NDArray[Any]]:
        """Give the tokens their slots, and return the graph's inputs that describe them."""
        ids, positions, branches = np.array([token for lane in lanes for token in lane]).T
        added = np.array([len(lane) for lane in lanes], np.int32)

        # Attention takes the flat list as a grid, with a row for each lane, padded to the longest.
        in_use = np.arange(added.max()) < added[:, None]
        lane_of_token, column_of_token = np.nonzero(in_use)
        token_at = np.zeros(in_use.shape, np.int64)
        token_at[in_use] = np.arange(len(ids))

        # These are views, so the lanes' own state is updated.
        filled, branch_of_slot = self._filled[span], self._branch_of_slot[span]
        branch_of_slot[lane_of_token, filled[lane_of_token] + column_of_token] = branches
        filled += added

        angles = positions[None, :, None] * self._frequencies
        return {
            "tokens": ids.astype(np.int64),
            "cos": np.cos(angles).astype(np.float32),
            "sin": np.sin(angles).astype(np.float32),
            "token_at": token_at,
            "place_of": np.flatnonzero(in_use).astype(np.int64),
            "added": added,
            "last_slot": np.maximum(filled - 1, 0),
            "slots": np.array(filled.max(), np.int32),
            "bias": _attention_bias(branches[token_at], branch_of_slot[:, : filled.max()]),
        }

    def _run(self, span: slice, inputs: dict[str, NDArray[Any]]) -> NDArray[np.float32]:
        binding = self._session.io_binding()
        for name, array in inputs.items():
            binding.bind_cpu_input(name, array)
        binding.bind_output("logits")
        # One buffer is both input and output, so the cache is never copied.
        for layer, (keys, values) in enumerate(self._cache[:, :, span]):
            for name, cache in ((f"keys.{layer}", keys), (f"values.{layer}", values)):
                buffer = ("cpu", 0, np.float32, cache.shape, cache.ctypes.data)
                binding.bind_input(name, *buffer)
                binding.bind_output(f"{name}.updated", *buffer)
        self._session.run_with_iobinding(binding)
        return np.array(binding.get_outputs()[0].numpy())


def _attention_bias(
    branch_of_token: NDArray[Any], branch_of_slot: NDArray[Any]
) -> NDArray[np.float32]:
    """Hides other samples from each new token. The operator itself hides the later slots.

    Takes (lanes, width) and (lanes, slots), and gives (lanes, 1, width, slots).
    """
    readers = branch_of_token[:, None, :, None]
    owners = branch_of_slot[:, None, None, :]
    visible = (owners == PROMPT) | (owners == readers)
    return np.where(visible, np.float32(0), _BIAS_THAT_HIDES)
