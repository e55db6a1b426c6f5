"""A calibration that learns from the concepts' texts too.

    location = level + slope * (synthetic mean - centre) + text's vector @ weights

A concept without a text keeps the plain line of `calibration.py`.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ssr_panel.analysis.calibration import (
    compared_with_rivals,
    fit,
    forecast,
    locations_of,
    with_scatter,
)
from ssr_panel.analysis.ridge import ridge_if_it_helps
from ssr_panel.analysis.summary import Floats, expected_points
from ssr_panel.study.calibration import LEAST_GAIN, Errors, Fit
from ssr_panel.surveys.results import HumanResults, Ints

_MOST_FOLDS = 50


@dataclass(frozen=True)
class TextLine:
    fit: Fit
    """To be given each concept's `vector @ weights` as its text term."""
    weights: Floats


@dataclass(frozen=True)
class TextTrial:
    line: TextLine | None
    """None if the texts don't help."""
    error: Errors
    ks_similarity: Errors | None
    error_without_texts: float


def try_texts(synthetic: Floats, human: HumanResults, vectors: Floats, concepts: Ints) -> TextTrial:
    """Learn from the texts, if that predicts unseen concepts better than the plain line does.

    The cross-validation is nested: without each concept in turn, or each of 50 sets of them, the
    choice whether to use the texts is made anew. So its errors, which are reported whatever the
    outcome, include the cost of choosing. The line's scatter is taken from them too:

        error = sqrt(mean((people's location - location predicted without the concept)^2))

    Args:
        synthetic: Distributions, of shape (stimuli, points).
        human: People's results for the same stimuli.
        vectors: Of shape (stimuli, dimensions), with NaN where there is no text.
        concepts: A number for each stimulus's concept. One concept's prices are left out together,
            since their texts would give each other away.

    Reference: Varma and Simon (2006), "Bias in Error Estimation When Using Cross-Validation for
    Model Selection".
    """
    plain, chosen = _left_out(synthetic, human, vectors, concepts)
    error, similarity = compared_with_rivals(chosen, synthetic, human)
    error_without_texts = compared_with_rivals(plain, synthetic, human)[0].calibrated

    has_text = _has_text(vectors)
    line = _line(synthetic, human, vectors, concepts, has_text)
    if line is None or error_without_texts - error.calibrated < LEAST_GAIN:
        return TextTrial(None, error, similarity, error_without_texts)

    people = human.only(has_text)
    predicted = HumanResults.of_counts(people.stimuli, human.start, chosen[has_text], None)
    if human.means is None:
        predicted = replace(predicted, means=None)
    locations = locations_of(np.array(line.fit.thresholds), predicted)
    count = len(np.unique(concepts[has_text]))
    line = replace(line, fit=with_scatter(line.fit, people, locations, units=count, fitted_terms=0))
    return TextTrial(line, error, similarity, error_without_texts)


def _left_out(
    synthetic: Floats, human: HumanResults, vectors: Floats, concepts: Ints
) -> tuple[Floats, Floats]:
    """The distributions from the plain line, and from the texts wherever the others chose them."""
    folds = np.unique(concepts, return_inverse=True)[1] % _MOST_FOLDS
    means, has_text = expected_points(synthetic, human.start), _has_text(vectors)
    plain, chosen = np.empty_like(synthetic), np.empty_like(synthetic)
    for fold in np.unique(folds):
        others = folds != fold
        fitted = fit(synthetic[others], human.only(others))
        line = _line(synthetic, human, vectors, concepts, others & has_text)
        for row in np.flatnonzero(~others):
            plain[row] = chosen[row] = forecast(fitted, means[row], human.start).distribution
            if line and has_text[row]:
                term = float(vectors[row] @ line.weights)
                chosen[row] = forecast(line.fit, means[row], human.start, term).distribution
    return plain, chosen


def _line(
    synthetic: Floats, human: HumanResults, vectors: Floats, concepts: Ints, rows: NDArray[np.bool_]
) -> TextLine | None:
    """Fitted on `rows`, if their texts help. Its scatter is still that of the plain line."""
    synthetic, human = synthetic[rows], human.only(rows)
    plain = fit(synthetic, human)
    means = expected_points(synthetic, human.start)
    locations = locations_of(np.array(plain.thresholds), human)
    ridge = ridge_if_it_helps(means, vectors[rows], locations, concepts[rows])
    if ridge is None:
        return None
    return TextLine(replace(plain, level=ridge.level, slope=ridge.slope), ridge.weights)


def _has_text(vectors: Floats) -> NDArray[np.bool_]:
    return np.isfinite(vectors[:, 0])
