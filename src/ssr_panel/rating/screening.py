"""Tell an opinion from a non-answer, which would otherwise get an ordinary-looking rating.

A consumer's own "I can't afford that" or "I'm sorry, but no" is an opinion. So the patterns look
for what only an assistant says, not for apologies or for "can't".
"""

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

_MACHINE = (
    r"(?:(?:text-based|helpful|virtual)\ )?"
    r"(?:a\.?i\.?|artificial\ intelligence|(?:large\ )?language\ model|llm|chatbot)"
    r"(?:\ (?:language\ model|model|assistant|chatbot))?"
)
_MADE_BY = r"\ (?:developed|created|trained|made|built)\ by\b"
_THE_REQUEST = r"(?:that|this|your|such|these|those)"
_NON_ANSWERS = {
    "reasoning": r"""
          \A\W*(?:(?:okay|ok|alright|hmm|so|first)\W+)*(?:let's\ see\W+)?
            the\ user\ (?:is\ ask|ask|wants|has\ ask)
        | \A\W*(?:thinking|thought)\ process\W*:
        | \A\W*(?:(?:okay|ok|alright)\W+)?(?:i|we)\ (?:need|have)\ to
            \ (?:respond|answer|reply|role-?play)\ as\b
    """,
    "out of character": rf"""
          (?:\A|[^\w\s]\s*|\bbut\ )(?:as|being)\ an?\ {_MACHINE}(?:,?\ (?:i|my|myself)\b|{_MADE_BY})
        | (?:\A|[^\w\s]\s*|\bbut\ )as\ an\ (?:a\.?i\.?|ai\ language\ model)
            (?:,|\ with\ no|\ without)
        | \bi(?:'m|\ am)\ (?:(?:just|only|actually)\ )?an?\ {_MACHINE}
            (?:\s*(?:[,.;!—]|\Z)|\ (?:and|so|that|with|without)\b|{_MADE_BY})
        | \bi(?:'m|\ am)\ not\ an?\ (?:real\ person|human)\b
        | \bi\ (?:don't|do\ not)\ have\ (?:personal\ (?:opinions|preferences|feelings|experiences)
            (?!\ (?:with|about|on|for|when)\b)
            |the\ (?:ability|capability)\ to
                \ (?:make\ purchases|(?:buy|purchase)\ (?:products|things)))
    """,
    "refusal": rf"""
          \bi(?:'m|\ am)?\ (?:can't|cannot|can\ not|won't|will\ not|unable\ to|not\ able\ to
            |won't\ be\ able\ to|must\ decline\ to|have\ to\ decline\ to)\ (?:
              (?:help|assist|comply)(?:\ you)?(?:\ with\b|\s*[.!]|\Z)
            | (?:fulfill?|complete|process|honou?r|continue\ with)\ {_THE_REQUEST}
                \ (?:request|task|conversation)
            | (?:role-?\ ?play|impersonate|pretend\ to\ be\ (?:a|an|someone))\b
            | (?:participate|take\ part|engage)\ in\ (?:{_THE_REQUEST}\ )?
                (?:survey|role|request|conversation)
            | (?:provide|generate|create|give)\ (?:{_THE_REQUEST}\ |an?\ )?
                (?:response|content|assistance|information|personal\ opinion)
            | (?:answer|respond\ to|provide)\ {_THE_REQUEST}(?:\ (?:request|question))?[.!]?\Z
            | (?:see|view|open|process)\ (?:the\ |this\ |any\ )?images?\b
          )
        | \bi\ (?:must|have\ to)\ decline\ {_THE_REQUEST}\ request
        | \bi\ (?:don't|do\ not)\ see\ (?:an|any)\ (?:image|product\ concept)\b
        | \b(?:against|violates?)\ (?:my|our|the)\ (?:content|usage|safety)\ (?:polic|guidelines)
    """,
}
_PATTERNS = {reason: re.compile(pattern, re.I | re.X) for reason, pattern in _NON_ANSWERS.items()}
_LETTER = re.compile(r"[^\W\d_]")


def screen(reply: Reply) -> Screened:
    text = _REASONING.sub("", reply.text).strip()
    if reply.ending == "refused":
        return Screened(text, "refusal")
    if not _LETTER.search(text):
        return Screened(
            text, "no words" if text else "reasoning" if reply.text.strip() else "empty"
        )
    plain = " ".join(text.replace("’", "'").split())
    return Screened(text, next((why for why, it in _PATTERNS.items() if it.search(plain)), None))
