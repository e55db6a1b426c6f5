"""How the MCP server says a setting: as a tool's argument, or as a key of the study."""

import json

from ssr_panel.errors import Resume, Term

_ARGUMENTS = {
    "by": "`groups`",
    "max_cost": "max_cost",
    "same_model": "same_model",
    "scale": "`scale`",
}
_STUDY_KEYS = ("calibration", "embedder", "encoding", "language", "mapping", "model")


def as_argument(term: Term) -> str:
    if isinstance(term, Resume):
        return "Call run_study with its name"
    if term.name in _ARGUMENTS:
        name = _ARGUMENTS[term.name]
    elif term.name in _STUDY_KEYS:
        name = f"`{term.name}`"
    else:
        # The server shares its folder with the command line, which has every setting.
        name = f"the command line's {term.name.replace('_', ' ')} option"
    if term.value is None:
        return name
    return f"{name} set to {json.dumps(term.value, ensure_ascii=False)}"
