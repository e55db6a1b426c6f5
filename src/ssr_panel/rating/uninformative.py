"""People's ways of not answering. Only a whole text counts: "Nothing, it was great" is rated."""

import re

from ssr_panel.study.scales import Scale
from ssr_panel.tables.cells import bare

_NO_ANSWER = re.compile(
    r"""
      n\ ?a|not\ applicable|does\ ?n[o]?t\ apply|null|nan|nil|blank|empty|missing|unknown
    | (none|nothing)(\ (at\ all|really|else|more|much|comes\ to\ mind|i\ can\ think\ of
        |that\ i\ can\ think\ of|to\ (add|say|report)|in\ particular|thanks|thank\ you))*
    | not\ a\ thing|(i\ )?(cant|cannot|can\ not)\ think\ of\ any(thing)?
    | no\ (further\ )?(comments?|answer|response|opinion|idea|feedback|suggestions?)
    | (i\ )?(dont|do\ not)\ know|idk|dunno|dk|(i\ )?prefer\ not\ to\ (say|answer)|skip(ped)?
    | (same\ )?(as|see)\ (above|before|previous)|test(ing)?|asdf\w*|qwert\w*|x+
    | k\ ?a|keine\ (angabe|ahnung)|kein\ kommentar|nichts|wei(ß|ss)\ nicht
    | nada|sin\ comentarios|no\ sé|rien|r\ ?a\ ?s|je\ ne\ sais\ pas|niente|nvt|tidak\ (ada|tahu)
    """,
    re.X,
)
_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|VALUE!|REF!|NULL!|DIV/0!|ERROR!)")
_LINK = re.compile(r"(https?://|www\.)\S+|\S+@\S+\.\w+")
_LONGEST_NON_ANSWER = 400


class Flagger:
    def __init__(self, scale: Scale) -> None:
        statements = (each for points in scale.anchors for each in points)
        self._on_the_scale = set(map(bare, (*(scale.labels or ()), *statements)))
        self._off_the_scale = set(map(bare, scale.uninformative))

    def __call__(self, text: str) -> str | None:
        """Why a stripped text gets no rating."""
        if not text:
            return "blank"
        if not any(map(str.isalpha, text)) or _LINK.fullmatch(text[:_LONGEST_NON_ANSWER]):
            return "no words"
        if len(text) > _LONGEST_NON_ANSWER or (words := bare(text)) in self._on_the_scale:
            return None
        if (
            words in self._off_the_scale
            or _NO_ANSWER.fullmatch(words)
            or _SPREADSHEET_ERROR.fullmatch(text)
        ):
            return "uninformative"
        return None
