"""Continuous batching on the processor, with each shared prefix computed once.

A new prompt copies the longest prefix that any lane already holds, so a persona is read once for
all concepts and a prompt once for all samples. A lane that finishes takes the next prompt at once.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

import numpy as np
from numpy.typing import NDArray

from ssr_panel.hardware import usable_memory
from ssr_panel.models.local.chat import format_chat, named_tokens, template_renderer
from ssr_panel.models.local.conversion import open_converted
from ssr_panel.models.local.engine import (
    YES_AND_NO,
    Completion,
    Ticket,
    ending_tokens,
    odds_of_yes,
    room_to_answer,
    take_samples,
)
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.local.llama_network import PROMPT, LlamaNetwork, Token
from ssr_panel.models.local.llama_shape import LlamaShape
from ssr_panel.models.protocols import FirstLine, OddsOfYes, Sampling

# More lanes share each read of the weights. They seldom fill this share of the memory, since few
# answers run to their limit.
_SHARE_OF_MEMORY = 1 / 3
_MOST_LANES = 32
_SAMPLES_TO_A_LANE = 4
_PROMPT_TOKENS_TO_A_PASS = 512
_SPARE_SLOTS = 32
# In tokens.
_SHORT_PROMPT, _BRIEF_ANSWER, _NOT_WORTH_A_COPY = 48, 24, 3


def pick_token(logits: NDArray[np.float32], sampling: Sampling, random: np.random.Generator) -> int:
    """Sample from the fewest tokens that hold `top_p` of the probability."""
    if sampling.temperature < 1e-6:
        return int(logits.argmax())
    odds = np.exp((logits - logits.max()) / np.float32(sampling.temperature))
    total = odds.sum(dtype=np.float64)
    # Tokens below this can't reach 1 - top_p even all together, so they needn't be sorted.
    negligible = np.float32(total * (1 - sampling.top_p) / len(odds))
    likely = np.flatnonzero(odds >= negligible)
    likely = likely[np.argsort(-odds[likely])]
    cumulative = odds[likely].cumsum(dtype=np.float64)
    nucleus = likely[: cumulative.searchsorted(sampling.top_p * total) + 1]
    # A race in which each token's time is exponential, at the rate of its odds, is a fair draw.
    # With one seed, prompts that differ a little then mostly get the same words.
    times = random.standard_exponential(len(odds), np.float32)
    return int(nucleus[(times[nucleus] / odds[nucleus]).argmin()])


@dataclass
class _Branch:
    """One sample's answer so far."""

    ticket: Ticket
    number: int
    random: np.random.Generator
    tokens: list[int] = field(default_factory=list)


@dataclass
class _Lane:
    """A prompt and its unfinished samples. An idle lane keeps its prompt, for others to copy."""

    prompt: NDArray[np.int64] = field(default_factory=lambda: np.empty(0, np.int64))
    branches: list[_Branch] = field(default_factory=list)
    answer_limit: int = 0

    @property
    def answer_slots(self) -> int:
        return len(self.branches) * self.answer_limit

    @property
    def slots(self) -> int:
        """The most that it can come to fill."""
        return len(self.prompt) + self.answer_slots

    def newest_tokens(self) -> list[Token]:
        """Each branch's last token, which has been drawn but not yet read."""
        return [
            Token(branch.tokens[-1], len(self.prompt) + len(branch.tokens) - 1, branch.number)
            for branch in self.branches
        ]

    def shared_with(self, prompt: NDArray[np.int64]) -> int:
        """How many of the prompt's first tokens can be copied from this lane."""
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
        self._endings = set(ending_tokens(stated, end_of_turn))
        self._yes_and_no = [
            self._tokenizer.encode(word, add_special_tokens=False).ids[0] for word in YES_AND_NO
        ]
        self._lanes = [_Lane()]
        self._pending: _Lane | None = None
        """Taken from the queue, and waiting for a place in the cache."""

    def step(self, waiting: deque[Ticket], abandoned: Event) -> list[Completion]:
        """Read new prompts if there is room for them, or else add a token to every answer."""
        lane = self._next_lane(waiting)
        if lane is None:
            return self._extend_answers()

        idle = [number for number, other in enumerate(self._lanes) if not other.branches]
        fits = lane.slots <= self._network.capacity
        all_idle = len(idle) == len(self._lanes)
        if not fits and all_idle:
            self._widen(lane, waiting)
        elif not fits or not idle:
            return self._extend_answers()
        if self._is_short(lane):
            # Brief answers soon free more lanes, whose prompts can then share the pass.
            is_brief = lane.answer_limit <= _BRIEF_ANSWER
            if is_brief and waiting and len(idle) < len(self._lanes) / 3:
                return self._extend_answers()
            return self._read_short_prompts(waiting)
        self._pending = None
        return self._read_prompt(idle[0], lane)

    def _next_lane(self, waiting: deque[Ticket]) -> _Lane | None:
        if self._pending is None and waiting:
            self._pending = self._plan(take_samples(waiting, _SAMPLES_TO_A_LANE))
        return self._pending

    def _is_short(self, lane: _Lane) -> bool:
        """Whether it fits a lane, and little of its prompt has yet to be read."""
        shared = max(other.shared_with(lane.prompt) for other in self._lanes)
        return lane.slots <= self._network.capacity and len(lane.prompt) - shared <= _SHORT_PROMPT

    def _encode(self, ticket: Ticket) -> NDArray[np.int64]:
        text = format_chat(ticket.request.prompt, self._render, self._control_tokens)
        return np.array(self._tokenizer.encode(text, add_special_tokens=False).ids, np.int64)

    def _plan(self, tickets: list[Ticket]) -> _Lane:
        prompt = self._encode(tickets[0])
        branches = [
            _Branch(ticket, number, np.random.default_rng(ticket.request.seed))
            for number, ticket in enumerate(tickets)
        ]
        max_tokens = tickets[0].request.sampling.max_tokens
        return _Lane(prompt, branches, room_to_answer(len(prompt), max_tokens, self._shape.window))

    def _widen(self, lane: _Lane, waiting: deque[Ticket]) -> None:
        """Start a new cache with longer lanes.

        That has to wait until every lane is idle, so make room for all waiting prompts at once.
        """
        # A copy, because other tickets may be appended meanwhile.
        tickets = [lane.branches[0].ticket, *waiting]
        longest_prompt = max(len(self._encode(ticket)) for ticket in tickets)
        capacity = min(longest_prompt, self._shape.window) + lane.answer_slots + _SPARE_SLOTS
        bytes_to_a_lane = capacity * self._shape.cache_bytes_per_token
        lanes_that_fit = int(usable_memory() * _SHARE_OF_MEMORY / bytes_to_a_lane)
        lane_count = min(max(lanes_that_fit, 1), _MOST_LANES)
        self._lanes = [_Lane() for _ in range(lane_count)]
        self._network.allocate(lane_count, capacity)

    def _start_lane(self, number: int, lane: _Lane) -> list[Token]:
        """Give it the longest prefix that the cache holds, and return the rest of its prompt."""
        shared, source = max(
            (other.shared_with(lane.prompt), place) for place, other in enumerate(self._lanes)
        )
        own = self._lanes[number].shared_with(lane.prompt)
        if own >= shared - _NOT_WORTH_A_COPY:
            shared, source = own, number
        self._network.start_lane(number, source=source, shared=shared)
        # Until the rest has been read, only this much can be copied from it.
        self._lanes[number] = _Lane(lane.prompt[:shared])
        ids = lane.prompt.tolist()
        return [Token(ids[position], position, PROMPT) for position in range(shared, len(ids))]

    def _read_short_prompts(self, waiting: deque[Ticket]) -> list[Completion]:
        """In one pass, since reading the weights costs as much as about twenty tokens."""
        started: dict[int, _Lane] = {}
        unread: list[list[Token]] = [[] for _ in self._lanes]
        for number in [number for number, other in enumerate(self._lanes) if not other.branches]:
            lane = self._next_lane(waiting)
            is_full = sum(map(len, unread)) > _PROMPT_TOKENS_TO_A_PASS - _SHORT_PROMPT
            if started and (is_full or lane is None or not self._is_short(lane)):
                break
            if lane:
                self._pending, started[number] = None, lane
                unread[number] = self._start_lane(number, lane)
        ends = np.cumsum([len(unread[number]) for number in started]) - 1
        first, last = min(started), max(started)
        logits = self._network.forward(first, unread[first : last + 1], wanted=ends.tolist())
        live, live_logits = [], []
        for (number, lane), last_logits in zip(started.items(), logits, strict=True):
            self._lanes[number] = lane
            live += [(lane, branch) for branch in lane.branches]
            live_logits += [last_logits] * len(lane.branches)
        return self._draw_tokens(live, live_logits)

    def _read_prompt(self, lane_number: int, lane: _Lane) -> list[Completion]:
        """Put the lane in the cache, and draw each sample's first token."""
        unread = self._start_lane(lane_number, lane)
        self._lanes[lane_number] = lane
        for start in range(0, len(unread), _PROMPT_TOKENS_TO_A_PASS):
            part = unread[start : start + _PROMPT_TOKENS_TO_A_PASS]
            (last_logits,) = self._network.forward(lane_number, [part], wanted=[len(part) - 1])
        live = [(lane, branch) for branch in lane.branches]
        return self._draw_tokens(live, [last_logits] * len(live))

    def _extend_answers(self) -> list[Completion]:
        live = [(lane, branch) for lane in self._lanes for branch in lane.branches]
        tokens_by_lane = [lane.newest_tokens() for lane in self._lanes]
        # A pass takes consecutive lanes, so only the idle ones at the end can be left out.
        while not tokens_by_lane[-1]:
            tokens_by_lane.pop()
        logits = self._network.forward(0, tokens_by_lane, wanted=range(len(live)))
        return self._draw_tokens(live, logits)

    def _draw_tokens(
        self, live: list[tuple[_Lane, _Branch]], logits: Iterable[NDArray[np.float32]]
    ) -> list[Completion]:
        """Add a token to each branch, given its logits. Returns the answers that this ends."""
        finished = []
        for (lane, branch), branch_logits in zip(live, logits, strict=True):
            sampling = branch.ticket.request.sampling
            if isinstance(sampling, OddsOfYes):
                lane.branches.remove(branch)
                yes, no = branch_logits[self._yes_and_no]
                finished.append(odds_of_yes(branch.ticket, yes, no, len(lane.prompt)))
                continue
            token = pick_token(branch_logits, sampling, branch.random)
            if token in self._endings:
                finished.append(self._finish(lane, branch, cut_off=False))
                continue
            branch.tokens.append(token)
            if isinstance(sampling, FirstLine) and self._has_a_whole_line(branch):
                finished.append(self._finish(lane, branch, cut_off=False))
            elif len(branch.tokens) == lane.answer_limit:
                finished.append(self._finish(lane, branch, cut_off=True))
        return finished

    def _has_a_whole_line(self, branch: _Branch) -> bool:
        return "\n" in self._tokenizer.decode(branch.tokens).lstrip()

    def _finish(self, lane: _Lane, branch: _Branch, *, cut_off: bool) -> Completion:
        lane.branches.remove(branch)
        return Completion(
            branch.ticket,
            self._tokenizer.decode(branch.tokens),
            cut_off=cut_off,
            input_tokens=len(lane.prompt),
            output_tokens=len(branch.tokens),
        )


def _write(folder: Path, path: Path) -> None:
    # Only a conversion needs the `onnx` package, which is slow to import.
    from ssr_panel.models.local.llama_graph import write_llama

    write_llama(folder, path)
