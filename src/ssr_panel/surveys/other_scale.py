"""The scale that people answered on, where it is not the study's.

It is taken from the user's labels, or from a file that leaves no real doubt. Any other file is read
on the study's scale, which stops at what doesn't fit.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.surveys.labels import Answer, Coding, label_key
from ssr_panel.surveys.usual_labels import is_yes_or_no, side_of, whole_scale

# Numbers beyond these are codes, such as 99 or -1, on any scale.
_POSSIBLE_POINTS = range(11)
_USUAL_LONG_SCALES = (range(1, 6), range(1, 8), range(1, 10), range(1, 11), range(11))
# Codes and slips are rare, where the upper points of a longer scale are not.
_LEAST_SHARE_ABOVE_THE_TOP = 0.05
_LONGEST_SHORT_SCALE = 7
_FEWEST_ZEROS_AND_ONES, _FEWEST_LABELS, _FEWEST_NUMBERS = 10, 20, 30
# So many ratings at one point, and none at the next, mark the end of a scale. One unused point
# says less than two, so it takes more.
_PILE, _PILE_BESIDE_THE_TOP = 10, 30


def stated_scale(coding: Coding) -> Coding:
    """With as many points as the user gave labels."""
    stated = coding.stated
    if not stated:
        return coding
    if len(stated) < 2 or len(set(map(label_key, stated))) < len(stated):
        raise InputError(
            Message("A scale needs two or more different ", Setting("labels"), "."),
            "Give one for each point, from low to high.",
        )
    if len(stated) == len(coding.labels):
        return coding
    counts_from_zero = all(label.isdecimal() for label in stated) and "0" in stated
    return _with_points(coding, stated, start=0 if counts_from_zero else 1)


def yes_or_no(coding: Coding) -> Coding:
    return _with_points(coding, ("no", "yes"), start=0)


def says_yes_or_no(coding: Coding, cells: Iterable[str]) -> bool:
    """Whether the cells are a yes and a no that are not the study's own labels."""
    labels = whole_scale({answer.words for answer in coding.answers(cells).values()})
    if labels is None or set(labels) <= set(map(label_key, coding.labels)):
        return False
    return is_yes_or_no(labels)


def plain_scale(
    coding: Coding, counts: Mapping[str, int], *, lists_every_point: bool
) -> Coding | None:
    """The scale that these cells make plain, if any. `counts` has how often each stands."""
    answers = coding.answers(counts)
    if not answers:
        return None
    if labels := _in_words(answers, counts, lists_every_point=lists_every_point):
        # Words say which end is which, whatever their codes.
        return replace(_with_points(coding, labels, start=1), stated=labels, reverse=None)
    if numbers := _in_numbers(coding, answers, counts, lists_every_point=lists_every_point):
        return _with_points(coding, [str(number) for number in numbers], start=numbers.start)
    return None


def _with_points(coding: Coding, labels: Sequence[str], start: int) -> Coding:
    if len(labels) == len(coding.labels):
        start = coding.start
    elif len(labels) == 2:
        # The mean is then the share who said yes.
        start = 0
    return replace(coding, labels=tuple(labels), start=start, length_is_known=True)


def _in_words(
    answers: Mapping[str, Answer], counts: Mapping[str, int], *, lists_every_point: bool
) -> list[str] | None:
    labels = whole_scale({answer.words for answer in answers.values()})
    if labels is None:
        return None
    has_enough_ratings = sum(counts[cell] for cell in answers) >= _FEWEST_LABELS
    return labels if lists_every_point or has_enough_ratings or is_yes_or_no(labels) else None


def _in_numbers(
    coding: Coding,
    answers: Mapping[str, Answer],
    counts: Mapping[str, int],
    *,
    lists_every_point: bool,
) -> range | None:
    """Cells that are no point of any scale are passed over here, and stop the reading later."""
    used: Counter[int] = Counter()
    words_at = {}
    for cell, (number, words) in answers.items():
        if number is not None and number in _POSSIBLE_POINTS:
            used[int(number)] += counts[cell]
            if words:
                words_at[int(number)] = words
    if len(used) < 2:
        return None
    low, high = min(used), max(used)
    # Words must mark the outer numbers as ends, which "6 - Not seen" doesn't.
    if words_at and side_of(words_at.get(low, "")) * side_of(words_at.get(high, "")) != -1:
        return None
    if (low, high) == (0, 1):
        could_be_low_ratings = coding.start == 0 and used.total() < _FEWEST_ZEROS_AND_ONES
        return None if could_be_low_ratings and not lists_every_point else range(2)
    if high > coding.end:
        return _longer(used, coding.end)
    return _shorter(used, coding.end, lists_every_point=lists_every_point)


def _longer(used: Counter[int], study_end: int) -> range | None:
    scale = range(min(1, *used), max(used) + 1)
    above = range(study_end + 1, scale.stop)
    # "Don't know" often follows a scale's last point, and 8 and 9 are usual codes after 7.
    could_be_codes = len(above) == 1 or above == range(8, 10)
    if could_be_codes or scale not in _USUAL_LONG_SCALES:
        return None
    ratings_above = [used[number] for number in above]
    is_well_used = sum(ratings_above) >= _LEAST_SHARE_ABOVE_THE_TOP * used.total()
    return scale if all(ratings_above) and is_well_used else None


def _shorter(used: Counter[int], study_end: int, *, lists_every_point: bool) -> range | None:
    top = max(used)
    scale = range(1, top + 1)
    # Of 1 and 2 alone, either may be the yes. A 0 may be a point, or a code for no answer.
    if top < 3 or set(used) != set(scale):
        return None
    if lists_every_point:
        return scale
    pile = _PILE_BESIDE_THE_TOP if top == study_end - 1 else _PILE
    ends_abruptly = top < study_end and used[top] >= pile and used.total() >= _FEWEST_NUMBERS
    return scale if ends_abruptly and top <= _LONGEST_SHORT_SCALE else None
