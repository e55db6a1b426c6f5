"""From the study's `concepts` (a list, a table, a folder of slides or a PDF) to stimuli."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from itertools import groupby
from pathlib import Path

from ssr_panel.errors import InputError
from ssr_panel.files import check_inside
from ssr_panel.images import (
    IMAGE_SUFFIXES,
    Image,
    read_image,
    read_pdf_images,
    read_pdf_texts,
)
from ssr_panel.study.asking_price import AskingPrice, asking_prices
from ssr_panel.study.prices import price_in
from ssr_panel.study.schema import MOST_CONCEPTS, Concept, Study, repeated
from ssr_panel.tables.read import RowLimit, read_table

_OTHER_PICTURES = (".jfif", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".avif", ".svg", ".pdf")
_SLIDE_DECKS = (".ppt", ".pptx", ".key")
_ImageReader = Callable[[Path], Image]


@dataclass(frozen=True)
class Stimulus:
    """What one request shows: a concept, at one of its prices."""

    concept: str
    price: str | None = None
    text: str | None = None
    image: Image | None = None
    from_pdf_text: bool = False
    asking_price: AskingPrice | None = None
    """Set only where the study uses a reference price."""

    @property
    def label(self) -> str:
        return f"{self.concept} at {self.price}" if self.price else self.concept

    @property
    def digest(self) -> str:
        """Of what is shown, whatever its name."""
        image_digest = self.image.digest if self.image else None
        return sha256(f"{self.text} {image_digest}".encode()).hexdigest()[:12]


def with_asking_prices(stimuli: Iterable[Stimulus]) -> tuple[Stimulus, ...]:
    priced = []
    for _, group in groupby(stimuli, lambda stimulus: stimulus.concept):
        of_concept = list(group)
        prices = asking_prices([(each.text or "", each.price) for each in of_concept])
        for stimulus, price in zip(of_concept, prices, strict=True):
            priced.append(replace(stimulus, asking_price=price))
    return tuple(priced)


def load_stimuli(study: Study, *, for_editing: bool = False) -> tuple[Stimulus, ...]:
    """`for_editing` lets a text with two prices pass, so that a form can show it to be mended."""
    read_once = cache(read_image)
    if isinstance(study.concepts, Path):
        with study.at("concepts"):
            path = study.find(study.concepts)
            return tuple(_from_path(path, study, read_once, for_editing=for_editing))

    names = [concept.name for concept in study.concepts]
    with study.at("concepts", _where_repeated(names), "name"):
        _check_names(names)
    stimuli = []
    for index, concept in enumerate(study.concepts):
        if not for_editing:
            with study.at("concepts", index, "text"):
                _check_one_price(concept)
        with study.at("concepts", index, "image"):
            image = read_once(study.find(concept.image)) if concept.image else None
        stimuli += _at_each_price(concept, image)
    return tuple(stimuli)


def as_typed(study: Study) -> list[Concept]:
    """The concepts of the table that the study names, with {price} unfilled. Else none."""
    if not isinstance(study.concepts, Path):
        return []
    path = study.find(study.concepts)
    if path.is_dir() or path.suffix.lower() in (".pdf", *IMAGE_SUFFIXES):
        return []
    return [concept for _, concept in _concepts_in_table(path, study)]


def _where_repeated(names: list[str]) -> int:
    """The last index of the name that stands twice, or 0 if none does."""
    twice = repeated(names)
    return max((index for index, name in enumerate(names) if name == twice), default=0)


def _check_names(names: list[str]) -> None:
    if name := repeated(names):
        raise InputError(f"the concept name '{name}' is used twice.", "Give each its own name.")
    if len(names) > MOST_CONCEPTS:
        raise InputError(f"{len(names):,} concepts are over the limit of {MOST_CONCEPTS:,}.")


def _check_one_price(concept: Concept) -> None:
    """Without the placeholder, each price is shown on a line of its own below the text."""
    text = concept.text or ""
    if not concept.prices or "{price}" in text:
        return
    if written := price_in(text, concept.prices):
        raise InputError(
            f"'{concept.name}' has `prices`, and its text says {written}, so a respondent would "
            "see two prices.",
            "Write {price} in the text, where the price to test belongs. If both should be seen, "
            "end the text with the line `Price: {price}`, which keeps an earlier run's prompt.",
        )


def _at_each_price(concept: Concept, image: Image | None) -> list[Stimulus]:
    if not concept.prices:
        return [Stimulus(concept.name, None, concept.text, image)]
    text = concept.text or ""
    if "{price}" not in text:
        text = f"{text}\nPrice: {{price}}".lstrip()
    return [
        Stimulus(concept.name, price, text.replace("{price}", price), image)
        for price in concept.prices
    ]


def _from_path(
    path: Path, study: Study, read: _ImageReader, *, for_editing: bool
) -> list[Stimulus]:
    check_inside(path)
    if path.is_dir():
        return _from_folder(path)
    suffix = path.suffix.lower()
    if suffix == ".pdf":
        return _from_pdf(path, as_text=study.pdf_as == "text")
    if suffix in _SLIDE_DECKS:
        raise InputError(f"{path} is a slide deck.", "Export it as a PDF, and name that.")
    if suffix in IMAGE_SUFFIXES:
        return [Stimulus(path.stem, image=read(path))]
    return _from_table(path, study, read, for_editing=for_editing)


def _from_folder(folder: Path) -> list[Stimulus]:
    files = [path for path in folder.iterdir() if not path.name.startswith(".")]
    # `read_image` refuses the other kinds of picture by name, so no slide is dropped in silence.
    pictures = (*IMAGE_SUFFIXES, *_OTHER_PICTURES)
    slides = sorted((path for path in files if path.suffix.lower() in pictures), key=_slide_order)
    if not slides:
        raise InputError(
            f"{folder} holds no PNG, JPEG or WebP image.", "Export the slides into it."
        )
    _check_names([path.stem for path in slides])
    return [Stimulus(path.stem, image=read_image(path)) for path in slides]


def _slide_order(path: Path) -> str:
    """Numbers are padded with zeros, so that Slide2 comes before Slide10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.stem.casefold())


def _from_pdf(path: Path, *, as_text: bool) -> list[Stimulus]:
    if not as_text:
        pages = enumerate(read_pdf_images(path), start=1)
        return [Stimulus(f"Page {number}", image=image) for number, image in pages]
    stimuli = []
    for number, text in enumerate(read_pdf_texts(path), start=1):
        if not text:
            raise InputError(
                f"page {number} of {path} has no text of its own.",
                "Remove `pdf_as: text` and use a model that reads images, or remove the page.",
            )
        stimuli.append(Stimulus(f"Page {number}", text=text, from_pdf_text=True))
    return stimuli


def _from_table(
    path: Path, study: Study, read: _ImageReader, *, for_editing: bool
) -> list[Stimulus]:
    stimuli = []
    for place, concept in _concepts_in_table(path, study):
        try:
            if not for_editing:
                _check_one_price(concept)
            image = read(path.parent / concept.image) if concept.image else None
        except InputError as error:
            raise error.within(place) from None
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
        raise InputError(f"{path} has no column 'text' or 'image'.", "Rename the one to show.")
    for heading in ("price", "prices"):
        if table.has(heading):
            columns["prices"] = table.column(heading)
    _check_names([name for name in names if name])
    for row, name in enumerate(names):
        cells = {key: column[row] for key, column in columns.items() if column[row]}
        # A row named Total is a concept if it has words to show, and may otherwise be a footer.
        has_words = any(character.isalpha() for character in "".join(cells.values()))
        if not has_words:
            table.refuse_footer(row)
        try:
            concept = Concept(name=name, **cells)
        except InputError as error:
            raise error.within(table.place(row)) from None
        yield table.place(row), concept
