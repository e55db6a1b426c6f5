"""The tables that compare a study's concepts with each other."""

from collections.abc import Mapping, Sequence

from ssr_panel.analysis.comparisons import letter
from ssr_panel.analysis.findings import Ranking, Score
from ssr_panel.analysis.insights import Insight
from ssr_panel.analysis.stability import Stability
from ssr_panel.report import phrases, wording
from ssr_panel.report.report_data import ReportData
from ssr_panel.report.table import (
    BASE,
    MEAN,
    TOP_2,
    TOP_BOX,
    Cell,
    Column,
    Distribution,
    Figure,
    Form,
    Interval,
    Kind,
    Mark,
    Note,
    Points,
    Rating,
    Row,
    ScaleTable,
    Table,
)
from ssr_panel.study.concepts import Stimulus

_DISTRIBUTION = Column("distribution", "Distribution", Kind.DISTRIBUTION)


def points_of(ranking: Ranking) -> Points:
    return Points(ranking.item.start, ranking.item.labels)


def scorecard(report: ReportData, ranking: Ranking) -> ScaleTable:
    """A row for each stimulus, from the highest mean down."""
    benchmark = report.findings.design.stimulus_to_beat
    stability = report.stability_of(ranking)
    to_beat = next((_mean(score) for score in ranking.scores if score.stimulus == benchmark), None)

    columns = [
        Column("base", BASE),
        Column("mean", MEAN, reference=to_beat),
        Column("interval", "95% interval", Kind.INTERVAL),
        Column("top1", TOP_BOX),
        Column("top2", TOP_2),
    ]
    notes = [wording.NO_NORMS]
    if stability:
        columns.append(Column("place_kept", "Keeps its place"))
        notes.append(wording.PLACE_KEPT)
    if benchmark:
        columns.append(Column("benchmark", "Benchmark", Kind.MARK))
    if report.letters:
        notes.append(wording.LETTERS)
    columns += [_DISTRIBUTION, Column("shortfall", "Answers", Kind.NOTE)]

    rows = []
    for place, index in enumerate(ranking.order, start=1):
        score = ranking.scores[index]
        cells = _score_cells(score, letters=report.letters)
        if stability:
            cells["place_kept"] = _place_kept(ranking, index, stability)
        if benchmark:
            cells["benchmark"] = _standing(score, benchmark)
        rows.append(
            Row(
                score.stimulus.label,
                cells,
                place=place if score.mean else None,
                letter=letter(index) if report.letters else "",
            )
        )
    title = f"{phrases.heading(ranking.item.name)}: {ranking.item.text}"
    return ScaleTable(title, "Concept", columns, rows, " ".join(notes), points=points_of(ranking))


def _mean(score: Score) -> float | None:
    return score.mean.value if score.mean else None


def _score_cells(score: Score, *, letters: bool) -> dict[str, Cell]:
    return {
        "base": Figure(score.n, Form.COUNT),
        "mean": Figure(_mean(score), letters=score.beats if letters else ""),
        "interval": Interval(score.interval, margin=score.mean.margin if score.mean else None),
        "top1": Figure(score.top1, Form.PERCENT),
        "top2": Figure(score.top2, Form.PERCENT),
        "distribution": Distribution(score.distribution),
        "shortfall": Note(wording.shortfall(score.tally)),
    }


def _place_kept(ranking: Ranking, index: int, stability: Mapping[str, Stability]) -> Figure:
    """A concept with several prices has this figure at its best price only."""
    concept = ranking.scores[index].stimulus.concept
    if index in ranking.contest and concept in stability:
        return Figure(stability[concept].share, Form.PERCENT)
    return Figure(None, Form.PERCENT)


def _standing(score: Score, benchmark: Stimulus) -> Mark:
    standing = score.standing
    if not standing:
        return Mark("benchmark" if score.stimulus == benchmark else "–")
    text = standing.verdict if standing.is_sure else "level (unsure)"
    return Mark(text, standing.verdict, standing.gap.value)


def calibrated(ranking: Ranking) -> ScaleTable:
    """What people would say of each rated stimulus, for a ranking that has a correction."""
    columns = [
        Column("mean", MEAN),
        Column("interval", "90% range", Kind.INTERVAL),
        Column("top2", TOP_2),
        Column("top2_interval", "90% range", Kind.INTERVAL),
    ]
    has_nps = any(forecast and forecast.nps is not None for forecast in ranking.forecasts)
    if has_nps:
        columns.append(Column("nps", "NPS"))
    columns.append(_DISTRIBUTION)

    forecasts = [(at, forecast) for at in ranking.order if (forecast := ranking.forecasts[at])]
    if ranking.correction and ranking.correction.texts:
        forecasts.sort(key=lambda each: -each[1].mean)
    rows: list[Row] = []
    for index, forecast in forecasts:
        cells: dict[str, Cell] = {
            "mean": Figure(forecast.mean),
            "interval": Interval(forecast.prediction_interval),
            "top2": Figure(forecast.top2, Form.PERCENT),
            "top2_interval": Interval(forecast.top2_prediction_interval, Form.PERCENT),
            "distribution": Distribution(forecast.distribution),
        }
        if has_nps:
            cells["nps"] = Figure(forecast.nps, Form.COUNT)
        name = ranking.scores[index].stimulus.label
        remark = "extrapolated" if forecast.extrapolated else ""
        rows.append(Row(name, cells, place=len(rows) + 1, remark=remark))
    title = f"{phrases.heading(ranking.item.name)}, calibrated"
    note = wording.describe_calibration(ranking)
    return ScaleTable(title, "Concept", columns, rows, note, points=points_of(ranking))


def variants(rankings: Sequence[Ranking]) -> Table:
    """One question's wordings, models and methods, side by side."""
    columns = [
        Column(f"variant {index}", ranking.name, Kind.RATING)
        for index, ranking in enumerate(rankings)
    ]
    wordings = dict.fromkeys(ranking.wording for ranking in rankings if ranking.wording)
    note = " ".join(f"Wording {number}: “{text}”" for number, text in enumerate(wordings, start=1))
    title = f"{phrases.heading(rankings[0].item.name)}: the mean in each variant"
    return Table(title, "Concept", columns, _side_by_side(columns, rankings), note)


def across_questions(insights: Sequence[Insight]) -> Table:
    leads = [insight.lead for insight in insights]
    columns = [
        Column(lead.item.name, phrases.heading(lead.item.name), Kind.RATING, points_of(lead).extent)
        for lead in leads
    ]
    return Table("Scorecard", "Concept", columns, _side_by_side(columns, leads))


def _side_by_side(columns: Sequence[Column], rankings: Sequence[Ranking]) -> list[Row]:
    """A ranking in each column, with the rows in the order of the first."""
    rows = []
    for index in rankings[0].order:
        cells = {
            column.key: _rating(ranking, index)
            for column, ranking in zip(columns, rankings, strict=True)
        }
        rows.append(Row(rankings[0].scores[index].stimulus.label, cells))
    return rows


def _rating(ranking: Ranking, index: int) -> Rating:
    score = ranking.scores[index]
    return Rating(
        mean=Figure(_mean(score)),
        top2=Figure(score.top2, Form.PERCENT),
        base=score.n,
        top1=Figure(score.top1, Form.PERCENT),
        place=ranking.order.index(index) + 1 if score.mean else None,
        verdict=score.standing.verdict if score.standing else "",
    )


def places_kept(insight: Insight) -> Table:
    """How often each concept keeps its place, for an insight that has any such concept."""
    kinds = next(iter(insight.stability.values())).kept
    columns = [Column(kind, f"{phrases.heading(kind)}s", Kind.NOTE) for kind in kinds]
    columns.append(Column("places", "Places seen", Kind.NOTE))
    rows = []
    for concept, steady in insight.stability.items():
        cells = {kind: Note(f"{held} of {tried}") for kind, (held, tried) in steady.kept.items()}
        has_moved = steady.worst > steady.best
        seen = f"{steady.best} to {steady.worst}" if has_moved else str(steady.best)
        rows.append(Row(concept, cells | {"places": Note(seen)}, place=steady.place))
    note = (
        "How often each concept keeps its place, at its best price, with one set of reference "
        "statements alone, or with another wording, model or method. A concept whose place is "
        "within the noise is left out."
    )
    title = "Does the order hold when arbitrary choices change?"
    return Table(title, "Concept", columns, rows, note)
