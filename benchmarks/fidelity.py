"""How close ratings of people's own words come to the ratings that those people gave.

DATA is a folder of files with the columns `text` and `rating`. docs/benchmarks.md names their
sources and defines rank, KS and gap. No rater sees a label.
"""

import argparse
import json
from pathlib import Path

import numpy as np
import pandas
from baseline import AUTHORS_MODEL, float_embedder
from machine import describe_machine
from scipy.stats import spearmanr

import ssr_panel as ssr
from ssr_panel.study.scales import load_scale

POINTS = np.arange(1, 6)
SCALE = load_scale("satisfaction")


def read(path: Path) -> pandas.DataFrame:
    return pandas.read_csv(path, keep_default_na=False)


def draw_groups(truth: np.ndarray) -> list[np.ndarray]:
    random, counts = np.random.default_rng(0), np.bincount(truth)
    weights = [
        np.exp(-((truth - centre) ** 2) / (2 * 1.1**2)) / counts[truth]
        for centre in np.linspace(2, 4.6, 40)
    ]
    return [random.choice(len(truth), 150, p=each / each.sum()) for each in weights]


def score(shares: np.ndarray, truth: np.ndarray, *, adjust: bool) -> list[float]:
    """Rank, KS and gap. Every row counts, a flagged one as uniform."""
    flagged, filled = np.isnan(shares[:, 0]), np.nan_to_num(shares, nan=0.2)
    true, predicted = [], []
    for rows in draw_groups(truth):
        true.append(np.bincount(truth[rows] - 1, minlength=5) / len(rows))
        rated, unrated = shares[rows[~flagged[rows]]], flagged[rows].mean()
        (group,) = ssr.Ratings(None, rated, [None] * len(rated), SCALE, "ordinal").results
        estimate = np.array(group.adjusted if adjust else group.distribution)
        predicted.append((1 - unrated) * estimate + unrated * 0.2)
    gap = np.polyfit(np.dot(true, POINTS), np.dot(predicted, POINTS), 1)[0]
    return [spearmanr(filled @ POINTS, truth)[0], ssr.ks_similarity(true, predicted).mean(), gap]


def plain_formula(rater: ssr.Rater, texts: list[str]) -> np.ndarray:
    """As the authors' package rates: every row, with no flags."""
    anchors = np.array([rater.embedder.embed(each)[0] for each in rater.scale.anchors])
    return ssr.distributions(rater.embedder.embed(texts)[0], anchors)


def compare(path: Path, language: str = "en") -> pandas.DataFrame:
    table = read(path)
    texts, truth = table["text"].tolist(), table["rating"].to_numpy()
    rater = ssr.Rater("satisfaction", language=language)
    ours = rater.rate(texts).distributions
    flagged = np.isnan(ours[:, 0]).mean()
    baseline = plain_formula(
        ssr.Rater("satisfaction", embedder=float_embedder(AUTHORS_MODEL)), texts
    )
    rows = {
        "baseline": [*score(baseline, truth, adjust=False), 0],
        "plain formula": [*score(plain_formula(rater, texts), truth, adjust=False), 0],
        "default": [*score(ours, truth, adjust=False), flagged],
        "default, adjusted": [*score(ours, truth, adjust=True), flagged],
    }
    frame = pandas.DataFrame(rows, index=["rank", "KS", "gap", "flagged"]).T
    print(f"\n{path.name}\n{frame.round(3)}", flush=True)
    return frame


def agreement(folder: Path) -> None:
    """With the means that text-embedding-3-small gave the same answers, on the same anchors."""
    answers = pandas.read_csv(folder / "gpt4o_answers.csv").dropna(subset="p1")
    by_question = dict(list(answers.groupby(["concept", "question"])))
    for mapping in ("paper", "ordinal"):
        found = []
        for question in read(folder / "gpt4o_questions.csv").itertuples():
            rows = by_question.get((question.concept, question.question))
            if rows is not None:
                scale = ssr.Scale(anchors=json.loads(question.anchor_sets))
                ours = ssr.Rater(scale, mapping=mapping).rate(rows["text"]).means
                theirs = rows[[f"p{point}" for point in POINTS]].to_numpy() @ POINTS
                found.append(np.corrcoef(np.nan_to_num(ours, nan=3), theirs)[0, 1])
        print(f"{mapping}: median r {np.median(found):.3f} over {len(found)} questions")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data
    print(describe_machine())
    names = ("restaurants", "health_visits", "speakers")
    frames = [compare(folder / f"rated_{name}.csv") for name in names]
    print(f"\nMean of the English files\n{(sum(frames) / len(frames)).round(3)}")
    compare(folder / "rated_products_indonesian.csv", "id")
    print("\nAgreement with text-embedding-3-small")
    agreement(folder)


if __name__ == "__main__":
    main()
