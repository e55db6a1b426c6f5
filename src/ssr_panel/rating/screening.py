"""Tell an opinion from a non-answer, which would otherwise get an ordinary-looking rating."""

import re

from ssr_panel.models.protocols import Reply
from ssr_panel.rating.non_answers import non_answer
from ssr_panel.record.rows import Screened

_TAG = r"(?:think|thinking|thought|reasoning|analysis|scratchpad)"
_REASONING = re.compile(
    rf"""
      \A(?:(?!<{_TAG}>).)*</{_TAG}>     # the template opened the tag
    | <{_TAG}>.*?(?:</{_TAG}>|\Z)
    | \[THINK\].*?(?:\[/THINK\]|\Z)
    | \A\s*<\|channel\|>analysis.*?(?:<\|channel\|>final<\|message\|>|\Z)
    | \Aanalysis.*?assistantfinal
    """,
    re.I | re.S | re.X,
)

_LETTER = re.compile(r"[^\W\d_]")


def screen(reply: Reply) -> Screened:
    screened = screen_form(reply)
    return screened if screened.excluded else Screened(screened.text, non_answer(screened.text))


def screen_form(reply: Reply) -> Screened:
    """Without judging what it says, for a reply that is not meant to be an opinion."""
    text = _REASONING.sub("", reply.text).strip()
    if reply.ending == "refused":
        return Screened(text, "refusal")
    if _LETTER.search(text):
        return Screened(text)
    if text:
        return Screened(text, "no words")
    return Screened(text, "reasoning" if reply.text.strip() else "empty")
