"""Continuous batching on the processor, with each shared prefix computed once.

A new prompt copies the longest prefix that any lane already holds, so a persona is read once for
all concepts and a prompt once for all samples. A lane that finishes takes the next prompt at once.
"""

from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

import numpy as np
from numpy.typing import NDArray

from ssr_panel.hardware import usable_memory
from ssr_panel.models.local.chat import format_chat, named_tokens, template_renderer
from ssr_panel.models.local.conversion import open_converted
from ssr_panel.models.local.engine import Completion, Ticket, room_to_answer, take_samples
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.local.llama_network import PROMPT, LlamaNetwork
from ssr_panel.models.local.llama_shape import LlamaShape
from ssr_panel.models.protocols import Sampling

# At most, since answers seldom run to their limit. More lanes share each read of the weights.
_SHARE_OF_MEMORY = 1 / 3
_MOST_LANES = 32
_SAMPLES_TO_A_LANE = 4
_PROMPT_TOKENS_TO_A_PASS = 512
_SPARE_SLOTS = 32


def pick_token(logits: NDArray[np.float32], sampling: Sampling, random: np.random.Generator) -> int:
    """Sample from the fewest tokens that hold `top_p` of the probability."""
    if sampling.temperature < 1e-6:
        return int(logits.argmax())
    odds = np.exp((logits - logits.max()) / np.float32(sampling.temperature))
    total = odds.sum(dtype=np.float64)
    # Tokens below this can't reach 1 - top_p even all together, so they needn't be sorted.
    likely = np.flatnonzero(odds >= np.float32(total * (1 - sampling.top_p) / len(odds)))
    likely = likely[np.argsort(-odds[likely])]
    running = odds[likely].cumsum(dtype=np.float64)
    nucleus = running[: running.searchsorted(sampling.top_p * total) + 1]
    return int(likely[nucleus.searchsorted(random.random() * nucleus[-1])])


@dataclass
class _Branch:
    ticket: Ticket
    number: int
    random: np.random.Generator
    tokens: list[int] = field(default_factory=list)


@dataclass
class _Lane:
    prompt: NDArray[np.int64] = field(default_factory=lambda: np.empty(0, np.int64))
    branches: list[_Branch] = field(default_factory=list)
    answer_limit: int = 0

    @property
    def slots(self) -> int:
        return len(self.prompt) + len(self.branches) * self.answer_limit

    def shared_with(self, prompt: NDArray[np.int64]) -> int:
        # The last token is always computed, since it gives the first logits.
        most = min(len(self.prompt), len(prompt) - 1)
        differences = np.flatnonzero(self.prompt[:most] != prompt[:most])
        return int(differences[0]) if len(differences) else most


class LlamaEngine:
    def __init__(self, files: ModelFiles) -> None:
        self.description = {"engine": "onnxruntime", "device": "cpu", "weights": "int8"}
        # These fail fast, so they come before the slow conversion.
        self._tokenizer = files.tokenizer()
        self._render = template_renderer(files)
        session = open_converted(files, _write, graph_version="llama1")
        self._shape = LlamaShape.read(files.folder)
        self._network = LlamaNetwork(session, self._shape)
        added = self._tokenizer.get_added_tokens_decoder().values()
        self._control_tokens = [token.content for token in added if token.special]
        stated = (files.config | files.json("generation_config.json")).get("eos_token_id")
        end_of_turn = self._tokenizer.token_to_id(named_tokens(files).get("eos_token", ""))
        self._endings = {end_of_turn, *(stated if isinstance(stated, list) else [stated])}
        self._lanes = [_Lane()]
        self._next: _Lane | None = None

    def step(self, waiting: deque[Ticket], abandoned: Event) -> list[Completion]:
        if self._next is None and waiting:
            self._next = self._plan(take_samples(waiting, _SAMPLES_TO_A_LANE))
        if self._next is None:
            return self._extend_answers()
        idle = [at for at, lane in enumerate(self._lanes) if not lane.branches]
        fits = self._next.slots <= self._network.capacity
        if not fits and len(idle) == len(self._lanes):
            self._widen(self._next, waiting)
            fits = True
        if fits and idle:
            lane, self._next = self._next, None
            return self._read_prompt(idle[0], lane)
        return self._extend_answers()

    def _encode(self, ticket: Ticket) -> NDArray[np.int64]:
        text = format_chat(ticket.request.prompt, self._render, self._control_tokens)
        return np.array(self._tokenizer.encode(text, add_special_tokens=False).ids, np.int64)

    def _plan(self, tickets: list[Ticket]) -> _Lane:
        prompt = self._encode(tickets[0])
        branches = [
            _Branch(ticket, number, np.random.default_rng(ticket.request.seed))
            for number, ticket in enumerate(tickets)
        ]
        limit = room_to_answer(
            len(prompt), tickets[0].request.sampling.max_tokens, self._shape.window
        )
        return _Lane(prompt, branches, limit)

    def _widen(self, lane: _Lane, waiting: deque[Ticket]) -> None:
        """Cut the cache anew. That waits for every lane to finish, so look ahead to do it once."""
        longest = max(len(self._encode(ticket)) for ticket in [lane.branches[0].ticket, *waiting])
        capacity = lane.slots - len(lane.prompt) + min(longest, self._shape.window) + _SPARE_SLOTS
        bytes_to_a_lane = capacity * self._shape.cache_bytes_per_token
        lanes_that_fit = int(usable_memory() * _SHARE_OF_MEMORY / bytes_to_a_lane)
        self._lanes = [_Lane() for _ in range(min(max(lanes_that_fit, 1), _MOST_LANES))]
        self._network.allocate(len(self._lanes), capacity)

    def _read_prompt(self, at: int, lane: _Lane) -> list[Completion]:
        shared, source = max(
            (other.shared_with(lane.prompt), number) for number, other in enumerate(self._lanes)
        )
        self._network.start_lane(at, source=source, shared=shared)
        self._lanes[at] = lane
        tokens = [(token, position, PROMPT) for position, token in enumerate(lane.prompt.tolist())]
        for start in range(shared, len(tokens), _PROMPT_TOKENS_TO_A_PASS):
            part = tokens[start : start + _PROMPT_TOKENS_TO_A_PASS]
            logits = self._network.forward(at, [part], wanted=[len(part) - 1])
        return self._choose([(lane, branch) for branch in lane.branches], logits)

    def _extend_answers(self) -> list[Completion]:
        live = [(lane, branch) for lane in self._lanes for branch in lane.branches]
        tokens = [
            [
                (branch.tokens[-1], len(lane.prompt) + len(branch.tokens) - 1, branch.number)
                for branch in lane.branches
            ]
            for lane in self._lanes
        ]
        while not tokens[-1]:
            tokens.pop()
        return self._choose(live, self._network.forward(0, tokens, wanted=range(len(live))))

    def _choose(
        self, live: list[tuple[_Lane, _Branch]], logits: NDArray[np.float32]
    ) -> list[Completion]:
        finished = []
        rows = np.broadcast_to(logits, (len(live), logits.shape[1]))
        for (lane, branch), row in zip(live, rows, strict=True):
            token = pick_token(row, branch.ticket.request.sampling, branch.random)
            ended = token in self._endings
            if not ended:
                branch.tokens.append(token)
            if ended or len(branch.tokens) == lane.answer_limit:
                lane.branches.remove(branch)
                text = self._tokenizer.decode(branch.tokens)
                completion = Completion(
                    branch.ticket,
                    text,
                    cut_off=not ended,
                    input_tokens=len(lane.prompt),
                    output_tokens=len(branch.tokens),
                )
                finished.append(completion)
        return finished


def _write(folder: Path, path: Path) -> None:
    # Only a conversion needs the `onnx` package, which is slow to import.
    from ssr_panel.models.local.llama_graph import write_llama

    write_llama(folder, path)
