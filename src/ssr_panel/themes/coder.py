"""Applying a frame: each text's codes, each as a like or an objection and with its words."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

import numpy as np

from ssr_panel.rating.formula import Floats
from ssr_panel.study.code_frame import CodeFrame, as_matched
from ssr_panel.themes.classifier import Classifier, fit, of_texts, untaught
from ssr_panel.themes.reading import Reader
from ssr_panel.themes.results import Accuracy, Kind, Mention, Mentions
from ssr_panel.themes.sides import Sides

# A clause with two codes gives each about a half, so a threshold stays below that.
_HAS_CODE, _RANGE_OF_THRESHOLDS = 0.35, (0.15, 0.38)
_AGAINST = 0.5
# Chosen on the development halves of benchmarks/coding.py, as was `_HAS_CODE`.
_TRUST_IN_A_MODEL = 0.1
# With this many of the user's texts, a model's count for only `_TRUST_IN_A_MODEL`.
_MANY_EXAMPLES = 100
_FOLDS, _FEWEST_FOR_THRESHOLDS, _TEXTS_OF_DOUBT = 5, 50, 3
_BATCH = 4_000

_Labelled = dict[str, set[int]]
"""By text, the numbers of its codes."""


class Coder:
    """It learns from the texts that the frame holds, and from no others."""

    def __init__(self, frame: CodeFrame, reader: Reader) -> None:
        self._names, self._reader = frame.names, reader
        self._code_vectors = reader.code_vectors(frame.codes)
        self._sides = Sides(frame, reader)
        self._by_user, by_model = _labelled(frame)
        self._known = by_model | self._by_user
        self._reading = reader.read(list(self._known))
        self._labels = np.zeros((len(self._known), len(self._names)), bool)
        for row, codes in enumerate(self._known.values()):
            self._labels[row, list(codes)] = True
        outweighed = min(len(self._by_user) / _MANY_EXAMPLES, 1)
        in_a_model = 1 - outweighed * (1 - _TRUST_IN_A_MODEL)
        self._trust = np.array([1 if it in self._by_user else in_a_model for it in self._known])
        self._classifier = self._fit(self._trust)
        self._thresholds = self._fair_thresholds()

    def code(
        self, texts: Sequence[str], given: Sequence[Collection[int] | None] | None = None
    ) -> Iterator[Mentions]:
        """`given` has the numbers of each text's codes, where the user chose them."""
        for start in range(0, len(texts), _BATCH):
            batch = texts[start : start + _BATCH]
            reading = self._reader.read(batch)
            probabilities = self._classifier.probabilities(reading)
            has_code = of_texts(probabilities, reading.starts) > self._thresholds
            against = self._sides.against(reading)
            ends = reading.starts + reading.lengths
            for row, text in enumerate(batch):
                chosen = given[start + row] if given else None
                if chosen is None:
                    chosen = self._known.get(as_matched(text))
                codes = np.flatnonzero(has_code[row]).tolist() if chosen is None else sorted(chosen)
                own = slice(reading.starts[row], ends[row])
                yield tuple(
                    _mention(
                        self._names[code],
                        reading.clauses[own],
                        probabilities[own, code],
                        against[own],
                    )
                    for code in codes
                )

    def cross_validate(self, texts: Collection[str]) -> list[Accuracy]:
        """On these of the frame's examples, each coded without having been learned from."""
        tested = set(map(as_matched, texts))
        rows = np.flatnonzero([text in tested for text in self._known])
        truth, found = self._labels[rows], self._unseen[rows] > self._thresholds
        counts = zip(truth.sum(0), found.sum(0), (truth & found).sum(0), strict=True)
        return [
            Accuracy(name, int(coded), _ratio(right, guessed), _ratio(right, coded))
            for name, (coded, guessed, right) in zip(self._names, counts, strict=True)
        ]

    @cached_property
    def _unseen(self) -> Floats:
        """The probabilities of each of the user's texts, from a fit without it. Others have 0."""
        rows = np.flatnonzero([text in self._by_user for text in self._known])
        unseen = np.zeros(self._labels.shape)
        for fold in np.array_split(np.random.default_rng(0).permutation(rows), _FOLDS):
            trust = self._trust.copy()
            trust[fold] = 0
            probabilities = self._fit(trust).probabilities(self._reading)
            unseen[fold] = of_texts(probabilities, self._reading.starts)[fold]
        return unseen

    def _fair_thresholds(self) -> Floats:
        """Those at which a code goes to as many texts as are likely to have it, so that its share
        is neither too high nor too low."""
        if len(self._by_user) < _FEWEST_FOR_THRESHOLDS:
            return np.full(len(self._names), _HAS_CODE)
        unseen = self._unseen[[text in self._by_user for text in self._known]]
        fair = [np.quantile(column, 1 - column.mean()) for column in unseen.T]
        # A rare code has too few texts to go by.
        evidence = unseen.sum(axis=0)
        thresholds = (evidence * fair + _TEXTS_OF_DOUBT * _HAS_CODE) / (evidence + _TEXTS_OF_DOUBT)
        return np.asarray(np.clip(thresholds, *_RANGE_OF_THRESHOLDS))

    def _fit(self, trust: Floats) -> Classifier:
        if not trust.any():
            return untaught(self._code_vectors)
        return fit(self._reading, self._labels, trust, self._code_vectors)


def _mention(name: str, clauses: Sequence[str], fits: Floats, against: Floats) -> Mention:
    """From the clauses of one text, and each one's probability of the code and of an objection."""
    # Clauses that surely have the code decide its side, and not those that merely might.
    is_against = np.average(against, weights=fits**2) > _AGAINST
    best = int((fits * (against if is_against else 1 - against) ** 0.5).argmax())
    kind: Kind = "objection" if is_against else "like"
    return Mention(name, kind, clauses[best], round(float(fits[best]), 2))


def _labelled(frame: CodeFrame) -> tuple[_Labelled, _Labelled]:
    """The texts that the user coded, and those that a model did."""
    by_user: _Labelled = defaultdict(set)
    by_model: _Labelled = defaultdict(set)
    for text in frame.other.learned or ():
        by_model[as_matched(text)] = set()
    for number, code in enumerate(frame.codes):
        for text in code.examples:
            by_user[as_matched(text)].add(number)
        for text in code.learned or ():
            by_model[as_matched(text)].add(number)
    for text in frame.other.examples:
        by_user[as_matched(text)] = set()
    # In an order that doesn't depend on how the frame is laid out.
    return dict(sorted(by_user.items())), dict(sorted(by_model.items()))


def _ratio(part: int, whole: int) -> float | None:
    return float(part / whole) if whole else None
