"""From any released format of the record to the current one.

A migration describes formats that no longer change, so it shares no code with the product.
"""

import json
import re
import sqlite3
import struct
from pathlib import Path

FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"SSRP")

# How the messages in formats 1 and 2 name a setting, and the step of going on with a run.
_RESUME = "Run the study again with the same folder"
_TERM = re.compile(rf"(--(?:max-cost|timeout|concurrency|base-url|language \w+)\b|{_RESUME})")


def bring_up_to_date(database: sqlite3.Connection, version: int) -> None:
    """In one transaction. Version 0 is an empty file."""
    if version == FORMAT_VERSION:
        return
    steps = [f"to_format_{later}.sql" for later in range(version + 1, FORMAT_VERSION + 1)]
    names = steps if version else ["schema.sql"]
    script = "".join(Path(__file__).with_name(name).read_text("utf-8") for name in names)
    functions = (
        design_of_format_3,
        attempt_of_format_3,
        parts_of_message,
        similarity_scorer,
        number_scorer,
        means_by_set,
        all_on_one_point,
    )
    for function in functions:
        database.create_function(function.__name__, -1, function, deterministic=True)
    database.executescript(
        f"BEGIN; {script} PRAGMA application_id = {APPLICATION_ID}; "
        f"PRAGMA user_version = {FORMAT_VERSION}; COMMIT;"
    )


def design_of_format_3(text: str) -> str:
    design = {"methods": ["ssr"], "mapping": "paper"} | json.loads(text)
    design["panel"] = design.pop("sample")
    return json.dumps(design)


def attempt_of_format_3(content: str | bytes) -> str:
    max_cost, problem = json.loads(content)
    return json.dumps([max_cost, problem, parts_of_message(problem)])


def parts_of_message(text: str | None) -> str | None:
    """With its flags as settings, for any front end to word. None if it has none."""
    if not text or not _TERM.search(text):
        return None
    parts: list[object] = []
    for piece in _TERM.split(text):
        if piece == _RESUME:
            parts.append({"step": "resume"})
        elif _TERM.fullmatch(piece):
            flag, _, value = piece.removeprefix("--").partition(" ")
            parts.append({"setting": flag.replace("-", "_"), "value": value or None})
        else:
            parts.append(piece)
    return json.dumps(parts)


def similarity_scorer(embedder: str, anchors: str, mapping: str) -> str:
    settings = {"embedder": embedder, "anchors": json.loads(anchors), "mapping": mapping}
    return json.dumps({"scorer": "similarity", **settings}, sort_keys=True)


def number_scorer(item: str) -> str:
    fields = json.loads(item)
    settings = {"labels": fields["labels"], "start": fields["start"]}
    return json.dumps({"scorer": "number", **settings}, sort_keys=True)


def means_by_set(similarities: bytes, sets: int) -> bytes:
    """The spec's formula on each set alone, as the expected point from 1."""
    values = struct.unpack(f"<{len(similarities) // 8}d", similarities)
    points = len(values) // sets
    means = []
    for first in range(0, len(values), points):
        of_set = values[first : first + points]
        lowest = min(of_set)
        if max(of_set) - lowest <= 1e-12:
            means.append((points + 1) / 2)
            continue
        mass = [value - lowest for value in of_set]
        means.append(sum(point * part for point, part in enumerate(mass, start=1)) / sum(mass))
    return struct.pack(f"<{sets}d", *means)


def all_on_one_point(point: int, points: int) -> str:
    return json.dumps([float(other == point) for other in range(points)])
