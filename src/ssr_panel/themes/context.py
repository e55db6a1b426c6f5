"""Telling the clauses about the thing rated from those about other things, or the respondent."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

# What the last clause spoke of. None is the thing rated.
_Subject = Literal["preferred", "own", "others", "wish"] | None


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.I | re.X)


_OTHERS = _words(
    r"""(?<!each\ )other(?!\ (hand|than|day|night))s? | another\ (brand|place|restaurant)
    | elsewhere | competitors? | similar\ \w+s | ^(most|many)(?!\ (of\ the|people|importantly))
    | (some|most|many)\ (\w+\ )?(products|brands|ones)
    | ^(?!the\b)(\w+\ )?\w+s\ (usually|often|tend\ to)
    | i('ve|\ have)\ (\w+\ )?(?<!never\ )(?<!not\ )(tried|used)(?!\ (it|th\w+)\b)
    | (ones?|\w+s)\ (that\ )?i\ (tried|used|had|bought)\ (before|in\ the\ past)
    | andere[mnrs]? | herkömmliche[mnrs]? | bisherige[mnrs]? | ^(die\ meisten|viele)
    | schon\ (viele|einige|mehrere|verschiedene)"""
)
_THEIR_OWN = _words(
    r"""(my|our)\ (current|usual|regular|existing|old|previous|last)(?!\ (visit|meal|stay|order))
    | (what|one|brand)\ i\ (already\ |currently\ |usually\ )?(use|have) | i\ already\ (use|have|own)
    | using\ the\ same
    | mein\w*\ (jetzig|aktuell|üblich|gewohnt|bisherig|alt|letzt)e[mnrs]?(?!\ besuch)"""
)
# Ahead of another product, these make it a yardstick: "it's cheaper than my usual one".
_COMPARED = _words(r"it | this | than | unlike | compared | als | anders | diese[mnrs]?")
_PREFERRED = _words(
    r"""stick(ing)?\ (with|to) | (?<=d\ )rather | prefer(?!\ (it|this)\b) | bleibe | lieber
    | i('m|'ve)\ ((?!not|never)\w+\ ){0,2}(happy|satisfied)\ with
      \ (my\ (current|usual|regular)|what)
    | (no|n't|not)\ .*switch"""
)
_THIS = _words(r"this | here | diese[mnrs]? | hier")
_IT = _words(r"^(it|its|er|es)")
_THEY_OR_THEN = _words(
    r"they | them | those | none | was(n't)? | were(n't)? | did(n't)? | ^(it\ )?(\w+ed|made|left)"
    r"| ^sie | ^die\ (sind|haben) | ^keine[rs]?\ (davon|hat) | war(en)?"
)
_OWN_TROUBLE = _words(
    r"""i('ve|'m)?\ (\w+\ ){0,2}(struggl|suffer)\w*\ (with|from)(?!\ (it|th\w+)\b)
    | i('ve|\ have)\ (\w+\ ){0,3}(issues?|problems?|trouble)\ with\ (my|.*\ (before|in\ the\ past))
    | (worried|concerned|conscious|unhappy)\ (about|with)\ (the\ \w+\ of\ )my | ich\ leide"""
)
# What is wished for is not yet granted: "if it's cheap", "one that whitens but doesn't sting".
_CONDITION = _words(r"(?<!even\ )(?<!as\ )if\ it")
_WISH = _words(r"looking\ for | suche")
_NO_SUBJECT = _words(r"^(also|doesn't|don't|won't|isn't|aren't|is|are)")
_ABOUT_THEM = _words(
    r"""^(my|meine?)(?!.*\ (was|were|war|waren)\b)
    | ^i('ve|\ have)(?!\ (never|no|not|to)\b) | ^ich\ habe(?!\ (kein|noch\ nie))
    | ^i(\ \w+)?\ (love|like|enjoy)(?!\ (it|the|that|this|how|their)\b)
    | ^i('m)?\ (often|always|usually|sometimes|frequently|constantly|rarely)
    | ^i\ (tend|struggle|find\ myself)
    | ^i\ (don't|never)\ (\w+\ )?have\ (\w+\ ){0,3}time | ^ich\ \w+\ (oft|immer|meistens|selten)
    | ^i'm\ ((?!not)\w+\ ){0,4}(into|fan) | ^ich\ (liebe|mag)(?!\ (es|d\w+)\b)"""
)


def about_the_thing(answer: Sequence[str], leanings: Mapping[str, float]) -> list[str]:
    """The clauses of one answer that can be taken as reasons for or against what was rated."""
    candidates = list(_not_about_others(answer, leanings))
    tone = sum(leanings[clause] for clause in candidates)
    kept = []
    for clause in candidates:
        # "I have yellow teeth" is no objection in an answer that is otherwise in favour.
        tone_of_the_rest = tone - leanings[clause]
        agrees_with_the_rest = leanings[clause] * tone_of_the_rest >= 0
        if agrees_with_the_rest or not _ABOUT_THEM.search(_plain(clause)):
            kept.append(clause)
    return kept


def _not_about_others(answer: Sequence[str], leanings: Mapping[str, float]) -> Iterator[str]:
    """Once something else is named, the clauses that refer back to it are about it too."""
    subject: _Subject = None
    for clause in answer:
        text = _plain(clause)
        if _PREFERRED.search(text):
            # To prefer something else is an objection, but the praise that follows is no like.
            subject = "preferred"
            if leanings[clause] <= 0:
                yield clause
        elif _names(_THEIR_OWN, text):
            subject = "own"
        elif _names(_OTHERS, text) or _OWN_TROUBLE.search(text):
            subject = "others"
        elif not _refers_back(text, subject, leanings[clause]):
            subject = "wish" if _WISH.search(text) else None
            if leanings[clause] <= 0 or not _CONDITION.search(text):
                yield clause


def _names(other: re.Pattern[str], text: str) -> bool:
    """Whether the clause is about the other product, and not merely a comparison with it."""
    found = other.search(text)
    return found is not None and not _COMPARED.search(text[: found.start()])


def _refers_back(text: str, subject: _Subject, leaning: float) -> bool:
    if subject is None or _THIS.search(text):
        return False
    if subject == "preferred" and leaning <= 0:
        # Nobody complains of what they prefer, so this is about the thing rated.
        return False
    if _NO_SUBJECT.search(text):
        return True
    if subject == "wish":
        return False
    return bool(_THEY_OR_THEN.search(text) or (subject != "others" and _IT.search(text)))


def _plain(clause: str) -> str:
    return clause.replace("’", "'")
