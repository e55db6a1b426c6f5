"""Synthetic panels against six surveys of real people, from prompt to score.

DATA holds the survey_*.csv files, which docs/benchmarks.md credits. Answers are kept in RUNS and
reused. It reports the held-out half of each survey's concepts. Choose anything with --develop.
"""

import argparse
import logging
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas
import yaml
from surveys import DEVELOPMENT, HELD_OUT, Survey, load_surveys

import ssr_panel as ssr
from ssr_panel.analysis.agreement import others_average
from ssr_panel.analysis.calibration import fit, forecast
from ssr_panel.study.defaults import DEFAULT_MODEL
from ssr_panel.surveys.results import HumanResults

POINTS = 5
_CONCEPTS_TO_FIT_ON, _FITS = 10, 200


def panel_shares(survey: Survey, options: argparse.Namespace) -> dict[str, pandas.DataFrame]:
    """By method, a distribution for each concept, in the order of the survey's own."""
    keys = {"model": options.model, "samples": 1, "max_tokens": 60, **options.keys}
    if options.model == DEFAULT_MODEL and not options.keys:
        # The first is the default, and the second rates the same answers.
        keys["methods"] = ["blend", "ssr"]
    study = ssr.Study(**survey.keys, panel={"size": options.personas}, **keys)
    result = ssr.run(study, options.runs / survey.name, max_cost=options.max_cost)
    if result.problem:
        raise SystemExit(result.problem)
    rows = defaultdict(dict)
    for row in result.results:
        label = f"{row.concept} at {row.price}" if row.price else row.concept
        rows[row.method][label] = row.distribution
    return {
        method: pandas.DataFrame.from_dict(shares, orient="index").loc[survey.counts.index]
        for method, shares in rows.items()
    }


def means_of(shares: pandas.DataFrame) -> pandas.Series:
    return shares @ np.arange(1, POINTS + 1)


def coverage(survey: Survey, shares: pandas.DataFrame) -> float:
    """Of people's means, by calibrations that are each fitted on other concepts of this half."""
    counts = survey.counts.to_numpy()
    people = HumanResults.of_counts(np.arange(len(counts)), 1, counts, counts.sum(axis=1))
    random, covered = np.random.default_rng(0), []
    for _ in range(_FITS):
        is_fitted = random.permutation(len(counts)) < _CONCEPTS_TO_FIT_ON
        fitted = fit(shares.to_numpy()[is_fitted], people.only(is_fitted))
        new = zip(means_of(shares)[~is_fitted], survey.means[~is_fitted], strict=True)
        for synthetic, human in new:
            low, high = forecast(fitted, synthetic, 1).prediction_interval
            covered.append(low <= human <= high)
    return float(np.mean(covered))


def figures(survey: Survey, by_method: dict[str, pandas.DataFrame]) -> dict[tuple[str, str], float]:
    """By the figure's name and what it is of."""
    found = {}
    for method, shares in by_method.items():
        means = means_of(shares)
        found["r", method] = survey.means.corr(means)
        if survey.counts.shape[1] == POINTS:
            found["KS similarity", method] = ssr.ks_similarity(shares, survey.shares).mean()
            found["bias", method] = (means - survey.means).mean()
        if len(shares) > _CONCEPTS_TO_FIT_ON:
            found["calibrated coverage", method] = coverage(survey, shares)
    for name, prediction in survey.baselines.items():
        found["r", name] = survey.means.corr(prediction)
    if survey.counts.shape[1] == POINTS:
        constant = others_average(survey.shares.to_numpy())
        found["KS similarity", "the constant"] = ssr.ks_similarity(constant, survey.shares).mean()
    return found


def print_price_curves(survey: Survey, by_method: dict[str, pandas.DataFrame]) -> None:
    for concept in survey.keys["concepts"]:
        labels = [f"{concept['name']} at {price}" for price in concept["prices"]]
        print(f"\n{concept['name']}: {' '.join(concept['prices'])}")
        print("  people who buy:", *(f"{share:.0%}" for share in survey.shares[1][labels]))
        for method, shares in by_method.items():
            print(f"  {method}:", *(f"{mean:.2f}" for mean in means_of(shares)[labels]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("runs", type=Path)
    parser.add_argument("--model", default=DEFAULT_MODEL, help="a hosted one needs its key")
    parser.add_argument(
        "--keys", type=yaml.safe_load, default={}, help="of a study, such as 'prompt: habits'"
    )
    parser.add_argument("--personas", type=int, default=4)
    parser.add_argument("--max-cost", type=float, default=1.0, help="for each of the six surveys")
    parser.add_argument("--develop", action="store_true", help="use the development halves")
    options = parser.parse_args()
    logging.disable(logging.WARNING)

    columns = {}
    for survey in load_surveys(options.data, DEVELOPMENT if options.develop else HELD_OUT):
        by_method = panel_shares(survey, options)
        columns[survey.name] = figures(survey, by_method)
        if survey.name == "grocery_prices":
            print_price_curves(survey, by_method)
    table = pandas.DataFrame(columns).sort_index()
    table["mean"] = table.mean(axis=1, skipna=False)
    print(f"\n{table.to_string(float_format='{:.3f}'.format, na_rep='')}")


if __name__ == "__main__":
    main()
