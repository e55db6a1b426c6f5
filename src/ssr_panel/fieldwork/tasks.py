"""A task is one answer to get. Its key says when a stored answer can stand for it.

Keys are part of the record's format: another key for the same request buys its answer again.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from ssr_panel.models.protocols import Prompt, Reply, Sampling
from ssr_panel.record.rows import Labels, Screened

Screen = Callable[[Reply], Screened]
"""Tells an answer from a non-answer, which is asked again."""
BuildPrompt = Callable[..., Prompt]
"""Takes the text of each answer that a task needs."""


def take_any_reply(reply: Reply) -> Screened:
    return Screened(reply.text.strip())


class Task(NamedTuple):
    key: str
    prompt: Prompt | BuildPrompt
    sampling: Sampling
    needs: tuple[str, ...] = ()
    """The keys of the tasks whose answers go into its prompt."""
    screen: Screen = take_any_reply
    labels: Labels = Labels()
    luck: str | None = None
    """Tasks with the same get the same random numbers from a local model. By default, its key."""
    is_opinion: bool = False
    """Whether a reply that passes `screen` must also be judged an opinion."""

    def prompt_from(self, answers: Sequence[str]) -> Prompt:
        return self.prompt if isinstance(self.prompt, Prompt) else self.prompt(*answers)

    @property
    def outline(self) -> Prompt:
        """Its prompt, with a blank for each answer that it needs."""
        return self.prompt_from([""] * len(self.needs))


@dataclass(frozen=True)
class Keys:
    """Makes the keys of what one model is asked."""

    model: str
    settings: Mapping[str, object]
    """Those that change what an answer says."""

    def of_samples(
        self, prompt: Prompt, sampling: Sampling, *, speaker: str, samples: int
    ) -> list[str]:
        """`speaker` tells apart those who get the same prompt, such as two like personas."""
        images = [image.digest for image in prompt.images]
        turns = [turn.text for turn in prompt.turns]
        request = json.dumps([self._how(sampling), speaker, *turns, images])
        return [_digest(request, str(sample)) for sample in range(samples)]

    def of_dependent(self, needs: Sequence[str], outline: Prompt, sampling: Sampling) -> str:
        """The keys that it needs stand for their answers, so it is known before they are."""
        return _digest(*needs, self._how(sampling), *(turn.text for turn in outline.turns))

    def _how(self, sampling: Sampling) -> str:
        fields = [sampling.temperature, sampling.top_p, sampling.max_tokens]
        return json.dumps([self.model, self.settings, *fields], sort_keys=True)


def _digest(*parts: str) -> str:
    return sha256("".join(parts).encode()).hexdigest()[:32]
