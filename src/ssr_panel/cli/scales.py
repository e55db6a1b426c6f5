"""`ssr scales`."""

import sys
from pathlib import Path

from cyclopts import App

import ssr_panel as ssr
from ssr_panel.cli.flags import AsJson, EmbedderFlags, ModelFlags, as_keywords, print_json
from ssr_panel.cli.spelling import flags_in_notes

app = App(name="scales", help="List, show, check and draft scales.", sort_key=9)


@app.default
@app.command(name="list", sort_key=1)
def list_scales(*, as_json: AsJson = False) -> None:
    """List the built-in scales."""
    from ssr_panel.runs.choices import scales

    if as_json:
        print_json({"scales": scales()})
        return
    for scale in scales():
        points = f"{scale['start']} to {scale['start'] + scale['points'] - 1}"
        languages = " ".join(scale["languages"])
        print(f"{scale['name']:<18} {points:<8} {languages:<18} {scale['question']}")


@app.command(sort_key=2)
@flags_in_notes()
def show(scale: str, /, *, language: str = "en", as_json: AsJson = False) -> None:
    """Print a scale as a file to start your own from.

    Args:
        scale: A built-in scale's name, or a scale file or table.
        language: Show its version in this language, where it has one.
    """
    from ssr_panel.progress import printable
    from ssr_panel.runs.choices import scale_in_language

    loaded = scale_in_language(scale, language)
    if as_json:
        print(loaded.model_dump_json(indent=2))
    else:
        print(printable(loaded.to_yaml()).rstrip())


@app.command(sort_key=3)
@flags_in_notes()
def check(scale: str, /, *, flags: EmbedderFlags | None = None, as_json: AsJson = False) -> int:
    """Check the order of its anchors, and try it on natural answers. Exits with 1 if it fails.

    Args:
        scale: A built-in scale's name, or a scale file or table.
    """
    from ssr_panel.progress import printable

    checked = ssr.check_scale(scale, **as_keywords(flags))
    if as_json:
        print_json(checked.to_dict())
    else:
        print(printable(str(checked)))
    return 0 if checked.passed else 1


@app.command(sort_key=4)
@flags_in_notes()
def draft(
    question: str,
    /,
    *,
    points: int | None = None,
    label: list[str] | None = None,
    out: Path | None = None,
    flags: ModelFlags | None = None,
) -> int:
    """Have a model write a question's anchors and examples. Exits with 1 if their check fails.

    Args:
        question: As it is put to respondents.
        points: From 2 to 11. By default 5.
        label: What a point means. Repeat it for each, from low to high.
        out: The .yaml file to write. An existing one is never replaced.
    """
    from ssr_panel.files import check_output, replacing
    from ssr_panel.progress import printable

    if out:
        check_output(out)
        if out.exists() or out.suffix.lower() not in (".yaml", ".yml"):
            raise ssr.InputError(f"{out} exists, or is not a .yaml file.", "Name a new .yaml file.")
    drafted = ssr.draft_scale(question, points=points, labels=label, **as_keywords(flags))
    text = f"# Written by a language model. Read it before use.\n{drafted.scale.to_yaml()}"
    if out:
        with replacing(out) as file:
            file.write(text)
    else:
        print(printable(text), end="")
    print(printable(str(drafted)), file=sys.stderr)
    return 0 if drafted.passed else 1
