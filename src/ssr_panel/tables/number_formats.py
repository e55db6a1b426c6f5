"""What a spreadsheet shows for a value under a number format."""

import datetime as dt
import re
from functools import lru_cache

GENERAL, TEXT = "General", "@"

# The formats that a workbook names by number alone (ECMA-376, part 1, 18.8.30). The user's region
# decides the short dates and the currency sign, so those dates are absent and amounts have no sign.
BUILT_IN = {
    1: "0",
    2: "0.00",
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
    48: "##0.0E+0",
    **dict.fromkeys((3, 5, 6, 37, 38, 41, 42), "#,##0"),
    **dict.fromkeys((4, 7, 8, 39, 40, 43, 44), "#,##0.00"),
}

_LITERAL = r'"[^"]*"|\\.|\[[^\]]*\]'
_SHOWN_NUMBER = re.compile(r"(\D*?)-?(\d(?:[\d.,\s]*\d)?)(\D*)")
_MOST_DECIMALS = 15


@lru_cache(maxsize=1 << 16, typed=True)
def display(value: object, code: str) -> str:
    """Where the format can't show the value, the value itself stands in."""
    from xlfmt import format_value

    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and code == GENERAL:
        # A spreadsheet keeps 15 digits, so it shows 0.1 + 0.2 as 0.3.
        return f"{value:.15g}"
    usable = _date_code(code) if isinstance(value, dt.date | dt.time | dt.timedelta) else code
    if usable is None or isinstance(value, str):
        return str(value)
    days = value / dt.timedelta(days=1) if isinstance(value, dt.timedelta) else None
    try:
        text = str(format_value(value if days is None else days, usable)).strip()
    except (ArithmeticError, LookupError, ValueError):
        return str(value)
    return str(value) if text.startswith("####") else text


@lru_cache
def _date_code(code: str) -> str | None:
    """xlfmt drops the dots of dd.mm.yyyy unless they are escaped, and knows only one calendar."""
    if re.search("[beg]", re.sub(_LITERAL, "", code), re.I):
        return None
    return re.sub(rf"({_LITERAL})|([.,](?!0))", lambda found: found[1] or f"\\{found[2]}", code)


def code_like(value: float, text: str) -> str | None:
    """A format that shows `value` with the digits and signs of `text`, if a simple one does."""
    if not (found := _SHOWN_NUMBER.fullmatch(text)):
        return None
    before, number, after = found.groups()
    whole = "0" * len(number) if re.fullmatch(r"0\d+", number) else "0"
    for decimals in range(_MOST_DECIMALS):
        digits = f"{whole}.{'0' * decimals}" if decimals else whole
        code = _quoted(before.lstrip("-")) + digits + _quoted(after)
        if re.sub(r"\D", "", display(value, code)) == re.sub(r"\D", "", number):
            return code
    return None


def _quoted(signs: str) -> str:
    return "".join(sign if sign == "%" else f"\\{sign}" for sign in signs)
