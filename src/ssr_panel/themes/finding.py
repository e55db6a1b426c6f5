"""Finding a frame: like clauses are clustered, and a language model names, merges and defines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from ssr_panel.errors import Message, Setting, SSRError
from ssr_panel.models.protocols import FirstLine
from ssr_panel.rating.formula import Floats, unit
from ssr_panel.study.code_frame import NO_CODE, SEPARATOR, Code, CodeFrame
from ssr_panel.themes import prompts
from ssr_panel.themes.prompts import LanguageModel
from ssr_panel.themes.reading import Reader, Reading
from ssr_panel.themes.teaching import taught, with_sides
from ssr_panel.themes.tidying import tidied

_MOST_CLUSTERS, _MOST_BEFORE_MERGING, _MOST_FOUND = 60, 32, 24
_MOST_CLAUSES = 3_000
_FEWEST_CLUSTERS, _CLAUSES_TO_A_CLUSTER, _FINE_TO_A_BROAD = 14, 30, 4
_FEWEST_TEXTS, _SMALLEST_SHARE = 2, 0.01
_CLAUSES_SHOWN, _LIKELY_REASONS_IN_A_TEXT = 6, 4
_MOST_WORDS_IN_A_NAME, _LONGEST_NAME = 5, 50
# Cosines of a name: with its cluster's centre, with another name, and with its definition.
_FITS, _MAY_BE_THE_SAME, _SAME, _DEFINES = 0.25, 0.645, 0.78, 0.5
# The mean cosine of a cluster's clauses with its centre. Below this, they are leftovers.
_ONE_TOPIC = 0.45
_LOGITS_OF_A_GOOD_FIT, _FOR_EACH_WORD = 8.0, 0.9
# In clauses that are described well.
_LEAST_GAIN, _LEAST_GAIN_FOR_A_REASON = 0.4, 0.0012
_A_NAME, _A_WORD, _A_SENTENCE = (FirstLine(0.0, 1.0, tokens) for tokens in (16, 8, 40))


class _Cluster(NamedTuple):
    shown: list[str]
    """Typical clauses."""
    centre: Floats


def find_frame(sample: Reading, reader: Reader, model: LanguageModel) -> CodeFrame:
    """A learned frame, which has no codes if no reason recurs. `sample` is in a random order."""
    topics = _clusters(sample, reader)
    names = _worth_a_code(_proposed(topics, reader, model), sample, reader)
    codes = tuple(Code(name) for name in _merged(names, reader, model)[:_MOST_FOUND])
    if not codes:
        return CodeFrame(())
    frame = taught(CodeFrame(codes), sample, reader, model)
    frame, sideless = with_sides(frame, sample, reader, model)
    frame = tidied(frame, sideless, sample, reader)
    return replace(frame, codes=tuple(_defined(frame.codes, reader, model)))


def most_to_find(texts: int) -> int:
    """About the most requests that naming, merging and defining take."""
    clusters = _most_clusters(_LIKELY_REASONS_IN_A_TEXT * texts)
    return clusters + clusters // _FINE_TO_A_BROAD + 3 * min(clusters, _MOST_FOUND)


def _most_clusters(clauses: int) -> int:
    return min(_FEWEST_CLUSTERS + clauses // _CLAUSES_TO_A_CLUSTER, _MOST_CLUSTERS)


def _clusters(sample: Reading, reader: Reader) -> list[_Cluster]:
    """Those that recur."""
    texts_with: dict[str, set[int]] = defaultdict(set)
    rows: dict[str, int] = {}
    text_of_clause = sample.text_of_clause.tolist()
    for row in np.flatnonzero(sample.is_reason).tolist():
        if len(rows) == _MOST_CLAUSES:
            break
        texts_with[sample.clauses[row]].add(text_of_clause[row])
        rows.setdefault(sample.clauses[row], row)
    if not rows:
        return []
    clauses, points = list(rows), reader.without_sides(sample.vectors[list(rows.values())])
    texts_read = 1 + max(map(max, texts_with.values()))
    topics = []
    for members in _cut_into_clusters(points):
        texts = {text for member in members for text in texts_with[clauses[member]]}
        mean = points[members].mean(axis=0)
        recurs = len(texts) >= max(_FEWEST_TEXTS, _SMALLEST_SHARE * texts_read)
        if recurs and np.linalg.norm(mean) >= _ONE_TOPIC:
            centre = unit(mean)
            shown = [clauses[member] for member in _typical(members, points @ centre)]
            topics.append(_Cluster(shown, centre))
    return topics


def _cut_into_clusters(points: Floats) -> list[np.ndarray]:
    if len(points) == 1:
        return [np.arange(1)]
    wanted = _most_clusters(len(points))
    tree = linkage(points, "ward")
    # A few clauses that make one point must not be cut apart for the sake of a number.
    cuts = [fcluster(tree, wanted, "maxclust"), fcluster(tree, 1.0, "distance")]
    fine = min(cuts, key=max)
    # Small clusters get narrow names, so larger ones offer the broad names beside them.
    broad = fcluster(tree, max(fine.max() // _FINE_TO_A_BROAD, 1), "maxclust")
    levels = [fine, broad] if fine.max() > _FEWEST_CLUSTERS * 2 else [fine]
    return [np.flatnonzero(labels == label) for labels in levels for label in np.unique(labels)]


def _typical(members: np.ndarray, nearness: Floats) -> np.ndarray:
    """Spread over the nearer two thirds, since the very nearest all say the same."""
    ranked = members[np.argsort(-nearness[members], kind="stable")]
    core = ranked[: max(_CLAUSES_SHOWN, 2 * len(ranked) // 3)]
    places = np.linspace(0, len(core) - 1, _CLAUSES_SHOWN).round().astype(int)
    return np.unique(core[places])


def _proposed(clusters: Sequence[_Cluster], reader: Reader, model: LanguageModel) -> list[str]:
    """The model's names, without those that are verdicts or are not about their clauses."""
    replies = model.ask("naming", [prompts.naming(it.shown) for it in clusters], _A_NAME)
    names = [prompts.first_line(reply).replace(SEPARATOR, "/") for reply in replies]
    names = [name[:1].upper() + name[1:] for name in names]
    reading = reader.read_whole(names)
    kept = []
    for at, (name, cluster) in enumerate(zip(names, clusters, strict=True)):
        words = name.casefold().split()
        is_short = 0 < len(words) <= _MOST_WORDS_IN_A_NAME and len(name) <= _LONGEST_NAME
        fits = reading.is_reason[at] and reading.vectors[at] @ cluster.centre >= _FITS
        if is_short and fits and words[0] not in NO_CODE:
            kept.append(name)
    if clusters and not kept and not any(name.casefold().startswith(NO_CODE) for name in names):
        raise SSRError(
            f"The language model gave no topic a usable name. One reply was: {replies[0][:80]!r}.",
            Message("Code with another ", Setting("model"), ", or give a ", Setting("frame"), "."),
        )
    return list({name.casefold(): name for name in kept}.values())


def _worth_a_code(names: Sequence[str], sample: Reading, reader: Reader) -> list[str]:
    """Each next name is the one that best describes what those before it left undescribed."""
    if not names:
        return []
    logits = sample.logits(reader.read_whole(names).vectors)[sample.is_reason]
    # From 0 for a name that fits a clause no better than no code, to 1 for one that fits it well.
    fits = np.clip((logits[:, :-1] - logits[:, -1:]) / _LOGITS_OF_A_GOOD_FIT, 0, 1)
    # A name that fits many clauses a little, such as the product's own, is no topic.
    fits **= 2
    brevity = np.array([_FOR_EACH_WORD ** len(name.split()) for name in names])
    least_gain = max(_LEAST_GAIN, _LEAST_GAIN_FOR_A_REASON * len(fits))
    described = np.zeros(len(fits))
    chosen: list[str] = []
    while len(chosen) < _MOST_BEFORE_MERGING:
        gains = np.maximum(fits - described[:, None], 0).sum(axis=0)
        best = int((gains * brevity).argmax())
        if gains[best] < least_gain:
            break
        chosen.append(names[best])
        described = np.maximum(described, fits[:, best])
    return chosen


def _merged(names: Sequence[str], reader: Reader, model: LanguageModel) -> list[str]:
    """Without each name that is on the same topic as an earlier one."""
    vectors = reader.read_whole(names).vectors
    nearness = np.tril(vectors @ vectors.T, -1)
    doubtful = [at for at, row in enumerate(nearness) if _MAY_BE_THE_SAME <= row.max() < _SAME]
    pairs = [(names[nearness[at].argmax()], names[at]) for at in doubtful]
    # A small model leans to Yes, so it has to say so in both orders.
    questions = [prompts.merging(*order) for pair in pairs for order in (pair, pair[::-1])]
    replies = map(prompts.first_line, model.ask("merging", questions, _A_WORD))
    is_yes = np.array([reply.casefold().startswith("yes") for reply in replies], bool)
    are_the_same = dict(zip(doubtful, is_yes[::2] & is_yes[1::2], strict=True))
    kept: list[int] = []
    for at, row in enumerate(nearness):
        # A name whose like is gone is all that is left of their topic.
        is_a_repeat = are_the_same.get(at, False) and row.argmax() in kept
        if not is_a_repeat and row[kept].max(initial=0) < _SAME:
            kept.append(at)
    return [names[at] for at in kept]


def _defined(codes: Sequence[Code], reader: Reader, model: LanguageModel) -> Iterator[Code]:
    """A definition that strays from its code's name is left out."""
    names = reader.read_whole([code.name for code in codes]).vectors
    questions = []
    for code, name in zip(codes, names, strict=True):
        members = reader.read_whole(code.learned or ())
        typical = _typical(np.arange(len(members.clauses)), members.vectors @ name)
        questions.append(prompts.defining(code.name, [members.clauses[at] for at in typical]))
    lines = list(map(prompts.first_line, model.ask("defining", questions, _A_SENTENCE)))
    nearness = (reader.read_whole(lines).vectors * names).sum(axis=1)
    for code, line, near in zip(codes, lines, nearness, strict=True):
        yield replace(code, definition=f"{line}.") if line and near >= _DEFINES else code
