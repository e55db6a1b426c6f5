"""A scale's examples: natural answers, each with its point. The built-in ones are model-written."""

import csv
from pathlib import Path
from typing import NamedTuple

from ssr_panel.study.language import ENGLISH, ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER

_DATA = Path(__file__).parent / "data"

Examples = str | tuple[tuple[str, ...], ...]
"""The name of the built-in scale that they belong to, or each point's texts from low to high."""


class Example(NamedTuple):
    position: float
    """From -1 for the lowest point to 1 for the highest."""
    text: str


def listed(examples: Examples, *, english_only: bool) -> list[Example]:
    """`english_only` leaves out the built-in ones in other languages."""
    if isinstance(examples, str):
        examples = _built_in(examples, english_only)
    last = len(examples) - 1
    return [
        Example(2 * point / last - 1, text)
        for point, texts in enumerate(examples)
        for text in texts
    ]


def indirect_answers(scale: str) -> list[Example]:
    """To test a built-in scale with. Nothing is fitted on them, and each has only its side."""
    with (_DATA / "indirect_answers.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["scale"] == scale]
    return [Example(1 if row["side"] == "high" else -1, row["text"]) for row in rows]


def _built_in(name: str, english_only: bool) -> tuple[tuple[str, ...], ...]:
    by_point: dict[int, list[str]] = {}
    with (_DATA / "examples" / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row["language"] == ENGLISH or not english_only:
                by_point.setdefault(int(row["point"]), []).append(row["text"])
    return tuple(tuple(by_point[point]) for point in sorted(by_point))


def is_learned_by_default(examples: Examples | None, embedder: str) -> bool:
    """The built-in examples were measured with the default local embedders, and with no others."""
    if isinstance(examples, str):
        return embedder in (ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER)
    return examples is not None
