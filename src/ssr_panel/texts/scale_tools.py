"""Check a scale's anchors under an embedder."""

from dataclasses import asdict, dataclass
from typing import Any

from ssr_panel.models.own_embedder import EmbedFunction
from ssr_panel.rating.check import Fault, faults_under
from ssr_panel.rating.foreign import LanguageGuard
from ssr_panel.report.phrases import count
from ssr_panel.study.language import ENGLISH
from ssr_panel.study.scales import Scale
from ssr_panel.texts.rater import Rater, ScaleSource


@dataclass(frozen=True)
class ScaleCheck:
    scale: Scale
    embedder: str
    faults: tuple[Fault, ...]

    def to_dict(self) -> dict[str, Any]:
        faults = [asdict(fault) for fault in self.faults]
        return {"passed": not faults, "embedder": self.embedder, "faults": faults}

    def __str__(self) -> str:
        sets = count(len(self.scale.anchors), "set")
        lines = [str(fault) for fault in self.faults]
        verdict = f"{len(lines)} of {sets} failed" if lines else f"{sets} passed"
        return "\n".join([*lines, f"{verdict} with {self.embedder}."])


def check_scale(
    scale: ScaleSource,
    *,
    embedder: str | EmbedFunction | None = None,
    language: str = ENGLISH,
    base_url: str | None = None,
) -> ScaleCheck:
    """Find the anchor sets that are reversed, out of order or indistinct under an embedder."""
    rater = Rater(scale, embedder=embedder, language=language, base_url=base_url)
    return checked_by(rater.scale, rater)


def checked_by(scale: Scale, rater: Rater) -> ScaleCheck:
    LanguageGuard(rater.language, rater.embedder, rater.embedder_name).check_anchors(scale.anchors)
    faults = faults_under(rater.embedder, scale.anchors, scale.labels)
    return ScaleCheck(scale, rater.embedder_name, tuple(faults))
