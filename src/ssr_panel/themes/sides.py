"""Correcting which side a clause is on, from those that a frame has decided."""

import numpy as np
from scipy.special import expit

from ssr_panel.rating.formula import Floats
from ssr_panel.study.code_frame import CodeFrame
from ssr_panel.themes.reading import Reader, Reading

# In log odds.
_DECIDED = 4.0
# A cosine to this power leaves only clauses that say nearly the same.
_NARROWNESS, _RIDGE = 6, 0.1


class Sides:
    """A kernel ridge regression of how far the embedder was off on the decided clauses."""

    def __init__(self, frame: CodeFrame, reader: Reader) -> None:
        decided = reader.read_whole([*frame.likes, *frame.objections])
        targets = np.repeat([-_DECIDED, _DECIDED], [len(frame.likes), len(frame.objections)])
        self._vectors = decided.vectors
        kernel = self._likeness(decided) + _RIDGE * np.eye(len(targets))
        self._weights = np.linalg.solve(kernel, targets - decided.against)

    def against(self, reading: Reading) -> Floats:
        """Each clause's probability of being an objection, and not a like."""
        return np.asarray(expit(reading.against + self._likeness(reading) @ self._weights))

    def _likeness(self, reading: Reading) -> Floats:
        return np.asarray(np.maximum(reading.vectors @ self._vectors.T, 0) ** _NARROWNESS)
