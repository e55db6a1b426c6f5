"""The bundled studies."""

from pathlib import Path

from ssr_panel.errors import InputError

_DATA = Path(__file__).parents[1] / "study" / "data"
DEMO = _DATA / "demo.yaml"


def write_starter(path: Path) -> Path:
    """Write a commented study file, never over an existing one."""
    try:
        path = path / "study.yaml" if path.is_dir() else path
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write((_DATA / "starter.yaml").read_bytes())
    except FileExistsError:
        raise InputError(f"{path} already exists. Give another name: ssr init NAME.yaml") from None
    except OSError as error:
        raise InputError(f"{path} can't be written: {error.strerror}. Give another path.") from None
    return path
