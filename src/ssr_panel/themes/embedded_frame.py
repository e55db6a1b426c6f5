"""A code frame's examples as vectors, among which clauses can be placed."""

import numpy as np

from ssr_panel.models.protocols import Embedder
from ssr_panel.rating.formula import Floats, unit
from ssr_panel.themes.frame import Code, CodeFrame


class EmbeddedFrame:
    """For a frame whose codes all have a kind and examples, and which has verdicts.

    Attributes:
        codes: Each example's code, or None for a verdict.
        kinds: Each example's kind, or "verdict". Shape (examples,).
        examples: Their points, as `place` gives them. Shape (examples, d).
    """

    def __init__(self, frame: CodeFrame, embedder: Embedder) -> None:
        code_of: dict[str, Code | None] = dict.fromkeys(frame.verdicts)
        for code in frame.codes:
            code_of |= dict.fromkeys(code.examples, code)
        vectors = embedder.embed(list(code_of))[0].astype(np.float64)
        self.codes = list(code_of.values())
        self.kinds = np.array([code.kind if code else "verdict" for code in self.codes])
        self._centre = vectors.mean(axis=0)
        self.examples = self.place(vectors)

    def place(self, vectors: Floats) -> Floats:
        """Points of length one, without the direction that all short texts share."""
        return unit(vectors - self._centre)

    def examples_of(self, code: Code) -> Floats:
        return self.examples[[own_code == code for own_code in self.codes]]
