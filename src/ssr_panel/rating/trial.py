"""How a scale rates answers that it was not fitted on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ssr_panel.models.protocols import Embedder
from ssr_panel.rating.anchored import AnchoredScale
from ssr_panel.rating.formula import Floats, similarities
from ssr_panel.rating.learned import fit_reader, require_same_direction
from ssr_panel.rating.ordinal import OrdinalMapping
from ssr_panel.study.examples import Example

_FOLDS = 5
# It is meant to catch a scale that is backwards or blind, and the built-in answers are hard.
_SHARE_TO_PASS = 0.6


@dataclass(frozen=True)
class Trial:
    answers: int
    """Those that belong on one side of the scale's middle."""
    wrong: tuple[str, ...]
    """Those that were put on the other side, the worst first."""

    @property
    def passed(self) -> bool:
        return len(self.wrong) <= (1 - _SHARE_TO_PASS) * self.answers


def trial_of(answers: Sequence[Example], distributions: Floats) -> Trial:
    sides = np.sign([answer.position for answer in answers])
    margins = sides * (distributions @ np.linspace(-1, 1, distributions.shape[1]))
    wrong = [at for at in margins.argsort().tolist() if sides[at] and not margins[at] > 0]
    return Trial(int(np.count_nonzero(sides)), tuple(answers[at].text for at in wrong))


def cross_validated(
    examples: Sequence[Example], anchors: Sequence[Sequence[str]], embedder: Embedder
) -> Trial:
    """Each example is rated by what the other folds teach."""
    anchored = AnchoredScale(anchors, embedder)
    vectors = anchored.embed([example.text for example in examples]).astype(float)
    positions = np.array([example.position for example in examples])
    require_same_direction(fit_reader(vectors, positions), anchored.vectors)
    distributions = OrdinalMapping(anchored.vectors)(similarities(vectors, anchored.vectors))
    for fold in range(min(_FOLDS, len(examples))):
        # The examples come point by point, so each fold gets some of each.
        left_out = np.arange(len(examples)) % _FOLDS == fold
        reader = fit_reader(vectors[~left_out], positions[~left_out])
        read = reader.positions(vectors[left_out])
        distributions[left_out] = reader.distributions(read, distributions[left_out])
    return trial_of(examples, distributions)
