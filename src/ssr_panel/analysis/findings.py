"""What a run found. The terminal, the report, the exports and the Python API all show this."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from ssr_panel.analysis.calibration import Forecast, forecast
from ssr_panel.analysis.comparisons import Standing, paired, standing
from ssr_panel.analysis.segments import make_up
from ssr_panel.analysis.summary import (
    ERROR_RATE,
    TIE,
    Floats,
    Mean,
    by_persona,
    descending,
    expected_points,
    pooled,
    top_two,
    weighted_mean,
)
from ssr_panel.rating.formula import from_similarities
from ssr_panel.study.calibrated import correction_for
from ssr_panel.study.calibration import Correction
from ssr_panel.study.concepts import Stimulus
from ssr_panel.study.design import Design, Item
from ssr_panel.study.methods import MethodTraits
from ssr_panel.study.outcomes import Cell, Outcome

_QUOTE_PERCENTILES = {"warmer": 90, "typical": 50, "cooler": 10}


@dataclass(frozen=True)
class Tally:
    """Counts of answers. `asked` is the sum of rated, excluded, failed and unrated."""

    asked: int = 0
    rated: int = 0
    excluded: int = 0
    failed: int = 0
    cut_off: int = 0
    """Of those rated, how many reached the limit on length."""
    planned: int = 0
    unrated: int = 0
    """Answered, but the run stopped before they were rated."""

    @property
    def missing(self) -> int:
        """How many a resumed run would ask for or rate."""
        return self.planned - self.rated - self.excluded


@dataclass(frozen=True)
class Score:
    """One stimulus, in one ranking."""

    stimulus: Stimulus
    n: int
    distribution: tuple[float, ...] | None
    mean: Mean | None
    top2: float | None
    tally: Tally
    quotes: Mapping[str, Cell]
    start: int
    standing: Standing | None = None
    beats: str = ""
    """The letters of the stimuli that it is clearly above."""

    @property
    def top1(self) -> float | None:
        return self.distribution[-1] if self.distribution else None

    @property
    def interval(self) -> tuple[float, float] | None:
        if not (self.distribution and self.mean) or self.mean.margin is None:
            return None
        low, high = self.mean.value - self.mean.margin, self.mean.value + self.mean.margin
        return max(float(self.start), low), min(self.start + len(self.distribution) - 1.0, high)


@dataclass(frozen=True)
class Ranking:
    """One wording of a question, put to one model, by one method."""

    item: Item
    wording: str | None
    """None unless the question has several."""
    model: str
    traits: MethodTraits
    name: str
    """What tells it from the question's other rankings."""
    scores: tuple[Score, ...]
    """In the study's order, as are all the arrays."""
    ahead: np.ndarray
    """Whether each stimulus is clearly above each other one."""
    ahead_alone: np.ndarray
    """The same, without allowing for the question's other rankings."""
    persona_shares: Floats
    """Of shape (stimuli, personas, points), with NaN where there is no rating."""
    means_by_set: Floats
    """Of shape (sets, stimuli): what the spec's formula gives with each anchor set alone."""
    correction: Correction | None
    forecasts: tuple[Forecast | None, ...]
    """Calibrated results, beside `scores`."""

    @property
    def method(self) -> str:
        return self.traits.name

    @cached_property
    def persona_means(self) -> Floats:
        """Of shape (personas, stimuli)."""
        return expected_points(self.persona_shares, self.item.start).T

    @cached_property
    def means(self) -> Floats:
        return np.array([score.mean.value if score.mean else np.nan for score in self.scores])

    @cached_property
    def order(self) -> list[int]:
        """Places in `scores`, from the highest mean down, with those that have none last."""
        return descending(self.means)

    @property
    def ranked(self) -> list[Score]:
        return [self.scores[at] for at in self.order]

    @cached_property
    def contest(self) -> list[int]:
        """`order`, with each rated concept at its best price, unless there is only one concept."""
        rated = [at for at in self.order if self.scores[at].mean]
        best = {self.scores[at].stimulus.concept: at for at in reversed(rated)}
        return rated if len(best) < 2 else [at for at in rated if at in best.values()]

    @property
    def tied(self) -> list[Score]:
        """Those with the leader's own mean, as the same answers give."""
        leader, *others = self.contest or [0]
        return [self.scores[at] for at in others if self.means[leader] - self.means[at] <= TIE]

    @property
    def too_close(self) -> list[Score]:
        """Those that the leader is not clearly ahead of."""
        leader, *others = self.contest or [0]
        return [self.scores[at] for at in others if not self.ahead[leader, at]]

    def has_a_clear_place(self, at: int) -> bool:
        """Whether one in the contest is clearly above or clearly below each of the others."""
        others = [other for other in self.contest if other != at]
        return bool((self.ahead[at, others] | self.ahead[others, at]).all())


@dataclass(frozen=True)
class Findings:
    design: Design
    rankings: tuple[tuple[Ranking, ...], ...]
    """By question, then by wording, model and method."""
    tally: Tally
    exclusions: Mapping[str, int]
    errors: Mapping[str, int]
    make_up: Mapping[str, Mapping[str, float]]
    """The weighted share of each segment of each attribute."""


def share_a_contender(rankings: Sequence[Ranking]) -> bool:
    """Whether some concept could be the best in all of them. If so, they may differ by noise."""
    shortlists = [
        {score.stimulus.concept for score in (each.ranked[0], *each.too_close)} for each in rankings
    ]
    return bool(set.intersection(*shortlists))


def status(outcome: Outcome) -> str:
    if outcome.distribution:
        return "rated"
    if outcome.excluded:
        return "excluded"
    return "failed" if outcome.text is None else "unrated"


class _Sheet:
    """The answers of one ranking, as they are read."""

    def __init__(self, design: Design, item: Item, method: MethodTraits) -> None:
        size, points = (
            (len(design.stimuli), len(design.panel.personas), design.samples),
            len(item.labels),
        )
        self.shares, self.whole = np.full((*size, points), np.nan), np.zeros(size, bool)
        sets = len(item.anchors) if method.in_words else 0
        # Only differences between similarities count, and around 0 single precision keeps them.
        self.similarities = np.zeros((*size, sets, points), np.float32)
        self.counts = [Counter[str]() for _ in design.stimuli]

    def add(self, outcome: Outcome) -> None:
        place = outcome.cell.stimulus, outcome.cell.persona, outcome.cell.sample
        self.counts[place[0]].update(("asked", status(outcome)))
        if outcome.distribution:
            self.shares[place], self.whole[place] = outcome.distribution, not outcome.cut_off
            self.counts[place[0]]["cut_off"] += outcome.cut_off
        if outcome.similarities and outcome.distribution:
            stored = np.frombuffer(outcome.similarities, "<f8")
            self.similarities[place].flat = stored - stored[0]

    def means_by_set(self, weights: Floats) -> Floats:
        *size, sets, points = self.similarities.shape
        means = np.full((sets, size[0]), np.nan)
        for at, similarities in enumerate(self.similarities if sets else ()):
            alone = from_similarities(similarities.reshape(-1, 1, points).astype(float))
            each = expected_points(alone).reshape(*size[1:], sets)
            each[np.isnan(self.shares[at, ..., 0])] = np.nan
            means[:, at] = pooled(by_persona(each), weights)
        return means


def find(design: Design, outcomes: Iterable[Outcome]) -> Findings:
    arms = product(range(len(design.items)), range(len(design.models)), design.methods)
    sheets = {arm: _Sheet(design, design.items[arm[0]], arm[2]) for arm in arms}
    exclusions: Counter[str] = Counter()
    errors: Counter[str] = Counter()
    by_name = {method.name: method for method in design.methods}
    for outcome in outcomes:
        sheets[outcome.cell.question, outcome.cell.model, by_name[outcome.cell.method]].add(outcome)
        if outcome.excluded:
            exclusions[outcome.excluded] += 1
        elif outcome.error:
            errors[outcome.error] += 1

    every = [_ranking(design, *arm, sheet) for arm, sheet in sheets.items()]
    # A question's first ranking gives its headline, so one without ratings goes last.
    every.sort(key=lambda each: not each.contest)
    rankings = [
        _with_shared_leads([it for it in every if it.item.name == item.name])
        for item in design.questions
    ]
    counts = sum((count for sheet in sheets.values() for count in sheet.counts), Counter[str]())
    total = Tally(**counts, planned=int(np.prod(design.shape)) * len(design.methods))
    why_excluded, why_failed = dict(exclusions.most_common()), dict(errors.most_common())
    return Findings(design, tuple(rankings), total, why_excluded, why_failed, make_up(design.panel))


def _with_shared_leads(rankings: Sequence[Ranking]) -> tuple[Ranking, ...]:
    """A gap that passes its test in every ranking had only one chance, so needs no allowance."""
    everywhere = np.all([each.ahead_alone for each in rankings], axis=0)
    return tuple(replace(each, ahead=each.ahead | everywhere) for each in rankings)


def _ranking(
    design: Design, question: int, model: int, method: MethodTraits, sheet: _Sheet
) -> Ranking:
    item, weights, shares = design.items[question], design.panel.weights, by_persona(sheet.shares)
    means = expected_points(shares, item.start).T
    differences = paired(means, weights)
    wordings, chosen = [it for it in design.items if it.name == item.name], design.models[model]
    # Each wording, model and method is one more chance for noise to look like a lead.
    variants = len(wordings) * len(design.models) * len(design.methods)
    benchmark = design.stimulus_to_beat
    to_beat = [at for at, each in enumerate(design.stimuli) if each is benchmark]
    scores = []
    for at, beats in enumerate(differences.letters()):
        picks = (
            _quotes(expected_points(sheet.shares[at]), sheet.whole[at]) if method.in_words else {}
        )
        average = pooled(shares[at], weights)
        score = Score(
            design.stimuli[at],
            n=int(np.isfinite(means[:, at]).sum()),
            distribution=None if average is None else tuple(average.tolist()),
            mean=weighted_mean(means[:, at], weights),
            top2=None if average is None else top_two(average),
            tally=Tally(**sheet.counts[at], planned=len(weights) * design.samples),
            quotes={
                kind: Cell(model, who, question, at, nth, method.name)
                for kind, (who, nth) in picks.items()
            },
            start=item.start,
            beats=beats,
        )
        if to_beat and at != to_beat[0]:
            gaps = means[:, at] - means[:, to_beat[0]]
            tests = (len(design.stimuli) - 1) * variants
            score = replace(score, standing=standing(gaps, weights, design.margin, tests))
        scores.append(score)

    differs = {
        f"wording {wordings.index(item) + 1}": wordings,
        chosen.name: design.models,
        method.label: design.methods,
    }
    correction = correction_for(design, item, chosen, method)
    return Ranking(
        item,
        wording=item.text if len(wordings) > 1 else None,
        model=chosen.name,
        traits=method,
        name=" ".join(word for word, among in differs.items() if len(among) > 1) or chosen.name,
        scores=tuple(scores),
        ahead=differences.ahead(error_rate=ERROR_RATE / variants),
        ahead_alone=differences.ahead(),
        persona_shares=shares,
        means_by_set=sheet.means_by_set(weights),
        correction=correction,
        forecasts=tuple(
            forecast(correction.fit, it.mean.value, item.start) if correction and it.mean else None
            for it in scores
        ),
    )


def _quotes(means: Floats, whole: np.ndarray) -> dict[str, tuple[int, int]]:
    """Answers at fixed percentiles of the rating, so that nobody picks the flattering ones."""
    places = np.argwhere(whole if whole.any() else np.isfinite(means))
    places = places[descending(-means[tuple(places.T)])]
    wanted = _QUOTE_PERCENTILES if len(places) > 2 else {"typical": 50} if len(places) else {}
    return {
        kind: tuple(places[round((len(places) - 1) * percentile / 100)].tolist())
        for kind, percentile in wanted.items()
    }
