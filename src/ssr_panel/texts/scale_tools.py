"""Check a scale's anchors under an embedder, and have a model draft new ones."""

import re
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Unpack

import numpy as np

from ssr_panel.errors import InputError, SSRError
from ssr_panel.models.own_embedder import EmbedFunction
from ssr_panel.rating.anchored import AnchoredScale
from ssr_panel.rating.check import Fault, disorder, faults_under
from ssr_panel.rating.foreign import LanguageGuard
from ssr_panel.report.phrases import count
from ssr_panel.runs.options import Options, RunOptions
from ssr_panel.study.language import ENGLISH, language_code
from ssr_panel.study.scales import FEWEST_POINTS, MOST_POINTS, Scale
from ssr_panel.study.schema import repeated
from ssr_panel.texts.rater import Rater, ScaleSource

_SETS = 6
_TRIES_OF_A_STYLE = 3
# A small model writes five good answers unless it has seen what a ladder looks like.
_EXAMPLES = (
    "I thought it was extremely uncomfortable. | I thought it was rather uncomfortable. | I "
    "thought it was so-so. | I thought it was comfortable. | I thought it was very comfortable.",
    "Awful, my back was killing me. | Not great, it was a bit hard. | Eh, it was okay. | Pretty "
    "comfy. | Amazing, like sitting on a cloud!",
    "I felt miserable in it. | I felt uneasy in it. | I felt fine in it. | I felt relaxed in it. | "
    "I felt blissful in it.",
    "I would never sit there again. | I would rather not sit there. | I might sit there again. | I "
    "would gladly sit there. | I could sit there all day.",
    "The worst seat I've ever had. | Less comfortable than most. | About average. | More "
    "comfortable than most. | The best seat I've ever had.",
    "I found no comfort at all. | I found little comfort. | I found some comfort. | I found a lot "
    "of comfort. | I found perfect comfort.",
)
_SYSTEM = "You write example answers for a survey, as a numbered list and nothing else."
_PROMPT = """For "How comfortable was the seat?", these answers climb from lowest to highest:
{example}

Write {points} short answers in the same style for "{question}" They climb in even steps from the \
very lowest (1) to the very highest ({points}).{labels}"""
_NUMBERED = re.compile(r"^[\s*]*\d+[.):][\s*]*(.+?)[\s*]*$", re.M)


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
    return _checked(rater.scale, rater)


def _checked(scale: Scale, rater: Rater) -> ScaleCheck:
    LanguageGuard(rater.language, rater.embedder, rater.embedder_name).check_anchors(scale.anchors)
    faults = faults_under(rater.embedder, scale.anchors, scale.labels)
    return ScaleCheck(scale, rater.embedder_name, tuple(faults))


def draft_scale(
    question: str,
    *,
    points: int | None = None,
    labels: list[str] | None = None,
    **options: Unpack[RunOptions],
) -> ScaleCheck:
    """Have a model write anchor sets for a question, and keep the six that check best.

    Args:
        question: As it is put to respondents.
        points: How many the scale has. By default, as many as `labels`, or 5.
        labels: What each point means, from low to high. They help the model.
        **options: As for `run`.
    """
    from ssr_panel.runs.ask import ask_each

    chosen, points = Options(**options), len(labels or range(5)) if points is None else points
    if not FEWEST_POINTS <= points <= MOST_POINTS:
        raise InputError(f"A scale has {FEWEST_POINTS} to {MOST_POINTS} points, not {points}.")
    blank = Scale(question=question, labels=labels, anchors=[list(map(str, range(points)))])
    listed = "".join(f"\nAnswer {at} means: {label}" for at, label in enumerate(labels or (), 1))
    prompts = {
        f"style {at}": _PROMPT.format(
            question=question, points=points, example=_numbered(example), labels=listed
        )
        for at, example in enumerate(_EXAMPLES, start=1)
    }
    keys = {"samples": _TRIES_OF_A_STYLE, "temperature": 0.8, "max_tokens": 45 * points}
    with TemporaryDirectory() as folder:
        asked = ask_each(
            prompts, blank, Path(folder), chosen, system=_SYSTEM, checks_scale=False, **keys
        )
    written = (_statements(each.text or "") for each in asked.outcomes if not each.cut_off)
    sets = list(dict.fromkeys(s for s in written if len(s) == points and not repeated(s)))
    if not sets:
        raise SSRError(
            asked.problem or f"The model wrote no list of {points} answers. Try a larger --model."
        )
    rater = Rater(
        blank,
        embedder=asked.embedder,
        language=language_code(chosen.language or ENGLISH),
        base_url=chosen.base_url if asked.embedder.startswith("server:") else None,
    )

    def check(anchors: list[tuple[str, ...]]) -> ScaleCheck:
        return _checked(Scale(question=question, labels=labels, anchors=anchors), rater)

    # Models often count down from the best answer, whatever they are told.
    backward = {fault.set - 1 for fault in check(sets).faults if fault.kind == "reversed"}
    sets = [each[::-1] if at in backward else each for at, each in enumerate(sets)]
    failed = np.isin(range(1, len(sets) + 1), [fault.set for fault in check(sets).faults])
    order = np.lexsort((disorder(AnchoredScale(sets, rater.embedder).vectors), failed))
    return check([sets[at] for at in order[:_SETS]])


def _statements(reply: str) -> tuple[str, ...]:
    return tuple(filter(None, (each.strip('"“”„ ') for each in _NUMBERED.findall(reply))))


def _numbered(example: str) -> str:
    return "\n".join(f"{at}. {each}" for at, each in enumerate(example.split(" | "), start=1))
