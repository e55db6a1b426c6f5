"""From the study's `concepts` (a list, a table, a folder of slides or a PDF) to stimuli."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

from ssr_panel.errors import InputError
from ssr_panel.files import check_inside
from ssr_panel.study.images import (
    IMAGE_SUFFIXES,
    Image,
    read_image,
    read_pdf_images,
    read_pdf_texts,
)
from ssr_panel.study.schema import MOST_CONCEPTS, Concept, Study, repeated
from ssr_panel.tables.read import RowLimit, read_table

_OTHER_PICTURES = (".jfif", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".avif", ".svg", ".pdf")
_ImageReader = Callable[[Path], Image]


@dataclass(frozen=True)
class Stimulus:
    """What one request shows: a concept, at one of its prices."""

    concept: str
    price: str | None = None
    text: str | None = None
    image: Image | None = None
    from_pdf_text: bool = False

    @property
    def label(self) -> str:
        return f"{self.concept} at {self.price}" if self.price else self.concept

    @property
    def digest(self) -> str:
        """Of what is shown, whatever its name."""
        return sha256(f"{self.text} {self.image and self.image.digest}".encode()).hexdigest()[:12]


def load_stimuli(study: Study) -> tuple[Stimulus, ...]:
    read_once = cache(read_image)
    if isinstance(study.concepts, Path):
        with study.at("concepts"):
            return tuple(_from_path(study.find(study.concepts), study, read_once))

    names = [concept.name for concept in study.concepts]
    twice = repeated(names)
    last = max((at for at, name in enumerate(names) if name == twice), default=0)
    with study.at("concepts", last, "name"):
        _check_names(names)
    stimuli = []
    for at, concept in enumerate(study.concepts):
        with study.at("concepts", at, "image"):
            stimuli += _at_each_price(
                concept, read_once(study.find(concept.image)) if concept.image else None
            )
    return tuple(stimuli)


def as_typed(study: Study) -> list[Concept]:
    """The concepts of the table that the study names, with {price} unfilled. Else none."""
    if not isinstance(study.concepts, Path):
        return []
    path = study.find(study.concepts)
    if path.is_dir() or path.suffix.lower() in (".pdf", *IMAGE_SUFFIXES):
        return []
    return [concept for _, concept in _concepts_in_table(path, study)]


def _check_names(names: list[str]) -> None:
    if name := repeated(names):
        raise InputError(f"the concept name '{name}' is used twice. Give each its own name.")
    if len(names) > MOST_CONCEPTS:
        raise InputError(f"{len(names):,} concepts are over the limit of {MOST_CONCEPTS:,}.")


def _at_each_price(concept: Concept, image: Image | None) -> list[Stimulus]:
    text = concept.text or ""
    if not concept.prices:
        return [Stimulus(concept.name, None, concept.text, image)]
    if "{price}" not in text:
        text = f"{text}\nPrice: {{price}}".lstrip()
    return [
        Stimulus(concept.name, price, text.replace("{price}", price), image)
        for price in concept.prices
    ]


def _from_path(path: Path, study: Study, read: _ImageReader) -> list[Stimulus]:
    check_inside(path)
    if path.is_dir():
        return _from_folder(path)
    if path.suffix.lower() == ".pdf":
        return _from_pdf(path, as_text=study.pdf_as == "text")
    if path.suffix.lower() in (".ppt", ".pptx", ".key"):
        raise InputError(f"{path} is a slide deck. Export it as a PDF, and name that.")
    if path.suffix.lower() in IMAGE_SUFFIXES:
        return [Stimulus(path.stem, image=read(path))]
    return _from_table(path, read, study)


def _from_folder(folder: Path) -> list[Stimulus]:
    def slide_order(path: Path) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.stem.casefold())

    files = sorted((path for path in folder.iterdir() if path.name[0] != "."), key=slide_order)
    # Other kinds of picture are refused by name further on, so that no slide is left out unseen.
    pictures = (*IMAGE_SUFFIXES, *_OTHER_PICTURES)
    slides = [path for path in files if path.suffix.lower() in pictures]
    if not slides:
        raise InputError(f"{folder} holds no PNG, JPEG or WebP image. Export the slides into it.")
    _check_names([path.stem for path in slides])
    return [Stimulus(path.stem, image=read_image(path)) for path in slides]


def _from_pdf(path: Path, *, as_text: bool) -> list[Stimulus]:
    if not as_text:
        pages = enumerate(read_pdf_images(path), start=1)
        return [Stimulus(f"Page {number}", image=image) for number, image in pages]
    stimuli = []
    for number, text in enumerate(read_pdf_texts(path), start=1):
        if not text:
            raise InputError(
                f"page {number} of {path} has no text of its own. Remove `pdf_as: text` and use a "
                "model that reads images, or remove the page."
            )
        stimuli.append(Stimulus(f"Page {number}", text=text, from_pdf_text=True))
    return stimuli


def _from_table(path: Path, read: _ImageReader, study: Study) -> list[Stimulus]:
    stimuli = []
    for place, concept in _concepts_in_table(path, study):
        try:
            image = read(path.parent / concept.image) if concept.image else None
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
        stimuli += _at_each_price(concept, image)
    return stimuli


def _concepts_in_table(path: Path, study: Study) -> Iterator[tuple[str, Concept]]:
    """Each row's place in the file, and its concept as it was typed."""
    table = read_table(
        path,
        expected=("name", "text", "image"),
        encoding=study.encoding,
        language=study.language,
        limit=RowLimit(MOST_CONCEPTS, "concepts", "Split it."),
    )
    columns = {key: table.column(key) for key in ("text", "image") if table.has(key)}
    names = table.column("name")
    if not columns:
        raise InputError(f"{path} has no column 'text' or 'image'. Rename the one to show.")
    for key in filter(table.has, ("price", "prices")):
        columns["prices"] = table.column(key)
    _check_names(list(filter(None, names)))
    for row, name in enumerate(names):
        # A concept can be named Total, but then it has something to show.
        if not any(char.isalpha() for column in columns.values() for char in column[row]):
            table.refuse_footer(row)
        cells = {key: column[row] for key, column in columns.items() if column[row]}
        try:
            concept = Concept(name=name, **cells)
        except InputError as error:
            raise InputError(f"{table.place(row)}: {error}") from None
        yield table.place(row), concept
