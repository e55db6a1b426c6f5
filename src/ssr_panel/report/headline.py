"""The answer first: a few plain sentences, computed from the findings."""

from collections.abc import Iterator

from ssr_panel.analysis.findings import Ranking
from ssr_panel.analysis.prices import PriceCurve
from ssr_panel.analysis.stability import Stability
from ssr_panel.report.phrases import count, listing, some_of
from ssr_panel.report.report_data import ReportData
from ssr_panel.report.wording import answer
from ssr_panel.study.concepts import Stimulus

_MOST_PRICE_FLAGS = 2
_MORE_CONTENDERS = 4


def headline(account: ReportData) -> list[str]:
    """On the study's first question."""
    design, insight = account.findings.design, account.insights[0]
    lead, verdict = insight.lead, answer(account.findings.rankings[0])
    if not lead.contest:
        return [verdict]
    leader = lead.scores[lead.contest[0]].stimulus
    rankings = account.findings.rankings[0]
    # What follows the verdict rests on the first ranking alone.
    basis = f" with {lead.name}" * (len(rankings) > 1)
    shortlist = list(_shortlist(lead, design.shortlist, basis)) if design.shortlist else []
    if basis or account.findings.tally.missing:
        sentences = [verdict, *shortlist]
    else:
        sentences = [*shortlist, verdict]
    if steady := insight.stability.get(leader.concept):
        sentences.append(f"{leader.concept} keeps first place with {kept(steady)}.")
    if design.stimulus_to_beat:
        sentences += _benchmark(lead, design.stimulus_to_beat, basis)
    # Giving the reasons of only the highest of several close concepts would single it out.
    if account.themes and not lead.too_close:
        found = account.themes[lead.contest[0]]
        first = (each for kind in ("like", "objection") for each in found.of_kind(kind)[:1])
        parts = [f"the main {it.kind} is “{it.name}” ({it.share:.0%})" for it in first]
        sentences += [f"For {leader.label}, {listing(parts)}."] * bool(parts)
    flags = [price_reading(each) for each in insight.prices if each.shape in ("flat", "rises")]
    return sentences + flags[:_MOST_PRICE_FLAGS]


def kept(stability: Stability) -> str:
    return listing([f"{held} of {count(of, kind)}" for kind, (held, of) in stability.kept.items()])


def _shortlist(lead: Ranking, size: int, basis: str) -> Iterator[str]:
    chosen, rest = lead.contest[:size], lead.contest[size:]
    if size < 2 or not rest:
        return

    def names(places: list[int]) -> list[str]:
        return [lead.scores[at].stimulus.label for at in places]

    sure = [at for at in chosen if lead.ahead[at, rest].all()]
    if sure == chosen:
        yield f"The shortlist of {size}{basis} is {listing(names(chosen))}."
        yield "Each of them is clearly ahead of all the rest."
        return
    unsure = [at for at in chosen if at not in sure]
    rivals = [at for at in rest if not lead.ahead[chosen, at].all()]
    contenders = some_of(names([*unsure, *rivals]), most=size + _MORE_CONTENDERS)
    if sure:
        yield f"The shortlist of {size}{basis} has {listing(names(sure))}."
    else:
        yield f"No concept has a sure place on the shortlist of {size}{basis}."
    yield f"The cut is too close to call: {contenders} compete for {count(len(unsure), 'place')}."


def _benchmark(lead: Ranking, benchmark: Stimulus, basis: str) -> Iterator[str]:
    groups: dict[str, list[str]] = {"above": [], "level": [], "unsure": [], "below": []}
    for score in lead.ranked:
        if score.standing and score.stimulus.concept != benchmark.concept:
            groups[score.standing.verdict if score.standing.is_sure else "unsure"].append(
                score.stimulus.label
            )
    words = {
        "above": "above it",
        "level": "level with it",
        "unsure": "level with it within the noise",
        "below": "below it",
    }
    parts = [
        f"{some_of(names)} {'is' if len(names) == 1 else 'are'} {words[verdict]}"
        for verdict, names in groups.items()
        if names
    ]
    if parts:
        yield f"Against the benchmark, {benchmark.label}{basis}: {'; '.join(parts)}."
    elif any(score.stimulus.concept != benchmark.concept for score in lead.scores):
        yield f"Too few answers were rated to compare with the benchmark, {benchmark.label}."


def price_reading(curve: PriceCurve) -> str:
    ends = [
        f"{score.mean.value:.2f} at {score.stimulus.price}"
        for score in (curve.scores[0], curve.scores[-1])
        if score.mean
    ]
    return {
        "falls": f"{curve.concept} falls with its price, from {' to '.join(ends)}.",
        "flat": f"The price curve of {curve.concept} is flat within the noise ({', '.join(ends)}), "
        "so don't set a price from it.",
        "rises": f"{curve.concept} rates higher at a dearer price. People seldom do, so don't "
        "set a price from it.",
        "unknown": f"Too few personas to tell how the price of {curve.concept} matters.",
        None: f"The prices of {curve.concept} are not plain amounts, so they stand as listed.",
    }[curve.shape]
