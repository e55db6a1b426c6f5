"""Findings as one HTML page that needs no network."""

import base64
import io
import json
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from ssr_panel.analysis.comparisons import letter
from ssr_panel.report import headline, layout, palette, phrases, trust, wording
from ssr_panel.report.report_data import ReportData
from ssr_panel.report.verbatims import searchable
from ssr_panel.study.images import Image
from ssr_panel.study.outcomes import Outcome

_PICTURE_PIXELS, _PICTURES_AT_FULL_SIZE = 900, 20


def render_page(account: ReportData, outcomes: Iterable[Outcome]) -> str:
    design = account.findings.design
    script = (Path(__file__).with_name("templates") / "search.js").read_text("utf-8")
    return _render(
        "report.html",
        account,
        answers=searchable(design, outcomes),
        pictures=sum(bool(each.image) for each in design.stimuli),
        script=script,
        # The page's policy lets this one script run, and no other.
        script_digest=base64.b64encode(sha256(script.encode()).digest()).decode(),
    )


def render_tables(account: ReportData) -> str:
    """Just the rankings, for a notebook."""
    return _render("notebook.html", account)


def _render(template: str, account: ReportData, **more: object) -> str:
    findings, date = account.findings, datetime.fromisoformat(account.started)
    page = _environment().get_template(template)
    return page.render(
        account=account, findings=findings, design=findings.design, date=date, **more
    )


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("ssr_panel.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        wording=wording,
        phrases=phrases,
        trust=trust,
        headline=headline,
        layout=layout,
        letter=letter,
    )
    environment.globals.update(
        colours=palette.scale_colours,
        heat=palette.heat,
        line_colours=palette.LINE_COLOURS,
        dashes=palette.DASHES,
    )
    environment.tests.update(dark=palette.is_dark)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters.update(
        percent=lambda share: "–" if share is None else f"{share:.0%}",
        css=lambda share: f"{share:.2%}",
        points=lambda mean: f"{mean:.2f}",
        signed=lambda gap: f"{gap:+.2f}".replace("-", "−"),
        number=lambda count: "unknown" if count is None else f"{count:,}",
        setting=lambda value: value if isinstance(value, str) else json.dumps(value),
        data_uri=_data_uri,
    )
    return environment


def _data_uri(image: Image, among: int) -> str:
    import PIL.Image

    picture = PIL.Image.open(io.BytesIO(image.data))
    # Many pictures share the room of a few.
    side = int(_PICTURE_PIXELS * min(1, (_PICTURES_AT_FULL_SIZE / max(among, 1)) ** 0.5))
    picture.thumbnail((side, side))
    encoded = io.BytesIO()
    picture.save(encoded, "JPEG", quality=82)
    return f"data:image/jpeg;base64,{base64.b64encode(encoded.getvalue()).decode()}"
