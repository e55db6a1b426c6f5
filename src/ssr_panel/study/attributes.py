"""The values of personas' attributes: age ranges, and when two spellings mean the same."""

import re
from collections.abc import Callable, Sequence

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import column_key

CORE_ATTRIBUTES = ("age", "gender", "income", "region", "ethnicity")

_OPEN_BAND_ENDS_AT = 85
_OLDEST = 120
_MISSING = re.compile(
    r"#?n/?a|<na>|nan|null|-|-9+|unknown|don.t know|refused|prefer not to (say|answer)", re.I
)
_PLACES = {"region", "country", "market", "continent", "territory", "nationality"}
_COUNTRY_CODE = re.compile("[A-Z]{2}")
_GENDERS = {
    **dict.fromkeys(("f", "female", "females", "woman", "women"), "woman"),
    **dict.fromkeys(("m", "male", "males", "man", "men"), "man"),
}


def gender_noun(value: str) -> str:
    return _GENDERS.get(column_key(value).rstrip("."), value)


def age_range(text: str, *, open_end: int = _OPEN_BAND_ENDS_AT) -> range:
    """The ages in `34`, `25-44`, `25 to 44`, `60+` or `under 30`."""
    typed = re.sub(r"\s*years?( old)?|[.,]0+$", "", text.casefold()).strip()
    if band := re.fullmatch(r"(\d+)(?:\s*(?:[-–—−]|to)\s*(\d+))?", typed):
        low, high = int(band[1]), int(band[2] or band[1])
    elif band := re.fullmatch(
        r"(\d+)\s*(?:\+|(?:and|or) (?:over|older|up|above))|>= ?(\d+)", typed
    ):
        low = int(band[1] or band[2])
        high = max(low, open_end)
    elif band := re.fullmatch(r"(?:over|>) ?(\d+)", typed):
        low = int(band[1]) + 1
        high = max(low, open_end)
    elif band := re.fullmatch(r"(?:under|<) ?(\d+)", typed):
        high = int(band[1]) - 1
        low = min(18, high)
    else:
        low = high = 0
    if not 0 < low <= high <= _OLDEST:
        raise InputError(f"'{text}' is not an age. Write it like 34, 25-44 or 60+.")
    return range(low, high + 1)


def clean_column(attribute: str, cells: Sequence[str], place: Callable[[int], str]) -> list[str]:
    """Each cell as it enters a prompt. `place` words a row's place in its file."""
    others = set(cells) - {"", "NA"}
    among_codes = len(others) > 0 and all(map(_COUNTRY_CODE.fullmatch, others))
    cleaned = []
    for row, cell in enumerate(cells):
        try:
            cleaned.append(clean(attribute, cell, among_codes=among_codes))
        except InputError as error:
            raise InputError(f"{place(row)}: {error}") from None
    return cleaned


def clean(attribute: str, value: str, *, among_codes: bool = False) -> str:
    """A persona's value as it enters a prompt. Empty where the cell says that it is missing."""
    value = " ".join(value.split())
    # As a place, or among codes such as DE and ZA, NA is Namibia or North America.
    is_a_place = among_codes or not _PLACES.isdisjoint(attribute.split())
    if not value or (_MISSING.fullmatch(value) and not (is_a_place and value == "NA")):
        return ""
    if attribute == "age":
        ages = age_range(value)
        return str(ages[0]) if len(ages) == 1 else value
    # A postcode is a region and 40000 an income, but one or two digits are a survey's code.
    if attribute in CORE_ATTRIBUTES and re.fullmatch(r"\d\d?(\.0+)?", value):
        raise InputError(f"the {attribute} '{value}' is a code. Use the label that it stands for.")
    return value


def matches(attribute: str, value: str, wanted: Sequence[str]) -> bool:
    """Whether a persona's value is among those that the user typed."""
    if attribute == "age":
        allowed = {age for band in wanted for age in age_range(band, open_end=_OLDEST)}
        return bool(value) and allowed.issuperset(age_range(value))
    return plain(attribute, value) in [plain(attribute, each) for each in wanted]


def plain(attribute: str, value: str) -> str:
    if attribute == "gender":
        value = gender_noun(value)
    value = re.sub(r"^(the )?(us )?", "", column_key(value).rstrip("."))
    value = re.sub(r"^(.*\w) ?(\+|or more)$", r"over \1", value).replace("less than", "under")
    return re.sub(r"[\s$]", "", re.sub(r"[–—]| to ", "-", value).replace(",000", "k"))


def amount_of(band: str) -> float | None:
    """A number by which ages or incomes can be put in order, such as the middle of "$50k-$100k"."""
    text = re.sub(r"(?<=\d)[,. ](?=\d{3}\b)", "", band.casefold())
    found = re.findall(r"(\d+(?:\.\d+)?) ?(k|m|million)?\b", text)
    units = [{"": 1, "k": 1e3}.get(unit, 1e6) for _, unit in found]
    # In "$25-35k", the unit is that of both ends.
    amounts = [
        float(n) * (units[-1] if not unit and float(n) < 1e3 else own)
        for (n, unit), own in zip(found, units, strict=True)
    ]
    if not amounts:
        levels = (("low", 1.0), ("mid|medium|moderate", 2.0), ("high|upper", 3.0))
        amounts = [level for words, level in levels if re.search(words, text)]
    if not amounts:
        return None
    below = re.match(r"under|less|below|up to|<", text)
    return sum(amounts) / len(amounts) * (0.75 if below else 1)
