"""Finding themes with the local embedder, whichever one rates the answers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ssr_panel.analysis.findings import Findings
from ssr_panel.analysis.summary import Floats
from ssr_panel.models.catalog import open_embedder
from ssr_panel.progress import Silent, Watcher
from ssr_panel.study.language import local_embedder
from ssr_panel.study.outcomes import Outcome
from ssr_panel.study.yaml_file import read_yaml
from ssr_panel.themes.coding import Codebook, Reason
from ssr_panel.themes.results import Themes, Voice, find_themes

_REASONS = Path(__file__).parents[1] / "study" / "data" / "reasons.yaml"


def themes_of(
    groups: Sequence[tuple[str | None, Sequence[Voice]]], language: str, watcher: Watcher
) -> tuple[Themes, ...]:
    if not any(len(voices) > 2 for _, voices in groups):
        return tuple(Themes(name, len(voices), ()) for name, voices in groups)
    embedder = open_embedder(local_embedder(language), base_url=None, watcher=watcher)
    embedder.load()

    def embed(texts: list[str]) -> Floats:
        return embedder.embed(texts)[0].astype(np.float64)

    return find_themes(groups, embed, _codebook(local_embedder(language)))


def themes_of_run(
    findings: Findings, outcomes: Iterable[Outcome], watcher: Watcher
) -> tuple[Themes, ...]:
    """For each stimulus, from the answers behind the first question's lead ranking."""
    design, lead = findings.design, findings.rankings[0][0]
    said: dict[tuple[int, int], list[str]] = defaultdict(list)
    for each in outcomes:
        cell = each.cell
        asked = design.models[cell.model].name, design.items[cell.question], cell.method
        if asked == (lead.model, lead.item, lead.method) and each.distribution:
            said[cell.stimulus, cell.persona].append(each.text or "")
    voices: list[list[Voice]] = [[] for _ in design.stimuli]
    for (at, who), texts in said.items():
        weight = design.panel.personas[who].weight
        voices[at].append(Voice(texts, lead.persona_means[who, at], weight))
    groups = [(each.label, them) for each, them in zip(design.stimuli, voices, strict=True)]
    return themes_of(groups, design.language, watcher)


@cache
def _codebook(embedder: str) -> Codebook:
    listed: Any = read_yaml(_REASONS)[0]
    examples: dict[str, Reason | None] = dict.fromkeys(listed["verdicts"])
    for kind in ("like", "objection"):
        for name, texts in listed[f"{kind}s"].items():
            examples |= dict.fromkeys(texts, Reason(name, kind))
    vectors, _ = open_embedder(embedder, base_url=None, watcher=Silent()).embed(list(examples))
    return Codebook(list(examples.values()), vectors.astype(np.float64))
