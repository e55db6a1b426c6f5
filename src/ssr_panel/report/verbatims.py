"""The answers that the page can search, within its size."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ssr_panel.analysis.insights import answer_mean
from ssr_panel.study.design import Design
from ssr_panel.study.outcomes import Outcome

_MOST_BYTES = 7_000_000
_BYTES_BESIDE_THE_TEXT, _BYTES_BESIDE_A_PERSONA = 24, 12
# The page's JSON writes each of these as an escape of six characters.
_ESCAPED, _BYTES_ADDED_BY_AN_ESCAPE = "<>&'", 5


class _Answer(NamedTuple):
    """The page's script reads these fields by position."""

    stimulus: int
    question: int
    persona: int
    model: int
    rating: float
    text: str


def searchable(design: Design, outcomes: Iterable[Outcome]) -> dict[str, Any]:
    """What the page's script searches. The answers are in a random order."""
    answers = list(_rated_in_words(design, outcomes))
    personas = [", ".join(persona.attributes.values()) for persona in design.panel.personas]
    shuffled = (answers[index] for index in np.random.default_rng(0).permutation(len(answers)))
    shown = list(_within_size(shuffled, personas))
    quoted = sorted({answer.persona for answer in shown})
    return {
        "rows": shown,
        "total": len(answers),
        "concepts": [stimulus.label for stimulus in design.stimuli],
        "questions": [item.text for item in design.items],
        "models": [model.name for model in design.models],
        "personas": {index: personas[index] for index in quoted},
    }


def _rated_in_words(design: Design, outcomes: Iterable[Outcome]) -> Iterator[_Answer]:
    methods_in_words = design.methods_in_words
    for outcome in outcomes:
        cell = outcome.cell
        if cell.method not in methods_in_words:
            continue
        mean = answer_mean(outcome, design)
        if mean is not None:
            text = outcome.text or ""
            yield _Answer(
                cell.stimulus, cell.question, cell.persona, cell.model, round(mean, 2), text
            )


def _within_size(answers: Iterable[_Answer], personas: Sequence[str]) -> Iterator[_Answer]:
    """As many as fit. A persona's description is stored once."""
    described: set[int] = set()
    size = 0
    for answer in answers:
        size += len(answer.text.encode()) + _BYTES_BESIDE_THE_TEXT
        size += _BYTES_ADDED_BY_AN_ESCAPE * sum(map(answer.text.count, _ESCAPED))
        if answer.persona not in described:
            size += len(personas[answer.persona].encode()) + _BYTES_BESIDE_A_PERSONA
            described.add(answer.persona)
        if size > _MOST_BYTES:
            return
        yield answer
