"""From what stands in a survey's cells, numbers or labels, to the points of a scale."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import bare

_OFF_THE_SCALE = re.compile(
    r"n ?a|nan|null|dk( na)?|(i )?(dont|do not) know\b.*|no (opinion|answer|response)|refused"
    r"|(i )?prefer not\b.*|not applicable\b.*|.*\bn a|does not apply|unfamiliar\b.*|never heard\b.*"
    r"|cant say|skipped|missing|weiss nicht|keine angabe|k a"
)
_UNSURE = r"(not sure|unsure|undecided)"
_NO = (
    r"\b(not|wouldnt|wont|never|bad|poor|negative|terrible|awful|hate)\b|\b(un|dis|in|ir|im)"
    r"(like|favou?r|satisf|agree|appeal|interest|relev|believ|creativ|import|attract|happy|help"
    r"|clear|original|pleas|willing|convinc|effect|friend|trust|comfort|fair|accept|approv|prob)"
)
_STRONG = r"\b(very|extremely|strongly|definitely|completely|highly|certainly|a lot|a great deal)\b"
_PLAINLY_HIGH = r"\b(likely|would|good|satisfied|agree|like|love|favou?rabl[ey]|much)\b"
_NEITHER = rf"\b(neither|neutral|might|maybe|may or|{_UNSURE})\b"
_WEAK = r"\b(slightly|a little)\b"
_SOME = r"\b(somewhat|moderately|fairly)\b"
_NUMBERED = re.compile(
    r"\(?(-?\d+(?:[.,]\d+)?)\)?(?:\s*[-–=:.)]?\s*(\D.*))?|(\D.*?)\W*[(\[](\d+)[)\]]", re.S
)
_RATINGS_TO_JUDGE_BY = 100


def _two_sided(words: str, points: int) -> int | None:
    """Such as "very unlikely" to "very likely", with or without a middle."""
    if re.search(_NEITHER, words):
        return points // 2 if points % 2 else None
    if re.search(r"not (at all|very|so)\b", words):
        return None
    is_mild = points > 5 and re.search(f"{_WEAK}|{_SOME}", words)
    depth = 0 if re.search(_STRONG, words) else 2 if is_mild else 1
    return depth if re.search(_NO, words) else points - 1 - depth


def _one_sided(words: str, ladder: Sequence[str]) -> int | None:
    return next((at for at, rung in enumerate(ladder) if re.match(rung, words)), None)


_LADDERS = (
    (r".*not at all", r"slightly|a little|not (very|so)", _SOME, "very|quite", "extremely"),
    ("poor", "fair", "good", "very good", "excellent"),
    ("very poor|terrible", "poor", "fair|average", "good", "very good|excellent"),
)


@dataclass(frozen=True)
class Coding:
    """How one question's cells are read."""

    labels: Sequence[str]
    """The scale's own, from low to high."""
    start: int
    stated: Sequence[str] = ()
    """What the user says stands in the file, from low to high."""
    missing: Sequence[str] = ()
    reverse: bool | None = None
    codes: Mapping[str, float] = field(default_factory=dict)
    """The numbers behind SPSS labels."""

    def decode(self, cells: Iterable[str], place: str) -> tuple[dict[str, int], list[str]]:
        """Each rating's point from 0, and notes. A cell that is no rating is left out."""
        counts, points = Counter(filter(None, cells)), len(self.labels)
        if self.stated and len(self.stated) != points:
            raise InputError(
                f"The scale has {points} points, and --label is given {len(self.stated)} times. "
                "Give it once for each, from low to high."
            )
        parts = {cell: self._split(cell) for cell in counts if not self._is_missing(cell)}
        found, is_guess = self._points(parts, place)
        unsure = {cell for cell in parts if re.fullmatch(_UNSURE, bare(cell))}
        if unknown := [cell for cell in parts if cell not in found and cell not in unsure]:
            listed = ", ".join(f"'{cell[:50]}' ({counts[cell]:,})" for cell in unknown[:12])
            raise InputError(
                f"{place} has values that are not on the scale of {self.start} to "
                f"{self.start + points - 1}: {listed}. Give --label for each point from low to "
                "high, and --missing for each value to leave out."
            )
        rated = sum(counts[cell] for cell in found)
        unused = [at for at in range(1, points) if at not in found.values()]
        has_gap = points - 1 in unused or (points == 5 and unused == [2])
        if (
            has_gap
            and not self.stated
            and rated >= _RATINGS_TO_JUDGE_BY * (1 if len(unused) > 1 else 2)
        ):
            raise InputError(
                f"In {place}, none of {rated:,} ratings is a {unused[-1] + self.start}, so its "
                f"scale looks shorter than the study's {points} points. Use the same scale, or "
                "confirm with --label for each point."
            )
        notes = []
        if is_guess:
            order = sorted(found, key=found.__getitem__)
            notes.append(f"Labels were read from low to high as: {', '.join(order)}.")
        if left_out := {cell: count for cell, count in counts.items() if cell not in found}:
            listed = ", ".join(f"'{cell}' ({count:,})" for cell, count in left_out.items())
            notes.append(f"Left out as no rating: {listed}.")
        # Words say which end is which, whatever their codes.
        own = set(map(_key, self.labels))
        by_words = is_guess or (
            not self.stated and all(words in own for _, words in parts.values())
        )
        if self.reverse and by_words:
            notes.append("The labels were read by their words, so nothing was reversed.")
        turn = self.reverse and not by_words
        return {cell: points - 1 - at if turn else at for cell, at in found.items()}, notes

    def _is_missing(self, cell: str) -> bool:
        if _key(cell) in map(_key, self.missing):
            return True
        if _key(cell) in map(_key, (*self.stated, *self.labels)):
            return False
        number, words = self._split(cell)
        if number is not None and (
            math.isnan(number) or _key(str(number)) in map(_key, self.missing)
        ):
            return True
        return bool(_OFF_THE_SCALE.fullmatch(words)) or not bare(cell)

    def _split(self, cell: str) -> tuple[float | None, str]:
        if cell not in self.codes and (found := _NUMBERED.fullmatch(cell)):
            return float((found[1] or found[4]).replace(",", ".")), bare(found[2] or found[3] or "")
        return self.codes.get(cell), bare(cell)

    def _points(
        self, parts: Mapping[str, tuple[float | None, str]], place: str
    ) -> tuple[dict[str, int], bool]:
        """And whether they rest on how labels usually run."""
        named = {_key(label): at for at, label in enumerate(self.stated or self.labels)}
        by_label = {
            cell: named[key]
            for cell, (number, words) in parts.items()
            for key in (*[_key(str(number))] * bool(self.stated), words, _key(cell))
            if key in named and (words or self.stated)
        }
        if self.stated or len(by_label) == len(parts):
            return by_label, False
        worded = {cell: words for cell, (_, words) in parts.items() if words}
        if len(worded) == len(parts) and (usual := self._by_usual_wording(worded)):
            return usual, True
        places = {
            cell: number - self.start for cell, (number, _) in parts.items() if number is not None
        }
        by_number = {cell: int(at) for cell, at in places.items() if at in range(len(self.labels))}
        middle = (len(self.labels) - 1) / 2
        for cell, at in by_number.items() if self.reverse is None else ():
            words = worded.get(cell, "")
            says_low = bool(re.search(_NO, words))
            is_plain = (says_low or re.search(_PLAINLY_HIGH, words)) and not re.search(
                _NEITHER, words
            )
            if (by_label.get(cell, at) - middle) * (at - middle) < 0 or (
                is_plain and at in (0, len(self.labels) - 1) and says_low != (at == 0)
            ):
                raise InputError(
                    f"The scale in {place} looks reversed: '{cell}' has the number "
                    f"{at + self.start}. Give --reverse to turn it, or --no-reverse to keep it."
                )
        return by_label | by_number, False

    def _by_usual_wording(self, worded: Mapping[str, str]) -> dict[str, int] | None:
        """Only if every label gets a point of its own, and all readings that fit agree."""
        points, labels = len(self.labels), set(worded.values())
        if len(labels) > points:
            labels = {words for words in labels if not re.fullmatch(_UNSURE, words)}
        ladders = [ladder for ladder in _LADDERS if len(ladder) == points]
        readings = [{words: _one_sided(words, ladder) for words in labels} for ladder in ladders]
        if points in (4, 5, 7) and any(re.search(_NO, words) for words in labels):
            readings.append({words: _two_sided(words, points) for words in labels})
        fitting = [
            {words: at for words, at in reading.items() if at is not None}
            for reading in readings
            if len({*reading.values()} - {None}) == len(labels) > 2
        ]
        if not fitting or any(each != fitting[0] for each in fitting):
            return None
        return {cell: fitting[0][words] for cell, words in worded.items() if words in labels}


def _key(text: str) -> str:
    """So that 4, 4.0 and 4,0 are one value, and -4 another."""
    try:
        return repr(float(text.replace(",", ".")))
    except ValueError:
        return bare(text)
