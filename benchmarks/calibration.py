"""A calibration's intervals, and what it gains from the concepts' texts, with a simulated panel.

People's results are real, and come from outside each survey's held-out half. The synthetic means
are people's means with noise added, so that they correlate with them at 0.2, 0.5 or 0.8.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from surveys import OUTSIDE_HELD_OUT, Survey, load_surveys

from ssr_panel.analysis.calibration import Forecast, fit, forecast
from ssr_panel.analysis.text_calibration import try_texts
from ssr_panel.models.catalog import open_embedder
from ssr_panel.progress import Silent
from ssr_panel.study.language import ENGLISH_EMBEDDER
from ssr_panel.surveys.results import HumanResults

CORRELATIONS = (0.2, 0.5, 0.8)
MOST_UNSEEN = 100


def people_of(survey: Survey) -> HumanResults:
    counts = survey.counts.to_numpy(float)
    return HumanResults.of_counts(np.arange(len(counts)), 1, counts, counts.sum(axis=1))


def draw(random, people: HumanResults, correlation: float, size: int):
    """The synthetic distributions and their means, the concepts to fit on, and those to predict."""
    count, points = people.shares.shape
    merit = (people.means - people.means.mean()) / people.means.std()
    seen = correlation * merit + np.sqrt(1 - correlation**2) * random.normal(size=count)
    top = 0.5 + 0.05 * seen
    synthetic = np.column_stack([1 - top, np.zeros((count, points - 2)), top])
    order = random.permutation(count)
    unseen = (order >= size) & (order < size + MOST_UNSEEN)
    return synthetic, people.measured(synthetic), order < size, unseen


def coverage_and_width(made: list[Forecast], means: np.ndarray) -> tuple[float, float]:
    low, high = np.array([each.prediction_interval for each in made]).T
    return np.mean((low <= means) & (means <= high)), np.mean(high - low)


def intervals(survey: Survey, size: int, draws: int) -> None:
    random, people, found = np.random.default_rng(0), people_of(survey), []
    for number in range(draws):
        synthetic, means, known, unseen = draw(random, people, CORRELATIONS[number % 3], size)
        fitted = fit(synthetic[known], people.only(known))
        for line in (replace(fitted, mean_limit=None), fitted):
            made = [forecast(line, mean, 1) for mean in means[unseen]]
            found.append(coverage_and_width(made, people.means[unseen]))
    cells = []
    for of_method in (found[::2], found[1::2]):
        covered, widths = np.transpose(of_method)
        cells.append(f"{covered.mean():.1%}, {np.mean(covered >= 0.87):.0%}, {widths.mean():.2f}")
    print(survey.name, size, *cells, sep=" | ", flush=True)


def texts(survey: Survey, vectors: np.ndarray, size: int, correlation: float, draws: int) -> None:
    random, people, found = np.random.default_rng(0), people_of(survey), []
    for _ in range(draws):
        synthetic, means, known, unseen = draw(random, people, correlation, size)
        rated = synthetic[known], people.only(known)
        plain, trial = fit(*rated), try_texts(*rated, vectors[known], np.arange(size))
        without = with_texts = [forecast(plain, mean, 1) for mean in means[unseen]]
        if trial.line:
            terms = vectors[unseen] @ trial.line.weights
            pairs = zip(means[unseen], terms, strict=True)
            with_texts = [forecast(trial.line.fit, mean, 1, term) for mean, term in pairs]
        truth = people.means[unseen]
        guesses = [np.array([each.mean for each in made]) for made in (without, with_texts)]
        found.append(
            [
                trial.line is not None,
                *(np.corrcoef(each, truth)[0, 1] if np.ptp(each) else 0 for each in guesses),
                *(np.abs(each - truth).mean() for each in guesses),
                trial.error.calibrated,
                *coverage_and_width(with_texts, truth),
            ]
        )
    figures = (f"{each:.3f}" for each in np.mean(found, axis=0))
    print(size, correlation, *figures, sep=" | ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    surveys = {each.name: each for each in load_surveys(parser.parse_args().data, OUTSIDE_HELD_OUT)}

    print("Each cell: coverage, the share of fits that cover 87% or more, and the width")
    print("survey | fitted on | format 1 | now")
    for survey in surveys.values():
        for size in (5, 10, 20):
            if len(survey.counts) >= size + 10:
                intervals(survey, size, draws=300)

    ideas = surveys["app_ideas"]
    embedder = open_embedder(ENGLISH_EMBEDDER, base_url=None, watcher=Silent())
    vectors, _ = embedder.embed([concept["text"] for concept in ideas.keys["concepts"]])
    print("\nApp ideas: fitted on | panel's r | texts used | r without | r with | error without")
    print("| error with | error as reported | coverage | width")
    for size in (30, 50, 150):
        for correlation in CORRELATIONS:
            texts(ideas, vectors.astype(float), size, correlation, draws=20 if size > 50 else 50)


if __name__ == "__main__":
    main()
