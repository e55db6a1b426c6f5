"""Holding a found frame to what was put under its codes."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from ssr_panel.rating.formula import Floats, unit
from ssr_panel.study.code_frame import Code, CodeFrame, distinct, single_spaced
from ssr_panel.themes.reading import Reader, Reading

_FEWEST_TEXTS = 2
# In logits below no code.
_LOOSEST_FIT = 2.0
# Cosines of two codes' clauses, and of their names.
_SAME_CLAUSES, _RELATED_NAMES, _FOR_A_NAME_WITHIN = 0.74, 0.55, 0.1
# What a name's fit loses for each word.
_FOR_EACH_WORD = 0.04


class _Topic(NamedTuple):
    code: Code
    name_vector: Floats
    clause_sum: Floats
    """Of its clauses' vectors."""

    @property
    def words(self) -> set[str]:
        return set(self.code.name.casefold().split())


def tidied(
    frame: CodeFrame, sideless: Collection[str], sample: Reading, reader: Reader
) -> CodeFrame:
    """Without loose clauses, codes that don't recur, or two codes that split one topic."""
    codes = [_without_loose(code, sideless, reader) for code in frame.codes]
    codes = _merged([code for code in codes if code.learned], reader)
    other = replace(
        frame.other, learned=distinct([*(frame.other.learned or ()), *sorted(sideless)])
    )
    return replace(frame, codes=tuple(_recurring(codes, sample)), other=other)


def _without_loose(code: Code, sideless: Collection[str], reader: Reader) -> Code:
    """A clause that takes no side gives no reason, and a name must be true of its members."""
    members = reader.read_whole([text for text in code.learned or () if text not in sideless])
    fit, no_code = members.logits(reader.code_vectors([code])).T
    is_true = (fit > no_code - _LOOSEST_FIT).tolist()
    kept = (text for text, holds in zip(members.clauses, is_true, strict=True) if holds)
    return replace(code, learned=tuple(kept))


def _merged(codes: Sequence[Code], reader: Reader) -> list[Code]:
    """The nearest pair first."""
    topics = [_topic(code, reader) for code in codes]
    while len(topics) > 1:
        pairs = combinations(range(len(topics)), 2)
        first, second = max(pairs, key=lambda pair: _nearness(topics[pair[0]], topics[pair[1]]))
        if _nearness(topics[first], topics[second]) < _SAME_CLAUSES:
            break
        topics[first] = _joined(topics[first], topics[second])
        del topics[second]
    return [topic.code for topic in topics]


def _topic(code: Code, reader: Reader) -> _Topic:
    (name_vector,) = reader.read_whole([code.name]).vectors
    clauses = reader.without_sides(reader.read_whole(code.learned or ()).vectors)
    return _Topic(code, name_vector, clauses.sum(axis=0))


def _nearness(first: _Topic, second: _Topic) -> float:
    if first.name_vector @ second.name_vector <= _RELATED_NAMES:
        return 0.0
    nearness = float(unit(first.clause_sum) @ unit(second.clause_sum))
    # As with "Price" and "Price expectation".
    if first.words <= second.words or second.words <= first.words:
        return nearness + _FOR_A_NAME_WITHIN
    return nearness


def _joined(first: _Topic, second: _Topic) -> _Topic:
    """Under the name that better fits the clauses of both."""
    clause_sum = first.clause_sum + second.clause_sum

    def merit(topic: _Topic) -> float:
        fit = float(topic.name_vector @ unit(clause_sum))
        return fit - _FOR_EACH_WORD * len(topic.code.name.split())

    better = max(first, second, key=merit)
    members = (first.code.learned or ()) + (second.code.learned or ())
    return _Topic(replace(better.code, learned=members), better.name_vector, clause_sum)


def _recurring(codes: Sequence[Code], sample: Reading) -> Iterator[Code]:
    texts_with: dict[str, set[int]] = defaultdict(set)
    for clause, text in zip(sample.clauses, sample.text_of_clause.tolist(), strict=True):
        texts_with[single_spaced(clause)].add(text)
    for code in codes:
        texts = {text for clause in code.learned or () for text in texts_with[clause]}
        if len(texts) >= _FEWEST_TEXTS:
            yield code
