"""Messages as the record stores them, so that any front end can still word them."""

import json

from ssr_panel.errors import Message, Resume, Setting, Term


def dump_parts(text: str | None) -> str | None:
    """None for a text that names no setting."""
    if not isinstance(text, Message) or all(isinstance(part, str) for part in text.parts):
        return None
    return json.dumps([_as_json(part) for part in text.parts])


def load_message(text: str, parts: str | None) -> str:
    return Message(*map(_from_json, json.loads(parts))) if parts else text


def _as_json(part: str | Term) -> object:
    if isinstance(part, Setting):
        return {"setting": part.name, "value": part.value}
    return {"step": "resume"} if isinstance(part, Resume) else part


def _from_json(part: str | dict[str, str]) -> str | Term:
    if isinstance(part, str):
        return part
    return Setting(part["setting"], part["value"]) if "setting" in part else Resume()
