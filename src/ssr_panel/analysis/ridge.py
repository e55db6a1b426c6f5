"""A ridge regression on texts' vectors, beside a line that is not shrunk."""

from dataclasses import dataclass

import numpy as np

from ssr_panel.analysis.summary import Floats
from ssr_panel.surveys.results import Ints


@dataclass(frozen=True)
class Ridge:
    """y = level + slope * (x - mean of x) + vector @ weights."""

    level: float
    slope: float
    weights: Floats


def ridge_if_it_helps(x: Floats, vectors: Floats, y: Floats, groups: Ints) -> Ridge | None:
    """None unless it predicts each group from the others with less squared error than the line.

    It minimises sum(residuals^2) + penalty * sum(weights^2), with a slope of at least 0. The
    penalty is not tuned: it is the vectors' mean squared distance from their centre, which expects
    the texts to explain as much as is left unexplained. With U * s * V' as the singular value
    decomposition of the vectors after the line's columns are regressed out of them:

        weights = V * s / (s^2 + penalty) * U' * y
        hat matrix = the line's + U * s^2 / (s^2 + penalty) * U'

    Args:
        x: Of shape (rows,), as are `y` and `groups`.
        vectors: Of shape (rows, dimensions).
        y: What to predict.
        groups: Rows with the same number are left out together.

    Reference: Hoerl and Kennard (1970), "Ridge Regression: Biased Estimation for Nonorthogonal
    Problems".
    """
    penalty = vectors.var(axis=0).sum()
    if penalty < 1e-9:
        return None
    deviations = x - x.mean()
    has_slope = deviations @ deviations > 1e-12
    line = np.full((len(x), 1), 1 / np.sqrt(len(x)))
    if has_slope:
        line = np.column_stack([line, deviations / np.linalg.norm(deviations)])

    left, sizes, right = np.linalg.svd(vectors - line @ (line.T @ vectors), full_matrices=False)
    weights = right.T @ (sizes / (sizes**2 + penalty) * (left.T @ y))
    rest = y - vectors @ weights
    slope = deviations @ rest / (deviations @ deviations) if has_slope else 0.0
    if slope < 0:
        return ridge_if_it_helps(np.zeros_like(x), vectors, y, groups)

    with_texts = np.column_stack([line, left * sizes / np.sqrt(sizes**2 + penalty)])
    if _left_out_squares(with_texts, y, groups) >= _left_out_squares(line, y, groups):
        return None
    return Ridge(float(rest.mean()), float(slope), weights)


def _left_out_squares(root: Floats, y: Floats, groups: Ints) -> float:
    """The sum of squared errors if each group is left out, for the hat matrix H = root * root'.

    A group's errors are (I - its block of H)^-1 * its residuals, so nothing is fitted again.

    Reference: Cook and Weisberg (1982), Residuals and Influence in Regression, section 3.6.
    """
    residuals = y - root @ (root.T @ y)
    total = 0.0
    for group in np.unique(groups):
        rows = groups == group
        # The addition keeps it solvable where one group alone sets the slope.
        rest = (1 + 1e-9) * np.eye(rows.sum()) - root[rows] @ root[rows].T
        errors = np.linalg.solve(rest, residuals[rows])
        total += float(errors @ errors)
    return total
