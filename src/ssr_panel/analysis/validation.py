"""How far a run's results agree with people's. These fields are stored in the record."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.special import ndtr

from ssr_panel.analysis.agreement import ks_similarity, others_average
from ssr_panel.analysis.attainment import average_correlation, correlations, halve, resamples
from ssr_panel.analysis.effects import Effect, effects
from ssr_panel.analysis.findings import Findings, Ranking
from ssr_panel.analysis.summary import TIE, Floats, t_reach
from ssr_panel.errors import InputError
from ssr_panel.surveys.read import HumanSurvey
from ssr_panel.surveys.results import HumanResults
from ssr_panel.surveys.scale_length import shorter_scale

KS_TARGET, ATTAINMENT_TARGET = 0.85, 0.90
_FEWEST_FOR_CORRELATION, _FEWEST_FOR_RATIOS = 3, 5
_LEAST_RELIABILITY = 0.3

Interval = tuple[float, float]


@dataclass(frozen=True)
class ConceptPair:
    concept: str
    human: float
    synthetic: float
    base: float | None
    human_distribution: tuple[float, ...] | None
    synthetic_distribution: tuple[float, ...]


@dataclass(frozen=True)
class Agreement:
    """One question, model and method. A figure that can't be computed is None, for `reason`."""

    question: str
    model: str
    method: str
    calibrated: bool
    name: str
    measure: str = "mean"
    """What is correlated, and what the errors are in: the mean, or `top2`."""
    ks_similarity: float | None = None
    ks_constant: float | None = None
    correlation: float | None = None
    reliability: float | None = None
    """The correlation between two halves of the people."""
    attainment: float | None = None
    error: float | None = None
    error_constant: float | None = None
    bias: float | None = None
    pairs_told_apart: int | None = None
    pairs_in_order: int | None = None
    intervals: dict[str, Interval] = field(default_factory=dict)
    """95%, by figure, from resampling the concepts."""
    effects: tuple[Effect, ...] = ()
    reason: str | None = None
    concepts: tuple[ConceptPair, ...] = ()


@dataclass(frozen=True)
class Validation:
    survey: str
    results: tuple[Agreement, ...]
    notes: tuple[str, ...]


def paired(
    ranking: Ranking, human: HumanResults, *, calibrated: bool = False
) -> tuple[Floats, HumanResults]:
    """The synthetic distributions and human results of the concepts that have both."""
    shares = [each.distribution for each in ranking.scores]
    if calibrated and ranking.correction:
        # A calibration has seen the answers for the concepts that it was fitted on.
        seen = set(ranking.correction.fitted_on.values())
        shares = [
            forecast.distribution if forecast and score.stimulus.digest not in seen else None
            for score, forecast in zip(ranking.scores, ranking.forecasts, strict=True)
        ]
    human = human.only(np.array([shares[at] is not None for at in human.stimuli]))
    return np.array([shares[at] for at in human.stimuli]).reshape(
        -1, len(ranking.item.labels)
    ), human


def refuse_reversed(findings: Findings, survey: HumanSurvey, *, length_confirmed: bool) -> None:
    """`length_confirmed` is whether the user has listed the points of people's scale."""
    for question, results in survey.questions.items():
        rankings = findings.rankings[question]
        ranking = next((each for each in rankings if each.traits.in_words), rankings[0])
        synthetic, human = paired(ranking, results)
        if not (count := len(synthetic)):
            continue
        r = correlations(human.measured(synthetic), human.values, np.ones((1, count)))[0, 0]
        by_chance = 1.65 / count**0.5 if count >= _FEWEST_FOR_CORRELATION else 0
        is_opposed = count >= _FEWEST_FOR_CORRELATION and r < -np.clip(by_chance, 0.3, 0.7)
        is_aligned = r > by_chance
        if is_opposed:
            evidence = f"correlate {r:.2f} with"
        elif human.shares is not None and not is_aligned and _mirrors(synthetic, human.shares):
            evidence = "mirror"
            # A shorter scale also puts people's ratings low, and turning it would not mend that.
            if not (length_confirmed or r < 0 or human.shares[:, -1].any()):
                item = ranking.item
                unused = f"no rating is {item.end}"
                raise shorter_scale(survey.name, unused, item.start, len(item.labels))
        else:
            continue
        raise InputError(
            f"The scale in {survey.name} looks reversed: its results for {ranking.item.name} "
            f"{evidence} the synthetic ones. Survey tools often code the best answer as 1. Give "
            "--reverse to turn it, or --no-reverse to score it as it is."
        )


def _mirrors(synthetic: Floats, human: Floats) -> bool:
    """Whether the distributions match far better with one of them turned round."""
    as_given = np.mean(ks_similarity(synthetic, human))
    turned = np.mean(ks_similarity(synthetic[:, ::-1], human))
    return bool(turned > as_given + 0.2)


def validate(findings: Findings, survey: HumanSurvey) -> Validation:
    results = []
    for question, everyone in survey.questions.items():
        for ranking in findings.rankings[question]:
            for calibrated in (False, True) if ranking.correction else (False,):
                synthetic, human = paired(ranking, everyone, calibrated=calibrated)
                name = (
                    ranking.name if len(findings.rankings[question]) > 1 else ranking.method.upper()
                )
                figures = compare(synthetic, human)
                if calibrated and not len(synthetic):
                    figures["reason"] = "The calibration was fitted on all of these concepts."
                if len(synthetic):
                    figures["concepts"] = _concept_pairs(findings, synthetic, human)
                if human.people and len(synthetic) and not calibrated:
                    means = ranking.persona_means[:, human.stimuli]
                    figures["effects"] = effects(human.people, findings.design.panel, means)
                who = ranking.item.name, ranking.model, ranking.method, calibrated
                results.append(
                    Agreement(*who, f"{name}, calibrated" if calibrated else name, **figures)
                )
    notes = survey.notes
    if any(each.calibrated for each in results):
        notes += ("Calibrated results are scored only on concepts that they were not fitted on.",)
    return Validation(survey.name, tuple(results), notes)


def compare(synthetic: Floats, human: HumanResults) -> dict[str, Any]:
    """The figures of an `Agreement`."""
    if not (count := len(synthetic)):
        return {"reason": "No concept has both human ratings and a result to score."}
    draws, ours, theirs = resamples(count), human.measured(synthetic), human.values
    averaged = {"error": np.abs(ours - theirs), "bias": ours - theirs}
    reasons = []
    if human.shares is None:
        reasons.append("The file has no distributions, which KS similarity and attainment need.")
    else:
        averaged["ks_similarity"] = np.asarray(ks_similarity(synthetic, human.shares))
    if count > 1:
        averaged["error_constant"] = np.abs(others_average(theirs) - theirs)
    if count > 1 and human.shares is not None:
        averaged["ks_constant"] = np.asarray(
            ks_similarity(others_average(human.shares), human.shares)
        )
    # Each figure, on the data and then on every resample.
    drawn = {name: draws @ values / count for name, values in averaged.items()}
    if count < _FEWEST_FOR_CORRELATION:
        reasons.append(f"A correlation needs {_FEWEST_FOR_CORRELATION} concepts, not {count}.")
    elif np.isnan((found := correlations(ours, theirs, draws)[0])[0]):
        reasons.append("All concepts have the same result, so there is no correlation.")
    else:
        drawn["correlation"] = found
        reasons += _attain(ours, human, draws, drawn)

    intervals = {}
    if count >= _FEWEST_FOR_RATIOS:
        intervals = {name: _interval(values[1:], count) for name, values in drawn.items()}
    figures = {name: float(values[0]) for name, values in drawn.items()}
    reason = " ".join(reasons) or None
    return {
        **figures,
        **_pairs(ours, human),
        "measure": human.measure,
        "intervals": intervals,
        "reason": reason,
    }


def _interval(resampled: Floats, concepts: int) -> Interval:
    """The expanded percentile interval (Hesterberg 2015), at 95%.

    Resamples of a few concepts vary less than new concepts would, so the middle 95% of them is too
    narrow. This reaches as far into their tails as a t interval would.
    """
    reach = t_reach(concepts - 1) * (concepts / (concepts - 1)) ** 0.5
    low, high = np.nanquantile(resampled, ndtr([-reach, reach]))
    return float(low), float(high)


def _attain(
    ours: Floats, human: HumanResults, draws: Floats, drawn: dict[str, Floats]
) -> list[str]:
    """Add attainment and reliability to `drawn`, or say why not."""
    if human.shares is None:
        return []
    if len(ours) < _FEWEST_FOR_RATIOS:
        return [f"Attainment needs {_FEWEST_FOR_RATIOS} concepts, not {len(ours)}."]
    if not (halves := halve(human)):
        return ["The file has shares but no bases, which attainment needs."]
    reliability = drawn["reliability"] = average_correlation(halves.first, halves.second, draws)
    if reliability[0] < _LEAST_RELIABILITY:
        return [
            f"Two halves of the people barely agree with each other (r = {reliability[0]:.2f}), so "
            "attainment would mean nothing."
        ]
    drawn["attainment"] = average_correlation(halves.first, ours, draws) / np.maximum(
        reliability, 0.05
    )
    return []


def _pairs(ours: Floats, human: HumanResults) -> dict[str, int]:
    """Pairs that differ among people at 95%, each by an unpaired test. A tie is not in order."""
    values = human.values
    if human.bases is None or (human.shares is None and human.measure == "mean"):
        return {}
    if human.shares is None:
        spread = values * (1 - values)
    else:
        points = human.start + np.arange(human.shares.shape[1])
        spread = (human.shares * (points - values[:, None]) ** 2).sum(axis=1)
    variance = np.where(human.bases > 1.5, spread / np.maximum(human.bases - 1, 0.5), np.inf)
    ahead = values[:, None] - values > 1.96 * np.sqrt(variance[:, None] + variance) + 1e-9
    in_order = ahead & (ours[:, None] > ours + TIE)
    return {"pairs_told_apart": int(ahead.sum()), "pairs_in_order": int(in_order.sum())}


def _concept_pairs(
    findings: Findings, synthetic: Floats, human: HumanResults
) -> tuple[ConceptPair, ...]:
    return tuple(
        ConceptPair(
            findings.design.stimuli[at].label,
            human=float(human.values[row]),
            synthetic=float(human.measured(synthetic[row : row + 1])[0]),
            base=None if human.bases is None else float(human.bases[row]),
            human_distribution=None if human.shares is None else tuple(human.shares[row].tolist()),
            synthetic_distribution=tuple(synthetic[row].tolist()),
        )
        for row, at in enumerate(human.stimuli)
    )
