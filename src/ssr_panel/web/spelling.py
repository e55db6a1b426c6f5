"""How the web app says a setting: by the label of its field."""

from ssr_panel.errors import Resume, Term, worded

_FIELDS = {
    "by": "“Compare by”",
    "column": "“Column”",
    "labels": "“Labels”",
    "language": "the language",
    "max_cost": "the cost to stop at",
    "missing": "“Values to leave out”",
    "model": "“Who answers”",
    "question": "“Question”",
    "same_model": "the confirmation “It serves the same model”",
    "scale": "“Scale”",
    "themes": "“Also find likes and objections”",
}


def as_field(term: Term) -> str:
    if isinstance(term, Resume):
        return "Resume it"
    if term.name == "reverse":
        if term.value is False:
            return "“1 is the worst answer”"
        return "the direction “1 is the best answer”"
    if term.name in _FIELDS:
        field = _FIELDS[term.name]
        return f"{field} {term.value}" if isinstance(term.value, str) else field
    # The app shares its folder with the command line, which has every setting.
    option = f"the command line's {term.name.replace('_', ' ')} option"
    if term.value is False:
        return f"{option} (off)"
    return f"{option} ({term.value})" if isinstance(term.value, str) else option


def for_the_page(message: str) -> str:
    """In the page's terms, and without the backticks that mark a study's keys."""
    return worded(message, as_field).replace("`", "")
