"""Sorting clauses under codes, by clustering their embeddings."""

import re
from collections.abc import Mapping, Sequence
from textwrap import shorten
from typing import NamedTuple

import numpy as np

from ssr_panel.rating.formula import Floats, unit
from ssr_panel.themes.embedded_frame import EmbeddedFrame
from ssr_panel.themes.frame import Code
from ssr_panel.themes.results import Kind

# Cosines, after the direction that all short texts share is taken off.
_SAME_POINT = 0.42
_SAME_REASON = 0.55
_NAMES_A_CLUSTER = 0.45
_BELONGS = 0.3
_IS_A_VERDICT = 0.45
_WRONG_KIND_PENALTY = 0.25

_CLEAR_LEANING = 0.25
_FEWEST_IN_OWN_WORDS = 3
_LONGEST_NAME = 70
# These say too little on their own to name a theme.
_ASIDE = re.compile(
    r"^(if|when|with|in|as|considering|they|their|those|sie|i.ve heard)\b|\?$", re.I
)
# A product's name can pull a verdict away from all of the examples.
_INTENT = re.compile(
    r"\b(would|wouldn.t|[’']d|might|likely|unlikely|inclined|tempted|interested|not sure)\b.{0,40}"
    r"\b(buy|purchas|subscrib|try|pick|grab|pass)|\bkaufen\b|\bi.m (\w+ )?interested in\b",
    re.I,
)


class CodedClause(NamedTuple):
    code: Code
    kind: Kind
    typicality: float


class _Cluster(NamedTuple):
    code: Code
    centre: Floats
    members: np.ndarray
    """Positions in the list of clauses."""


def code_clauses(
    counts: Mapping[str, int], points: Floats, leanings: Floats, frame: EmbeddedFrame
) -> dict[str, CodedClause]:
    """The code of each clause that gives a reason.

    Clauses that make the same point are clustered first, since a cluster's centre is a steadier
    guide than any one clause. A cluster that fits no code of the frame becomes a code of its own.

    Args:
        counts: How many voices say each clause.
        points: The clauses, as the frame places them. Shape (clauses, d).
        leanings: Shape (clauses,).
        frame: The codes to try first.
    """
    clauses = list(counts)
    coded = {}
    sides: dict[Kind, np.ndarray] = {"like": leanings > 0, "objection": leanings < 0}
    for kind, is_on_side in sides.items():
        for cluster in _named_clusters(kind, is_on_side, counts, points, leanings, frame):
            typicalities = _typicalities(cluster, points, frame)
            for member, typicality in zip(cluster.members, typicalities, strict=True):
                if typicality >= _BELONGS:
                    coded[clauses[member]] = CodedClause(cluster.code, kind, float(typicality))
    return coded


def _named_clusters(
    kind: Kind,
    is_on_side: np.ndarray,
    counts: Mapping[str, int],
    points: Floats,
    leanings: Floats,
    frame: EmbeddedFrame,
) -> list[_Cluster]:
    """The clusters of one kind, each named by the frame, by a near cluster or in its own words."""
    clauses = list(counts)
    clusters = _cluster(points, np.flatnonzero(is_on_side))
    named, unnamed = _match_with_frame(kind, clusters, points, frame)
    for members in unnamed:
        is_verdict = np.mean([bool(_INTENT.search(clauses[member])) for member in members]) >= 0.5
        clear_members = members[abs(leanings[members]) >= _CLEAR_LEANING]
        if is_verdict or not len(clear_members):
            continue
        centre = unit(points[clear_members].mean(axis=0))
        texts = [clauses[member] for member in clear_members]
        nearest = max(named, key=lambda cluster: centre @ cluster.centre, default=None)
        if nearest and centre @ nearest.centre >= _SAME_REASON:
            named.append(nearest._replace(members=clear_members))
        elif sum(counts[text] for text in texts) >= _FEWEST_IN_OWN_WORDS:
            name = _name_in_own_words(texts, points[clear_members] @ centre)
            named.append(_Cluster(Code(name, kind=kind, is_quoted=True), centre, clear_members))
    return named


def _match_with_frame(
    kind: Kind, clusters: Sequence[np.ndarray], points: Floats, frame: EmbeddedFrame
) -> tuple[list[_Cluster], list[np.ndarray]]:
    """The clusters that fit a code of the frame, and those that fit neither one nor a verdict."""
    is_verdict = frame.kinds == "verdict"
    is_wrong_kind = (frame.kinds != kind) & ~is_verdict
    named, unnamed = [], []
    for members in sorted(clusters, key=len, reverse=True):
        centre = unit(points[members].mean(axis=0))
        # A centre is nearer to everything than its members are, so they count too.
        fits = (frame.examples @ centre + (points[members] @ frame.examples.T).mean(axis=0)) / 2
        fits[is_wrong_kind] -= _WRONG_KIND_PENALTY
        best = fits.argmax()
        code = frame.codes[best]
        if code and fits[best] >= _NAMES_A_CLUSTER:
            named.append(_Cluster(code, unit(2 * centre + frame.examples[best]), members))
        elif fits[is_verdict].max() < _IS_A_VERDICT:
            unnamed.append(members)
    return named, unnamed


def _typicalities(cluster: _Cluster, points: Floats, frame: EmbeddedFrame) -> Floats:
    """Each member's cosine with the code's nearest example, or with the centre if it has none."""
    examples = cluster.centre[None] if cluster.code.is_quoted else frame.examples_of(cluster.code)
    typicalities: Floats = (points[cluster.members] @ examples.T).max(axis=1)
    return typicalities


def _name_in_own_words(clauses: Sequence[str], typicalities: Floats) -> str:
    """The most typical of the short clauses."""
    lengths = np.array([len(clause) for clause in clauses])
    is_aside = np.array([bool(_ASIDE.search(clause)) for clause in clauses])
    penalties = np.where(is_aside | (lengths > _LONGEST_NAME), 0.2, 0)
    name = clauses[(typicalities - lengths / 500 - penalties).argmax()]
    # `shorten` cuts between words, so it would leave nothing of a long text without spaces.
    return shorten(name, _LONGEST_NAME, placeholder="…") if " " in name else name


def _cluster(points: Floats, rows: np.ndarray) -> list[np.ndarray]:
    """The given rows of `points` in clusters, by average linkage on the cosine distance."""
    from scipy.cluster.hierarchy import fcluster, linkage

    if len(rows) == 0:
        return []
    if len(rows) == 1:
        return [rows]
    distances = 1 - points[rows] @ points[rows].T
    tree = linkage(np.maximum(distances[np.triu_indices(len(rows), 1)], 0), "average")
    labels = fcluster(tree, 1 - _SAME_POINT, "distance")
    return [rows[labels == label] for label in np.unique(labels)]
