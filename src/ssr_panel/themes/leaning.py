"""Whether a clause speaks for or against."""

import re
from collections.abc import Sequence

import numpy as np

from ssr_panel.rating.formula import Floats, unit
from ssr_panel.themes.embedded_frame import EmbeddedFrame

_UNWORRIED = re.compile(
    r"(\bnot|n.t|\bno)\b.{0,12}\b(worr|concern|mind\b|bother|issue|complain|against)"
    r"|(\bnot|n.t) too\b",
    re.I,
)
# What is being looked for is the respondent's wish, and its "not" is no complaint.
_QUALIFIER = re.compile(r" (?:that (?:do|wo|is|ca)|without |who )|(?<=been looking for) ", re.I)
_AGAINST = re.compile(
    r"n[’']t\b|\b(not|never|too|rather|prefer|stick (with|to)|nicht|keine?|bleibe bei)\b"
    r"|\b(happy|satisfied) with (my (current|usual|regular)|what i)\b",
    re.I,
)
_FOR = re.compile(r"\b(looking for|love|enjoy|i (do )?like|appreciate|a (big )?plus|intrigu)", re.I)
# An echo of the reference price's sentence. The embedder can't tell it from "higher than expected".
_BELOW_THE_GUESS = re.compile(
    r"\b(price\b.{0,30}\b(lower|less)|costs\b.{0,10}\bless|cheaper)"
    r" than\b.{0,20}\b(expect|anticipat)",
    re.I,
)
_PLAIN_WORDS = 0.5


def leanings(clauses: Sequence[str], points: Floats, frame: EmbeddedFrame) -> Floats:
    """Above 0 for a clause that sounds like a like, below for an objection, 0 for neither."""
    likes = frame.examples[frame.kinds == "like"]
    objections = frame.examples[frame.kinds == "objection"]
    tone = points @ unit(likes.mean(axis=0) - objections.mean(axis=0))
    # "I'd rather spend it on things I enjoy" has a warm tone, so the nearest examples count too.
    nearest = (points @ likes.T).max(axis=1) - (points @ objections.T).max(axis=1)
    in_words = np.array([_leaning_in_words(clause) for clause in clauses])
    is_unworried = [bool(_UNWORRIED.search(clause)) for clause in clauses]
    return np.where(is_unworried, 0, tone + nearest + in_words)


def _leaning_in_words(clause: str) -> float:
    """Embeddings barely see a "not", so plain words outvote them."""
    main_part = _QUALIFIER.split(clause)[0]
    if _AGAINST.search(main_part):
        return -_PLAIN_WORDS
    if _FOR.search(main_part) or _BELOW_THE_GUESS.search(main_part):
        return _PLAIN_WORDS
    return 0.0
