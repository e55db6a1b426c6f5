"""Having a language model code a sample of clauses, for the classifier to learn from."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.special import softmax

from ssr_panel.models.protocols import FirstLine, Prompt, Sampling
from ssr_panel.study.code_frame import NO_CODE, CodeFrame, distinct
from ssr_panel.themes import prompts
from ssr_panel.themes.prompts import LanguageModel
from ssr_panel.themes.reading import Reader, Reading

_MOST_ASKED = 500
# The embedded model reads only a few clauses a second, so a small study asks about fewer.
_FEWEST_ASKED, _ASKED_FOR_A_TEXT = 150, 2
_TOKENS_FOR_A_NAME = 24
_UNKNOWN = -1
# In log odds.
_CLEAR_SIDE = 2.5
# Probabilities by the codes' names alone, chosen on the development halves of benchmarks/coding.py.
_SURE, _FAR_FETCHED = 0.6, 0.01


def taught(frame: CodeFrame, sample: Reading, reader: Reader, model: LanguageModel) -> CodeFrame:
    """With what its new codes have learned from the `sample`, which is in a random order."""
    reading = reader.read_whole(_chosen_clauses(sample))
    logits = reading.logits(reader.code_vectors(frame.codes))
    by_names, among_codes = softmax(logits, axis=1), softmax(logits[:, :-1], axis=1)
    no_code = len(frame.codes)
    labels = np.where(by_names.max(axis=1) > _SURE, by_names.argmax(axis=1), no_code)

    # The model tends to give a verdict or an aside a topic, so it is asked only about reasons.
    asked = np.flatnonzero(reading.is_reason).tolist()
    question = partial(prompts.coding, frame.codes)
    replies = _ask("coding", question, frame.names, [reading.clauses[row] for row in asked], model)
    for row, code in zip(asked, replies, strict=True):
        if code is None and labels[row] == no_code:
            labels[row] = _UNKNOWN
        # It gives too many codes, so one that fits far worse than the others doesn't count.
        elif code is not None and code != no_code and among_codes[row, code] > _FAR_FETCHED:
            labels[row] = code
    if replies.count(None) > len(replies) / 2:
        model.note(
            "Most of the language model's replies named no code, so the codes rest mainly on their "
            "names, which is less accurate. Another model may do better."
        )
    clauses = np.array(reading.clauses, object)
    return _with_learned(frame, [clauses[labels == code].tolist() for code in range(no_code + 1)])


def most_asked(texts: int) -> int:
    """How many clauses the model codes, at most, for this many texts."""
    return min(max(_ASKED_FOR_A_TEXT * texts, _FEWEST_ASKED), _MOST_ASKED)


def _chosen_clauses(sample: Reading) -> list[str]:
    """The first distinct ones, up to the last reason that the model is to be asked about."""
    most = most_asked(len(sample.starts))
    chosen: dict[str, bool] = {}
    reasons = 0
    are_reasons = sample.is_reason.tolist()
    # Out of its context, a clause about something else could pass for a reason.
    for row in np.flatnonzero(~sample.is_elsewhere).tolist():
        clause, is_reason = sample.clauses[row], are_reasons[row]
        if reasons >= most or len(chosen) >= 3 * most:
            break
        if clause not in chosen:
            chosen[clause] = is_reason
            reasons += is_reason
    return list(distinct(chosen))


def with_sides(
    frame: CodeFrame, sample: Reading, reader: Reader, model: LanguageModel
) -> tuple[CodeFrame, set[str]]:
    """With the model's word on clauses whose side is in doubt. Also those that take no side."""
    doubtful = _in_doubt(frame, sample, reader)[: most_sides_asked(len(sample.starts))]
    replies = _ask("siding", prompts.siding, prompts.SIDES, doubtful, model)

    def said_to_be(side: str) -> tuple[str, ...]:
        number = prompts.SIDES.index(side)
        return tuple(text for text, reply in zip(doubtful, replies, strict=True) if reply == number)

    likes = frame.likes + said_to_be(prompts.PRAISE)
    objections = frame.objections + said_to_be(prompts.COMPLAINT)
    return replace(frame, likes=likes, objections=objections), set(said_to_be(prompts.NEITHER))


def _in_doubt(frame: CodeFrame, sample: Reading, reader: Reader) -> list[str]:
    """Clauses that may get a code, and whose side is neither clear nor already decided."""
    by_names = softmax(sample.logits(reader.code_vectors(frame.codes)), axis=1)
    learned = {text for code in frame.codes for text in code.learned or ()}
    may_be_coded = (by_names[:, -1] < 0.5) | [clause in learned for clause in sample.clauses]
    rows = np.flatnonzero(may_be_coded & (np.abs(sample.against) < _CLEAR_SIDE)).tolist()
    decided = {*frame.likes, *frame.objections}
    return [text for text in distinct(sample.clauses[row] for row in rows) if text not in decided]


def most_sides_asked(texts: int) -> int:
    return most_asked(texts) // 3


def _ask(
    step: str,
    question: Callable[..., Prompt],
    choices: Sequence[str],
    clauses: Sequence[str],
    model: LanguageModel,
) -> list[int | None]:
    """Each one's choice by number, with one past the last for none. None for no clear reply."""
    size = model.comments_to_a_request
    batches = [clauses[start : start + size] for start in range(0, len(clauses), size)]
    questions = [question(batch, several=size > 1) for batch in batches]
    sampling = (Sampling if size > 1 else FirstLine)(0.0, 1.0, _TOKENS_FOR_A_NAME * size)
    names = [choice.casefold() for choice in choices]
    found: list[int | None] = []
    for batch, reply in zip(batches, model.ask(step, questions, sampling), strict=True):
        lines = list(filter(None, map(prompts.first_line, reply.splitlines())))
        # With a line too many or too few, no line is known to belong to its comment.
        if len(batch) == 1 and lines:
            found.append(_code_named(lines[0], names))
        elif len(lines) == len(batch):
            found += [_code_named(line, names) for line in lines]
        else:
            found += [None] * len(batch)
    return found


def _code_named(line: str, names: Sequence[str]) -> int | None:
    """A model may stop short of a name's end, or go on after it."""
    said = line.casefold()
    begun = [number for number, name in enumerate(names) if said.startswith(name.rstrip("."))]
    if begun:
        return max(begun, key=lambda number: len(names[number]))
    if said.startswith(NO_CODE):
        return len(names)
    cut_short = [number for number, name in enumerate(names) if name.startswith(said)]
    return cut_short[0] if len(cut_short) == 1 else None


def _with_learned(frame: CodeFrame, members: Sequence[Sequence[str]]) -> CodeFrame:
    """Codes that were learned before keep their texts, but for those that a new code takes."""
    every = [*frame.codes, frame.other]
    new = [number for number, code in enumerate(frame.codes) if code.learned is None]
    taken = {text for number in new for text in members[number]}
    known = {text for code in every for text in code.learned or ()}
    codes = []
    for number, (code, own) in enumerate(zip(every, members, strict=True)):
        kept = [text for text in code.learned or () if text not in taken]
        added = [text for text in own if number in new or text not in known]
        codes.append(replace(code, learned=distinct([*kept, *added])))
    return replace(frame, codes=tuple(codes[:-1]), other=codes[-1])
