"""The values of personas' attributes: age ranges, and when two spellings mean the same."""

import re
from collections.abc import Sequence

from ssr_panel.errors import InputError

CORE_ATTRIBUTES = ("age", "gender", "income", "region", "ethnicity")

_OPEN_BAND_ENDS_AT = 85
_OLDEST = 120
_GENDERS = {
    **dict.fromkeys(("f", "female", "females", "woman", "women"), "woman"),
    **dict.fromkeys(("m", "male", "males", "man", "men"), "man"),
}


def gender_noun(value: str) -> str:
    return _GENDERS.get(value.casefold(), value)


def age_range(text: str, *, open_end: int = _OPEN_BAND_ENDS_AT) -> range:
    """The ages in `34`, `25-44`, `25 to 44`, `60+` or `under 30`."""
    plain = re.sub(r"\s*years?( old)?|[.,]0+$", "", text.casefold()).strip()
    if band := re.fullmatch(r"(\d+)(?:\s*(?:[-–—−]|to)\s*(\d+))?", plain):
        low, high = int(band[1]), int(band[2] or band[1])
    elif band := re.fullmatch(r"(\d+)\s*(?:\+|(?:and|or) (?:over|older|up))|>= ?(\d+)", plain):
        low = int(band[1] or band[2])
        high = max(low, open_end)
    elif band := re.fullmatch(r"(?:over|>) ?(\d+)", plain):
        low = int(band[1]) + 1
        high = max(low, open_end)
    elif band := re.fullmatch(r"(?:under|<) ?(\d+)", plain):
        high = int(band[1]) - 1
        low = min(18, high)
    else:
        low = high = 0
    if not 0 < low <= high <= _OLDEST:
        raise InputError(f"'{text}' is not an age. Write it like 34, 25-44 or 60+.")
    return range(low, high + 1)


def matches(attribute: str, value: str, wanted: Sequence[str]) -> bool:
    """Whether a persona's value is among those that the user typed."""
    if attribute == "age":
        allowed = {age for band in wanted for age in age_range(band, open_end=_OLDEST)}
        return bool(value) and allowed.issuperset(age_range(value))
    return _plain(attribute, value) in [_plain(attribute, each) for each in wanted]


def _plain(attribute: str, value: str) -> str:
    if attribute == "gender":
        value = gender_noun(value)
    value = re.sub(r"^(the )?(us )?", "", value.casefold())
    return re.sub(r"[\s$]", "", re.sub(r"[–—]| to ", "-", value).replace(",000", "k"))
