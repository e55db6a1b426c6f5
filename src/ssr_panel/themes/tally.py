"""From any coder's mentions to themes, with their shares, links and quotes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from ssr_panel.themes.coder import Coder, Coding, Mention
from ssr_panel.themes.frame import Code
from ssr_panel.themes.results import Kind, Quote, Theme, Themes, Voice

_FEWEST_GIVERS = 2
_FEWEST_OTHERS_FOR_A_LINK = 2
_SMALLEST_SHARE = 0.04
# In points of the scale.
_CONTRARY_LINK = 0.45
_MOST_OF_A_KIND = 6
_MOST_QUOTES = 2
# An answer that is longer by this many characters loses a whole unit of typicality as a quote.
_CHARACTERS_TO_A_UNIT = 3000


def find_themes(
    groups: Sequence[tuple[str | None, Sequence[Voice]]], coder: Coder
) -> tuple[Themes, ...]:
    """The themes of each named group of voices."""
    texts = [[voice.texts for voice in voices] for _, voices in groups]
    codings = coder.code(texts)
    return tuple(
        tally(name, voices, coding) for (name, voices), coding in zip(groups, codings, strict=True)
    )


def tally(group: str | None, voices: Sequence[Voice], coding: Coding) -> Themes:
    """One group's commonest credible themes, among the voices that the coder read."""
    coded_voices = {position: voices[position] for position in coding}
    credible = []
    for (code, kind), givers in _givers(coding).items():
        if len(givers) < _FEWEST_GIVERS:
            continue
        share, link = _share_and_link(coded_voices, givers)
        theme = Theme(code.name, kind, code.is_quoted, share, link, _best_quotes(givers.values()))
        if _is_credible(theme):
            credible.append(theme)
    return Themes(group, len(coded_voices), _commonest(credible))


def _givers(coding: Coding) -> dict[tuple[Code, Kind], dict[int, Mention]]:
    """For each code and kind, the voices that give it, each with its most typical mention."""
    givers: dict[tuple[Code, Kind], dict[int, Mention]] = defaultdict(dict)
    for position, mentions in coding.items():
        for mention in mentions:
            best = givers[mention.code, mention.kind]
            if position not in best or mention.typicality > best[position].typicality:
                best[position] = mention
    return givers


def _share_and_link(
    voices: Mapping[int, Voice], givers: Mapping[int, Mention]
) -> tuple[float, float | None]:
    """The givers' share of the weight, and their weighted mean rating less that of the others."""
    ratings = np.array([voice.rating for voice in voices.values()], float)
    weights = np.array([voice.weight for voice in voices.values()], float)
    gives = np.array([position in givers for position in voices])
    share = float(weights[gives].sum() / weights.sum())
    if (~gives).sum() < _FEWEST_OTHERS_FOR_A_LINK:
        return share, None
    givers_mean = np.average(ratings[gives], weights=weights[gives])
    others_mean = np.average(ratings[~gives], weights=weights[~gives])
    return share, float(givers_mean - others_mean)


def _best_quotes(mentions: Iterable[Mention]) -> tuple[Quote, ...]:
    """From different answers. Of two that are as typical, the shorter makes the better quote."""

    def merit(mention: Mention) -> float:
        return mention.typicality - len(mention.quote.text) / _CHARACTERS_TO_A_UNIT

    ranked = sorted(mentions, key=merit, reverse=True)
    by_answer = {mention.quote.text: mention.quote for mention in ranked}
    return tuple(by_answer.values())[:_MOST_QUOTES]


def _is_credible(theme: Theme) -> bool:
    """An objection whose givers rate far above the rest was misread, as was a like far below."""
    link = theme.link or 0
    contrary_link = link if theme.kind == "objection" else -link
    return theme.share >= _SMALLEST_SHARE and contrary_link < _CONTRARY_LINK


def _commonest(themes: Iterable[Theme]) -> tuple[Theme, ...]:
    """The first few of each kind, from the largest share down."""
    kept = []
    seen: Counter[Kind] = Counter()
    for theme in sorted(themes, key=lambda theme: theme.share, reverse=True):
        seen[theme.kind] += 1
        if seen[theme.kind] <= _MOST_OF_A_KIND:
            kept.append(theme)
    return tuple(kept)
