"""The answer first: a few plain sentences on the study's first question."""

from collections.abc import Sequence

from ssr_panel.analysis.findings import Ranking
from ssr_panel.analysis.insights import Shortlist
from ssr_panel.analysis.stability import Stability
from ssr_panel.report.phrases import count, listing, some_of
from ssr_panel.report.report_data import ReportData
from ssr_panel.report.wording import answer, describe_price_curve
from ssr_panel.study.concepts import Stimulus
from ssr_panel.themes.results import Themes

_MOST_PRICE_WARNINGS = 2
_CONTENDERS_BEYOND_THE_SHORTLIST = 4
_AGAINST_THE_BENCHMARK = {
    "above": "above it",
    "level": "level with it",
    "unsure": "level with it within the noise",
    "below": "below it",
}


def headline(report: ReportData) -> list[str]:
    design, insight = report.findings.design, report.insights[0]
    rankings, lead = report.findings.rankings[0], insight.lead
    verdict = answer(rankings)
    if not lead.contest:
        return [verdict]
    leader = lead.scores[lead.contest[0]].stimulus

    # The verdict covers every variant. The other sentences rest on the first, and say so.
    has_variants = len(rankings) > 1
    basis = f" with {lead.name}" if has_variants else ""
    shortlist = _shortlist(lead, insight.shortlist, basis) if insight.shortlist else []
    if has_variants or report.findings.tally.missing:
        sentences = [verdict, *shortlist]
    else:
        sentences = [*shortlist, verdict]
    if leader.concept in insight.stability:
        sentences.append(_first_place_kept(leader, insight.stability[leader.concept]))
    if design.stimulus_to_beat:
        sentences += _benchmark(lead, design.stimulus_to_beat, basis)
    # Giving the reasons of only the highest of several close concepts would single it out.
    if report.themes and not lead.too_close:
        sentences += _main_reasons(leader, report.themes[lead.contest[0]])
    misleading = [curve for curve in insight.prices if curve.shape in ("flat", "rises")]
    sentences += map(describe_price_curve, misleading[:_MOST_PRICE_WARNINGS])
    return sentences


def _shortlist(lead: Ranking, shortlist: Shortlist, basis: str) -> list[str]:
    def names(indexes: Sequence[int]) -> list[str]:
        return [lead.scores[index].stimulus.label for index in indexes]

    subject = f"shortlist of {shortlist.size}{basis}"
    sure = listing(names(shortlist.sure))
    if not shortlist.unsure:
        return [f"The {subject} is {sure}.", "Each of them is clearly ahead of all the rest."]
    if shortlist.sure:
        opening = f"The {subject} has {sure}."
    else:
        opening = f"No concept has a sure place on the {subject}."
    contenders = some_of(
        names([*shortlist.unsure, *shortlist.rivals]),
        most=shortlist.size + _CONTENDERS_BEYOND_THE_SHORTLIST,
    )
    places = count(len(shortlist.unsure), "place")
    return [opening, f"The cut is too close to call: {contenders} compete for {places}."]


def _first_place_kept(leader: Stimulus, stability: Stability) -> str:
    variants = [f"{held} of {count(tried, kind)}" for kind, (held, tried) in stability.kept.items()]
    return f"{leader.concept} keeps first place with {listing(variants)}."


def _benchmark(lead: Ranking, benchmark: Stimulus, basis: str) -> list[str]:
    others = [score for score in lead.ranked if score.stimulus.concept != benchmark.concept]
    if not others:
        return []
    names_by_verdict: dict[str, list[str]] = {verdict: [] for verdict in _AGAINST_THE_BENCHMARK}
    for score in others:
        if score.standing:
            verdict = score.standing.verdict if score.standing.is_sure else "unsure"
            names_by_verdict[verdict].append(score.stimulus.label)
    clauses = []
    for standing, names in names_by_verdict.items():
        if names:
            verb = "is" if len(names) == 1 else "are"
            clauses.append(f"{some_of(names)} {verb} {_AGAINST_THE_BENCHMARK[standing]}")
    if not clauses:
        return [f"Too few answers were rated to compare with the benchmark, {benchmark.label}."]
    return [f"Against the benchmark, {benchmark.label}{basis}: {'; '.join(clauses)}."]


def _main_reasons(leader: Stimulus, themes: Themes) -> list[str]:
    clauses = []
    for kind in ("like", "objection"):
        of_kind = themes.of_kind(kind)
        if of_kind:
            clauses.append(f"the main {kind} is “{of_kind[0].name}” ({of_kind[0].share:.0%})")
    return [f"For {leader.label}, {listing(clauses)}."] if clauses else []
