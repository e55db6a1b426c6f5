"""The sentences that the terminal and the report share."""

from collections.abc import Sequence

from ssr_panel.analysis.comparisons import Standing
from ssr_panel.analysis.findings import Findings, Ranking, Score, Tally, share_a_contender
from ssr_panel.analysis.segments import Banner
from ssr_panel.analysis.summary import effective_base
from ssr_panel.report.phrases import count, listing, money, reasons, some_of
from ssr_panel.report.report_data import ReportData
from ssr_panel.study.calibration import Correction
from ssr_panel.study.design import Design
from ssr_panel.study.panel import DrawnPanel

SYNTHETIC = (
    "The respondents are synthetic: a language model answered as each persona, and no people were "
    "surveyed."
)
NOISE = (
    "Intervals cover only the noise of the simulation, not the distance from real people. A larger "
    "panel can make any difference significant."
)
NO_NORMS = "Uncalibrated shares are not comparable with norms from human surveys."
UNRELIABLE = "In the method's paper, differences by this attribute did not match people's."
LETTERS = (
    "A letter names what a mean is clearly above: upper case at 95% and lower case at 90%, "
    "corrected for multiple tests. Bases under 30 are not tested."
)
PLACE_KEPT = (
    "A place is kept across anchor sets, and any other wordings, models and methods. One that is "
    "within the noise has no figure."
)
REVENUE = (
    "The revenue index is price times the calibrated top-two share, with the best at 100. It is "
    "not a sales forecast."
)


def preview_notice(design: Design) -> str | None:
    if not any(model.name.startswith("local:") for model in design.models):
        return None
    return (
        "A small embedded model gives only a preview: it tends to flatter, and misses fine "
        "differences. Confirm with a larger model, and with people, before deciding."
    )


def notices(account: ReportData) -> list[str]:
    preview = preview_notice(account.findings.design)
    return [SYNTHETIC, NO_NORMS, NOISE, *[LETTERS] * account.letters, *filter(None, [preview])]


def describe_panel(sample: DrawnPanel) -> str:
    sentences = [f"{count(len(sample.personas), 'persona')}, {sample.source}."]
    base = round(effective_base(sample.weights))
    if base < len(sample.personas):
        sentences.append(f"The weights leave an effective base of {base:,}.")
    if sample.attributes:
        sentences.append(f"Their prompts hold: {', '.join(sample.attributes)}.")
    if sample.audience:
        sentences.append(f'The audience "{sample.audience}" is assumed, not screened for.')
    return " ".join(sentences)


def verdict(ranking: Ranking) -> str:
    contest = (ranking.scores[at] for at in ranking.contest)
    rated = [(score.stimulus.label, score.mean.value) for score in contest if score.mean]
    if not rated:
        return "No answer has been rated."
    (leader, mean), points = rated[0], ranking.item.end
    unrated = sum(not score.mean for score in ranking.scores)
    caveat = f" {unrated} of {len(ranking.scores)} could not be rated." if unrated else ""
    if len(rated) == 1:
        return f"{leader} scores {mean:.2f} on a scale of {ranking.item.start} to {points}.{caveat}"
    if ranking.tied:
        tied = some_of([leader, *(score.stimulus.label for score in ranking.tied)])
        return f"Too close to call: {tied} tie for first with {mean:.2f} of {points}.{caveat}"
    if not ranking.too_close:
        second, its_mean = rated[1]
        return (
            f"{leader} leads with {mean:.2f} of {points}, ahead of {second} with {its_mean:.2f}."
            f"{caveat}"
        )
    close = [ranking.ranked[0], *ranking.too_close]
    names = some_of(
        [f"{it.stimulus.label} ({it.mean.value:.2f} of {points})" for it in close if it.mean]
    )
    if not ranking.ranked[0].interval:
        return f"There are too few personas to tell {names} apart.{caveat}"
    return f"Too close to call between {names}.{caveat}"


def across_models(rankings: Sequence[Ranking]) -> str:
    kinds = [
        kind
        for kind in ("wording", "model", "method")
        if len({getattr(r, kind) for r in rankings}) > 1
    ]
    kind = " and ".join(kinds)
    leaders = {
        each.name: each.ranked[0].stimulus.concept for each in rankings if each.ranked[0].mean
    }
    if len(leaders) < len(rankings):
        return f"Not every {kind} has rated answers, so they can't be compared."
    if len({score.stimulus.concept for score in rankings[0].scores}) == 1:
        return " ".join(f"With {each.name}, {verdict(each)}" for each in rankings)
    picks = listing([f"{leader} with {model}" for model, leader in leaders.items()])
    if not share_a_contender(rankings):
        return f"The winner depends on the {kind}: {picks}."
    unsure = [each.name for each in rankings if each.too_close]
    if len(unsure) == len(rankings):
        close = (score for each in rankings for score in (each.ranked[0], *each.too_close))
        names = list(dict.fromkeys(score.stimulus.concept for score in close))
        return f"Too close to call with every {kind}, between {some_of(names)}."
    clear = [each.name for each in rankings if not each.too_close]
    caveat = f", but it is too close to call with {listing(unsure)}" if unsure else ""
    which = listing(clear) if unsure else f"every {kind}"
    return f"{leaders[clear[0]]} leads with {which}{caveat}."


def answer(rankings: Sequence[Ranking]) -> str:
    """The verdict on a question. One from part of its answers never stands without saying so."""
    said = verdict(rankings[0]) if len(rankings) == 1 else across_models(rankings)
    tallies = [score.tally for ranking in rankings for score in ranking.scores]
    rated, planned = sum(it.rated for it in tallies), sum(it.planned for it in tallies)
    if rated and any(tally.missing for tally in tallies):
        return f"Incomplete: only {rated:,} of {planned:,} answers are rated. {said}"
    return said


def shortfall(tally: Tally) -> str:
    """What is missing from a base or marked in it. Empty if nothing is."""
    counts = {
        "excluded": tally.excluded,
        "failed": tally.failed,
        "not rated yet": tally.unrated,
        "not asked": tally.planned - tally.asked,
        "cut off but rated": tally.cut_off,
    }
    return ", ".join(f"{number:,} {what}" for what, number in counts.items() if number)


def describe_answers(findings: Findings) -> str:
    tally = findings.tally
    text = f"{tally.rated:,} of {count(tally.planned, 'answer')} rated"
    text += f" ({missing})." if (missing := shortfall(tally)) else "."
    if findings.exclusions:
        text += f" Excluded: {reasons(findings.exclusions)}."
    return text


def describe_cost(account: ReportData) -> str:
    text = f"Cost: {money(account.dollars)}"
    if account.dollars is None:
        unknown = [
            each.model for each in account.spending if each.dollars is None and each.kind != "lost"
        ]
        text += f", for want of a price or of token counts for {listing(unknown)}"
        if account.known_dollars:
            text += f". The known part is {money(account.known_dollars)}"
    if account.lost_requests:
        text += f". {count(account.lost_requests, 'request')} got no usable reply but may be billed"
    return f"{text}."


def gain(correction: Correction) -> str:
    others = {"raw": "the raw result", "constant": "the other concepts' average"}
    if worse := [others[each] for each in correction.beaten_by]:
        return f"In cross-validation it shows no gain over {' or '.join(worse)}."
    return f"In cross-validation it gains over both {listing(list(others.values()))}."


def describe_calibration(ranking: Ranking) -> str:
    if not ranking.correction:
        return ""
    text = (
        f"Calibrated on {ranking.correction.fit.concepts} concepts that people rated. "
        f"{gain(ranking.correction)} The ranges are 90% prediction intervals for what people would "
        "give."
    )
    if any(each and each.extrapolated for each in ranking.forecasts):
        text += " An extrapolated concept lies outside those it was fitted on, so trust it less."
    return text


def verdict_of(standing: Standing) -> str:
    return standing.verdict if standing.is_sure else "level (unsure)"


def standing(score: Score, design: Design) -> str:
    if score.standing:
        return verdict_of(score.standing)
    return "benchmark" if score.stimulus == design.stimulus_to_beat else "–"


def describe_banner(banner: Banner, letters: bool) -> str:
    small = "* A base under 30: a first look, and not tested." * any(
        map(banner.is_small, banner.bases)
    )
    return " ".join(filter(None, (small, UNRELIABLE * banner.is_unreliable, LETTERS * letters)))


def size_of(findings: Findings) -> str:
    design = findings.design
    sizes = {
        "concept": len({each.concept for each in design.stimuli}),
        "synthetic persona": len(design.panel.personas),
        "rated answer": findings.tally.rated,
    }
    size = " · ".join(count(number, noun) for noun, number in sizes.items())
    return f"{size} of {findings.tally.planned:,}" if findings.tally.missing else size


def method(account: ReportData) -> list[str]:
    findings, design = account.findings, account.findings.design
    lead = findings.rankings[0][0]
    return [
        *(
            f"{each.label}: {each.summary.format(embedder=design.embedder)}"
            for each in design.methods
        ),
        f"Panel: {describe_panel(design.panel)}",
        f"Model: {listing([each.name for each in design.models])}.",
        *[f"The headline figures are those of {lead.name}."] * (len(findings.rankings[0]) > 1),
        describe_answers(findings),
    ]
