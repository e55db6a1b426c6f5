"""The one price that a concept asks, for a persona to guess and compare with.

A wrong price misleads every persona, while none only leaves the concept without a comparison. So
anything doubtful gives none, and the report says which concepts have which.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ssr_panel.study.prices import MONEY, ONE_NUMBER, PRICE_WORD, RATE, amounts_in, as_number

_BLANK = "___"
_SIGNS_THAT_CAN_LEAD = ("€", "$", "£", "¥", "₹")
_HUNDREDTHS = re.compile(r"\s?(?:¢|(?:p|pence|cents?)\b)", re.I)
_MULTIPLE = re.compile(r"\s?(?:%|(?:k|m|bn|thousand|[mb]illion)\b)", re.I)
# A price in prose opens a clause or follows a word such as "for", and little else comes after it.
_BEFORE_A_PRICE = re.compile(
    rf"(?:^|[.,;:!?(\n–—\d-]|\b(?:{PRICE_WORD.pattern}|für|pour|por|per|à))\s*$", re.I
)
_AFTER_A_PRICE = re.compile(rf"\s*(?:$|[.,;!?()\n–—/]|(?:for|with|including)\b|\d)|{RATE}", re.I)
_IN_ANOTHER_CURRENCY = re.compile(rf"(?:\D{{0,3}})(?:{ONE_NUMBER.pattern})(?: ?[^\W\d]+)?")


@dataclass(frozen=True)
class AskingPrice:
    """It is written as `before`, `number` and `after`, such as "", "4,50" and " €"."""

    before: str
    number: str
    after: str
    amount: float
    hidden_in: str = ""
    """The concept's text, with a blank for the number. Its currency and "a week" stay."""

    def __str__(self) -> str:
        return self.with_number(self.number)

    def with_number(self, number: str) -> str:
        return f"{self.before}{number}{self.after}"

    @property
    def blank(self) -> str:
        # A small model guesses far too high where the sign follows the number.
        sign = self.after.strip()
        if sign in _SIGNS_THAT_CAN_LEAD and not self.before:
            return f"{sign}{_BLANK}"
        return self.with_number(_BLANK)

    def guessed_in(self, reply: str) -> "AskingPrice | None":
        """None if the reply has no amount in this price's unit."""
        found = MONEY.search(reply) or ONE_NUMBER.search(reply)
        guess = _read(found) if found else None
        if not (guess and guess.amount):
            return None
        names_a_unit = bool(guess.before or guess.after)
        if names_a_unit and guess._is_in_hundredths != self._is_in_hundredths:
            return None
        return replace(guess, before=self.before, after=self.after)

    def times_guess(self, reply: str) -> float | None:
        guess = self.guessed_in(reply)
        return self.amount / guess.amount if guess else None

    @property
    def _is_in_hundredths(self) -> bool:
        return bool(_HUNDREDTHS.match(self.after))


def asking_prices(shown: Sequence[tuple[str, str | None]]) -> list[AskingPrice | None]:
    """For one concept: its text at each of its listed prices, or its one text and None."""
    found = [_asking_price(text, price) for text, price in shown]
    # "Free" has no currency to guess in, so it shares the guess at another price.
    paid = next(filter(None, found), None)
    free = replace(paid, number="0", amount=0.0) if paid else None
    return [
        free if price and price.casefold() == "free" else asked
        for (_, price), asked in zip(shown, found, strict=True)
    ]


def _asking_price(text: str, listed: str | None) -> AskingPrice | None:
    price = _in_a_listed_price(listed) if listed else _in_prose(text)
    if not price:
        return None
    whole_amount = rf"(?<![\d.,]){re.escape(str(price))}(?![.,]?\d)"
    return replace(price, hidden_in=re.sub(whole_amount, lambda _: price.blank, text))


def _in_a_listed_price(price: str) -> AskingPrice | None:
    amounts = amounts_in(price)
    if len(amounts) > 1:
        return None
    found = amounts[0] if amounts else _IN_ANOTHER_CURRENCY.fullmatch(price)
    return _read(found) if found else None


def _in_prose(text: str) -> AskingPrice | None:
    amounts = amounts_in(text)
    # Of several amounts, one may be a rival's or last year's.
    if len({amount[0] for amount in amounts}) != 1:
        return None
    for amount in amounts:
        price, start = _read(amount), amount.start()
        opens = _BEFORE_A_PRICE.search(text, max(start - 20, 0), start)
        if price and opens and _AFTER_A_PRICE.match(text, start + len(str(price))):
            return price
    return None


def _read(found: re.Match[str]) -> AskingPrice | None:
    """None for the likes of "$50k" and "$.99", whose digits are not the amount."""
    number = ONE_NUMBER.search(found.string, found.start(), found.end())
    if not number or _MULTIPLE.match(found.string, number.end()):
        return None
    before = found.string[found.start() : number.start()]
    amount = as_number(number[0])
    if amount is None or re.fullmatch(r"\W?\.", before):
        return None
    after = found.string[number.end() : found.end()]
    # In "$4.99 100 g", the match runs on into the quantity.
    return AskingPrice(before, number[0], "" if re.search(r"\d", after) else after, amount)
