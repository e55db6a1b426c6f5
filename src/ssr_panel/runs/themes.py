"""Finding themes with the local embedder, whichever one rates the answers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from ssr_panel.analysis.findings import Findings
from ssr_panel.models.catalog import open_embedder
from ssr_panel.progress import Silent, Watcher
from ssr_panel.study.language import local_embedder
from ssr_panel.study.outcomes import Outcome
from ssr_panel.themes.clustering import ClusteringCoder
from ssr_panel.themes.embedded_frame import EmbeddedFrame
from ssr_panel.themes.frame import usual_reasons
from ssr_panel.themes.results import Themes, Voice
from ssr_panel.themes.tally import find_themes

# Unless some group has this many voices, the embedder is not even loaded.
_FEWEST_VOICES = 3


def themes_of(
    groups: Sequence[tuple[str | None, Sequence[Voice]]], language: str, watcher: Watcher
) -> tuple[Themes, ...]:
    """For each named group of voices."""
    if all(len(voices) < _FEWEST_VOICES for _, voices in groups):
        return tuple(Themes(name, len(voices), ()) for name, voices in groups)
    embedder_name = local_embedder(language)
    embedder = open_embedder(embedder_name, base_url=None, watcher=watcher)
    embedder.load()
    return find_themes(groups, ClusteringCoder(_usual_frame(embedder_name), embedder))


def themes_of_run(
    findings: Findings, outcomes: Iterable[Outcome], watcher: Watcher
) -> tuple[Themes, ...]:
    """For each stimulus, from the answers behind the first question's lead ranking."""
    design = findings.design
    lead = findings.rankings[0][0]
    answers: dict[tuple[int, int], list[str]] = defaultdict(list)
    for outcome in outcomes:
        cell = outcome.cell
        asked = design.models[cell.model].name, design.items[cell.question], cell.method
        if asked == (lead.model, lead.item, lead.method) and outcome.distribution:
            answers[cell.stimulus, cell.persona].append(outcome.text or "")

    groups: list[tuple[str, list[Voice]]] = [(stimulus.label, []) for stimulus in design.stimuli]
    for (stimulus, persona), texts in answers.items():
        _, voices = groups[stimulus]
        rating = lead.persona_means[persona, stimulus]
        voices.append(Voice(texts, rating, design.panel.personas[persona].weight))
    return themes_of(groups, design.language, watcher)


@cache
def _usual_frame(embedder_name: str) -> EmbeddedFrame:
    """Its examples are embedded once in a process."""
    embedder = open_embedder(embedder_name, base_url=None, watcher=Silent())
    return EmbeddedFrame(usual_reasons(), embedder)
