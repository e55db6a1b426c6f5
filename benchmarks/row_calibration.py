"""What 100 random labelled rows add to the rater, over 200 draws from each file in DATA."""

import argparse
from pathlib import Path

import numpy as np
from fidelity import read
from scipy import stats

import ssr_panel as ssr
from ssr_panel.analysis.row_calibration import ranked_probability_score


def measure(ratings, truth: np.ndarray) -> str:
    random, rated, found = np.random.default_rng(0), np.isfinite(ratings.means), []
    for _ in range(200):
        labelled = random.permutation(len(truth)) < 100
        calibrated = ratings.calibrated(np.where(labelled, truth, np.nan), reverse=False)
        others, labels = rated & ~labelled, truth[labelled]
        histogram = np.bincount(labels - 1, minlength=5) / len(labels)
        guesses = calibrated.distributions[others], ratings.distributions[others], histogram
        scores = [ranked_probability_score(each, np.eye(5)[truth[others] - 1]) for each in guesses]
        intervals = (
            calibrated.results[0].interval,
            stats.ttest_1samp(labels, 0).confidence_interval(),
        )
        covered = [low <= truth.mean() <= high for low, high in intervals]
        found.append([*scores, *covered, *(high - low for low, high in intervals)])
    return " | ".join(f"{each:.3f}" for each in np.mean(found, axis=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data
    print("file | RPS calibrated | raw | histogram | coverage | labels' | width | labels'")
    for name in ("restaurants", "health_visits", "speakers"):
        table = read(folder / f"rated_{name}.csv")
        ratings = ssr.Rater("satisfaction", mapping="ordinal").rate(table["text"])
        print(name, "|", measure(ratings, table["rating"].to_numpy()), flush=True)


if __name__ == "__main__":
    main()
