"""A code frame as a file that the user edits: YAML, or a table with a row for each code."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import yaml
from pydantic import Field

from ssr_panel.errors import InputError
from ssr_panel.files import replacing
from ssr_panel.study.code_frame import (
    MOST_CODES,
    NO_CODE,
    OTHER,
    SEPARATOR,
    Code,
    CodeFrame,
    distinct,
    single_spaced,
)
from ssr_panel.study.section import OneOrMore, Section, Text
from ssr_panel.study.yaml_file import read_yaml
from ssr_panel.tables.read import RowLimit, read_table
from ssr_panel.tables.write import check_format, write_table

YAML_SUFFIXES = (".yaml", ".yml")
_HEADINGS = {
    "name": ("name", "label", "code", "theme"),
    "definition": ("definition", "description"),
    "examples": ("examples", "example"),
    "learned": ("learned",),
}
# What keeps a spreadsheet from running a cell that we wrote.
_FORMULA_GUARD = re.compile(r"^'(?=[-+=@])")
_LONGEST_NAME, _LONGEST_DEFINITION = 200, 2_000
# In a table, a blank cell stands for a code that has yet to be learned.
_NOTHING_LEARNED = "(nothing)"
# In a table, these rows hold the frame's `likes` and `objections`.
_LIKES, _OBJECTIONS = "(likes)", "(objections)"
_HOW_TO_EDIT = """\
# A code frame. `examples` are texts that you put under a code, and `learned` a model's.
#   Rename: change the name.                 Merge: give two codes the same name.
#   Delete: remove the whole code.           Add: write a new `- name:`, with a definition.
#   Split:  put two new codes in its place.  Correct: move a text to the right code's `examples`.
"""


class _Entry(Section):
    name: Text
    definition: str | None = None
    examples: OneOrMore[str] | None = None
    learned: OneOrMore[str] | None = None

    @classmethod
    def from_text(cls, text: str) -> Mapping[str, object]:
        return {"name": text}


class _File(Section):
    codes: Annotated[tuple[_Entry, ...], Field(min_length=1)]
    likes: OneOrMore[str] = ()
    objections: OneOrMore[str] = ()


def read_frame(path: Path, *, encoding: str | None = None) -> CodeFrame:
    is_yaml = path.suffix.lower() in YAML_SUFFIXES
    return frame_of(_from_yaml(path) if is_yaml else _from_table(path, encoding), str(path))


def frame_of(placed_codes: Iterable[tuple[str, Code]], source: str) -> CodeFrame:
    """From each code and its place in the `source`. Learned codes of one name are merged."""
    by_name: dict[str, Code] = {}
    for place, code in placed_codes:
        key = NO_CODE[0] if code.name.casefold() in NO_CODE else code.name.casefold()
        try:
            _check(code)
            by_name[key] = _merged(by_name[key], code) if key in by_name else code
        except InputError as error:
            raise error.within(place) from None
    other = replace(by_name.pop(NO_CODE[0], Code(OTHER)), name=OTHER)
    likes = by_name.pop(_LIKES, Code(_LIKES)).learned or ()
    objections = by_name.pop(_OBJECTIONS, Code(_OBJECTIONS)).learned or ()
    if not by_name:
        raise InputError(f"{source} has no codes.", "Give each code a `name`.")
    if len(by_name) > MOST_CODES:
        raise InputError(f"{source} is over the limit of {MOST_CODES} codes.", "Merge some.")
    return CodeFrame(tuple(by_name.values()), other, likes, objections)


def _check(code: Code) -> None:
    if not any(map(str.isalnum, code.name)):
        raise InputError("this code has no name in letters or digits.", "Name it, or remove it.")
    if SEPARATOR in code.name:
        raise InputError(
            f"a code's name can't hold {SEPARATOR}, which stands between a row's codes.", "Use /."
        )
    if len(code.name) > _LONGEST_NAME or len(code.definition or "") > _LONGEST_DEFINITION:
        raise InputError(
            f"a name has at most {_LONGEST_NAME} characters, and a definition "
            f"{_LONGEST_DEFINITION:,}.",
            "Shorten it.",
        )


def _merged(first: Code, second: Code) -> Code:
    if first.learned is None or second.learned is None:
        raise InputError(f"the code '{second.name}' is listed twice.", "Remove or rename one.")
    definition = " ".join(distinct([first.definition or "", second.definition or ""]))
    examples = distinct(first.examples + second.examples)
    return Code(first.name, definition or None, examples, distinct(first.learned + second.learned))


def _code(entry: _Entry) -> Code:
    return Code(
        single_spaced(entry.name),
        single_spaced(entry.definition or "") or None,
        distinct(entry.examples or ()),
        None if entry.learned is None else distinct(entry.learned),
    )


def _from_yaml(path: Path) -> Iterator[tuple[str, Code]]:
    values, origin = read_yaml(path)
    if isinstance(values, list):
        values = {"codes": values}
        origin = replace(origin, lines={("codes", *at): line for at, line in origin.lines.items()})
    if not isinstance(values, dict) or "codes" not in values:
        raise InputError(f"{path} has no codes.", "List them, each as `- name: Price`.")
    file = _File.parse(values, origin)
    for number, entry in enumerate(file.codes):
        yield origin.place(("codes", number)), _code(entry)
    yield origin.place(("likes",)), Code(_LIKES, learned=distinct(file.likes))
    yield origin.place(("objections",)), Code(_OBJECTIONS, learned=distinct(file.objections))


def _from_table(path: Path, encoding: str | None) -> Iterator[tuple[str, Code]]:
    limit = RowLimit(2 * MOST_CODES, "rows", "Check that this is the frame, and not the texts.")
    table = read_table(path, expected=_HEADINGS["name"], encoding=encoding, limit=limit)
    columns = []
    for headings in _HEADINGS.values():
        heading = next(filter(table.has, headings), None)
        cells = table.column(heading) if heading else [""] * len(table.rows)
        columns.append([_FORMULA_GUARD.sub("", cell) for cell in cells])
    for row, (name, definition, examples, learned) in enumerate(zip(*columns, strict=True)):
        code = Code(single_spaced(name), single_spaced(definition) or None, _texts_in(examples))
        if learned:
            texts = [] if learned == _NOTHING_LEARNED else learned.splitlines()
            code = replace(code, learned=distinct(texts))
        yield table.place(row), code


def _texts_in(cell: str) -> tuple[str, ...]:
    return distinct(cell.splitlines() if "\n" in cell else cell.split(SEPARATOR))


def check_frame_format(path: Path) -> None:
    if path.suffix.lower() not in (*YAML_SUFFIXES, ".csv", ".tsv", ".xlsx"):
        raise InputError(f"{path} can't hold a code frame.", "End it in .yaml, .csv or .xlsx.")


def write_frame(path: Path, frame: CodeFrame) -> None:
    codes = [*frame.codes, frame.other]
    if path.suffix.lower() in YAML_SUFFIXES:
        entries = [
            {key: value for key, value in vars(code).items() if value or key == "learned"}
            for code in codes
        ]
        with replacing(path) as file:
            file.write(_HOW_TO_EDIT)
            # With each list on one line, the names and definitions can be read down the page.
            yaml.safe_dump(
                {"codes": entries, "likes": frame.likes, "objections": frame.objections},
                file,
                sort_keys=False,
                default_flow_style=None,
                width=10**9,
                allow_unicode=True,
            )
        return
    codes += [Code(_LIKES, learned=frame.likes), Code(_OBJECTIONS, learned=frame.objections)]
    rows = [_row(code) for code in codes]
    check_format(path, longest=max(len(cell) for row in rows for cell in row))
    write_table(path, list(_HEADINGS), rows)


def _row(code: Code) -> list[str]:
    learned = "" if code.learned is None else "\n".join(code.learned) or _NOTHING_LEARNED
    # Alone on its line, a text with the separator in it would be read back as two.
    is_ambiguous = len(code.examples) == 1 and SEPARATOR in code.examples[0]
    examples = code.examples * 2 if is_ambiguous else code.examples
    return [code.name, code.definition or "", "\n".join(examples), learned]
