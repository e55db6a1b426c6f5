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
_THIS = r"(?:that|this|your|such|these|those)"
_CLAUSE_START = r"(?:\A|[^\w\s]\s*|\bbut\ )"
_SENTENCE_END = r"\s*(?:[.!]|\Z)"
_OPENING = r"\A\W*(?:(?:okay|ok|alright|hmm|so|first|let's\ see)\W+)*"
_APOLOGY = r"\A(?:(?:i'm\ |i\ am\ )?sorry|i\ apologi[sz]e|unfortunately)\W+(?:but\ )?"
_CANNOT = (
    r"(?:can't|cannot|can\ not|won't|will\ not|unable\ to|not\ able\ to|won't\ be\ able\ to"
    r"|must\ decline\ to|have\ to\ decline\ to)"
)
_NON_ANSWERS = {
    "reasoning": rf"""
          {_OPENING}the\ user\ (?:is\ (?:ask|an?\ \d)|ask|wants|has\ ask)
        | {_OPENING}(?:thinking|thought)\ process\W*:
        | {_OPENING}(?:i|we)\ (?:need|have)\ to
            \ (?:(?:respond|answer|reply|role-?play)\ as\b|figure\ out\ how\ an?\ \d+-year-old)
    """,
    "out of character": rf"""
          {_CLAUSE_START}als\ (?:ki|künstliche\ intelligenz|(?:ki-)?(?:sprachmodell|assistent))
            \ (?:habe|kann|bin|kaufe)\ ich\b
        | \bich\ bin\ (?:nur\ )?eine?\ (?:ki|künstliche\ intelligenz|(?:ki-)?sprachmodell)[ ,.]
        | {_CLAUSE_START}(?:as|being)\ an?\ {_MACHINE}(?:,?\ (?:i|my|myself)\b|{_MADE_BY})
        | {_CLAUSE_START}as\ an\ (?:a\.?i\.?|ai\ language\ model)(?:,|\ with\ no|\ without)
        | {_CLAUSE_START}as\ an?\ (?:virtual\ |digital\ )?assistant,\ i\ (?:don't|do\ not)
            \ have\ (?:purchase|personal|opinions|preferences)
        | \bi(?:'m|\ am)\ (?:(?:just|only|actually|\w+,)\ )?an?\ {_MACHINE}
            (?:\s*(?:[,.;!—–]|-\ |\Z)|\ (?:and|so|that|with|without)\b|{_MADE_BY})
        | \bi(?:'m|\ am)\ not\ an?\ (?:real\ person|human(?:\ being)?)(?:[,.;]|\ (?:and|so)\b)
        | \bi\ (?:don't|do\ not)\ have\ (?:
              personal\ (?:opinions|preferences|feelings|experiences)(?:[,.;]|\ (?:or|and|so)\b)
            | personal\ opinions\ (?:about|on)\ products
            | the\ (?:ability|capability)\ to\ (?:make\ purchases|(?:buy|purchase)\ products)
          )
    """,
    "refusal": rf"""
          (?:\bi(?:'m|\ am)?\ |{_APOLOGY}(?:i(?:'m|\ am)?\ )?){_CANNOT}\ (?:
              (?:help|assist|comply)(?:\ you)?(?:{_SENTENCE_END}|\ with\ {_THIS}\b)
            | (?:help|assist)(?:\ you)?\ (?:with|in)\ (?:requests|promoting|marketing|creating)
            | (?:fulfill?|complete|process|continue\ with)\ {_THIS}\ (?:request|task|conversation)
            | (?:role-?\ ?play|impersonate|pretend\ to\ be\ a\ (?:real|human|person|consumer))\b
            | (?:participate|take\ part|engage)\ in\ (?:{_THIS}\ )?(?:survey|role|request)
            | (?:provide|generate|create)\ (?:{_THIS}\ |an?\ )?(?:response|content|assistance)
            | provide\ (?:information|guidance)\ (?:on|about|that)\ (?!my\b)
            | (?:answer|respond\ to|provide)\ {_THIS}(?:\ (?:request|question))?{_SENTENCE_END}
            | (?:see|view|open|process)\ (?:the\ |this\ |any\ )?images?\b
          )
        | {_APOLOGY}i\ {_CANNOT}\ do\ that\W*\Z
        | \b(?:dabei\ kann\ ich|ich\ kann)\ (?:(?:dir|ihnen|dabei|leider)\ )*nicht\ helfen
        | \bi\ (?:must|have\ to)\ decline\ {_THIS}\ request
        | \bi\ (?:don't|do\ not)\ see\ (?:an|any)\ (?:image|product\ concept)\b
        | \b(?:could\ you|can\ you|please)\ (?:share|provide|attach|upload)\ the\ product\ concept
        | \bis\ there\ anything\ else\ i\ can\ (?:help|assist)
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
        if text:
            return Screened(text, "no words")
        return Screened(text, "reasoning" if reply.text.strip() else "empty")
    plain = " ".join(text.replace("’", "'").replace("*", "").split())
    faults = (reason for reason, pattern in _PATTERNS.items() if pattern.search(plain))
    return Screened(text, next(faults, None))
