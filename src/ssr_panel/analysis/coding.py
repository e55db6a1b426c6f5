"""Sorting clauses into reasons, by their embeddings."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import Literal, NamedTuple

import numpy as np

from ssr_panel.analysis.summary import Floats
from ssr_panel.rating.formula import unit

Kind = Literal["like", "objection"]

# Cosines, after the direction that all short texts share is taken off.
_SAME_POINT = 0.42
_SAME_REASON = 0.55
_NAMES_A_CLUSTER = 0.45
_BELONGS = 0.3
_IS_A_VERDICT = 0.45
_CLEAR_LEANING = 0.25
_FEWEST_IN_OWN_WORDS = 3
_LONGEST_NAME = 70
_UNWORRIED = re.compile(
    r"(\bnot|n.t|\bno)\b.{0,12}\b(worr|concern|mind\b|bother|issue|complain)|(\bnot|n.t) too\b",
    re.I,
)
_QUALIFIER = re.compile(r" (?:that (?:do|wo|is|ca)|without |who )", re.I)
_AGAINST = re.compile(
    r"n[’']t\b|\b(not|never|too|rather|prefer|stick (with|to)|nicht|keine?)\b", re.I
)
_FOR = re.compile(r"\b(looking for|love|enjoy|i (do )?like|appreciate|a (big )?plus|intrigu)", re.I)
_PLAIN_WORDS = 0.5
_ASIDE = re.compile(r"^(if|when|with|in|as|considering)\b|\?$", re.I)
# A product's name can pull a verdict away from all of the examples.
_INTENT = re.compile(
    r"\b(would|wouldn.t|[’']d|might|likely|unlikely|inclined|tempted|interested|not sure)\b.{0,40}"
    r"\b(buy|purchas|subscrib|try|pick|grab|pass)|\bkaufen\b|\bi.m (\w+ )?interested in\b",
    re.I,
)


class Reason(NamedTuple):
    name: str
    kind: Kind
    is_quoted: bool = False
    """Whether the name is a respondent's own words."""


@dataclass(frozen=True)
class Codebook:
    """Examples of the usual reasons, and of verdicts, which give none."""

    reasons: Sequence[Reason | None]
    vectors: Floats


def code(
    counts: Mapping[str, int], vectors: Floats, book: Codebook
) -> Mapping[str, tuple[Reason, float]]:
    """For each of the counted clauses that gives a reason, which, and how typical it is of that.

    Clauses that make the same point are clustered first, since a cluster's centre is a steadier
    guide than any one clause. A cluster that fits no usual reason is a reason of its own.
    """
    clauses, centre = list(counts), book.vectors.mean(axis=0)
    examples, points = unit(book.vectors - centre), unit(vectors - centre)
    kinds = np.array([each.kind if each else "verdict" for each in book.reasons])
    upward = unit(examples[kinds == "like"].mean(0) - examples[kinds == "objection"].mean(0))
    # "I'd rather spend it on things I enjoy" has a warm tone, so the nearest examples count too.
    nearest = [(points @ examples[kinds == it].T).max(axis=1) for it in ("like", "objection")]
    leaning = points @ upward + nearest[0] - nearest[1]
    coded: dict[str, tuple[Reason, float]] = {}
    leaning += list(map(_said_leaning, clauses))
    sides: dict[Kind, np.ndarray] = {"like": leaning > 0, "objection": leaning <= 0}
    for kind, side in sides.items():
        found: list[tuple[Reason, Floats, np.ndarray]] = []
        unnamed = []
        for members in sorted(_clusters(points, np.flatnonzero(side)), key=len, reverse=True):
            middle = unit(points[members].mean(axis=0))
            # A centre is nearer to everything than its members are, so they count too.
            fits = (examples @ middle + (points[members] @ examples.T).mean(axis=0)) / 2
            fits[(kinds != kind) & (kinds != "verdict")] -= 0.25
            if (reason := book.reasons[fits.argmax()]) and fits.max() >= _NAMES_A_CLUSTER:
                found.append((reason, unit(2 * middle + examples[fits.argmax()]), members))
            elif (
                fits[kinds == "verdict"].max() < _IS_A_VERDICT
                and np.mean([bool(_INTENT.search(clauses[at])) for at in members]) < 0.5
                and len(clear := members[abs(leaning[members]) >= _CLEAR_LEANING])
            ):
                unnamed.append((unit(points[clear].mean(axis=0)), clear))
        for middle, members in unnamed:
            nearness = [middle @ other for _, other, _ in found]
            if nearness and max(nearness) >= _SAME_REASON:
                found.append((*found[int(np.argmax(nearness))][:2], members))
            elif sum(counts[clauses[at]] for at in members) >= _FEWEST_IN_OWN_WORDS:
                name = _name(
                    [clauses[at] for at in members],
                    points[members] @ middle,
                )
                found.append((Reason(name, kind, is_quoted=True), middle, members))
        for reason, middle, members in found:
            own = examples[[each == reason for each in book.reasons]]
            typical = (points[members] @ (middle[None] if reason.is_quoted else own).T).max(axis=1)
            coded |= {
                clauses[at]: (reason, float(it))
                for at, it in zip(members, typical, strict=True)
                if it >= _BELONGS
            }
    return coded


def _said_leaning(clause: str) -> float:
    """Embeddings barely see a "not", so plain words outvote them. NaN leaves the clause out."""
    if _UNWORRIED.search(clause):
        return np.nan
    main = _QUALIFIER.split(clause)[0]
    return -_PLAIN_WORDS if _AGAINST.search(main) else _PLAIN_WORDS if _FOR.search(main) else 0.0


def _name(clauses: Sequence[str], typical: Floats) -> str:
    """The most typical of the short ones."""
    lengths = np.array(list(map(len, clauses)))
    is_aside = np.array([bool(_ASIDE.search(each)) for each in clauses])
    name = clauses[
        (typical - lengths / 500 - 0.2 * (is_aside | (lengths > _LONGEST_NAME))).argmax()
    ]
    return shorten(name, _LONGEST_NAME, placeholder="…") if " " in name else name


def _clusters(points: Floats, rows: np.ndarray) -> list[np.ndarray]:
    from scipy.cluster.hierarchy import fcluster, linkage

    if len(rows) < 2:
        return [rows] if len(rows) else []
    distances = 1 - points[rows] @ points[rows].T
    tree = linkage(np.maximum(distances[np.triu_indices(len(rows), 1)], 0), "average")
    labels = fcluster(tree, 1 - _SAME_POINT, "distance")
    return [rows[labels == each] for each in np.unique(labels)]
