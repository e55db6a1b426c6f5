"""What a reply's form shows. Whether its words are an opinion is judged in `non_answers.py`."""

import re

from ssr_panel.models.protocols import Reply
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
    text = _REASONING.sub("", reply.text).strip()
    if reply.ending == "refused":
        return Screened(text, "refusal")
    if _LETTER.search(text):
        return Screened(text)
    if text:
        return Screened(text, "no words")
    return Screened(text, "reasoning" if reply.text.strip() else "empty")
