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

from ssr_panel.rating.non_answers import BUCKETS, KINDS, WEIGHTS, features, scale_of
from ssr_panel.study.examples import listed
from ssr_panel.study.scales import built_in_scales

ANSWER = "answer"
SHARE_OF_OPINIONS_LOST = 0.002


def read_texts(restaurants: Path) -> pandas.DataFrame:
    folder = Path(__file__).parent
    written = [
        pandas.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)
        for path in sorted(folder.glob("non_answers*.tsv"))
    ]
    opinions = [
        example.text for name in built_in_scales() for example in listed(name, english_only=False)
    ]
    opinions += pandas.read_csv(restaurants)["text"].sample(1000, random_state=0).tolist()
    plain = pandas.DataFrame({"text": opinions, "kind": ANSWER, "is_plain": True})
    return pandas.concat([*(each.assign(is_plain=False) for each in written), plain])


def as_matrix(texts: pandas.Series) -> sparse.csr_matrix:
    rows = [features(text) for text in texts]
    values = np.concatenate([np.full(len(row), scale_of(len(row))) for row in rows])
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_matrix((values, np.concatenate(rows), starts), (len(rows), BUCKETS))


def classifier() -> LogisticRegression:
    return LogisticRegression(C=30, class_weight="balanced", solver="liblinear", random_state=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("restaurants", type=Path)
    texts = read_texts(parser.parse_args().restaurants)
    matrix, kinds = as_matrix(texts["text"]), texts["kind"].to_numpy(str)
    is_non_answer, is_plain = kinds != ANSWER, texts["is_plain"].to_numpy(bool)

    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    scores = cross_val_predict(
        classifier(), matrix, is_non_answer, cv=folds, method="decision_function"
    )
    threshold = np.quantile(scores[is_plain], 1 - SHARE_OF_OPINIONS_LOST)
    caught = pandas.Series(scores > threshold)
    print("Caught in cross-validation:", caught[~is_plain].groupby(kinds[~is_plain]).mean())

    fitted = [classifier().fit(matrix, is_non_answer)]
    for kind in KINDS:
        fitted.append(classifier().fit(matrix[is_non_answer], kinds[is_non_answer] == kind))
    biases = np.concatenate([each.intercept_ for each in fitted])
    biases[0] -= threshold
    weights = np.column_stack([each.coef_[0] for each in fitted])
    save_file({"weights": weights.astype(np.float16), "biases": biases.astype(np.float32)}, WEIGHTS)


if __name__ == "__main__":
    main()
