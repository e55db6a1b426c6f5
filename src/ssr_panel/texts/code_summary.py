"""What a user's coded texts add up to, overall and by group."""

from collections.abc import Mapping, Sequence

import numpy as np

from ssr_panel.analysis.codes import CodedTexts, CodeFindings, Split
from ssr_panel.analysis.groups import Grouping
from ssr_panel.analysis.summary import Floats
from ssr_panel.report.text_report import TextCodes
from ssr_panel.texts.code_texts import CodedRows


def summarise_codes(
    coded: CodedRows,
    texts: Sequence[str],
    means: Floats,
    weights: Floats,
    columns: Mapping[str, Sequence[str]],
) -> TextCodes:
    """`columns` has each row's group, for each way to compare. The last is the summary's own."""
    # "Parking" has a code and no rating. "n/a" has neither, and is in no base.
    says_something = np.isfinite(means) | np.array(list(map(bool, coded.mentions)), bool)
    rows = np.flatnonzero(says_something & (weights > 0))
    counted = CodedTexts(
        texts=[texts[row] for row in rows.tolist()],
        mentions=[coded.mentions[row] for row in rows.tolist()],
        ratings=means[rows],
        voices=rows,
        weights=weights[rows],
    )
    everyone = Split("all", [None], np.zeros(len(rows), int))
    splits = []
    for title, column in columns.items():
        grouping = Grouping(column)
        splits.append(Split(title, grouping.names, grouping.numbers(column)[rows]))
    themes, comments = counted.themes(everyone), counted.comments(everyone)
    breakdowns = [counted.breakdown(split) for split in splits]
    overall = CodeFindings(coded.frame, coded.model, themes, comments, breakdowns)
    return TextCodes(overall, counted.themes(splits[-1]) if splits else themes, coded.accuracy)
