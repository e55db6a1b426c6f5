"""The coder that needs only an embedder: it cuts texts into clauses, and clusters those."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ssr_panel.models.protocols import Embedder
from ssr_panel.themes.clauses import clauses
from ssr_panel.themes.clusters import CodedClause, code_clauses
from ssr_panel.themes.coder import Coding, Mention, Texts
from ssr_panel.themes.context import about_the_thing
from ssr_panel.themes.embedded_frame import EmbeddedFrame
from ssr_panel.themes.leaning import leanings
from ssr_panel.themes.results import Quote

# Embedding takes most of the time, so a large study is coded on a random sample.
_CLAUSES_IN_ALL = 4_000
_MOST_CLAUSES_IN_A_GROUP = 3_000
_FEWEST_VOICES = 30

# Each of one voice's texts, with its clauses in order.
_Answers = dict[str, list[str]]


@dataclass(frozen=True)
class ClusteringCoder:
    """Codes each group on its own, so a code that the frame lacks belongs to one group."""

    frame: EmbeddedFrame
    embedder: Embedder
    """The same model that embedded the frame."""

    def code(self, groups: Sequence[Sequence[Texts]]) -> list[Coding]:
        allowance = min(_CLAUSES_IN_ALL / max(len(groups), 1), _MOST_CLAUSES_IN_A_GROUP)
        return [self._code_sample(_sample(voices, allowance)) for voices in groups]

    def _code_sample(self, sample: Mapping[int, _Answers]) -> Coding:
        distinct = _distinct_clauses(sample)
        if not distinct:
            return {position: [] for position in sample}
        points = self.frame.place(self.embedder.embed(distinct)[0].astype(np.float64))
        clause_leanings = leanings(distinct, points, self.frame)
        leaning_of = dict(zip(distinct, clause_leanings, strict=True))

        quotes = {position: _relevant(answers, leaning_of) for position, answers in sample.items()}
        voices_saying: Counter[str] = Counter()
        for own_quotes in quotes.values():
            voices_saying.update({quote.clause for quote in own_quotes})

        rows = [row for row, clause in enumerate(distinct) if clause in voices_saying]
        counts = {distinct[row]: voices_saying[distinct[row]] for row in rows}
        coded = code_clauses(counts, points[rows], clause_leanings[rows], self.frame)
        return {position: _mentions(own_quotes, coded) for position, own_quotes in quotes.items()}


def _sample(voices: Sequence[Texts], allowance: float) -> dict[int, _Answers]:
    """Voices by their position, drawn at random until they hold `allowance` distinct clauses."""
    sample: dict[int, _Answers] = {}
    seen: set[str] = set()
    for position in np.random.default_rng(0).permutation(len(voices)).tolist():
        is_enough = len(seen) > allowance and len(sample) >= _FEWEST_VOICES
        if is_enough or len(seen) > _MOST_CLAUSES_IN_A_GROUP:
            break
        sample[position] = {text: clauses(text) for text in voices[position]}
        seen.update(*sample[position].values())
    return sample


def _distinct_clauses(sample: Mapping[int, _Answers]) -> list[str]:
    every_clause = []
    for answers in sample.values():
        for answer in answers.values():
            every_clause += answer
    return list(dict.fromkeys(every_clause))


def _relevant(answers: _Answers, leaning_of: Mapping[str, float]) -> list[Quote]:
    """The clauses that are about the thing rated, each with its text."""
    quotes = []
    for text, answer in answers.items():
        quotes += [Quote(text, clause) for clause in about_the_thing(answer, leaning_of)]
    return quotes


def _mentions(quotes: Sequence[Quote], coded: Mapping[str, CodedClause]) -> list[Mention]:
    mentions = []
    for quote in quotes:
        if quote.clause in coded:
            code, kind, typicality = coded[quote.clause]
            mentions.append(Mention(code, kind, quote, typicality))
    return mentions
