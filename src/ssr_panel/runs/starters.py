"""The bundled studies."""

from pathlib import Path
from typing import Literal

from ssr_panel.errors import InputError
from ssr_panel.study.language import ENGLISH, language_code

_DATA = Path(__file__).parents[1] / "study" / "data"


def bundled(kind: Literal["demo", "starter"], language: str) -> Path:
    code = language_code(language)
    if code not in (ENGLISH, "de"):
        raise InputError(
            "The bundled studies are in English and German.",
            f"Run `ssr init`, write your concepts into the file, and add `language: {code}`.",
        )
    return _DATA / (f"{kind}.yaml" if code == ENGLISH else "demo_de.yaml")


def write_starter(path: Path, language: str) -> Path:
    """Write a commented study file, never over an existing one."""
    content = bundled("starter", language).read_bytes()
    try:
        path = path / "study.yaml" if path.is_dir() else path
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        raise InputError(
            f"{path} already exists.", "Give another name: ssr init NAME.yaml"
        ) from None
    except OSError as error:
        raise InputError(
            f"{path} can't be written: {error.strerror}.", "Give another path."
        ) from None
    return path
