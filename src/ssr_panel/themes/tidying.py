"""Holding a found frame to what was put under its codes."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from ssr_panel.rating.formula import unit
from ssr_panel.study.code_frame import Code, CodeFrame, distinct, single_spaced
from ssr_panel.themes.reading import Reader, Reading

_FEWEST_TEXTS = 2
# In logits below no code.
_LOOSEST_FIT = 2.0
# Cosines of two codes' clauses, and of their names.
_SAME_CLAUSES, _RELATED_NAMES, _FOR_A_NAME_WITHIN = 0.74, 0.55, 0.1
# What a name's fit loses for each word.
_FOR_EACH_WORD = 0.04


def tidied(
    frame: CodeFrame, sideless: Collection[str], sample: Reading, reader: Reader
) -> CodeFrame:
    """Without loose clauses, codes that don't recur, or two codes that split one topic."""
    codes = [_without_loose(code, sideless, reader) for code in frame.codes]
    codes = _merged([code for code in codes if code.learned], reader)
    recurring = tuple(code for code in codes if _texts_with(code, sample) >= _FEWEST_TEXTS)
    other = replace(
        frame.other, learned=distinct([*(frame.other.learned or ()), *sorted(sideless)])
    )
    return replace(frame, codes=recurring, other=other)


def _without_loose(code: Code, sideless: Collection[str], reader: Reader) -> Code:
    """A clause that takes no side gives no reason, and a name must be true of its members."""
    members = reader.read_whole([text for text in code.learned or () if text not in sideless])
    fit, no_code = members.logits(reader.code_vectors([code])).T
    is_true = (fit > no_code - _LOOSEST_FIT).tolist()
    kept = (text for text, holds in zip(members.clauses, is_true, strict=True) if holds)
    return replace(code, learned=tuple(kept))


def _merged(given: Sequence[Code], reader: Reader) -> list[Code]:
    """The nearest pair first, under the name that fits both better."""
    codes = list(given)
    names = list(reader.read_whole([code.name for code in codes]).vectors)
    sums = [
        reader.without_sides(reader.read_whole(code.learned or ()).vectors).sum(axis=0)
        for code in codes
    ]
    while len(codes) > 1:
        centres, name_vectors = unit(np.array(sums)), np.array(names)
        are_related = name_vectors @ name_vectors.T > _RELATED_NAMES
        words = [set(code.name.casefold().split()) for code in codes]
        # As with "Price" and "Price expectation".
        is_within = np.array([[a <= b or b <= a for a in words] for b in words])
        nearness = np.triu(centres @ centres.T + _FOR_A_NAME_WITHIN * is_within, 1) * are_related
        first, second = divmod(int(nearness.argmax()), len(codes))
        if nearness[first, second] < _SAME_CLAUSES:
            break
        sums[first] = sums[first] + sums[second]
        merit = {
            at: names[at] @ unit(sums[first]) - _FOR_EACH_WORD * len(codes[at].name.split())
            for at in (first, second)
        }
        better = first if merit[first] >= merit[second] else second
        members = (codes[first].learned or ()) + (codes[second].learned or ())
        codes[first], names[first] = replace(codes[better], learned=members), names[better]
        del codes[second], names[second], sums[second]
    return codes


def _texts_with(code: Code, sample: Reading) -> int:
    members = set(code.learned or ())
    is_member = [single_spaced(clause) in members for clause in sample.clauses]
    return len(set(sample.text_of_clause[is_member].tolist()))
