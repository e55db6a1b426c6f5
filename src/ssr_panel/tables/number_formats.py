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

# In a format: quoted text, an escaped character, or a colour or locale in brackets.
_LITERAL = r'"[^"]*"|\\.|\[[^\]]*\]'
# What stands before a number, its digits, and what stands after it.
_SHOWN_NUMBER = re.compile(r"(\D*?)-?(\d(?:[\d.,\s]*\d)?)(\D*)")
_MOST_DECIMALS = 15


@lru_cache(maxsize=1 << 16, typed=True)
def display(value: object, code: str) -> str:
    """`value` in the Excel number format `code`, or plain if the format can't show it."""
    from xlfmt import format_value

    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and code == GENERAL:
        # A spreadsheet keeps 15 digits, so it shows 0.1 + 0.2 as 0.3.
        return f"{value:.15g}"
    usable = _date_code(code) if isinstance(value, dt.date | dt.time | dt.timedelta) else code
    if usable is None or isinstance(value, str):
        return str(value)
    # A spreadsheet keeps a duration as a number of days.
    sheet_value = value / dt.timedelta(days=1) if isinstance(value, dt.timedelta) else value
    try:
        text = str(format_value(sheet_value, usable)).strip()
    except (ArithmeticError, LookupError, ValueError):
        return str(value)
    return str(value) if text.startswith("####") else text


@lru_cache
def _date_code(code: str) -> str | None:
    """A date's format as xlfmt needs it, or None if xlfmt can't show it."""
    # These letters ask for the years or eras of another calendar.
    if re.search("[beg]", re.sub(_LITERAL, "", code), re.I):
        return None

    def escaped(found: re.Match[str]) -> str:
        return found["literal"] or f"\\{found['mark']}"

    # xlfmt drops the dots of dd.mm.yyyy unless they are escaped. That of ss.0 is a decimal point.
    return re.sub(rf"(?P<literal>{_LITERAL})|(?P<mark>[.,](?!0))", escaped, code)


def code_like(value: float, text: str) -> str | None:
    """A format that shows `value` with the digits and signs of `text`, if a simple one does."""
    found = _SHOWN_NUMBER.fullmatch(text)
    if not found:
        return None
    before, number, after = found.groups()
    has_leading_zero = re.fullmatch(r"0\d+", number)
    whole = "0" * len(number) if has_leading_zero else "0"
    for decimals in range(_MOST_DECIMALS):
        digits = f"{whole}.{'0' * decimals}" if decimals else whole
        code = _escaped_signs(before.lstrip("-")) + digits + _escaped_signs(after)
        if re.sub(r"\D", "", display(value, code)) == re.sub(r"\D", "", number):
            return code
    return None


def _escaped_signs(signs: str) -> str:
    return "".join(sign if sign == "%" else f"\\{sign}" for sign in signs)
