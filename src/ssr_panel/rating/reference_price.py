"""A persona first guesses a concept's price, and is then told how the real one compares.

A small model calls almost any price reasonable, since it can't compare two numbers. It does know
roughly what things cost, and it does respond to "far more than you expected".
"""

from ssr_panel.models.protocols import Reply
from ssr_panel.rating.screening import screen
from ssr_panel.record.rows import Screened
from ssr_panel.study.asking_price import AskingPrice

TOKENS_FOR_A_GUESS = 12
# For a price of less than so many times the guess.
_COMPARISONS = {
    0.45: "far less than",
    0.7: "much less than",
    0.88: "a little less than",
    1.14: "about the same as",
    1.4: "a little more than",
    2.0: "much more than",
}


def question(price: AskingPrice) -> str:
    # Asked for a bare number, a small model often says 200 or 900 of a toothpaste.
    return (
        "What would you expect the missing price to be? Give your best guess in the form "
        f"{price.blank}, with no words."
    )


def take_any_guess(reply: Reply) -> Screened:
    """A persona that names no amount still gives its opinion, with nothing to compare with."""
    return Screened(screen(reply).text)


def comparison(price: AskingPrice, guess: str) -> str:
    """One sentence, or nothing if the guess has no amount. Only its number is passed on."""
    expected = price.guessed_in(guess)
    if not expected:
        return ""
    ratio = price.amount / expected.amount
    words = next((words for bound, words in _COMPARISONS.items() if ratio < bound), "far more than")
    return f"You expected to pay about {expected}, so {price} is {words} you expected."
