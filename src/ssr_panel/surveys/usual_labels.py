"""The usual English labels of rating scales, and the order in which they run."""

import re
from collections.abc import Collection, Sequence

_OFF_THE_SCALE = re.compile(
    r"n ?a|nan|null|dk( na)?|(i )?(dont|do not) know\b.*|no (opinion|answer|response)|refused"
    r"|(i )?prefer not\b.*|not applicable\b.*|.*\bn a|does not apply|unfamiliar\b.*|never heard\b.*"
    r"|cant say|skipped|missing|weiss nicht|keine angabe|k a"
)
_UNSURE = r"(not sure|unsure|undecided)"
_NEGATIVE = (
    r"\b(not|wouldnt|wont|never|bad|poor|negative|terrible|awful|hate)\b|\b(un|dis|in|ir|im)"
    r"(like|favou?r|satisf|agree|appeal|interest|relev|believ|creativ|import|attract|happy|help"
    r"|clear|original|pleas|willing|convinc|effect|friend|trust|comfort|fair|accept|approv|prob)"
)
_POSITIVE = r"\b(likely|would|good|satisfied|agree|like|love|favou?rabl[ey]|much)\b"
_NEITHER = rf"\b(neither|neutral|might|maybe|may or|{_UNSURE})\b"
_STRONG = r"\b(very|extremely|strongly|definitely|completely|highly|certainly|a lot|a great deal)\b"
_WEAK = r"\b(slightly|a little)\b"
_SOME = r"\b(somewhat|moderately|fairly)\b"
_ONE_SIDED_SCALES = (
    (r".*not at all", r"slightly|a little|not (very|so)", _SOME, "very|quite", "extremely"),
    ("poor", "fair", "good", "very good", "excellent"),
    ("very poor|terrible", "poor", "fair|average", "good", "very good|excellent"),
)
_TWO_SIDED_LENGTHS = (4, 5, 7)
_FEWEST_LABELS_TO_ORDER = 3
_NO_AND_YES = (("no", "yes"), ("n", "y"), ("false", "true"))


def is_off_the_scale(words: str) -> bool:
    return bool(_OFF_THE_SCALE.fullmatch(words))


def is_unsure(words: str) -> bool:
    """Such a label is the middle of some scales, and off others."""
    return bool(re.fullmatch(_UNSURE, words))


def side_of(words: str) -> int:
    """-1 for a label that is plainly low, 1 for one that is plainly high, and otherwise 0."""
    if re.search(_NEITHER, words):
        return 0
    if re.search(_NEGATIVE, words):
        return -1
    return 1 if re.search(_POSITIVE, words) else 0


def usual_order(labels: Collection[str], points: int) -> dict[str, int] | None:
    """Each label's point from 0, if each gets one of its own, and all readings that fit agree."""
    if len(labels) > points:
        labels = [words for words in labels if not is_unsure(words)]
    if len(labels) < _FEWEST_LABELS_TO_ORDER:
        return None
    readings = [
        {words: _one_sided(words, scale) for words in labels}
        for scale in _ONE_SIDED_SCALES
        if len(scale) == points
    ]
    if points in _TWO_SIDED_LENGTHS and any(re.search(_NEGATIVE, words) for words in labels):
        readings.append({words: _two_sided(words, points) for words in labels})
    fitting = []
    for reading in readings:
        placed = {words: point for words, point in reading.items() if point is not None}
        if len(set(placed.values())) == len(labels):
            fitting.append(placed)
    if not fitting or any(reading != fitting[0] for reading in fitting):
        return None
    return fitting[0]


def is_yes_or_no(labels: Sequence[str]) -> bool:
    """Whether these run from a no to a yes."""
    return (labels[0], labels[-1]) in _NO_AND_YES


def whole_scale(labels: Collection[str]) -> list[str] | None:
    """The labels from low to high, if they are all the points of one usual scale."""
    if "" in labels:
        return None
    sure = [words for words in labels if not is_unsure(words)]
    # Beside a plain yes and no, "not sure" is no answer. Among more labels it can be the middle.
    if in_order := _two_or_three_points(sure):
        return in_order
    for candidates in (labels, sure):
        if order := usual_order(candidates, len(candidates)):
            return sorted(order, key=lambda words: order[words])
    return None


def _two_or_three_points(labels: Sequence[str]) -> list[str] | None:
    """A low and a high label, with or without a neutral one between them."""
    middle = [words for words in labels if re.search(_NEITHER, words)]
    ends = sorted(set(labels) - set(middle), key=lambda words: (side_of(words), words))
    if len(ends) != 2 or len(middle) > 1:
        return None
    low, high = ends
    are_opposite = (side_of(low), side_of(high)) == (-1, 1)
    return [low, *middle, high] if are_opposite or is_yes_or_no(ends) else None


def _one_sided(words: str, scale: Sequence[str]) -> int | None:
    return next((point for point, pattern in enumerate(scale) if re.match(pattern, words)), None)


def _two_sided(words: str, points: int) -> int | None:
    """Such as "very unlikely" to "very likely", with or without a middle."""
    if re.search(_NEITHER, words):
        has_middle = points % 2 == 1
        return points // 2 if has_middle else None
    if re.search(r"not (at all|very|so)\b", words):
        return None
    if re.search(_STRONG, words):
        from_the_end = 0
    elif points > 5 and re.search(f"{_WEAK}|{_SOME}", words):
        from_the_end = 2
    else:
        from_the_end = 1
    return from_the_end if re.search(_NEGATIVE, words) else points - 1 - from_the_end
