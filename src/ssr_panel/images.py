"""Pictures and PDF pages, prepared once in a form that every provider accepts."""

import io
import warnings
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from ssr_panel.errors import InputError
from ssr_panel.files import read_bytes

if TYPE_CHECKING:
    import PIL.Image
    import pypdfium2

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")

_LONGEST_SIDE = 1568
_LARGEST_PNG_BYTES = 500_000
_IMAGE_LIMIT_MB = 100
_MOST_PIXELS = 85_000_000
_PDF_LIMIT_MB = 500
_MOST_PAGES = 500


@dataclass(frozen=True)
class Image:
    digest: str
    """Of the source, so that a new version of an encoder doesn't make paid answers look stale."""
    media_type: str
    width: int
    height: int
    data: bytes = field(repr=False, compare=False)


def read_image(path: Path) -> Image:
    import PIL.Image
    import PIL.ImageOps

    source = read_bytes(path, limit_mb=_IMAGE_LIMIT_MB)
    too_large = InputError(f"{path} has over {_MOST_PIXELS:,} pixels.", "Export it smaller.")
    try:
        # The limit below is stricter than the one that Pillow warns of.
        with warnings.catch_warnings(action="ignore", category=PIL.Image.DecompressionBombWarning):
            picture = PIL.Image.open(io.BytesIO(source), formats=("PNG", "JPEG", "WEBP"))
        if picture.width * picture.height > _MOST_PIXELS:
            raise too_large
        return _prepare(PIL.ImageOps.exif_transpose(picture), source)
    except PIL.Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError):
        raise InputError(
            f"{path} is not a whole PNG, JPEG or WebP image.", "Export it again as one of those."
        ) from None


def read_pdf_images(path: Path) -> list[Image]:
    images = []
    with _open_pdf(path) as document:
        for page in document:
            picture = page.render(scale=_LONGEST_SIDE / max(page.get_size())).to_pil()
            # The digest is of the page's pixels, so editing one slide keeps the others' answers.
            images.append(_prepare(picture, picture.tobytes()))
    return images


def read_pdf_texts(path: Path) -> list[str]:
    with _open_pdf(path) as document:
        texts = [page.get_textpage().get_text_bounded() for page in document]
    return ["\n".join(text.splitlines()).strip() for text in texts]


def count_pdf_pages(path: Path) -> int:
    with _open_pdf(path) as document:
        return len(document)


def _open_pdf(path: Path) -> "pypdfium2.PdfDocument":
    import pypdfium2

    # This reads nothing: it checks that the file can be opened, and is within the limit.
    read_bytes(path, limit_mb=_PDF_LIMIT_MB, first=0)
    try:
        document = pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError:
        raise InputError(
            f"{path} is damaged, has a password or is not a PDF.", "Export it again."
        ) from None
    if len(document) > _MOST_PAGES:
        raise InputError(f"{path} has over {_MOST_PAGES} pages.", "Split it.")
    return document


def _prepare(picture: "PIL.Image.Image", source: bytes) -> Image:
    import PIL.Image

    opaque = _on_white(picture)
    opaque.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), PIL.Image.Resampling.LANCZOS)
    media_type, data = _encode(opaque)
    return Image(sha256(source).hexdigest(), media_type, opaque.width, opaque.height, data)


def _on_white(picture: "PIL.Image.Image") -> "PIL.Image.Image":
    """Providers disagree on what lies behind a transparent pixel, and a slide expects white.

    The new picture also carries none of the source's metadata, such as where a photo was taken.
    """
    import PIL.Image

    if picture.mode.startswith("I"):
        # Pillow clips 16-bit grey to white instead of scaling it.
        picture = picture.point(lambda level: level / 256)
    opaque = PIL.Image.new("RGB", picture.size, "white")
    layer = picture.convert("RGBA")
    opaque.paste(layer, mask=layer)
    return opaque


def _encode(picture: "PIL.Image.Image") -> tuple[str, bytes]:
    """PNG keeps small print sharp. A large one becomes a JPEG, since every request uploads it."""
    png = io.BytesIO()
    picture.save(png, "PNG")
    if png.tell() <= _LARGEST_PNG_BYTES:
        return "image/png", png.getvalue()
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG", quality=88)
    return "image/jpeg", jpeg.getvalue()
