"""Texts as clauses, and what a tuned embedder makes of each. `training/coder.py` tunes it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from ssr_panel.models.protocols import Tuned
from ssr_panel.rating.formula import Floats, unit
from ssr_panel.study.code_frame import Code
from ssr_panel.themes.clauses import opens_with_but, sentences

HEADS = ("no code", "like", "objection", "neither", "reason", "verdict", "aside", "elsewhere")
SHARPNESS = 20.0
"""What turns the cosine of a clause and a code's name into a logit."""
_WEIGHT_OF_A_DEFINITION = 0.5
_ELSEWHERE, _LOGITS_FOR_ELSEWHERE, _MOST_CLAUSES_CARRIED = 0.8, 20.0, 2
# "I'll stick with my brand" is about the thing rated, but what follows it may not be.
_MAY_LEAD_ELSEWHERE = 0.05
_WEIGHT_OF_THE_SENTENCE, _WEIGHT_OF_THE_TEXT = 0.3, 0.4


@dataclass(frozen=True)
class Reading:
    """Every array but `starts` has a row for each clause."""

    clauses: list[str]
    starts: np.ndarray
    """For each text, the place of its first clause."""
    vectors: Floats
    no_code: Floats
    """The logit that a code's name must beat."""
    against: Floats
    """The log odds of an objection against a like."""
    roles: Floats
    """The probabilities of a reason, a bare verdict, an aside and a remark on something else."""

    @property
    def lengths(self) -> np.ndarray:
        """For each text, how many clauses it has."""
        return np.diff(self.starts, append=len(self.clauses))

    @property
    def text_of_clause(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.starts)), self.lengths)

    @property
    def is_reason(self) -> np.ndarray:
        return np.asarray((self.roles[:, 0] + self.roles[:, -1] > 0.5) & ~self.is_elsewhere)

    @property
    def is_elsewhere(self) -> np.ndarray:
        return self.roles[:, -1] > _ELSEWHERE

    def logits(self, code_vectors: Floats) -> Floats:
        """By the codes' names alone. Shape (clauses, codes + 1), the last being for no code."""
        no_code = self.no_code + _LOGITS_FOR_ELSEWHERE * self.is_elsewhere
        return np.column_stack([SHARPNESS * self.vectors @ code_vectors.T, no_code])


class Reader:
    def __init__(self, tuned: Tuned) -> None:
        self._embedder = tuned.embedder
        self._heads = np.array([tuned.head_of(head) for head in HEADS])

    def read(self, texts: Sequence[str]) -> Reading:
        return self._read([sentences(text) for text in texts])

    def read_whole(self, phrases: Sequence[str]) -> Reading:
        """With each phrase as one clause."""
        return self._read([[[phrase]] for phrase in phrases])

    def code_vectors(self, codes: Sequence[Code]) -> Floats:
        names = self.read_whole([code.name for code in codes]).vectors
        definitions = self.read_whole([code.definition or code.name for code in codes]).vectors
        return unit(names + _WEIGHT_OF_A_DEFINITION * definitions)

    def without_sides(self, vectors: Floats) -> Floats:
        """So that praise and complaint on one topic lie together."""
        like, objection = (self._heads[HEADS.index(side), :-1] for side in ("like", "objection"))
        direction = unit(like - objection)
        return unit(vectors - np.outer(vectors @ direction, direction))

    def _read(self, by_text: list[list[list[str]]]) -> Reading:
        by_sentence = [sentence for text in by_text for sentence in text]
        every = [clause for sentence in by_sentence for clause in sentence]
        in_text = [sum(map(len, text)) for text in by_text]
        vectors, logits = self._embed(every)
        roles = self._roles_in_context(every, in_text, _roles(logits))
        # "Especially for busy mornings" takes its side from the words around it.
        against = logits[:, 2] - logits[:, 1]
        clear = against * (1 - softmax(logits[:, 1:4], axis=1)[:, 2]) * (1 - roles[:, -1])
        in_sentence = list(map(len, by_sentence))
        goes_along = np.repeat([not opens_with_but(it) for it in by_sentence], in_sentence)
        against += _WEIGHT_OF_THE_SENTENCE * _of_neighbours(clear, in_sentence)
        against += _WEIGHT_OF_THE_TEXT * goes_along * _of_neighbours(clear, in_text)
        starts = np.cumsum([0, *in_text])[:-1]
        return Reading(every, starts, vectors, logits[:, 0], against, roles)

    def _roles_in_context(self, clauses: list[str], in_text: list[int], roles: Floats) -> Floats:
        """After "I've tried other brands", "but they were too dear" is about those brands too."""
        text_of_clause = np.repeat(np.arange(len(in_text)), in_text)
        has_next = np.append(text_of_clause[1:] == text_of_clause[:-1], False)[: len(clauses)]
        openers = lasts = np.flatnonzero(roles[:, -1] > _MAY_LEAD_ELSEWHERE)
        for _ in range(_MOST_CLAUSES_CARRIED):
            openers, lasts = openers[has_next[lasts]], lasts[has_next[lasts]] + 1
            pairs = [f"{clauses[a]}. {clauses[b]}" for a, b in zip(openers, lasts, strict=True)]
            together = _roles(self._embed(pairs)[1])
            goes_on = together[:, -1] > _ELSEWHERE
            openers, lasts = openers[goes_on], lasts[goes_on]
            roles[lasts] = together[goes_on]
        return roles

    def _embed(self, clauses: Sequence[str]) -> tuple[Floats, Floats]:
        """Their vectors, and their logits for each of `HEADS`."""
        rows = {clause: row for row, clause in enumerate(dict.fromkeys(clauses))}
        embedded, _ = self._embedder.embed(list(rows))
        vectors = embedded[[rows[clause] for clause in clauses]].astype(np.float64)
        return vectors, vectors @ self._heads[:, :-1].T + self._heads[:, -1]


def _roles(logits: Floats) -> Floats:
    return np.asarray(softmax(logits[:, HEADS.index("reason") :], axis=1))


def _of_neighbours(values: Floats, sizes: list[int]) -> Floats:
    """For each value, the mean of the others in its run. The runs have these `sizes`."""
    run = np.repeat(np.arange(len(sizes)), sizes)
    others = np.bincount(run, values)[run] - values
    return np.asarray(others / np.maximum(np.array(sizes)[run] - 1, 1))
