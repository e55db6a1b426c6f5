"""Rate texts that the user already has."""

import os
import pickle
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from hashlib import blake2b
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ssr_panel.errors import InputError
from ssr_panel.models.catalog import open_embedder, open_tuned, with_cache
from ssr_panel.models.names import parse_name
from ssr_panel.models.own_embedder import EmbedFunction, OwnEmbedder
from ssr_panel.models.protocols import Embedder
from ssr_panel.progress import ConsoleWatcher
from ssr_panel.rating.anchored import AnchoredScale
from ssr_panel.rating.foreign import LanguageGuard
from ssr_panel.rating.formula import Floats, similarities
from ssr_panel.rating.learned_scorer import scorer_for
from ssr_panel.rating.scorer import ReadableOnly
from ssr_panel.rating.similarity import mapping_for, mapping_named
from ssr_panel.rating.uninformative import Flagger
from ssr_panel.runs.data_frames import cell_text, column_of
from ssr_panel.runs.options import Options
from ssr_panel.runs.sound_scale import require_sound_scale
from ssr_panel.study.examples import is_learned_by_default
from ssr_panel.study.language import ENGLISH, NOT_ENGLISH, language_code, local_embedder
from ssr_panel.study.scales import Scale, is_built_in_name, load_scale
from ssr_panel.study.schema import MappingName
from ssr_panel.tables.read import amounts
from ssr_panel.texts.ratings import Ratings

ScaleSource = Scale | str | os.PathLike[str]

BATCH = 2000
_MOST_REMEMBERED = 100_000
_RESTORING = Lock()


class Rater:
    """Rates texts on a scale.

    Args:
        scale: A built-in scale's name, a scale file or table, or a `Scale`.
        embedder: `provider:name`, or a function from a list of texts to their vectors. By default,
            a local one that reads `language`.
        language: That of the texts, such as `de`.
        mapping: `learned` from the scale's examples, `ordinal` from its anchors, or `paper` for the
            spec's formula exactly. By default, the best one that was measured.
        base_url: The address of a `server:` embedder.
        max_cost: The most dollars that this rater may spend on a hosted embedder.
    """

    def __init__(
        self,
        scale: ScaleSource = "purchase_intent",
        *,
        embedder: str | EmbedFunction | None = None,
        language: str = ENGLISH,
        mapping: str | None = None,
        base_url: str | None = None,
        max_cost: float = Options.max_cost,
    ) -> None:
        self.language = language_code(language)
        chosen_mapping = mapping_named(mapping) if mapping else None
        self.scale = as_scale(scale, self.language)
        self._embedder_is_named = embedder is not None
        if callable(embedder):
            self.embedder_name = "your embedder"
            self.embedder: Embedder = OwnEmbedder(embedder)
        else:
            name = self.embedder_name = embedder or local_embedder(self.language)
            Options(base_url=base_url, max_cost=max_cost).check_address(name)
            self.embedder = _open_within_cap(name, base_url, max_cost)
        self.mapping = chosen_mapping or default_mapping(self.scale, self.embedder_name)
        self._anchored = AnchoredScale(self.scale.anchors, self.embedder)
        self.scorer = scorer_for(
            self.scale.anchors,
            self.scale.examples_in_order,
            self.embedder,
            embedder_name=self.embedder_name,
            tuned=open_tuned(self.embedder_name, ConsoleWatcher()),
            mapping=self.mapping,
            in_detail=False,
        )
        self._anchors_are_readable = False
        self._scale_is_sound = isinstance(scale, str) and is_built_in_name(scale)
        self._flag = Flagger(self.scale)
        self._remembered: dict[bytes, bytes | str] = {}
        """By a text's digest, its distribution or its flag."""
        self._options: dict[str, Any] = {
            "embedder": embedder,
            "language": language,
            "mapping": mapping,
            "base_url": base_url,
            "max_cost": max_cost,
        }

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds only the scale and the options, and never a key or a model."""
        if callable(self._options["embedder"]):
            return partial(Rater, **self._options), (self.scale,)
        return partial(_restored, **self._options), (pickle.dumps(self.scale),)

    def rate(
        self,
        texts: str | Iterable[Any],
        *,
        by: Iterable[object] | None = None,
        weights: Iterable[object] | None = None,
    ) -> Ratings:
        """Rate a list or a column. `by` and `weights` hold a value for each text."""
        if isinstance(texts, Mapping) or len(getattr(texts, "shape", ())) > 1:
            raise InputError(
                'Rater takes one column of texts, such as frame["comment"].',
                "For vectors, use rate_vectors.",
            )
        given = [texts] if isinstance(texts, str) else list(texts)
        if any(isinstance(each, list | tuple | dict | np.ndarray) for each in given):
            raise InputError("Each text must be a string.", "For vectors, use rate_vectors.")
        cleaned = tuple(each if isinstance(each, str) else cell_text(each) for each in given)
        grouping = _grouping(texts, len(cleaned), by, weights)
        return replace(self.rate_batch(cleaned, self.new_guard()), **grouping)

    def rate_vectors(
        self,
        vectors: ArrayLike,
        *,
        anchors: ArrayLike | None = None,
        by: Iterable[object] | None = None,
        weights: Iterable[object] | None = None,
    ) -> Ratings:
        """Rate texts that are embedded already, of shape (n, d).

        `anchors` are `scale.anchors` embedded by the same model, of shape (sets, points, d).
        Without them, the rater's `embedder` must be that model. Vectors are rated by the anchors
        alone, so `ordinal` takes the place of the mapping `learned`.
        """
        if anchors is None and not self._embedder_is_named:
            raise InputError(
                "Vectors mean nothing to another model.",
                "Give the Rater the `embedder` that made them, or embed rater.scale.anchors "
                "yourself and pass those as `anchors`.",
            )
        self._check_scale()
        embedded = self._anchored.vectors if anchors is None else anchors
        rows, missing = _filled_vectors(vectors)
        similarity = similarities(rows, embedded)
        if similarity.shape[2] != self.scale.points:
            raise InputError(
                f"anchors have {similarity.shape[2]} points, and the scale has "
                f"{self.scale.points}.",
                "Embed rater.scale.anchors.",
            )
        shares = np.full((len(missing), self.scale.points), np.nan)
        shares[~missing] = mapping_for(self.mapping, np.asarray(embedded))(similarity)
        flags = ["blank" if each else None for each in missing]
        grouping = _grouping(vectors, len(shares), by, weights)
        mapping = "paper" if self.mapping == "paper" else "ordinal"
        return replace(self._ratings(None, shares, flags), mapping=mapping, **grouping)

    def load(self) -> None:
        """Do any slow set-up now."""
        self.scorer.embedder.load()

    def new_guard(self) -> LanguageGuard:
        guard = LanguageGuard(self.language, self.embedder, self.embedder_name)
        if not self._anchors_are_readable:
            guard.check_anchors(self.scale.anchors)
            self._anchors_are_readable = True
        self._check_scale()
        return guard

    def _check_scale(self) -> None:
        if not self._scale_is_sound:
            require_sound_scale(
                self.scale.anchors,
                self.scale.labels,
                embedder=self.embedder_name,
                language=self.language,
                watcher=ConsoleWatcher(),
            )
            self._scale_is_sound = True

    def rate_batch(self, texts: Sequence[str], guard: LanguageGuard) -> Ratings:
        """Part of a longer job, whose `guard` keeps count of other languages."""
        if len(self._remembered) > _MOST_REMEMBERED:
            self._remembered = {}
        # Another thread may start a new memory meanwhile, so this batch keeps to one.
        known = self._remembered
        digests: dict[str, bytes] = {}
        new: dict[bytes, str] = {}
        for text in dict.fromkeys(texts):
            # A lone surrogate, as in half an emoji, can't be encoded for any tokenizer.
            encoded = text.strip().encode(errors="replace")
            digest = digests[text] = blake2b(encoded, digest_size=16).digest()
            earlier = known.get(digest)
            if isinstance(earlier, bytes):
                guard.count_admitted()
            # A foreign text goes to the guard again, which must count it in each job.
            elif earlier in (None, NOT_ENGLISH) and digest not in new:
                if flag := self._flag(encoded.decode()):
                    known[digest] = flag
                else:
                    new[digest] = encoded.decode()
        if new:
            scores = ReadableOnly(self.scorer, guard).score(list(new.values()))
            for digest, shares, flag in zip(new, scores.distributions, scores.flags, strict=True):
                known[digest] = flag or shares.tobytes()

        rows = [known[digests[text]] for text in texts]
        unrated = np.full(self.scale.points, np.nan).tobytes()
        packed = bytearray().join(unrated if isinstance(row, str) else row for row in rows)
        distributions = np.frombuffer(packed).reshape(len(rows), self.scale.points)
        flags = [row if isinstance(row, str) else None for row in rows]
        return self._ratings(texts, distributions, flags)

    def _ratings(
        self, texts: Sequence[str] | None, distributions: Floats, flags: Sequence[str | None]
    ) -> Ratings:
        return Ratings(
            texts,
            distributions,
            flags,
            self.scale,
            self.mapping,
            language=self.language,
            embedder=self.embedder_name,
        )


def default_mapping(scale: Scale, embedder: str) -> MappingName:
    return "learned" if is_learned_by_default(scale.examples_in_order, embedder) else "ordinal"


def _open_within_cap(name: str, base_url: str | None, max_cost: float) -> Embedder:
    embedder = open_embedder(name, base_url=base_url, watcher=ConsoleWatcher())
    model = parse_name(name)
    if model.provider == "local":
        return embedder
    # A local embedder is free, and starts sooner without these.
    from ssr_panel.fieldwork.budget import Budget
    from ssr_panel.fieldwork.metered import MeteredEmbedder
    from ssr_panel.models.pricing import Tariff

    budget = Budget(max_cost, is_cached=True)
    metered = MeteredEmbedder(embedder, Tariff.of_embedder(model), budget)
    return with_cache(metered, model, base_url)


def _restored(scale: bytes, **options: Any) -> Rater:
    """One for each worker, however many tasks bring it, with one model and one cap on cost."""
    with _RESTORING:
        return _shared(scale, **options)


@lru_cache(maxsize=16)
def _shared(scale: bytes, **options: Any) -> Rater:
    return Rater(pickle.loads(scale), **options)


def as_scale(scale: ScaleSource, language: str) -> Scale:
    if isinstance(scale, Scale):
        return scale.in_language(language)
    return load_scale(os.fspath(scale), language=language)


def _filled_vectors(vectors: Any) -> tuple[Any, NDArray[np.bool_]]:
    """The rows that have a vector, and which rows are None or NaN."""
    is_a_table = len(getattr(vectors, "shape", ())) == 2
    if is_a_table:
        vectors = np.asarray(vectors)
    if is_a_table and vectors.dtype.kind == "f":
        missing = np.isnan(vectors[:, 0])
        # Selecting rows copies them, which a whole table is spared.
        return (vectors[~missing] if missing.any() else vectors), missing
    rows = list(vectors)
    missing = np.array([_is_missing(row) for row in rows], bool)
    return [row for row, gone in zip(rows, missing, strict=True) if not gone], missing


def _is_missing(row: Any) -> bool:
    # Only NaN differs from itself.
    return row is None or bool(np.all(np.not_equal(row, row)))


def _grouping(
    rated: object, count: int, by: Iterable[object] | None, weights: Iterable[object] | None
) -> dict[str, Any]:
    index = getattr(rated, "index", None)
    # A pandas column's index is its rows' labels, while a list's is a method.
    if callable(index):
        index = None
    fields: dict[str, Any] = {"index": index}
    if by is not None:
        fields["by"] = column_of("by", by, count, index)
    if weights is not None:
        cells = column_of("weights", weights, count, index)
        fields["weights"] = np.array(amounts(cells, "weight", lambda row: f"weights[{row}]"))
    return fields
