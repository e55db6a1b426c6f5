"""Prices as people type them: how many there are, and what they amount to."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ssr_panel.errors import InputError

_AMOUNT = re.compile(r"\d+(?:[.,']\d+| \d{3})*")
# As in 1,29,999.
_INDIAN_GROUPS = r"\d{1,2}(?:,\d\d)+,\d{3}"
# Unlike _AMOUNT, this ends where one well-formed number does, as in "4.99,5.99".
ONE_NUMBER = re.compile(
    # With one mark for thousands, and perhaps another for decimals: 1,299.50 or 1.299,50.
    r"\d{1,3}(?P<thousands>[.,' ])\d{3}(?:(?P=thousands)\d{3})*(?:(?!(?P=thousands))[.,]\d\d?)?"
    r"(?![.,]?\d)"
    rf"|{_INDIAN_GROUPS}(?![.,]?\d)"
    # With no groups: 1299.50.
    r"|\d+(?:[.,]\d+)?"
)
_THOUSANDS_MARK = re.compile(r"(?<!^0)[.,' ](?=\d{3}(?!\d))")
_SURE_SEPARATOR = re.compile(r",\s+|,(?=[$€£])|[;|\n\t]")
_JOINER = r"\s*(?:[,/&]|(?:, *)?\b(?:or|and)\b)?\s*"
_LAST_IN_A_LIST = re.compile(r"^(?:and|or|&)\s+", re.I)
_RANGE = r"\s*(?:[-–—]|\bto\b)\s*"
_SIGN = r"[$¢£¤¥\u20a0-\u20c0元円원฿]"
# "Rs 6" is money, and "RS 6" a car.
_CODE = (
    r"(?<![a-z])(?:usd|eur|gbp|chf|cad|aud|nzd|jpy|cny|inr|brl|mxn|sek|nok|dkk|pln|czk|huf|zar|kr"
    r"|zł|kč|(?-i:[Rr][sp]))(?![a-z])"
)
# These only follow an amount: "Euro 2024" is none.
_CURRENCY_NAME = r"(?:dollars?|euros?|cents?|pence|yen|rupees?|pesos?)(?![a-z])"
_CURRENCY = re.compile(rf"{_SIGN}|{_CODE}|(?<![a-z]){_CURRENCY_NAME}", re.I)
RATE = (
    r"\s*(?:/\s*[^\W\d]|(?:per(?! ?cent)|an?|pro|par|por)\s+\w"
    r"|(?:each|apiece|daily|weekly|monthly|yearly)\b)"
)
_DECIMAL = r"(?<![\w.,])\d+[.,]\d\d(?![.,]?\d)"
MONEY = re.compile(
    rf"(?:{_SIGN}|{_CODE})\.?\s?{_AMOUNT.pattern}"
    # In "iPhone 15 $799", the sign belongs to the number after it.
    rf"|(?<![\d.,]){_AMOUNT.pattern}(?!\s{_SIGN}\d)\s?(?:{_CURRENCY.pattern})"
    # Pence, unlike the lines of a 720p screen, are below 100.
    r"|(?<![\w.,])\d\d?(?-i:p)\b"
    rf"|{_DECIMAL}(?={RATE})"
    rf"|(?P<bare>{_DECIMAL})(?!\s?(?:[^\W\d]|[%°★]|/\s?\d))",
    re.I,
)
# The word before a bare number says what it is: "Version 2.10", or "only 2.10".
_NAMING_WORD = re.compile(r"([^\W\d]+):? +$")
PRICE_WORD = re.compile("price[ds]?|costs?|rrp|msrp|only|just|for|at|from|now|was|is", re.I)
# A threshold, a saving or an extra stands beside any price without contradicting it.
_OTHER_SUM_BEFORE = re.compile(
    r"\b(?:(?<!just )over|above|spend|spending|orders? (?:of|from)|minimum(?: order)?(?: of)?|worth"
    r"|sav(?:e|es|ing|ings)(?: you| of)?(?: up to)?|win|donates?|plus"
    r"|(?:shipping|delivery|postage|deposit)(?: is| costs)?):? +$",
    re.I,
)
_OTHER_SUM_AFTER = re.compile(
    r"\+? +(?:off|or more|(?:cash ?)?back|discount|credit|coupon|voucher|gift card|deposit"
    r"|(?:for )?(?:shipping|delivery|postage)(?! +(?:is +)?(?:included|free))|[mb]illion)\b",
    re.I,
)
_CONTEXT_CHARACTERS = 40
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
    line = line.strip()
    # The words that end "$19, $29, $39 a month" belong to each price, across the commas.
    if len(line) <= _LONGEST_PRICES and (sharing := _split_sharing_words(line)):
        return sharing
    pieces = [piece.strip() for piece in _SURE_SEPARATOR.split(line)]
    prices = []
    for piece in pieces:
        if piece:
            prices += _split_if_alike(_LAST_IN_A_LIST.sub("", piece))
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
        return _split_sharing_words(text) or [text]
    # In "5,10,15,20", nothing tells a comma between numbers from one inside them.
    if "," in gaps and any("," in number for number in numbers):
        return [text]
    return [f"{before}{number}{after}" for number in numbers]


def _split_sharing_words(text: str) -> list[str]:
    """The prices of "$19/$29/$39 a month", each with the words. Empty for any other text."""
    parts = _taken_apart(text)
    if re.search(r"[;|\n\t]|,\s", parts.before + parts.after) or not _repeats_currency(parts):
        return []
    if len(parts.numbers) == 2:
        # In "$49 or $5 a month" and "$10 / $8 for members", the words may be the second's alone.
        is_rate = re.match(RATE, _CURRENCY.sub("", parts.after), re.I)
        if not is_rate or re.search(r"&|\b(?:and|or)\b", parts.gaps[0]):
            return []
    return [f"{parts.before}{number}{parts.after}" for number in parts.numbers]


def _repeats_currency(parts: _Parts) -> bool:
    """Whether only a joiner and the currency stand between each number and the next."""
    opening = re.search(rf"[A-Z]*(?:{_CURRENCY.pattern})\.? ?$", parts.before, re.I)
    closing = re.match(rf" ?(?:{_CURRENCY.pattern})", parts.after, re.I)
    if opening:
        between = _JOINER + re.escape(opening[0])
    elif closing:
        between = re.escape(closing[0]) + _JOINER
    else:
        return False
    return bool(parts.gaps) and all(
        re.fullmatch(between, gap) and not re.search(r"[\n\t]", gap) for gap in parts.gaps
    )


def _could_be_several(text: str) -> bool:
    parts = _taken_apart(text)
    before, numbers, gaps, after = parts
    if not numbers:
        return False
    if len(numbers) == 1:
        return _could_be_a_rising_list(numbers[0], before, after)
    # "$9 and $2 shipping" adds up to one price.
    if _repeats_currency(parts) and not re.search(r"&|\band\b", gaps[0]):
        return True
    # With words on both sides, as in "$4.99/100 g", the second number is a quantity.
    is_price_and_quantity = before and after and len(numbers) == 2
    if not is_price_and_quantity and all(re.fullmatch(_JOINER, gap) for gap in gaps):
        return True
    gap_of_a_range = f"(?:{re.escape(after)})?{_RANGE}(?:{re.escape(before)})?"
    return any(re.fullmatch(gap_of_a_range, gap) for gap in gaps)


def _could_be_a_rising_list(number: str, before: str, after: str) -> bool:
    """As "99,149" and "10,15" could, but not "1,299", "$249,500", "24,50" or "€10,15"."""
    groups = re.split("[, ]", number)
    are_whole_numbers = all(group.isdigit() and not group.startswith("0") for group in groups)
    if len(groups) < 2 or not are_whole_numbers:
        return False
    has_currency = bool(_CURRENCY.search(f"{before} {after}"))
    if len(groups) == 2 and len(groups[1]) == 3 and "," in number and has_currency:
        return False
    if len(groups) == 2 and len(groups[1]) == 2:
        are_usual_cents = int(groups[1]) == 50 or int(groups[1]) >= 90
        # Dollars and pounds are written with a decimal point.
        takes_decimal_comma = bool(after) or (has_currency and before not in ("$", "£"))
        if are_usual_cents or takes_decimal_comma:
            return False
    steps = pairwise(int(group) for group in groups)
    return all(higher > lower and higher <= _STEEPEST_STEP * lower for lower, higher in steps)


def _taken_apart(text: str) -> _Parts:
    found = list(ONE_NUMBER.finditer(text))
    if not found:
        return _Parts(before=text, numbers=[], gaps=[], after="")
    return _Parts(
        before=text[: found[0].start()],
        numbers=[number[0] for number in found],
        gaps=[text[first.end() : second.start()] for first, second in pairwise(found)],
        after=text[found[-1].end() :],
    )


def price_in(text: str, prices: Sequence[str]) -> str | None:
    """The first amount in a text that would be taken for its price.

    That is one in a usual currency or in the words of `prices`.
    """
    return next((amount[0] for amount in amounts_in(text, prices)), None)


def amounts_in(text: str, prices: Sequence[str] = ()) -> list[re.Match[str]]:
    """Those that could be the price, unlike a saving or a threshold."""
    amounts = list(MONEY.finditer(text))
    for price in prices:
        before, numbers, _, after = _taken_apart(price)
        if len(numbers) == 1 and (before or after):
            alike = rf"(?<![\w.,]){re.escape(before)}{_AMOUNT.pattern}{re.escape(after)}(?!\w)"
            amounts += re.finditer(alike, text, re.I)
    return [amount for amount in amounts if _reads_as_the_price(amount)]


def _reads_as_the_price(amount: re.Match[str]) -> bool:
    text, start = amount.string, amount.start()
    before = text[max(0, start - _CONTEXT_CHARACTERS) : start]
    if _OTHER_SUM_BEFORE.search(before) or _OTHER_SUM_AFTER.match(text, amount.end()):
        return False
    word = _NAMING_WORD.search(before)
    if amount.lastgroup == "bare" and word:
        return bool(PRICE_WORD.fullmatch(word[1])) or amount[0].endswith("99")
    return True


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
    return as_number(numbers[0]) if len(numbers) == 1 else None


def as_number(written: str) -> float | None:
    digits = _THOUSANDS_MARK.sub("", written)
    if re.fullmatch(_INDIAN_GROUPS, written):
        digits = written.replace(",", "")
    try:
        return float(digits.replace(",", "."))
    except ValueError:
        return None
