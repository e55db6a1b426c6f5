"""Reading a rating that a model gave as a number. What isn't clear is excluded, never guessed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ssr_panel.models.protocols import Reply
from ssr_panel.rating.scorer import Scores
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
NO_CLEAR_RATING = "no clear rating"


@dataclass(frozen=True)
class NumberScorer:
    """Puts all of a reply's share on the point that it names."""

    item: Item

    @property
    def description(self) -> Mapping[str, object]:
        return {"scorer": "number", "labels": self.item.labels, "start": self.item.start}

    def score(self, texts: Sequence[str]) -> Scores:
        distributions = np.zeros((len(texts), len(self.item.labels)))
        flags: list[str | None] = []
        for row, text in enumerate(texts):
            point = read_point(text, self.item)
            if point is None:
                distributions[row] = np.nan
                flags.append(NO_CLEAR_RATING)
            else:
                distributions[row, point] = 1
                flags.append(None)
        return Scores(distributions, flags)

    def screen(self, reply: Reply) -> Screened:
        """So that an unclear reply is asked again."""
        screened = screen(reply)
        if screened.excluded not in (None, "no words"):
            return screened
        point = read_point(screened.text, self.item)
        return Screened(screened.text, NO_CLEAR_RATING if point is None else None, point)


def read_point(reply: str, item: Item) -> int | None:
    """The place on the scale, from 0."""
    point_of_label = {bare(label): point for point, label in enumerate(item.labels)}
    text = re.sub(r"[*_`\"]", "", reply.casefold()).strip()
    if bare(text) in point_of_label and not re.search(r"\d", text):
        return point_of_label[bare(text)]
    if bare(text) in _SPELT:
        text = str(_SPELT.index(bare(text)))

    is_on_another_scale = any(int(top) != item.end for top in _OUT_OF.findall(text))
    if is_on_another_scale:
        return None
    whole_scale = rf"(?<!\d)\(?{item.start}\s*(?:[-–]|to|bis)\s*{item.end}(?!\d)\)?"
    text = re.sub(whole_scale, "", _OUT_OF.sub(".", text))
    number = _only_rating(text)
    if number is None or not number.is_integer() or not item.start <= number <= item.end:
        return None

    point = int(number) - item.start
    first_sentence = re.split(r"(?<=[a-z])[.\n]", text)[0]
    words_beside = bare(re.sub(r"\d", "", first_sentence))
    # "2 - Definitely would" says two things.
    return point if point_of_label.get(words_beside, point) == point else None


def _only_rating(text: str) -> float | None:
    """The one number that the text gives as its rating, without a hedge or a denial."""
    is_a_list = len(re.findall(r"^\W*\d+\s*[-.:)=]", text, re.M)) > 1
    is_denied = re.search(r"\bnot (an? )?\d", text)
    if is_a_list or is_denied or _SECOND_THOUGHTS.search(text) or _HEDGED.search(text):
        return None
    numbers = set(_STATED.findall(text))
    if opening := _OPENING.match(text):
        numbers.add(opening[1])
    return float(numbers.pop().replace(",", ".")) if len(numbers) == 1 else None
