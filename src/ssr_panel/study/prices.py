"""Prices as people type them: how many there are, and what they amount to."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ssr_panel.errors import InputError

_AMOUNT = re.compile(r"\d+(?:[.,']\d+| \d{3})*")
# Unlike _AMOUNT, this ends where one well-formed number does, as in "4.99,5.99".
_ONE_NUMBER = re.compile(
    # With one mark for thousands, and perhaps another for decimals: 1,299.50 or 1.299,50.
    r"\d{1,3}(?P<thousands>[.,' ])\d{3}(?:(?P=thousands)\d{3})*(?:(?!(?P=thousands))[.,]\d\d?)?"
    r"(?![.,]?\d)"
    # In India's groups: 1,29,999.
    r"|\d{1,2}(?:,\d\d)+,\d{3}(?![.,]?\d)"
    # With no groups: 1299.50.
    r"|\d+(?:[.,]\d+)?"
)
_THOUSANDS_MARK = re.compile(r"(?<!^0)[.,' ](?=\d{3}(?!\d))")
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
# In a list of prices to test, one is seldom more than this many times the one before.
_STEEPEST_STEP = 3


class _Parts(NamedTuple):
    """A text, cut at its numbers."""

    before: str
    numbers: list[str]
    gaps: list[str]
    """What lies between one number and the next."""
    after: str


def split_prices(typed: object) -> object:
    """Each price in one line of text, or in each item of a list. Other values pass unchanged."""
    if isinstance(typed, str):
        return _prices_in_line(typed)
    if not isinstance(typed, list | tuple):
        return typed
    prices: list[object] = []
    for item in typed:
        if isinstance(item, str):
            prices.extend(_split_if_alike(item))
        else:
            prices.append(item)
    return prices


def _prices_in_line(line: str) -> list[str]:
    pieces = [piece.strip() for piece in _SURE_SEPARATOR.split(line.strip())]
    prices = []
    for piece in pieces:
        if piece:
            prices += _split_if_alike(piece)
    has_no_separator = len(pieces) == 1
    if has_no_separator and len(prices) == 1 and _could_be_several(prices[0]):
        raise InputError(
            f"'{prices[0]}' could be one price or several.",
            "Put a semicolon after each price, as in $4.99; $5.99;",
        )
    return prices


def _split_if_alike(text: str) -> list[str]:
    """Several prices, if the same words stand around each number: "$19 a week / $29 a week"."""
    if len(text) > _LONGEST_PRICES:
        raise InputError(f"a price is over {_LONGEST_PRICES:,} characters.", "Shorten it.")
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
    if not numbers:
        return False
    if len(numbers) == 1:
        return _could_be_a_rising_list(numbers[0], has_currency_after=bool(after))
    # With words on both sides, as in "$4.99/100 g", the second number is a quantity.
    has_words_on_both_sides = before and after
    if not has_words_on_both_sides and all(re.fullmatch(_JOINER, gap) for gap in gaps):
        return True
    gap_of_a_range = f"(?:{re.escape(after)})?{_RANGE}(?:{re.escape(before)})?"
    return any(re.fullmatch(gap_of_a_range, gap) for gap in gaps)


def _could_be_a_rising_list(number: str, *, has_currency_after: bool) -> bool:
    """As "99,149" and "10,15" could, but not "1,299", "25,000" or "49,90"."""
    groups = re.split("[, ]", number)
    are_whole_numbers = all(group.isdigit() and not group.startswith("0") for group in groups)
    if len(groups) < 2 or not are_whole_numbers:
        return False
    ends_in_cents = len(groups[-1]) == 2 and (has_currency_after or int(groups[-1]) >= 90)
    if ends_in_cents:
        return False
    steps = pairwise(int(group) for group in groups)
    return all(higher > lower and higher <= _STEEPEST_STEP * lower for lower, higher in steps)


def _taken_apart(text: str) -> _Parts:
    found = list(_ONE_NUMBER.finditer(text))
    if not found:
        return _Parts(before=text, numbers=[], gaps=[], after="")
    return _Parts(
        before=text[: found[0].start()],
        numbers=[number[0] for number in found],
        gaps=[text[first.end() : second.start()] for first, second in pairwise(found)],
        after=text[found[-1].end() :],
    )


def price_in(text: str, prices: Sequence[str]) -> str | None:
    """The first amount of money in a text, in a usual currency or in the words of `prices`."""
    if money := _MONEY.search(text):
        return money[0]
    for price in prices:
        before, numbers, _, after = _taken_apart(price)
        if len(numbers) == 1 and (before or after):
            alike = rf"(?<![\w.,]){re.escape(before)}{_AMOUNT.pattern}{re.escape(after)}(?!\w)"
            if money := re.search(alike, text, re.I):
                return money[0]
    return None


def price_amounts(prices: Sequence[str]) -> list[float] | None:
    """Their numbers, if each has one and the words around it are the same, as in "$9 a month"."""
    amounts = []
    units = set()
    for price in prices:
        if price.casefold() == "free":
            amounts.append(0.0)
            continue
        amount = _only_amount(price)
        if amount is None:
            return None
        amounts.append(amount)
        words = _AMOUNT.sub("", price).split()
        units.add("".join(words))
    return amounts if len(units) <= 1 else None


def _only_amount(price: str) -> float | None:
    numbers = _AMOUNT.findall(price)
    if len(numbers) != 1:
        return None
    digits = _THOUSANDS_MARK.sub("", numbers[0])
    try:
        return float(digits.replace(",", "."))
    except ValueError:
        return None
