"""Reading a rating that a model gave as a number. What isn't clear is excluded, never guessed."""

import re

from ssr_panel.models.protocols import Reply
from ssr_panel.rating.screening import screen
from ssr_panel.record.rows import Screened
from ssr_panel.study.design import Item
from ssr_panel.tables.cells import bare

_NUMBER = r"(?<![\w$€£.,#])-?\d+(?:[.,]\d+)?"
_SPELT = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
_OUT_OF = re.compile(r"(?<=\d)\s*(?:/|out of|von)\s*(\d+)")
_HEDGED = re.compile(rf"{_NUMBER}\s*(?:[-–]|or|to|and|oder|bis|,)\s*(?:maybe |an? )*\d+(?!\d|-\w)")
# After a rating comes a stop or a reason. Any other word makes it an amount, as in "3 tubes".
_ENDS = (
    r"(?=\s*(?:[.,:;!)\]=}](?!\d)|[-–—]\s|\(|\n|$)"
    r"|\s+(?:because|as|since|for|on|but|weil|stars?)\b)"
)
_LEAD_IN = r"(?:rating|answer|score|number|rate|give|say|choose|pick|go with|is|be|an?)"
_OPENING = re.compile(rf"[\s(\[{{]*(?:{_LEAD_IN}\W+)?({_NUMBER}){_ENDS}")
# Further in, only a number that is called a rating is one. "As a mother of 3" is not.
_STATED = re.compile(rf"\b{_LEAD_IN}\b(?:\W+(?:it|this|an?|as|product))*\W+({_NUMBER}){_ENDS}")
_SECOND_THOUGHTS = re.compile(
    r"\b(?:actually|maybe|or|rather|make that|instead|wait)\W+(?:an? )?\d|\d for\b.*\d for\b"
    r"|\d \([^)]*\) to \d"
)


def screen_rating(reply: Reply, item: Item) -> Screened:
    screened = screen(reply)
    if screened.excluded not in (None, "no words"):
        return screened
    point = read_point(screened.text, item)
    return Screened(screened.text, "no clear rating" if point is None else None, point)


def read_point(reply: str, item: Item) -> int | None:
    """The place on the scale, from 0."""
    labels = {bare(label): at for at, label in enumerate(item.labels)}
    text = re.sub(r"[*_`\"]", "", reply.casefold()).strip()
    if bare(text) in labels and not re.search(r"\d", text):
        return labels[bare(text)]
    text = str(_SPELT.index(bare(text))) if bare(text) in _SPELT else text
    if any(int(top) != item.end for top in _OUT_OF.findall(text)):
        return None
    whole_scale = rf"(?<!\d)\(?{item.start}\s*(?:[-–]|to|bis)\s*{item.end}(?!\d)\)?"
    text = re.sub(whole_scale, "", _OUT_OF.sub(".", text))
    is_a_list = len(re.findall(r"^\W*\d+\s*[-.:)=]", text, re.M)) > 1
    if is_a_list or _SECOND_THOUGHTS.search(text):
        return None
    opening = _OPENING.match(text)
    numbers = {*_STATED.findall(text), *(opening.groups() if opening else ())}
    if len(numbers) != 1 or _HEDGED.search(text) or re.search(r"\bnot (an? )?\d", text):
        return None
    number = float(numbers.pop().replace(",", "."))
    point = int(number) - item.start
    if not number.is_integer() or not 0 <= point < len(item.labels):
        return None
    # "2 - Definitely would" says two things.
    beside = bare(re.sub(r"\d", "", re.split(r"(?<=[a-z])[.\n]", text)[0]))
    return point if labels.get(beside, point) == point else None
