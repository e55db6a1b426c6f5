"""Fit the classifier of non-answers, on model-written texts and people's restaurant reviews.

RESTAURANTS is CEBaB as a table. The threshold is set by cross-validation, on these texts alone.
"""

import argparse
import csv
from pathlib import Path

import numpy as np
import pandas
from safetensors.numpy import save_file
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.svm import SVC

from ssr_panel.models.catalog import open_embedder
from ssr_panel.progress import Silent
from ssr_panel.rating.non_answers import (
    BUCKETS,
    CHARACTERS_READ,
    KINDS,
    WEIGHT_OF_CHARACTERS,
    WEIGHTS,
    features,
    scale_of,
)
from ssr_panel.study.examples import listed
from ssr_panel.study.language import ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER
from ssr_panel.study.scales import built_in_scales

ANSWER = "answer"
# Of the plain opinions. Many are terse or odd on purpose, so a model's own fare far better.
SHARE_IN_DOUBT, SHARE_LOST = 0.3, 0.005


def read_texts(restaurants: Path) -> pandas.DataFrame:
    tables = []
    for path in sorted(Path(__file__).parent.glob("non_answers*.tsv")):
        table = pandas.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)
        tables.append(table.assign(is_plain=False, is_english=table["language"] == "en"))
    reviews = pandas.read_csv(restaurants)["text"].sample(500, random_state=0)
    opinions = dict.fromkeys(reviews, True)
    for name in built_in_scales():
        english = {example.text for example in listed(name, english_only=True)}
        for number, (_, text) in enumerate(listed(name, english_only=False)):
            # Half of the English ones are plenty, and the other languages need all of theirs.
            if text not in english or number % 2:
                opinions[text] = text in english
    plain = pandas.DataFrame(opinions.items(), columns=["text", "is_english"])
    return pandas.concat([*tables, plain.assign(kind=ANSWER, is_plain=True)], ignore_index=True)


def as_matrix(texts: pandas.Series) -> sparse.csr_matrix:
    rows = [features(text) for text in texts]
    values = np.concatenate([np.full(len(row), scale_of(len(row))) for row in rows])
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_matrix((values, np.concatenate(rows), starts), (len(rows), BUCKETS))


def regression() -> LogisticRegression:
    return LogisticRegression(C=30, class_weight="balanced", solver="liblinear", random_state=0)


def left_out_scores(model: object, rows: object, is_non_answer: np.ndarray) -> np.ndarray:
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    return cross_val_predict(model, rows, is_non_answer, cv=folds, method="decision_function")


def fit_characters(texts: pandas.DataFrame) -> dict[str, np.ndarray]:
    """It also adds each text's cross-validated `score`."""
    matrix, kinds = as_matrix(texts["text"]), texts["kind"].to_numpy(str)
    is_non_answer = kinds != ANSWER
    texts["score"] = left_out_scores(regression(), matrix, is_non_answer)
    limits = texts["score"][texts["is_plain"]].quantile([1 - SHARE_IN_DOUBT, 1 - SHARE_LOST])
    fitted = [regression().fit(matrix, is_non_answer)]
    for kind in KINDS:
        fitted.append(regression().fit(matrix[is_non_answer], kinds[is_non_answer] == kind))
    return {
        "weights": np.column_stack([each.coef_[0] for each in fitted]).astype(np.float16),
        "biases": np.concatenate([each.intercept_ for each in fitted]),
        "limits": limits.to_numpy().copy(),
    }


def fit_meaning(texts: pandas.DataFrame, embedder_name: str) -> dict[str, np.ndarray]:
    embedder = open_embedder(embedder_name, base_url=None, watcher=Silent())
    if embedder.reads == "English":
        texts = texts[texts["is_english"]]
    vectors, _ = embedder.embed(texts["text"].str[:CHARACTERS_READ].tolist())
    is_non_answer = (texts["kind"] != ANSWER).to_numpy()
    machine = SVC(C=3, gamma=float(1 / vectors.var(axis=0).sum()))
    scores = left_out_scores(machine, vectors, is_non_answer)
    scores += WEIGHT_OF_CHARACTERS * texts["score"].to_numpy()
    threshold = np.quantile(scores[texts["is_plain"]], 1 - SHARE_LOST)
    print(f"{embedder_name} catches {np.mean(scores[is_non_answer] > threshold):.0%}", flush=True)
    machine.fit(vectors, is_non_answer)
    bias = machine.intercept_[0] - threshold
    return {
        f"{embedder.reads}.supports": machine.support_vectors_.astype(np.float16),
        f"{embedder.reads}.weights": machine.dual_coef_[0].copy(),
        f"{embedder.reads}.gamma_and_bias": np.array([machine.gamma, bias]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("restaurants", type=Path)
    texts = read_texts(parser.parse_args().restaurants)
    tensors = fit_characters(texts)
    for embedder in (ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER):
        tensors |= fit_meaning(texts, embedder)
    save_file(tensors, WEIGHTS)


if __name__ == "__main__":
    main()
