"""What a run found. The terminal, the report and the Python API all show this."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from ssr_panel.analysis.calibration import Forecast, forecast
from ssr_panel.analysis.summary import (
    Floats,
    Mean,
    by_persona,
    contenders,
    expected_points,
    pooled,
    top_two,
    weighted_mean,
)
from ssr_panel.record.rows import Cell, Outcome
from ssr_panel.study.attributes import amount_of
from ssr_panel.study.calibrated import correction_for
from ssr_panel.study.calibration import Correction
from ssr_panel.study.concepts import Stimulus
from ssr_panel.study.design import Design, Item
from ssr_panel.study.panel import Sample
from ssr_panel.study.schema import Model

_QUOTE_PERCENTILES = {"warmer": 90, "typical": 50, "cooler": 10}
_AGE_BANDS = {"under 18": 17, "18–29": 29, "30–44": 44, "45–59": 59, "60+": 200}


@dataclass(frozen=True)
class Tally:
    """Counts of answers. `asked` is the sum of rated, excluded and failed."""

    asked: int = 0
    rated: int = 0
    excluded: int = 0
    failed: int = 0
    cut_off: int = 0
    """Of those rated, how many reached the limit on length."""
    planned: int = 0


@dataclass(frozen=True)
class Score:
    """One stimulus, on one question, by one model."""

    stimulus: Stimulus
    n: int
    distribution: tuple[float, ...] | None
    mean: Mean | None
    top2: float | None
    tally: Tally
    quotes: Mapping[str, Cell]
    start: int
    against_benchmark: Mean | None = None

    @property
    def interval(self) -> tuple[float, float] | None:
        if not (self.distribution and self.mean) or self.mean.margin is None:
            return None
        low, high = self.mean.value - self.mean.margin, self.mean.value + self.mean.margin
        return max(float(self.start), low), min(self.start + len(self.distribution) - 1.0, high)


@dataclass(frozen=True)
class Ranking:
    item: Item
    model: str
    method: str
    name: str
    """What tells it from the question's other rankings."""
    scores: tuple[Score, ...]
    """In the study's order."""
    order: tuple[int, ...]
    """Places in `scores`, from the highest mean down, with those that have none last."""
    too_close: tuple[Score, ...]
    """Those that the leader is not clearly ahead of."""
    persona_means: Floats
    """Of shape (personas, stimuli), with NaN where there is no rating."""
    correction: Correction | None
    forecasts: tuple[Forecast | None, ...]
    """Calibrated results, beside `scores`."""

    @property
    def ranked(self) -> list[Score]:
        return [self.scores[at] for at in self.order]


@dataclass(frozen=True)
class Findings:
    design: Design
    rankings: tuple[tuple[Ranking, ...], ...]
    """By question, then by model and method."""
    tally: Tally
    exclusions: Mapping[str, int]
    errors: Mapping[str, int]
    make_up: Mapping[str, Mapping[str, float]]


def share_a_contender(rankings: Sequence[Ranking]) -> bool:
    """Whether some stimulus could be the best in all of them. If so, they may differ by noise."""
    shortlists = [
        {score.stimulus for score in (each.ranked[0], *each.too_close)} for each in rankings
    ]
    return bool(set.intersection(*shortlists))


def status(outcome: Outcome) -> str:
    return "rated" if outcome.distribution else "excluded" if outcome.excluded else "failed"


def find(design: Design, outcomes: Iterable[Outcome]) -> Findings:
    models, personas, _, stimuli, samples = design.shape
    arms = {arm: at for at, arm in enumerate(product(range(models), design.methods))}
    size = (len(arms), stimuli, personas, samples)
    ratings = [np.full((*size, len(item.labels)), np.nan) for item in design.items]
    whole = [np.zeros(size, bool) for _ in design.items]
    counts: dict[tuple[int, int, int], Counter[str]] = {}
    exclusions: Counter[str] = Counter()
    errors: Counter[str] = Counter()
    for outcome in outcomes:
        model, persona, question, stimulus, sample, method = outcome.cell
        arm = arms[model, method]
        count = counts.setdefault((question, arm, stimulus), Counter())
        count["asked"] += 1
        count[status(outcome)] += 1
        if outcome.distribution:
            ratings[question][arm, stimulus, persona, sample] = outcome.distribution
            whole[question][arm, stimulus, persona, sample] = not outcome.cut_off
            count["cut_off"] += outcome.cut_off
        elif outcome.excluded:
            exclusions[outcome.excluded] += 1
        else:
            errors[outcome.error or "Answered, but not rated yet."] += 1

    weights = np.array([persona.weight for persona in design.sample.personas])

    def ranking(question: int, model: int, method: str) -> Ranking:
        arm, item = arms[model, method], design.items[question]
        answers, scores = ratings[question][arm], []
        for at, stimulus in enumerate(design.stimuli):
            tally = Tally(**counts.get((question, arm, at), Counter()), planned=personas * samples)
            picks = _quotes(expected_points(answers[at]), whole[question][arm, at])
            quotes = {
                kind: Cell(model, who, question, at, nth)
                for kind, (who, nth) in picks.items()
                if method == "ssr"
            }
            shares = by_persona(answers[at])
            scores.append(_score(stimulus, shares, weights, tally, quotes, item.start))
        means = expected_points(by_persona(answers), item.start).T
        return _rank(design, item, design.models[model], method, scores, means, weights)

    rankings = tuple(
        tuple(ranking(question, *arm) for arm in arms) for question in range(len(design.items))
    )
    planned = int(np.prod(design.shape)) * len(design.methods)
    total = Tally(**sum(counts.values(), Counter[str]()), planned=planned)
    why_excluded, why_failed = dict(exclusions.most_common()), dict(errors.most_common())
    return Findings(design, rankings, total, why_excluded, why_failed, _make_up(design.sample))


def _score(
    stimulus: Stimulus,
    personas: Floats,
    weights: Floats,
    tally: Tally,
    quotes: Mapping[str, Cell],
    start: int,
) -> Score:
    shares = pooled(personas, weights)
    return Score(
        stimulus,
        n=int(np.isfinite(personas[:, 0]).sum()),
        distribution=None if shares is None else tuple(shares.tolist()),
        mean=weighted_mean(expected_points(personas, start), weights),
        top2=None if shares is None else top_two(shares),
        tally=tally,
        quotes=quotes,
        start=start,
    )


def _rank(
    design: Design,
    item: Item,
    model: Model,
    method: str,
    scores: Sequence[Score],
    means: Floats,
    weights: Floats,
) -> Ranking:
    to_beat = [at for at, each in enumerate(design.stimuli) if each.concept == design.benchmark]
    if to_beat:
        gaps = [weighted_mean(column - means[:, to_beat[0]], weights) for column in means.T]
        scores = [
            score if at == to_beat[0] else replace(score, against_benchmark=gaps[at])
            for at, score in enumerate(scores)
        ]
    heights = [score.mean.value if score.mean else -np.inf for score in scores]
    order = sorted(range(len(scores)), key=lambda at: -heights[at])
    close = contenders(means, weights, order[0])
    too_close = tuple(scores[at] for at in order if at in close and scores[at].mean)
    differs = ((model.name, design.models), (method.upper(), design.methods))
    name = " ".join(word for word, among in differs if len(among) > 1) or model.name
    correction = correction_for(design, item, model, method)
    forecasts = [
        forecast(correction.fit, score.mean.value, item.start)
        if correction and score.mean
        else None
        for score in scores
    ]
    ranked = tuple(scores), tuple(order), too_close
    return Ranking(item, model.name, method, name, *ranked, means, correction, tuple(forecasts))


def _quotes(means: Floats, whole: np.ndarray) -> dict[str, tuple[int, int]]:
    """Answers at fixed percentiles of the rating, so that nobody picks the flattering ones."""
    places = np.argwhere(whole if whole.any() else np.isfinite(means))
    places = places[np.argsort(means[tuple(places.T)], kind="stable")]
    wanted = _QUOTE_PERCENTILES if len(places) > 2 else {"typical": 50} if len(places) else {}
    return {
        kind: tuple(places[round((len(places) - 1) * percentile / 100)].tolist())
        for kind, percentile in wanted.items()
    }


def _make_up(sample: Sample) -> dict[str, dict[str, float]]:
    """The weighted share of each value of each attribute."""
    total = sum(persona.weight for persona in sample.personas)
    make_up = {}
    for attribute in sample.attributes:
        shares: dict[str, float] = {}
        for persona in sample.personas:
            value = persona.attributes.get(attribute, "not given")
            if attribute == "age" and value.isdigit():
                value = next(band for band, last in _AGE_BANDS.items() if int(value) <= last)
            shares[value] = shares.get(value, 0.0) + persona.weight / total
        if attribute in ("age", "income"):
            order = sorted(shares, key=lambda band: amount_of(band) or np.inf)
        else:
            order = sorted(shares, key=lambda value: -shares[value])
        make_up[attribute] = {value: shares[value] for value in order}
    return make_up
