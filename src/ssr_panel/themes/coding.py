"""Sorting clauses into reasons, by their embeddings."""

import re
from collections.abc import Mapping, Sequence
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
_PLAIN_WORDS = 0.5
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


class Reason(NamedTuple):
    name: str
    kind: Kind
    is_quoted: bool = False
    """Whether the name is a respondent's own words."""


class Codebook:
    """Examples of the usual reasons, and of verdicts, which give none."""

    def __init__(self, reasons: Sequence[Reason | None], vectors: Floats) -> None:
        self.reasons = reasons
        self.kinds = np.array([each.kind if each else "verdict" for each in reasons])
        self._centre = vectors.mean(axis=0)
        self.examples = self.place(vectors)

    def place(self, vectors: Floats) -> Floats:
        return unit(vectors - self._centre)


class _Cluster(NamedTuple):
    reason: Reason
    middle: Floats
    members: np.ndarray


def leanings(clauses: Sequence[str], points: Floats, book: Codebook) -> Floats:
    """Above 0 for a clause that sounds like a like, below for an objection, 0 for neither."""
    likes, objections = (book.examples[book.kinds == it] for it in ("like", "objection"))
    tone = points @ unit(likes.mean(axis=0) - objections.mean(axis=0))
    # "I'd rather spend it on things I enjoy" has a warm tone, so the nearest examples count too.
    nearest = (points @ likes.T).max(axis=1) - (points @ objections.T).max(axis=1)
    said = np.array([_said_leaning(each) for each in clauses])
    return np.where([bool(_UNWORRIED.search(it)) for it in clauses], 0, tone + nearest + said)


def code(
    counts: Mapping[str, int], points: Floats, leaning: Floats, book: Codebook
) -> Mapping[str, tuple[Reason, float]]:
    """For each of the counted clauses that gives a reason, which, and how typical it is of that.

    Clauses that make the same point are clustered first, since a cluster's centre is a steadier
    guide than any one clause. A cluster that fits no usual reason is a reason of its own.
    """
    clauses = list(counts)
    coded: dict[str, tuple[Reason, float]] = {}
    sides: dict[Kind, np.ndarray] = {"like": leaning > 0, "objection": leaning < 0}
    for kind, side in sides.items():
        found, unnamed = _usual_reasons(kind, _clusters(points, np.flatnonzero(side)), points, book)
        for members in unnamed:
            is_verdict = np.mean([bool(_INTENT.search(clauses[at])) for at in members]) >= 0.5
            if is_verdict or not len(clear := members[abs(leaning[members]) >= _CLEAR_LEANING]):
                continue
            middle, texts = unit(points[clear].mean(axis=0)), [clauses[at] for at in clear]
            nearest = max(found, key=lambda it: middle @ it.middle, default=None)
            if nearest and middle @ nearest.middle >= _SAME_REASON:
                found.append(nearest._replace(members=clear))
            elif sum(counts[each] for each in texts) >= _FEWEST_IN_OWN_WORDS:
                reason = Reason(_name(texts, points[clear] @ middle), kind, is_quoted=True)
                found.append(_Cluster(reason, middle, clear))
        for each in found:
            for at, typical in zip(each.members, _typicality(each, points, book), strict=True):
                if typical >= _BELONGS:
                    coded[clauses[at]] = each.reason, float(typical)
    return coded


def _usual_reasons(
    kind: Kind, clusters: Sequence[np.ndarray], points: Floats, book: Codebook
) -> tuple[list[_Cluster], list[np.ndarray]]:
    """The clusters that fit a usual reason, and those that fit neither one nor a verdict."""
    named, unnamed = [], []
    for members in sorted(clusters, key=len, reverse=True):
        middle = unit(points[members].mean(axis=0))
        # A centre is nearer to everything than its members are, so they count too.
        fits = (book.examples @ middle + (points[members] @ book.examples.T).mean(axis=0)) / 2
        fits[(book.kinds != kind) & (book.kinds != "verdict")] -= 0.25
        if (reason := book.reasons[fits.argmax()]) and fits.max() >= _NAMES_A_CLUSTER:
            named.append(_Cluster(reason, unit(2 * middle + book.examples[fits.argmax()]), members))
        elif fits[book.kinds == "verdict"].max() < _IS_A_VERDICT:
            unnamed.append(members)
    return named, unnamed


def _typicality(cluster: _Cluster, points: Floats, book: Codebook) -> Floats:
    own = book.examples[[each == cluster.reason for each in book.reasons]]
    models = cluster.middle[None] if cluster.reason.is_quoted else own
    typical: Floats = (points[cluster.members] @ models.T).max(axis=1)
    return typical


def _said_leaning(clause: str) -> float:
    """Embeddings barely see a "not", so plain words outvote them."""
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
