"""The sentences that the page, the terminal, the workbook and the deck share."""

from collections.abc import Sequence

from ssr_panel.analysis.findings import Findings, Ranking, Tally, share_a_contender
from ssr_panel.analysis.insights import panel_base
from ssr_panel.analysis.prices import PriceCurve
from ssr_panel.analysis.segments import Banner
from ssr_panel.report.phrases import count, describe_coding, listing, money, reasons, some_of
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
    "A place is kept across any anchor sets, wordings, models and methods compared. One that is "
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
        "A small embedded model gives only a preview: it agrees with people only in part, and "
        "misses fine differences. Confirm with people before deciding."
    )


def describe_reference_price(design: Design) -> str | None:
    if not any(item.reference_price for item in design.items):
        return None
    without = [stimulus.label for stimulus in design.stimuli if not stimulus.asking_price]
    if len(without) == len(design.stimuli):
        return None
    text = (
        "Before a question that turns on price, each persona guesses the price with its number "
        "hidden, and is then told in words how the real one compares."
    )
    if design.blend:
        text += (
            " A blended rating also falls as the price rises above that guess, at one fixed rate "
            "that was set on people’s grocery purchases."
        )
    in_prose = [
        f"{each.asking_price} for {each.concept}"
        for each in design.stimuli
        if each.asking_price and not each.price
    ]
    if in_prose:
        text += f" From the concepts’ texts, it takes {some_of(in_prose)}."
    if without:
        text += f" The guess leaves out {some_of(without)}, with no one clear price."
    return text


def notices(report: ReportData) -> list[str]:
    sentences = [SYNTHETIC, NO_NORMS, NOISE]
    if report.letters:
        sentences.append(LETTERS)
    if preview := preview_notice(report.findings.design):
        sentences.append(preview)
    return sentences


def describe_panel(panel: DrawnPanel) -> str:
    sentences = [f"{count(len(panel.personas), 'persona')}, {panel.source}."]
    base = round(panel_base(panel))
    if base < len(panel.personas):
        sentences.append(f"The weights leave an effective base of {base:,}.")
    if panel.attributes:
        sentences.append(f"Their prompts hold: {', '.join(panel.attributes)}.")
    if panel.audience:
        sentences.append(f'The audience "{panel.audience}" is assumed, not screened for.')
    return " ".join(sentences)


def answer(rankings: Sequence[Ranking]) -> str:
    """The verdict on a question, with a warning first if some of its answers are missing."""
    text = verdict(rankings[0]) if len(rankings) == 1 else _verdict_across(rankings)
    tallies = [score.tally for ranking in rankings for score in ranking.scores]
    rated = sum(tally.rated for tally in tallies)
    planned = sum(tally.planned for tally in tallies)
    if rated and any(tally.missing for tally in tallies):
        return f"Incomplete: only {rated:,} of {planned:,} answers are rated. {text}"
    return text


def verdict(ranking: Ranking) -> str:
    if not ranking.contest:
        return "No answer has been rated."
    text = _who_leads(ranking)
    unrated = sum(not score.mean for score in ranking.scores)
    if unrated:
        text += f" {unrated} of {len(ranking.scores)} could not be rated."
    return text


def _who_leads(ranking: Ranking) -> str:
    first, *others = ranking.contest
    leader, mean = ranking.scores[first].stimulus.label, ranking.means[first]
    top = ranking.item.end
    if not others:
        return f"{leader} scores {mean:.2f} on a scale of {ranking.item.start} to {top}."
    if ranking.tied:
        tied = some_of([leader, *(score.stimulus.label for score in ranking.tied)])
        return f"Too close to call: {tied} tie for first with {mean:.2f} of {top}."
    if not ranking.too_close:
        second, its_mean = ranking.scores[others[0]].stimulus.label, ranking.means[others[0]]
        return f"{leader} leads with {mean:.2f} of {top}, ahead of {second} with {its_mean:.2f}."
    close = [
        f"{score.stimulus.label} ({score.mean.value:.2f} of {top})"
        for score in (ranking.ranked[0], *ranking.too_close)
        if score.mean
    ]
    if not ranking.ranked[0].interval:
        return f"There are too few personas to tell {some_of(close)} apart."
    return f"Too close to call between {some_of(close)}."


def _verdict_across(rankings: Sequence[Ranking]) -> str:
    """For a question that has several wordings, models or methods."""
    varied = _what_varies(rankings)
    leaders = {
        ranking.name: ranking.ranked[0].stimulus.concept
        for ranking in rankings
        if ranking.ranked[0].mean
    }
    if len(leaders) < len(rankings):
        return f"Not every {varied} has rated answers, so they can't be compared."
    if len({score.stimulus.concept for score in rankings[0].scores}) == 1:
        return " ".join(f"With {ranking.name}, {verdict(ranking)}" for ranking in rankings)
    if not share_a_contender(rankings):
        picks = listing([f"{leader} with {variant}" for variant, leader in leaders.items()])
        return f"The winner depends on the {varied}: {picks}."

    clear = [ranking.name for ranking in rankings if not ranking.too_close]
    unsure = [ranking.name for ranking in rankings if ranking.too_close]
    if not clear:
        return f"Too close to call with every {varied}, between {some_of(_contenders(rankings))}."
    leader = leaders[clear[0]]
    if not unsure:
        return f"{leader} leads with every {varied}."
    return (
        f"{leader} leads with {listing(clear)}, but it is too close to call with {listing(unsure)}."
    )


def _what_varies(rankings: Sequence[Ranking]) -> str:
    choices: dict[str, set[object]] = {
        "wording": {ranking.wording for ranking in rankings},
        "model": {ranking.model for ranking in rankings},
        "method": {ranking.method for ranking in rankings},
    }
    return " and ".join(name for name, values in choices.items() if len(values) > 1)


def _contenders(rankings: Sequence[Ranking]) -> list[str]:
    """The concepts that could be the best in any of them, in order of appearance."""
    concepts = []
    for ranking in rankings:
        concepts += [score.stimulus.concept for score in (ranking.ranked[0], *ranking.too_close)]
    return list(dict.fromkeys(concepts))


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
    missing = shortfall(tally)
    text += f" ({missing})." if missing else "."
    if findings.exclusions:
        text += f" Excluded: {reasons(findings.exclusions)}."
    return text


def describe_cost(report: ReportData) -> str:
    text = f"Cost: {money(report.dollars)}"
    if report.dollars is None:
        text += f", for want of a price or of token counts for {listing(report.unpriced_models)}"
        if report.known_dollars:
            text += f". The known part is {money(report.known_dollars)}"
    if report.lost_requests:
        text += f". {count(report.lost_requests, 'request')} got no usable reply but may be billed"
    return f"{text}."


def gain(correction: Correction) -> str:
    others = {"raw": "the raw result", "constant": "the other concepts' average"}
    if worse := [others[name] for name in correction.beaten_by]:
        verdict = f"In cross-validation it shows no gain over {' or '.join(worse)}."
    else:
        verdict = f"In cross-validation it gains over both {listing(list(others.values()))}."
    return f"{verdict} {_gain_from_texts(correction)}".rstrip()


def _gain_from_texts(correction: Correction) -> str:
    if correction.error_without_texts is None:
        return ""
    if not correction.texts:
        return "The concepts' texts showed no gain, so it doesn't use them."
    measure = "mean" if correction.measure == "mean" else "top-two share"
    return (
        f"It uses the concepts' texts too, which cut its error in the {measure} from "
        f"{correction.error_without_texts:.3f} to {correction.error.calibrated:.3f}."
    )


def describe_calibration(ranking: Ranking) -> str:
    correction = ranking.correction
    if not correction:
        return ""
    text = (
        f"Calibrated on {correction.fit.concepts} concepts that people rated. "
        f"{gain(correction)} The ranges are 90% prediction intervals for what people would give."
    )
    if correction.texts:
        text += " With the texts, the order here can differ from the panel's own."
        if any(score.stimulus.digest not in correction.text_terms for score in ranking.scores):
            text += " A concept with no text is calibrated from its rating alone."
    if any(forecast and forecast.extrapolated for forecast in ranking.forecasts):
        text += " An extrapolated concept lies outside those it was fitted on, so trust it less."
    return text


def describe_banner(banner: Banner, letters: bool) -> str:
    sentences = []
    if any(banner.is_small(segment) for segment in banner.bases):
        sentences.append("* A base under 30: a first look, and not tested.")
    if banner.is_unreliable:
        sentences.append(UNRELIABLE)
    if letters:
        sentences.append(LETTERS)
    return " ".join(sentences)


def describe_price_curve(curve: PriceCurve) -> str:
    ends = [
        f"{score.mean.value:.2f} at {score.stimulus.price}"
        for score in (curve.scores[0], curve.scores[-1])
        if score.mean
    ]
    match curve.shape:
        case "falls":
            text = f"{curve.concept} falls with its price, from {' to '.join(ends)}."
            if curve.is_partly_assumed:
                text += " Part of that fall is the method’s fixed rate, and not from the answers."
            return text
        case "flat":
            return (
                f"The price curve of {curve.concept} is flat within the noise "
                f"({', '.join(ends)}), so don't set a price from it."
            )
        case "rises":
            return (
                f"{curve.concept} rates higher at a dearer price. People seldom do, so don't "
                "set a price from it."
            )
        case "unknown":
            return f"Too few personas to tell how the price of {curve.concept} matters."
        case None:
            return f"The prices of {curve.concept} are not plain amounts, so they stand as listed."


def describe_size(findings: Findings) -> str:
    design = findings.design
    sizes = {
        "concept": len({stimulus.concept for stimulus in design.stimuli}),
        "synthetic persona": len(design.panel.personas),
        "rated answer": findings.tally.rated,
    }
    size = " · ".join(count(number, noun) for noun, number in sizes.items())
    return f"{size} of {findings.tally.planned:,}" if findings.tally.missing else size


def describe_method(report: ReportData) -> list[str]:
    findings, design = report.findings, report.findings.design
    sentences = [
        f"{method.label}: {method.summary.format(embedder=design.embedder)}"
        for method in design.methods
    ]
    if reference_price := describe_reference_price(design):
        sentences.append(reference_price)
    if report.codes and report.codes.frame.codes:
        sentences += [f"Codes: {describe_coding(report.codes.model)}", *report.codes.notes]
    sentences.append(f"Panel: {describe_panel(design.panel)}")
    sentences.append(f"Model: {listing([model.name for model in design.models])}.")
    lead, *other_variants = findings.rankings[0]
    if other_variants:
        sentences.append(f"The headline figures are those of {lead.name}.")
    sentences.append(describe_answers(findings))
    return sentences
