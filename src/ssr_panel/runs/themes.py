"""A study's codes: coding its answers, and reading back what they add up to."""

from collections.abc import Iterator, Mapping
from threading import Event

import numpy as np

from ssr_panel.analysis.codes import CodedTexts, CodeFindings, Split
from ssr_panel.analysis.findings import Findings
from ssr_panel.analysis.insights import answer_mean
from ssr_panel.analysis.segments import segments_of
from ssr_panel.progress import Watcher
from ssr_panel.record.codes import Coding
from ssr_panel.record.store import Record
from ssr_panel.runs.options import Options
from ssr_panel.study.code_frame import CodeFrame
from ssr_panel.study.outcomes import Cell, Outcome
from ssr_panel.study.schema import Model
from ssr_panel.themes.results import Mentions


def code_answers(
    record: Record,
    findings: Findings,
    given: CodeFrame | None,
    *,
    model: Model,
    options: Options,
    watcher: Watcher,
    stopping: Event,
    is_kept: bool,
) -> int:
    """Code every rated answer in words with one frame, and return the stored coder's number.

    The frame is found in, or learned from, the answers to the first question.
    """
    # A report needs none of what coding imports.
    from ssr_panel.runs.coding import RecordedModel, apply_frame, learned_frame, open_reader

    in_words = {method.name for method in record.design.methods if method.in_words}
    answers = {
        outcome.cell: outcome.text or ""
        for outcome in record.outcomes()
        if outcome.distribution and outcome.cell.method in in_words
    }
    leading = [outcome.text or "" for outcome in _leading_answers(record, findings)]
    reader = open_reader(record.design.language, watcher)
    recorded = RecordedModel(model, record.answers, options, watcher, stopping)
    frame = learned_frame(leading, given, reader, recorded)
    mentions, _ = apply_frame(frame, list(answers.values()), reader)
    teacher = None if frame == given else model.name
    coding = Coding(frame, given, teacher, is_kept, tuple(recorded.notes))
    for note in coding.notes:
        watcher.note(note)
    return record.codes.add(coding, zip(answers, mentions, strict=True))


def code_findings(
    record: Record, findings: Findings, coding: Coding, mentions: Mapping[Cell, Mentions]
) -> CodeFindings:
    """By concept, and by each attribute of the personas over all concepts."""
    design = record.design
    answers = list(_leading_answers(record, findings))
    personas = np.array([answer.cell.persona for answer in answers], int)
    coded = CodedTexts(
        texts=[answer.text or "" for answer in answers],
        mentions=[mentions.get(answer.cell, ()) for answer in answers],
        ratings=np.array([answer_mean(answer, design) for answer in answers], float),
        voices=personas,
        weights=design.panel.weights[personas],
    )
    labels = [stimulus.label for stimulus in design.stimuli]
    by_concept = Split("concept", labels, np.array([it.cell.stimulus for it in answers], int))
    splits = [by_concept]
    for attribute in design.panel.attributes:
        masks = segments_of(design.panel, attribute)
        segment_of_persona = np.array(list(masks.values())).argmax(axis=0)
        splits.append(Split(attribute, list(masks), segment_of_persona[personas]))
    breakdowns = [coded.breakdown(split) for split in splits if len(split.names) > 1]
    themes, comments = coded.themes(by_concept), coded.comments(by_concept)
    return CodeFindings(coding.frame, coding.model, themes, comments, breakdowns, coding.notes)


def _leading_answers(record: Record, findings: Findings) -> Iterator[Outcome]:
    """Those behind the first question's lead ranking."""
    design, lead = findings.design, findings.rankings[0][0]
    for outcome in record.outcomes():
        cell = outcome.cell
        asked = design.models[cell.model].name, design.items[cell.question], cell.method
        is_counted = outcome.distribution and design.panel.personas[cell.persona].weight > 0
        if asked == (lead.model, lead.item, lead.method) and is_counted:
            yield outcome
