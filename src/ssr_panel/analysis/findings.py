"""What a run found. The terminal, the report, the exports and the Python API all show this."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import prod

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
    expected_points,
    order_by_mean,
    pooled,
    top_two,
    weighted_mean,
)
from ssr_panel.study.calibrated import correction_for
from ssr_panel.study.calibration import Correction
from ssr_panel.study.concepts import Stimulus
from ssr_panel.study.design import Design, Item
from ssr_panel.study.methods import BLEND, MethodTraits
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
    smallest_gap: float = 0.0
    """Below it, no gap counts as clear."""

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
        return order_by_mean(self.means)

    @property
    def ranked(self) -> list[Score]:
        return [self.scores[at] for at in self.order]

    @cached_property
    def contest(self) -> list[int]:
        """`order`, with each rated concept at its best price, unless there is only one concept."""
        rated = [place for place in self.order if self.scores[place].mean]
        best_of: dict[str, int] = {}
        for place in rated:
            best_of.setdefault(self.scores[place].stimulus.concept, place)
        return list(best_of.values()) if len(best_of) > 1 else rated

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
    """The answers of one ranking as they are read, in arrays by stimulus, persona and sample."""

    def __init__(self, design: Design, question: int, model: int, method: MethodTraits) -> None:
        self.question, self.model, self.method = question, model, method
        self._size = len(design.stimuli), len(design.panel.personas), design.samples
        self.shares = np.full((*self._size, len(design.items[question].labels)), np.nan)
        self.is_whole = np.zeros(self._size, bool)
        self.counts = [Counter[str]() for _ in design.stimuli]
        self._variants: Floats | None = None

    def add(self, outcome: Outcome) -> None:
        cell = outcome.cell
        place, counts = (cell.stimulus, cell.persona, cell.sample), self.counts[cell.stimulus]
        counts.update(("asked", status(outcome)))
        if outcome.distribution:
            self.shares[place] = outcome.distribution
            self.is_whole[place] = not outcome.cut_off
            counts["cut_off"] += outcome.cut_off
        if outcome.variants:
            means = np.frombuffer(outcome.variants, "<f8")
            if self._variants is None:
                self._variants = np.full((*self._size, len(means)), np.nan)
            self._variants[place] = means

    def means_by_set(self, weights: Floats) -> Floats:
        """Of shape (sets, stimuli). A scorer that gives no variants has no sets."""
        if self._variants is None:
            return np.empty((0, len(self.counts)))
        means = np.full((self._variants.shape[-1], len(self.counts)), np.nan)
        for stimulus, variants in enumerate(self._variants):
            means[:, stimulus] = pooled(by_persona(variants), weights)
        return means


def find(design: Design, outcomes: Iterable[Outcome]) -> Findings:
    questions, models = range(len(design.items)), range(len(design.models))
    sheets = {
        (question, model, method.name): _Sheet(design, question, model, method)
        for question, model, method in product(questions, models, design.methods)
    }
    exclusions: Counter[str] = Counter()
    errors: Counter[str] = Counter()
    for outcome in outcomes:
        cell = outcome.cell
        sheets[cell.question, cell.model, cell.method].add(outcome)
        if outcome.excluded:
            exclusions[outcome.excluded] += 1
        elif outcome.error:
            errors[outcome.error] += 1

    rankings = [_ranking(design, sheet) for sheet in sheets.values()]
    # A question's first ranking gives its headline, so one without ratings goes last.
    rankings.sort(key=lambda ranking: not ranking.contest)
    by_question = [
        _with_shared_leads([ranking for ranking in rankings if ranking.item.name == item.name])
        for item in design.questions
    ]
    counts = sum((count for sheet in sheets.values() for count in sheet.counts), Counter[str]())
    return Findings(
        design,
        rankings=tuple(by_question),
        tally=Tally(**counts, planned=prod(design.shape) * len(design.methods)),
        exclusions=dict(exclusions.most_common()),
        errors=dict(errors.most_common()),
        make_up=make_up(design.panel),
    )


def _with_shared_leads(rankings: Sequence[Ranking]) -> tuple[Ranking, ...]:
    """A gap that passes its test in every ranking had only one chance, so needs no allowance."""
    everywhere = np.all([ranking.ahead_alone for ranking in rankings], axis=0)
    return tuple(replace(ranking, ahead=ranking.ahead | everywhere) for ranking in rankings)


def _ranking(design: Design, sheet: _Sheet) -> Ranking:
    item, model = design.items[sheet.question], design.models[sheet.model]
    weights, shares = design.panel.weights, by_persona(sheet.shares)
    means = expected_points(shares, item.start).T
    # All personas share a blend's odds, so a larger panel would make any tiny gap in them a lead.
    smallest_gap = design.margin if sheet.method == BLEND else 0.0
    differences = paired(means, weights, smallest_gap)
    wordings = [other for other in design.items if other.name == item.name]
    # Each wording, model and method is one more chance for noise to look like a lead.
    variants = len(wordings) * len(design.models) * len(design.methods)

    standings = _standings(design, means, variants)
    ahead = differences.ahead(error_rate=ERROR_RATE / variants)
    # The test against the benchmark allows for fewer pairs. The verdict must not contradict it.
    for rival, against_benchmark in standings.items():
        if design.stimulus_to_beat and against_benchmark and against_benchmark.verdict != "level":
            benchmark = design.stimuli.index(design.stimulus_to_beat)
            is_above = against_benchmark.verdict == "above"
            ahead[(rival, benchmark) if is_above else (benchmark, rival)] = True
    scores = []
    for stimulus, beats in enumerate(differences.letters()):
        average = pooled(shares[stimulus], weights)
        score = Score(
            design.stimuli[stimulus],
            n=int(np.isfinite(means[:, stimulus]).sum()),
            distribution=None if average is None else tuple(average.tolist()),
            mean=weighted_mean(means[:, stimulus], weights),
            top2=None if average is None else top_two(average),
            tally=Tally(**sheet.counts[stimulus], planned=len(weights) * design.samples),
            quotes=_quotes(sheet, stimulus) if sheet.method.in_words else {},
            start=item.start,
            standing=standings.get(stimulus),
            beats=beats,
        )
        scores.append(score)

    what_differs = []
    if len(wordings) > 1:
        what_differs.append(f"wording {wordings.index(item) + 1}")
    if len(design.models) > 1:
        what_differs.append(model.name)
    if len(design.methods) > 1:
        what_differs.append(sheet.method.label)
    correction = correction_for(design, item, model, sheet.method)
    return Ranking(
        item,
        wording=item.text if len(wordings) > 1 else None,
        model=model.name,
        traits=sheet.method,
        name=" ".join(what_differs) or model.name,
        scores=tuple(scores),
        ahead=ahead,
        ahead_alone=differences.ahead(),
        persona_shares=shares,
        means_by_set=sheet.means_by_set(weights),
        correction=correction,
        forecasts=tuple(_forecast(score, correction) for score in scores),
        smallest_gap=smallest_gap,
    )


def _standings(design: Design, means: Floats, variants: int) -> dict[int, Standing | None]:
    """Of each other stimulus against the benchmark. `means` is (personas, stimuli)."""
    if not design.stimulus_to_beat:
        return {}
    benchmark, weights = design.stimuli.index(design.stimulus_to_beat), design.panel.weights
    rivals = [stimulus for stimulus in range(len(design.stimuli)) if stimulus != benchmark]
    tests = len(rivals) * variants
    return {
        rival: standing(means[:, rival] - means[:, benchmark], weights, design.margin, tests)
        for rival in rivals
    }


def _forecast(score: Score, correction: Correction | None) -> Forecast | None:
    if not (correction and score.mean):
        return None
    fitted, text_term = correction.line_for(score.stimulus.digest)
    return forecast(fitted, score.mean.value, score.start, text_term)


def _quotes(sheet: _Sheet, stimulus: int) -> dict[str, Cell]:
    """Answers at fixed percentiles of the rating, so that nobody picks the flattering ones."""
    means, is_whole = expected_points(sheet.shares[stimulus]), sheet.is_whole[stimulus]
    quotable = is_whole if is_whole.any() else np.isfinite(means)
    if not quotable.any():
        return {}
    from_coolest = np.argwhere(quotable)[order_by_mean(-means[quotable])]
    percentiles = _QUOTE_PERCENTILES if len(from_coolest) > 2 else {"typical": 50}
    quotes = {}
    for kind, percentile in percentiles.items():
        persona, sample = from_coolest[round((len(from_coolest) - 1) * percentile / 100)].tolist()
        method = sheet.method.name
        quotes[kind] = Cell(sheet.model, persona, sheet.question, stimulus, sample, method)
    return quotes
