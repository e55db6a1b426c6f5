"""Whether people answered on a shorter scale than the one that their ratings are read on.

Stars from 1 to 5 are all valid on a scale from 0 to 10, so only the points that nobody chose can
give them away. Each function returns that evidence in words, or None.
"""

from collections.abc import Sequence

from ssr_panel.errors import InputError, Message, Setting

# Surveys often run from 1 to these, and each takes this many ratings to suspect. A handful of
# people may well all stay within 1 to 3.
_USUAL_TOPS = {3: 10, 5: 1, 7: 1}
# Ratings thin out toward the end of a scale, and don't pile up just short of it.
_PILE = 10
_ENOUGH_TO_MISS_A_LABEL, _ENOUGH_TO_MISS_TWO_POINTS, _ENOUGH_TO_MISS_ONE_POINT = 20, 100, 200
# A concept's mean seldom comes closer to the top of its scale than this.
_HIGHEST_MEAN = 0.9


LIST_THE_LABELS = Message(
    "Give ",
    Setting("labels"),
    " for each point of the people's scale, however many, from low to high.",
)


class OffTheScaleError(InputError):
    """The ratings don't fit the scale that they were read on."""


def shorter_scale(
    place: str, evidence: str, start: int, points: int, *, any_length: bool = True
) -> OffTheScaleError:
    """`any_length` is whether the job can go on with a scale of another length."""
    cause = (
        f"In {place}, {evidence}, so its scale looks shorter than the study's {points} points, "
        f"{start} to {start + points - 1}."
    )
    if any_length:
        doubt = "It could also be the same scale, with points that nobody chose."
        return OffTheScaleError(f"{cause} {doubt}", LIST_THE_LABELS)
    return OffTheScaleError(
        cause,
        Message("Use the same scale, or confirm with ", Setting("labels"), " for each point."),
    )


def in_ratings(
    counts: Sequence[int], start: int, *, by_words: bool, lists_every_point: bool
) -> str | None:
    """`counts` has the number of ratings at each point, and is not all 0."""
    if lists_every_point:
        absent = [point for point, count in enumerate(counts) if not count]
        return f"there is no figure for {_either(absent, start)}" if absent else None
    evidence = _in_words(counts, start) if by_words else _in_numbers(counts, start)
    return evidence or _in_many_ratings(counts, start)


def _in_numbers(counts: Sequence[int], start: int) -> str | None:
    rated, end = sum(counts), start + len(counts) - 1
    highest = max(point for point, count in enumerate(counts, start) if count)
    fits_a_usual_scale = any(
        highest <= top and rated >= _USUAL_TOPS[top] for top in _shorter_tops(len(counts))
    )
    piles_up = highest < end and counts[highest - start] >= _PILE
    if fits_a_usual_scale or piles_up:
        return f"no rating of {rated:,} is above {highest}"
    return None


def _in_words(counts: Sequence[int], start: int) -> str | None:
    """A scale in words keeps its ends when it is shortened, and loses points evenly between."""
    unused = [point for point, count in enumerate(counts) if not count]
    mirrored = [len(counts) - 1 - point for point in reversed(unused)]
    if unused and counts[0] and unused == mirrored and sum(counts) >= _ENOUGH_TO_MISS_A_LABEL:
        return _none_is(unused, sum(counts), start)
    return None


def in_numbered_ends(low: float, high: float, points: int) -> str | None:
    """From the numbers that stand beside the labels of the scale's two ends."""
    if abs(high - low) + 1 < points:
        return f"the labels of the two ends have the numbers {low:g} and {high:g}"
    return None


def in_means(highest: float, points: int) -> str | None:
    # Means as low as those of a 3-point scale are common on any scale.
    if any(highest <= _HIGHEST_MEAN * top for top in _shorter_tops(points) if top > 3):
        return f"no mean is above {highest:g}"
    return None


def _shorter_tops(points: int) -> list[int]:
    """A scale of one point fewer leaves too little unused to tell it by."""
    return [top for top in _USUAL_TOPS if top <= points - 2]


def _in_many_ratings(counts: Sequence[int], start: int) -> str | None:
    unused = [point for point, count in enumerate(counts) if point and not count]
    lacks_top = not counts[-1]
    lacks_only_middle = len(counts) == 5 and unused == [2]
    enough = _ENOUGH_TO_MISS_TWO_POINTS if len(unused) > 1 else _ENOUGH_TO_MISS_ONE_POINT
    if (lacks_top or lacks_only_middle) and sum(counts) >= enough:
        return _none_is(unused, sum(counts), start)
    return None


def _none_is(unused: Sequence[int], rated: int, start: int) -> str:
    return f"no rating of {rated:,} is {_either(unused, start)}"


def _either(points: Sequence[int], start: int) -> str:
    *others, last = (str(start + point) for point in points)
    return f"{', '.join(others)} or {last}" if others else last
