"""How far a run's results agree with people's. These fields are stored in the record."""

from dataclasses import dataclass, field

import numpy as np

from ssr_panel.analysis.agreement import ks_similarity
from ssr_panel.analysis.agreement_figures import FEWEST_FOR_CORRELATION, Interval, compare
from ssr_panel.analysis.attainment import correlations
from ssr_panel.analysis.effects import Effect, effects
from ssr_panel.analysis.findings import Findings, Ranking
from ssr_panel.analysis.summary import Floats
from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.surveys.read import HumanSurvey
from ssr_panel.surveys.results import HumanResults
from ssr_panel.surveys.scale_length import shorter_scale

KS_TARGET = 0.85
ATTAINMENT_TARGET = 0.90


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
    """One question, model and method. `compare` defines the figures.

    One that can't be computed is None, and `reason` says why.
    """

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
    human_scale: str | None = None
    """Such as "1 to 7", where people's scale has another length. Their results are then on it."""
    human_points: int | None = None
    """That length."""


@dataclass(frozen=True)
class Validation:
    survey: str
    results: tuple[Agreement, ...]
    notes: tuple[str, ...]


def paired(
    ranking: Ranking, human: HumanResults, *, calibrated: bool = False
) -> tuple[Floats, HumanResults]:
    """The synthetic distributions and human results of the concepts that have both.

    The distributions have the shape (concepts, points).
    """
    shares = [score.distribution for score in ranking.scores]
    if calibrated and ranking.correction:
        # A calibration has seen the answers for the concepts that it was fitted on.
        seen = set(ranking.correction.fitted_on.values())
        shares = [
            forecast.distribution if forecast and score.stimulus.digest not in seen else None
            for score, forecast in zip(ranking.scores, ranking.forecasts, strict=True)
        ]
    has_result = np.array([shares[stimulus] is not None for stimulus in human.stimuli])
    human = human.only(has_result)
    synthetic = np.array([shares[stimulus] for stimulus in human.stimuli])
    return synthetic.reshape(-1, len(ranking.item.labels)), human


def refuse_other_scale(findings: Findings, survey: HumanSurvey) -> None:
    """Stop a calibration, which maps each of the study's points to the same point among people."""
    for question, results in survey.questions.items():
        if scale := results.other_scale:
            item = findings.design.questions[question]
            raise InputError(
                f"A calibration needs the same scale, but people in {survey.name} answered "
                f"{item.name} on {scale.points} points ({scale.name}), and the panel on "
                f"{len(item.labels)}.",
                "Run the study on the people's scale. This run can still be validated.",
            )


def refuse_reversed(findings: Findings, survey: HumanSurvey, *, length_confirmed: bool) -> None:
    """Stop if people's scale seems to run the other way from the study's.

    `length_confirmed` is whether the user has listed the points of people's scale.
    """
    for question, results in survey.questions.items():
        rankings = findings.rankings[question]
        ranking = next((ranking for ranking in rankings if ranking.traits.in_words), rankings[0])
        _refuse_reversed_question(ranking, results, survey.name, length_confirmed)


def _refuse_reversed_question(
    ranking: Ranking, results: HumanResults, survey_name: str, length_confirmed: bool
) -> None:
    item = ranking.item
    synthetic, human = paired(ranking, results)
    count = len(synthetic)
    if count == 0:
        return
    correlation = correlations(human.measured(synthetic), human.values, np.ones((1, count)))[0, 0]
    by_chance = 0.0
    if count >= FEWEST_FOR_CORRELATION:
        # Roughly what unrelated results exceed one time in twenty.
        by_chance = 1.65 / count**0.5
        if correlation < -np.clip(by_chance, 0.3, 0.7):
            raise _looks_reversed(survey_name, item.name, f"correlate {correlation:.2f} with")

    is_aligned = correlation > by_chance
    if is_aligned or human.other_scale:
        return
    if human.shares is None or not _mirrors(synthetic, human.shares):
        return
    # A shorter scale also puts people's ratings low, and turning it would not mend that.
    is_top_point_used = human.shares[:, -1].any()
    if length_confirmed or correlation < 0 or is_top_point_used:
        raise _looks_reversed(survey_name, item.name, "mirror")
    raise shorter_scale(survey_name, f"no rating is {item.end}", item.start, len(item.labels))


def _looks_reversed(survey_name: str, question: str, evidence: str) -> InputError:
    return InputError(
        f"The scale in {survey_name} looks reversed: its results for {question} {evidence} the "
        "synthetic ones. Survey tools often code the best answer as 1.",
        Message(
            "Give ",
            Setting("reverse", True),
            " to turn it, or ",
            Setting("reverse", False),
            " to score it as it is.",
        ),
    )


def _mirrors(synthetic: Floats, human: Floats) -> bool:
    """Whether the distributions match far better with one of them turned round."""
    as_given = np.mean(ks_similarity(synthetic, human))
    turned = np.mean(ks_similarity(synthetic[:, ::-1], human))
    return bool(turned > as_given + 0.2)


def validate(findings: Findings, survey: HumanSurvey) -> Validation:
    """Score every ranking of each question that people answered, raw and then calibrated."""
    results = []
    for question, human in survey.questions.items():
        rankings = findings.rankings[question]
        for ranking in rankings:
            name = ranking.name if len(rankings) > 1 else ranking.method.upper()
            results.append(_agreement(findings, ranking, human, name, calibrated=False))
            if ranking.correction:
                name = f"{name}, calibrated"
                results.append(_agreement(findings, ranking, human, name, calibrated=True))
    notes = survey.notes
    if any(result.calibrated for result in results):
        notes += ("Calibrated results are scored only on concepts that they were not fitted on.",)
    return Validation(survey.name, tuple(results), notes)


def _agreement(
    findings: Findings, ranking: Ranking, results: HumanResults, name: str, *, calibrated: bool
) -> Agreement:
    synthetic, human = paired(ranking, results, calibrated=calibrated)
    figures = compare(synthetic, human)
    if scale := human.other_scale:
        figures |= {"human_scale": scale.name, "human_points": scale.points}
    if len(synthetic):
        figures["concepts"] = _concept_pairs(findings, synthetic, human)
        if human.people and not calibrated:
            means = ranking.persona_means[:, human.stimuli]
            figures["effects"] = effects(human.people, findings.design.panel, means)
    elif calibrated:
        figures["reason"] = "The calibration was fitted on all of these concepts."
    return Agreement(ranking.item.name, ranking.model, ranking.method, calibrated, name, **figures)


def _concept_pairs(
    findings: Findings, synthetic: Floats, human: HumanResults
) -> tuple[ConceptPair, ...]:
    return tuple(
        ConceptPair(
            findings.design.stimuli[stimulus].label,
            human=float(human.values[row]),
            synthetic=float(human.measured(synthetic[row : row + 1])[0]),
            base=None if human.bases is None else float(human.bases[row]),
            human_distribution=None if human.shares is None else tuple(human.shares[row].tolist()),
            synthetic_distribution=tuple(synthetic[row].tolist()),
        )
        for row, stimulus in enumerate(human.stimuli)
    )
