"""Coding a user's own texts."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ssr_panel.errors import InputError, Message, Setting, suggest
from ssr_panel.files import expand_home
from ssr_panel.models.names import parse_name
from ssr_panel.progress import watching
from ssr_panel.record import database
from ssr_panel.record.answers import AnswerLog
from ssr_panel.runs.options import Options
from ssr_panel.runs.servers import require_same_servers
from ssr_panel.study.code_frame import NO_CODE, SEPARATOR, Code, CodeFrame, as_matched, distinct
from ssr_panel.study.code_frame_file import frame_of, read_frame
from ssr_panel.study.defaults import DEFAULT_MODEL
from ssr_panel.study.schema import Model
from ssr_panel.themes.results import Accuracy, Mentions

MOST_CODED_ROWS = 20_000
_NOT_A_NAME = ("n/a", "na", "-", "–", "?")
# From this many different texts that the user coded, a language model's sample adds little.
_ENOUGH_CODED_ROWS = 50

FrameSource = CodeFrame | str | os.PathLike[str]
Given = list[frozenset[int] | None]
"""For each row, the numbers of the codes that the user gave it, or None if it is not coded."""


@dataclass(frozen=True)
class CodedRows:
    frame: CodeFrame
    mentions: Sequence[Mentions]
    model: str | None = None
    """The language model that the frame was learned with, if it was not learned already."""
    accuracy: Sequence[Accuracy] | None = None
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class CodingPlan:
    """What the user asked for, read and checked before any work is done."""

    frame: CodeFrame | None
    given: Given | None
    model: Model
    folder: Path | None
    """Where the model's replies are kept."""

    @classmethod
    def of(
        cls,
        frame: FrameSource | None,
        coded: Sequence[tuple[str, str]] | None,
        folder: Path | None,
        options: Options,
    ) -> "CodingPlan":
        """`coded` has each row's place and its cell of codes."""
        name, *others = options.model_names or [DEFAULT_MODEL]
        if others:
            raise InputError("One model codes.", Message("Give ", Setting("model"), " once."))
        parse_name(name)
        if frame is not None and not isinstance(frame, CodeFrame):
            frame = read_frame(expand_home(frame))
        if coded is None:
            return cls(frame, None, Model(name=name), folder)
        frame = frame or _frame_in(coded)
        return cls(frame, _given(coded, frame), Model(name=name), folder)

    def carry_out(
        self, texts: Sequence[str], rows: Sequence[int], language: str, options: Options
    ) -> CodedRows:
        """Only these `rows` of the texts are coded."""
        from ssr_panel.runs.coding import RecordedModel, apply_frame, learned_frame, open_reader

        chosen = [texts[row] for row in rows]
        given = [self.given[row] for row in rows] if self.given else None
        frame = _with_examples(self.frame, chosen, given) if self.frame and given else self.frame
        teacher, notes = None, []
        with watching(options.progress) as watcher, ExitStack() as stack:
            reader = open_reader(language, watcher)
            if frame is None or not frame.is_learned:
                folder = self.folder or Path(stack.enter_context(TemporaryDirectory()))
                connection = stack.enter_context(database.writing(folder))
                require_same_servers(connection, [self.model.name], options)
                model = RecordedModel(self.model, AnswerLog(connection), options, watcher)
                frame = learned_frame(chosen, frame, reader, model)
                teacher, notes = self.model.name, model.notes
            found, coder = apply_frame(frame, chosen, reader, given)
        mentions: list[Mentions] = [()] * len(texts)
        for row, own in zip(rows, found, strict=True):
            mentions[row] = own
        accuracy = None
        if coder and given:
            by_user = [text for text, codes in zip(chosen, given, strict=True) if codes is not None]
            accuracy = coder.cross_validate(by_user)
        return CodedRows(frame, mentions, teacher, accuracy, notes)


def _names_in(cell: str) -> list[str]:
    return [name for name in distinct(cell.split(SEPARATOR)) if name.casefold() not in NO_CODE]


def _frame_in(coded: Sequence[tuple[str, str]]) -> CodeFrame:
    """Of the names that the user's column holds."""
    codes: dict[str, tuple[str, Code]] = {}
    for place, cell in coded:
        for name in _names_in(cell):
            codes.setdefault(name.casefold(), (place, Code(name)))
    for place, code in codes.values():
        parts = [part.strip().casefold() for part in re.split("[,;]", code.name)]
        is_a_list = len(parts) > 1 and any(part in codes for part in parts)
        if is_a_list or code.name.casefold() in _NOT_A_NAME:
            raise InputError(
                f"'{code.name[:80]}' doesn't look like one code.",
                Message(
                    f"Join codes by {SEPARATOR}, and write `none` for no code. Or give a ",
                    Setting("frame"),
                    ".",
                ),
                place=place,
            )
    return frame_of(codes.values(), "The column of codes")


def _given(coded: Sequence[tuple[str, str]], frame: CodeFrame) -> Given:
    numbers = {name.casefold(): number for number, name in enumerate(frame.names)}
    given: Given = []
    for place, cell in coded:
        names = _names_in(cell)
        for name in names:
            if name.casefold() not in numbers:
                fix = f"Add it to the frame. Several codes are joined by {SEPARATOR}."
                hint = suggest(name, frame.names, otherwise=fix)
                raise InputError(f"the frame has no code '{name[:80]}'.", hint, place=place)
        is_coded = bool(cell.strip())
        given.append(frozenset(numbers[name.casefold()] for name in names) if is_coded else None)
    count = sum(codes is not None for codes in given)
    if not 0 < count <= MOST_CODED_ROWS:
        raise InputError(
            f"{count:,} rows are coded, and from 1 to {MOST_CODED_ROWS:,} can be learned from.",
            "Give a row its codes, or `none`. Leave the rest blank.",
        )
    return given


def _with_examples(frame: CodeFrame, texts: Sequence[str], given: Given) -> CodeFrame:
    """The user's rows take the place of what the frame held on the same texts."""
    votes: dict[str, Counter[frozenset[int]]] = defaultdict(Counter)
    spelling = {}
    for text, numbers in zip(texts, given, strict=True):
        if numbers is not None:
            votes[as_matched(text)][numbers] += 1
            spelling[as_matched(text)] = text
    # One slip must not spread to every row with the same text.
    coded = [(spelling[text], counts.most_common(1)[0][0]) for text, counts in votes.items()]

    def updated(code: Code, own: list[str]) -> Code:
        kept = [text for text in code.examples if as_matched(text) not in votes]
        code = replace(code, examples=distinct([*kept, *own]))
        is_enough = code.learned is None and len(coded) >= _ENOUGH_CODED_ROWS
        return replace(code, learned=()) if is_enough else code

    codes = [
        updated(code, [text for text, numbers in coded if number in numbers])
        for number, code in enumerate(frame.codes)
    ]
    other = updated(frame.other, [text for text, numbers in coded if not numbers])
    return replace(frame, codes=tuple(codes), other=other)
