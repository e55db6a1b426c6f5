"""Check a scale under an embedder: its anchors, and how it rates natural answers."""

from dataclasses import asdict, dataclass
from typing import Any

from ssr_panel.models.own_embedder import EmbedFunction
from ssr_panel.rating.check import Fault, faults_under
from ssr_panel.rating.foreign import LanguageGuard
from ssr_panel.rating.trial import Trial, cross_validated, trial_of
from ssr_panel.report.phrases import count
from ssr_panel.study.examples import indirect_answers, listed
from ssr_panel.study.language import ENGLISH
from ssr_panel.study.scales import Scale
from ssr_panel.texts.rater import Rater, ScaleSource

_MOST_WRONG_SHOWN = 5


@dataclass(frozen=True)
class ScaleCheck:
    scale: Scale
    embedder: str
    faults: tuple[Fault, ...]
    trial: Trial | None = None
    """None where there are no answers to try it on."""

    @property
    def passed(self) -> bool:
        return not self.faults and (self.trial is None or self.trial.passed)

    def to_dict(self) -> dict[str, Any]:
        return {
            "passed": self.passed,
            "embedder": self.embedder,
            "faults": [asdict(fault) for fault in self.faults],
            "trial": asdict(self.trial) if self.trial else None,
        }

    def __str__(self) -> str:
        sets = count(len(self.scale.anchors), "set")
        lines = [str(fault) for fault in self.faults]
        verdict = f"{len(lines)} of {sets} failed" if lines else f"{sets} passed"
        return "\n".join([*lines, f"{verdict} with {self.embedder}.", *self._about_the_trial()])

    def _about_the_trial(self) -> list[str]:
        if self.trial is None:
            return ["It is untested on natural answers. That needs `examples` in its language."]
        answers, wrong = self.trial.answers, self.trial.wrong
        score = (
            f"Of {answers:,} answers that it was not fitted on, {answers - len(wrong):,} fall on "
            "the right side."
        )
        if self.trial.passed:
            return [score]
        worst = [f"  {text}" for text in wrong[:_MOST_WRONG_SHOWN]]
        return [
            f"{score} That is too few. Give it examples like these, which it got wrong:",
            *worst,
        ]


def check_scale(
    scale: ScaleSource,
    *,
    embedder: str | EmbedFunction | None = None,
    language: str = ENGLISH,
    base_url: str | None = None,
) -> ScaleCheck:
    """Find faulty anchor sets under an embedder, and try the scale on natural answers."""
    rater = Rater(scale, embedder=embedder, language=language, base_url=base_url)
    return checked_by(rater.scale, rater)


def checked_by(scale: Scale, rater: Rater) -> ScaleCheck:
    LanguageGuard(rater.language, rater.embedder, rater.embedder_name).check_anchors(scale.anchors)
    faults = faults_under(rater.embedder, scale.anchors, scale.labels)
    return ScaleCheck(scale, rater.embedder_name, tuple(faults), _trial(scale, rater))


def _trial(scale: Scale, rater: Rater) -> Trial | None:
    examples = scale.examples_in_order
    if examples is None:
        return None
    if not isinstance(examples, str):
        return cross_validated(listed(examples, english_only=False), scale.anchors, rater.embedder)
    if rater.language != ENGLISH:
        return None
    answers = indirect_answers(examples)
    return trial_of(answers, rater.scorer.score([each.text for each in answers]).distributions)
