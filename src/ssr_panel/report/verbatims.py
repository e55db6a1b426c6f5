"""The answers that the page can search, within its size."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ssr_panel.report.data import mean_of
from ssr_panel.study.design import Design
from ssr_panel.study.outcomes import Outcome

_MOST_BYTES = 7_000_000
_BYTES_BESIDE_THE_TEXT = 24


def searchable(design: Design, outcomes: Iterable[Outcome]) -> dict[str, Any]:
    """Rows of stimulus, question, persona, model, rating and text, in a random order."""
    in_words = design.methods_in_words
    rows = [
        (it.stimulus, it.question, it.persona, it.model, round(mean, 2), each.text or "")
        for each in outcomes
        if (it := each.cell).method in in_words and (mean := mean_of(each, design)) is not None
    ]
    people = [", ".join(each.attributes.values()) for each in design.panel.personas]
    order = np.random.default_rng(0).permutation(len(rows))
    seen: set[int] = set()
    kept, size = [], 0
    for at in order:
        who, text = rows[at][2], rows[at][-1]
        # In the page, each of these characters takes six.
        size += len(text.encode()) + 5 * sum(map(text.count, "<>&'")) + _BYTES_BESIDE_THE_TEXT
        size += 0 if who in seen else len(people[who].encode()) + 12
        if size > _MOST_BYTES:
            break
        seen.add(who)
        kept.append(rows[at])
    return {
        "rows": kept,
        "total": len(rows),
        "concepts": [each.label for each in design.stimuli],
        "questions": [each.text for each in design.items],
        "models": [each.name for each in design.models],
        "personas": {who: people[who] for who in sorted(seen)},
    }
