"""Prices as people type them: how many there are, and what they amount to."""

import re
from collections.abc import Sequence
from itertools import pairwise

_AMOUNT = re.compile(r"\d+(?:[.,']\d+| \d{3})*")
# Unlike _AMOUNT, this ends where one well-formed number does, as in "4.99,5.99".
_ONE_NUMBER = re.compile(
    r"\d{1,3}(?P<thousands>[.,' ])\d{3}(?:(?P=thousands)\d{3})*(?:(?!(?P=thousands))[.,]\d\d?)?"
    r"(?![.,]?\d)|\d{1,2}(?:,\d\d)+,\d{3}(?![.,]?\d)|\d+(?:[.,]\d+)?"
)
_SURE_SEPARATOR = re.compile(r",\s+|,(?=[$€£])|[;|\n\t]")
_JOINER = r"\s*(?:[,/&]|\bor\b|\band\b)?\s*"
_RANGE = r"\s*(?:[-–—]|\bto\b)\s*"
_CURRENCY = (
    r"(?:[$¢£¤¥\u20a0-\u20c0元円원฿]|(?<![a-z])(?:usd|eur|gbp|chf|cad|aud|nzd|jpy|cny|inr|brl|mxn|sek"
    r"|nok|dkk|pln|czk|huf|zar|kr|zł|kč|rs|rp|dollars?|euros?|cents?|yen|rupees?|pesos?)(?![a-z]))"
)
_MONEY = re.compile(
    rf"{_CURRENCY}\.?\s?{_AMOUNT.pattern}|(?<![\d.,]){_AMOUNT.pattern}\s?{_CURRENCY}"
    # With two decimals and no unit after it, a number is a price too.
    r"|(?<![\w.,])\d+[.,]\d\d(?![.,]?\d|\s?[^\W\d]|\s?%)",
    re.I,
)
_LONGEST_PRICES = 5_000


def split_prices(typed: object) -> object:
    """Each price in one line of text, or in each item of a list. Raises ValueError in doubt."""
    if isinstance(typed, list | tuple):
        prices: list[object] = []
        for item in typed:
            prices += _like_prices(item) if isinstance(item, str) else [item]
        return prices
    if not isinstance(typed, str):
        return typed
    parts = [part.strip() for part in _SURE_SEPARATOR.split(typed.strip())]
    found = [price for part in parts if part for price in _like_prices(part)]
    if len(parts) == len(found) == 1 and _could_be_several(found[0]):
        raise ValueError(
            f"'{found[0]}' could be one price or several. Put a semicolon after each price, as in "
            "$4.99; $5.99;"
        )
    return found


def _like_prices(text: str) -> list[str]:
    """Several prices, if the same words stand around each number: "$19 a week / $29 a week"."""
    if len(text) > _LONGEST_PRICES:
        raise ValueError(f"a price is over {_LONGEST_PRICES:,} characters. Shorten it.")
    before, numbers, gaps, after = _taken_apart(text)
    same_words = re.escape(after) + _JOINER + re.escape(before)
    if len(numbers) < 2 or not all(re.fullmatch(same_words, gap) for gap in gaps):
        return [text]
    # In "5,10,15,20", nothing tells a comma between numbers from one inside them.
    if "," in gaps and any("," in number for number in numbers):
        return [text]
    return [f"{before}{number}{after}" for number in numbers]


def _could_be_several(text: str) -> bool:
    before, numbers, gaps, after = _taken_apart(text)
    if len(numbers) == 1:
        return _could_be_a_rising_list(numbers[0], has_currency_after=bool(after))
    # With words on both sides, as in "$4.99/100 g", the second number is a quantity.
    if gaps and not (before and after) and all(re.fullmatch(_JOINER, gap) for gap in gaps):
        return True
    a_range = f"(?:{re.escape(after)})?{_RANGE}(?:{re.escape(before)})?"
    return any(re.fullmatch(a_range, gap) for gap in gaps)


def _could_be_a_rising_list(number: str, *, has_currency_after: bool) -> bool:
    """As "99,149" and "10,15" could, but not "1,299", "25,000" or "49,90"."""
    groups = re.split("[, ]", number)
    if len(groups) < 2 or not all(group.isdigit() and group[0] != "0" for group in groups):
        return False
    if len(groups[-1]) == 2 and (has_currency_after or int(groups[-1]) >= 90):
        return False
    return all(low < high <= 3 * low for low, high in pairwise(map(int, groups)))


def _taken_apart(text: str) -> tuple[str, list[str], list[str], str]:
    """What precedes the first number, the numbers, what lies between them, and what follows."""
    found = list(_ONE_NUMBER.finditer(text))
    if not found:
        return text, [], [], ""
    gaps = [text[first.end() : second.start()] for first, second in pairwise(found)]
    return text[: found[0].start()], [each[0] for each in found], gaps, text[found[-1].end() :]


def price_in(text: str, prices: Sequence[str]) -> str | None:
    """The first amount of money in a text, in a usual currency or in the words of `prices`."""
    if money := _MONEY.search(text):
        return money[0]
    for before, numbers, _, after in map(_taken_apart, prices):
        if len(numbers) == 1 and (before or after):
            alike = rf"(?<![\w.,]){re.escape(before)}{_AMOUNT.pattern}{re.escape(after)}(?!\w)"
            if money := re.search(alike, text, re.I):
                return money[0]
    return None


def price_amounts(prices: Sequence[str]) -> list[float] | None:
    """Their numbers, if each has one and the words around it are the same, as in "$9 a month"."""
    priced = [each for each in prices if each.casefold() != "free"]
    numbers = [_AMOUNT.findall(each) if each in priced else ["0"] for each in prices]
    units = {"".join(_AMOUNT.sub("", each).split()) for each in priced}
    if any(len(each) != 1 for each in numbers) or len(units) > 1:
        return None
    digits = (re.sub(r"(?<!^0)[.,' ](?=\d{3}(?!\d))", "", each) for (each,) in numbers)
    try:
        return [float(each.replace(",", ".")) for each in digits]
    except ValueError:
        return None
