"""Whether the text that a workbook shows for a value leaves out a part of it."""

import datetime as dt
import re
from collections import Counter

# A spreadsheet reads a year of two digits as one of these.
_SHORT_YEARS = range(1930, 2030)
_MONTH_NAME = re.compile(r"[^\W\d]{3}")
_HALF_OF_DAY = re.compile(r"\b[ap]\.?m\b", re.I)


def hides_a_part(text: str, value: object) -> bool:
    """As "2.68" does of 2.675 and "Mar-24" of a day, but not "£4.50" of 4.5 or "02134" of 2134."""
    if isinstance(value, bool):
        return False
    if isinstance(value, int | float):
        return _hides_digits(text, value)
    if isinstance(value, dt.date | dt.time | dt.timedelta):
        shown = Counter(int(digits) for digits in re.findall(r"\d{1,9}", text))
        return not Counter(_numbers_to_show(value, text)) <= shown
    return False


def _hides_digits(text: str, number: float) -> bool:
    if not text or (number < 0 and not re.search("[-−(]", text)):
        return True
    # A spreadsheet keeps 15 digits. Zeros at the ends depend on the unit, as in 15% for 0.15.
    mantissa, _, _ = f"{abs(number):.14e}".partition("e")
    significant = mantissa.replace(".", "").strip("0")
    return significant not in re.sub(r"\D", "", text)


def _numbers_to_show(value: dt.date | dt.time | dt.timedelta, text: str) -> list[int]:
    """The parts of a date or time that aren't zero, in the style that `text` has."""
    numbers = []
    if isinstance(value, dt.date):
        is_year_short = value.year in _SHORT_YEARS and str(value.year) not in text
        numbers += [value.year % 100 if is_year_short else value.year, value.day]
        if not _MONTH_NAME.search(text):
            numbers.append(value.month)
    if isinstance(value, dt.datetime | dt.time):
        hour = value.hour % 12 if _HALF_OF_DAY.search(text) else value.hour
        numbers += [hour, value.minute, value.second, value.microsecond // 1000]
    if isinstance(value, dt.timedelta):
        hours, rest = divmod(abs(value), dt.timedelta(hours=1))
        numbers += [hours, *divmod(rest.seconds, 60), rest.microseconds // 1000]
    return [number for number in numbers if number]
