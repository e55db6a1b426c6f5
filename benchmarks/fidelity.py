"""How close ratings of people's own words come to the ratings that those people gave.

DATA is a folder of files with the columns `text` and `rating`. docs/benchmarks.md names their
sources and defines rank, KS and gap. It reports one half of each file. Choose anything with
--develop, which uses the other.
"""

import argparse
import json
from functools import partial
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
# The scale and language of each file.
FILES = {
    "speakers": ("satisfaction", "en"),
    "health_visits": ("satisfaction", "en"),
    "broadband_nps": ("recommend", "en"),
    "ads": ("liking", "en"),
    "agreement": ("agreement", "en"),
    "films_spanish": ("liking", "es"),
    "coffee_german": ("satisfaction", "de"),
    "products_indonesian": ("satisfaction", "id"),
}


def read(path: Path) -> pandas.DataFrame:
    return pandas.read_csv(path, keep_default_na=False)


def half_of(folder: Path, name: str, *, develop: bool) -> pandas.DataFrame:
    table = read(folder / f"rated_{name}.csv")
    if name == "restaurants":
        # The rater was tuned on the other splits.
        tuned_on = read(folder / "train_restaurants.csv").query("split != 'test'")
        return table[~table["text"].isin(tuned_on["text"])]
    order = np.random.default_rng(0).permutation(len(table))
    first, second = np.split(order, [len(table) // 2])
    return table.iloc[first if develop else second]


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


def compare_groups(table: pandas.DataFrame) -> pandas.DataFrame:
    texts, truth = table["text"].tolist(), table["rating"].to_numpy()
    authors = ssr.Rater("satisfaction", embedder=float_embedder(AUTHORS_MODEL))
    ordinal = ssr.Rater("satisfaction", mapping="ordinal").rate(texts).distributions
    ours = ssr.Rater("satisfaction").rate(texts).distributions
    rows = {
        "baseline": score(plain_formula(authors, texts), truth, adjust=False),
        "ordinal, adjusted": score(ordinal, truth, adjust=True),
        "default": score(ours, truth, adjust=False),
        "default, adjusted": score(ours, truth, adjust=True),
    }
    return pandas.DataFrame(rows, index=["rank", "KS", "gap"]).T


def ranks(table: pandas.DataFrame, scale: str, language: str) -> dict[str, float]:
    """A flagged row counts as the middle of the scale."""
    found = {}
    for mapping in ("ordinal", "learned"):
        rated = ssr.Rater(scale, language=language, mapping=mapping).rate(table["text"].tolist())
        middle = rated.scale.start + (rated.scale.points - 1) / 2
        found[mapping] = spearmanr(np.nan_to_num(rated.means, nan=middle), table["rating"])[0]
    return found


def net_promoter_scores(table: pandas.DataFrame) -> None:
    """Of the whole file, and of groups that lean low and high."""
    rater, truth = ssr.Rater("recommend"), table["rating"].to_numpy()
    shares, random = rater.rate(table["text"].tolist()).distributions, np.random.default_rng(0)
    for lean in (0, -0.2, 0.2):
        odds = np.exp(lean * truth)
        rows = random.choice(len(truth), 500, p=odds / odds.sum()) if lean else slice(None)
        rated = shares[rows][np.isfinite(shares[rows][:, 0])]
        (group,) = ssr.Ratings(None, rated, [None] * len(rated), rater.scale, "learned").results
        real = np.bincount(truth[rows], minlength=11) / len(truth[rows])
        by_source = {"people": real, "raw": group.distribution, "adjusted": group.adjusted}
        scores = {name: 100 * (sum(it[9:]) - sum(it[:7])) for name, it in by_source.items()}
        print(f"lean {lean}:", *(f"{name} {nps:+.0f}" for name, nps in scores.items()))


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
    parser.add_argument("--develop", action="store_true")
    options = parser.parse_args()
    folder = options.data
    half = partial(half_of, folder, develop=options.develop)
    print(describe_machine())
    by_file = {name: ranks(half(name), *setup) for name, setup in FILES.items()}
    table = pandas.DataFrame(by_file).T
    is_english = np.array([language == "en" for _, language in FILES.values()])
    means = {"English": table[is_english].mean(), "others": table[~is_english].mean()}
    print(pandas.concat([table, pandas.DataFrame(means).T]).round(3), flush=True)
    net_promoter_scores(half("broadband_nps"))
    frames = {
        name: compare_groups(half(name)) for name in ("restaurants", "health_visits", "speakers")
    }
    print(pandas.concat(frames | {"mean": sum(frames.values()) / len(frames)}).round(3), flush=True)
    print("\nAgreement with text-embedding-3-small")
    agreement(folder)


if __name__ == "__main__":
    main()
