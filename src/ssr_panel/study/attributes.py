"""The values of personas' attributes: age ranges, and when two spellings mean the same."""

import re
from collections.abc import Callable, Sequence

from ssr_panel.errors import InputError, suggest
from ssr_panel.tables.cells import column_key

CORE_ATTRIBUTES = ("age", "gender", "income", "region", "ethnicity")

_OPEN_BAND_ENDS_AT = 85
_ADULT = 18
_OLDEST = 120
_AGE_OR_BAND = re.compile(r"(\d+)(?:\s*(?:[-–—−]|to)\s*(\d+))?")
_AGE_AND_OVER = re.compile(r"(\d+)\s*(?:\+|(?:and|or) (?:over|older|up|above))|>= ?(\d+)")
_OVER_AN_AGE = re.compile(r"(?:over|>) ?(\d+)")
_UNDER_AN_AGE = re.compile(r"(?:under|<) ?(\d+)")
_MISSING = re.compile(
    r"#?n/?a|<na>|nan|null|-|-9+|unknown|don.t know|refused|prefer not to (say|answer)", re.I
)
_PLACES = {"region", "country", "market", "continent", "territory", "nationality"}
_COUNTRY_CODE = re.compile("[A-Z]{2}")
_GENDERS = {
    **dict.fromkeys(("f", "female", "females", "woman", "women"), "woman"),
    **dict.fromkeys(("m", "male", "males", "man", "men"), "man"),
}
_UNITS = {"": 1, "k": 1e3, "m": 1e6, "million": 1e6}
_LEVELS = {"low": 1.0, "mid|medium|moderate": 2.0, "high|upper": 3.0}
_MOST_VALUES_LISTED = 30


def gender_noun(value: str) -> str:
    return _GENDERS.get(column_key(value).rstrip("."), value)


def age_range(text: str, *, open_end: int = _OPEN_BAND_ENDS_AT) -> range:
    """The ages in `34`, `25-44`, `25 to 44`, `60+` or `under 30`."""
    typed = re.sub(r"\s*years?( old)?|[.,]0+$", "", text.casefold()).strip()
    if band := _AGE_OR_BAND.fullmatch(typed):
        low, high = int(band[1]), int(band[2] or band[1])
    elif band := _AGE_AND_OVER.fullmatch(typed):
        low = int(band[1] or band[2])
        high = max(low, open_end)
    elif band := _OVER_AN_AGE.fullmatch(typed):
        low = int(band[1]) + 1
        high = max(low, open_end)
    elif band := _UNDER_AN_AGE.fullmatch(typed):
        high = int(band[1]) - 1
        low = min(_ADULT, high)
    else:
        raise _not_an_age(text)
    if low < 1 or high < low or high > _OLDEST:
        raise _not_an_age(text)
    return range(low, high + 1)


def _not_an_age(text: str) -> InputError:
    return InputError(f"'{text}' is not an age.", "Write it like 34, 25-44 or 60+.")


def clean_column(attribute: str, cells: Sequence[str], place: Callable[[int], str]) -> list[str]:
    """Each cell as it enters a prompt. `place` words a row's place in its file."""
    others = set(cells) - {"", "NA"}
    among_codes = bool(others) and all(_COUNTRY_CODE.fullmatch(cell) for cell in others)
    cleaned = []
    for row, cell in enumerate(cells):
        try:
            cleaned.append(clean(attribute, cell, among_codes=among_codes))
        except InputError as error:
            raise error.within(place(row)) from None
    return cleaned


def clean(attribute: str, value: str, *, among_codes: bool = False) -> str:
    """A persona's value as it enters a prompt. Empty where the cell says that it is missing."""
    value = " ".join(value.split())
    # As a place, or among codes such as DE and ZA, NA is Namibia or North America.
    is_a_place = among_codes or not _PLACES.isdisjoint(attribute.split())
    is_a_place_named_na = is_a_place and value == "NA"
    if not value or (_MISSING.fullmatch(value) and not is_a_place_named_na):
        return ""
    if attribute == "age":
        ages = age_range(value)
        return str(ages[0]) if len(ages) == 1 else value
    # A postcode is a region and 40000 an income, but one or two digits are a survey's code.
    if attribute in CORE_ATTRIBUTES and re.fullmatch(r"\d\d?(\.0+)?", value):
        raise InputError(
            f"the {attribute} '{value}' is a code.", "Use the label that it stands for."
        )
    return value


def matches(attribute: str, value: str, wanted: Sequence[str]) -> bool:
    """Whether a persona's value is among those that the user typed."""
    if attribute == "age":
        allowed = {age for band in wanted for age in age_range(band, open_end=_OLDEST)}
        return bool(value) and allowed.issuperset(age_range(value))
    return comparable(attribute, value) in [comparable(attribute, typed) for typed in wanted]


def nobody_matches(attribute: str, typed: str, known: Sequence[str]) -> InputError:
    """The error of a filter. `known` has the values that it may quote."""
    listed = f"The values here are: {', '.join(known[:_MOST_VALUES_LISTED])}."
    if not known:
        fix = "A value must match a whole cell."
    elif attribute == "age":
        fix = listed
    else:
        fix = suggest(typed, known, otherwise=listed)
    cause = f"the filter matches nobody with the {attribute} '{typed}'."
    return InputError(cause, fix, location=("filter", attribute))


def comparable(attribute: str, value: str) -> str:
    """One form for spellings that mean the same, such as "$50,000 or more" and "over 50k"."""
    if attribute == "gender":
        value = gender_noun(value)
    value = column_key(value).rstrip(".")
    value = re.sub(r"^(the )?(us )?", "", value)
    value = re.sub(r"^(.*\w) ?(\+|or more)$", r"over \1", value)
    value = value.replace("less than", "under")
    value = re.sub(r"[–—]| to ", "-", value)
    value = value.replace(",000", "k")
    return re.sub(r"[\s$]", "", value)


def amount_of(band: str) -> float | None:
    """A number by which ages or incomes can be put in order, such as the middle of "$50k-$100k"."""
    text = re.sub(r"(?<=\d)[,. ](?=\d{3}\b)", "", band.casefold())
    amounts = _amounts_in(text)
    if not amounts:
        amounts = [level for words, level in _LEVELS.items() if re.search(words, text)]
    if not amounts:
        return None
    middle = sum(amounts) / len(amounts)
    # "Under $25k" must come before a band that starts at $25k.
    is_upper_limit = re.match(r"under|less|below|up to|<", text)
    return middle * 0.75 if is_upper_limit else middle


def _amounts_in(text: str) -> list[float]:
    found = re.findall(r"(\d+(?:\.\d+)?) ?(k|m|million)?\b", text)
    amounts = []
    for digits, unit in found:
        number = float(digits)
        # In "$25-35k", the last unit is that of both ends.
        if not unit and number < 1e3:
            _, unit = found[-1]
        amounts.append(number * _UNITS[unit])
    return amounts
