"""Learning from coded texts which code each clause has.

It is a softmax regression over the codes and no code, which starts from what the codes' names
say. Only whole texts are coded, so a text counts as having a code if any of its clauses has
("noisy or": Viola, Platt and Zhang, 2005, Multiple Instance Boosting for Object Detection).
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import softmax
from threadpoolctl import threadpool_limits

from ssr_panel.rating.formula import Floats
from ssr_panel.themes.reading import Reading

# Each is how freely a kind of feature may move the logits. They were chosen on the development
# halves of benchmarks/coding.py.
_MEANING, _WORDS, _LENGTH, _BIAS = 3.0, 1.0, 1.2, 1.5
_WEIGHT_OF_NAMES, _WORST_FIT = 0.7, -7.0
# Cosines with the nearest clause that it learned from.
_UNFAMILIAR, _FAMILIAR, _MOST_SEEN = 0.3, 0.55, 3_000
_STEM_LETTERS = 5
_STEPS = 60
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Classifier:
    code_vectors: Floats
    centre: Floats
    stems: dict[str, int]
    weights: Floats
    """Shape (features, codes + 1)."""
    seen: np.ndarray
    """The vectors of clauses that it learned from."""

    def probabilities(self, reading: Reading) -> Floats:
        """Shape (clauses, codes)."""
        dense, words = _features(reading, self.centre, self.stems)
        by_names = reading.logits(self.code_vectors)
        learned = _start_from(by_names) + _learned_logits(dense, words, self.weights)
        # What it learned says little of a topic that it never saw, so the names decide there.
        nearness = (reading.vectors.astype(np.float32) @ self.seen.T).max(axis=1, initial=0)
        trust = np.interp(nearness, (_UNFAMILIAR, _FAMILIAR), (0, 1))[:, None]
        return _probabilities(trust * learned + (1 - trust) * by_names)[:, :-1]


def of_texts(probabilities: Floats, starts: np.ndarray) -> Floats:
    """From each clause's probability of each code, each text's."""
    return -np.expm1(np.add.reduceat(np.log1p(-probabilities), starts))


def untaught(code_vectors: Floats) -> Classifier:
    codes, width = code_vectors.shape
    weights, seen = np.zeros((width + 2, codes + 1)), np.zeros((0, width))
    return Classifier(code_vectors, np.zeros(width), {}, weights, seen)


def fit(reading: Reading, labels: np.ndarray, trust: Floats, code_vectors: Floats) -> Classifier:
    """`labels` is Boolean, of shape (texts, codes). `trust` is each text's weight."""
    every_stem = (stem for clause in reading.clauses for stem in _stems(clause))
    stems = {stem: column for column, stem in enumerate(dict.fromkeys(every_stem))}
    centre = reading.vectors.mean(axis=0)
    dense, words = _features(reading, centre, stems)
    by_names = _start_from(reading.logits(code_vectors))
    shape = (dense.shape[1] + len(stems), by_names.shape[1])
    text_of_clause = reading.text_of_clause

    def loss_and_gradient(flat: Floats) -> tuple[float, Floats]:
        shares = _probabilities(by_names + _learned_logits(dense, words, flat.reshape(shape)))
        has_code = np.minimum(of_texts(shares[:, :-1], reading.starts), 1 - 1e-12)
        likelihoods = np.where(labels, has_code, 1 - has_code)
        loss = -trust @ np.log(likelihoods).sum(axis=1) + flat @ flat / 2
        by_text = trust[:, None] * np.where(labels, 1 - 1 / has_code, 1)
        by_share = np.zeros_like(shares)
        by_share[:, :-1] = by_text[text_of_clause] / (1 - shares[:, :-1])
        by_logit = shares * (by_share - (by_share * shares).sum(axis=1, keepdims=True))
        return loss, np.vstack([dense.T @ by_logit, words.T @ by_logit]).ravel() + flat

    # On one thread, the sums come out the same however many cores there are.
    with threadpool_limits(1):
        start = np.zeros(shape).ravel()
        best = minimize(
            loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}
        )
    seen = reading.vectors[trust[text_of_clause] > 0]
    some_seen = seen[:: 1 + len(seen) // _MOST_SEEN].astype(np.float32)
    return Classifier(code_vectors, centre, stems, best.x.reshape(shape), some_seen)


def _start_from(by_names: Floats) -> Floats:
    """A name such as "Q7" fits no clause, and must not keep its code from being learned."""
    above_no_code = by_names - by_names[:, -1:]
    return np.asarray(_WEIGHT_OF_NAMES * np.maximum(above_no_code, _WORST_FIT))


def _learned_logits(dense: Floats, words: sparse.csr_array, weights: Floats) -> Floats:
    width = dense.shape[1]
    return np.asarray(dense @ weights[:width] + words @ weights[width:])


def _probabilities(logits: Floats) -> Floats:
    # Their logarithms are taken, and those of their complements.
    return np.asarray(np.clip(softmax(logits, axis=1), 1e-9, 1 - 1e-6))


def _features(
    reading: Reading, centre: Floats, stems: dict[str, int]
) -> tuple[Floats, sparse.csr_array]:
    # People code "excellent" as general praise when it stands alone, and not beside a reason.
    length = np.log(reading.lengths)[reading.text_of_clause]
    bias = np.full(len(length), _BIAS)
    dense = np.column_stack([_MEANING * (reading.vectors - centre), _LENGTH * length, bias])
    return dense, _WORDS * _word_matrix(reading.clauses, stems)


def _word_matrix(clauses: Sequence[str], stems: dict[str, int]) -> sparse.csr_array:
    columns: list[int] = []
    ends = [0]
    for clause in clauses:
        columns += sorted({stems[stem] for stem in _stems(clause) if stem in stems})
        ends.append(len(columns))
    counts = np.diff(ends)
    values = np.repeat(np.maximum(counts, 1) ** -0.25, counts)
    return sparse.csr_array((values, np.array(columns, int), ends), (len(clauses), len(stems)))


def _stems(clause: str) -> list[str]:
    return [word[:_STEM_LETTERS] for word in _WORD.findall(clause.lower())]
