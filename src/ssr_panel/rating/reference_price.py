"""A persona first guesses a concept's price, and is then told how the real one compares.

A small model calls almost any price reasonable, since it can't compare two numbers. It does know
roughly what things cost, and it does respond to "far more than you expected".
"""

import re

from ssr_panel.models.protocols import Reply
from ssr_panel.rating.screening import screen
from ssr_panel.record.rows import Screened
from ssr_panel.study.prices import Money, first_number

TOKENS_FOR_A_GUESS = 12
_BLANK = "___"
_SIGNS_THAT_CAN_LEAD = ("€", "$", "£", "¥", "₹")
# For a price of less than so many times the guess.
_COMPARISONS = {
    0.45: "far less than",
    0.7: "much less than",
    0.88: "a little less than",
    1.14: "about the same as",
    1.4: "a little more than",
    2.0: "much more than",
}


def hidden(text: str, price: Money) -> str:
    """The text with a blank for the price's number. Its currency and "a week" stay."""
    whole_amount = rf"(?<![\d.,]){re.escape(str(price))}(?![.,]?\d)"
    return re.sub(whole_amount, lambda _: _blank(price), text)


def question(price: Money) -> str:
    # Asked for a bare number, a small model often says 200 or 900 of a toothpaste.
    return (
        "What would you expect the missing price to be? Give your best guess in the form "
        f"{_blank(price)}, with no words."
    )


def _blank(price: Money) -> str:
    # It also guesses far too high where the sign follows the number.
    sign = price.after.strip()
    if sign in _SIGNS_THAT_CAN_LEAD and not price.before:
        return f"{sign}{_BLANK}"
    return price.with_number(_BLANK)


def take_any_guess(reply: Reply) -> Screened:
    """A persona that names no amount still gives its opinion, with nothing to compare with."""
    return Screened(screen(reply).text)


def comparison(price: Money, guess: str) -> str:
    """One sentence, or nothing if the guess has no amount. Only its number is passed on."""
    expected, ratio = first_number(guess), price.times(guess)
    if expected is None or ratio is None:
        return ""
    words = next((words for bound, words in _COMPARISONS.items() if ratio < bound), "far more than")
    return (
        f"You expected to pay about {price.with_number(expected.number)}, "
        f"so {price} is {words} you expected."
    )
