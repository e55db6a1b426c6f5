"""Studies as plain keys and values, which is how a form or an agent gives and edits them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ssr_panel.errors import InputError, Location
from ssr_panel.images import IMAGE_SUFFIXES
from ssr_panel.study.concepts import as_typed, load_stimuli
from ssr_panel.study.schema import Study
from ssr_panel.study.yaml_file import Origin, read_yaml


def study_from_keys(keys: Mapping[str, Any], folder: Path) -> Study:
    """Paths among the keys are relative to `folder`."""
    return Study.at_origin(keys, Origin(folder / "study.yaml", is_shown=False))


def keys_in_file(file: Path) -> Any:
    """A valid study's keys as its file has them, with no defaults filled in."""
    Study.read(file)
    keys, _ = read_yaml(file)
    return keys


def placed_by_keys(error: InputError, *, otherwise: Location) -> InputError:
    """The same fault, placed by its keys alone, for a user who has seen no study file.

    `otherwise` is where to put a fault that lies at no key.
    """
    if error.location:
        return Origin().error(error.location, error.cause, error.fix)
    return error.within(Origin().place(otherwise), otherwise)


def unpack_concepts(file: Path, folder: Path) -> list[dict[str, Any]]:
    """The keys of a concept for a slide, or for each page of a PDF or row of a table.

    `file` is relative to `folder`. Each picture that it holds is saved beside it.
    """
    study = study_from_keys({"concepts": file}, folder)
    stimuli = load_stimuli(study, for_editing=True)
    # A stimulus has a price in its text, where the concept has {price}.
    typed_texts = {concept.name: concept.text for concept in as_typed(study)}
    concepts: dict[str, dict[str, Any]] = {}
    for number, stimulus in enumerate(stimuli, start=1):
        name = stimulus.concept
        text = typed_texts.get(name, stimulus.text)
        concept = concepts.setdefault(name, {"name": name, "text": text})
        if stimulus.price:
            concept.setdefault("prices", []).append(stimulus.price)
        if stimulus.image:
            image_file = file
            if file.suffix.lower() not in IMAGE_SUFFIXES:
                suffix = stimulus.image.media_type.partition("/")[2]
                image_file = file.with_name(f"{number}.{suffix}")
            if image_file != file:
                (folder / image_file).write_bytes(stimulus.image.data)
            concept["image"] = image_file.as_posix()
    return list(concepts.values())
