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

from ssr_panel.images import Image
from ssr_panel.report import layout, palette, phrases, trust, wording
from ssr_panel.report.builders import prices, rankings, segments, themes, validation
from ssr_panel.report.headline import headline
from ssr_panel.report.report_data import ReportData
from ssr_panel.report.table import Kind
from ssr_panel.report.verbatims import searchable
from ssr_panel.study.outcomes import Outcome

_PICTURE_PIXELS, _PICTURES_AT_FULL_SIZE = 900, 20


def render_page(report: ReportData, outcomes: Iterable[Outcome]) -> str:
    design = report.findings.design
    script = (Path(__file__).with_name("templates") / "search.js").read_text("utf-8")
    return _render(
        "report.html",
        report,
        answers=searchable(design, outcomes),
        pictures=sum(bool(stimulus.image) for stimulus in design.stimuli),
        script=script,
        # The page's policy lets this one script run, and no other.
        script_digest=base64.b64encode(sha256(script.encode()).digest()).decode(),
    )


def render_tables(report: ReportData) -> str:
    """Just the rankings, for a notebook."""
    return _render("notebook.html", report)


def _render(template: str, report: ReportData, **more: object) -> str:
    findings, date = report.findings, datetime.fromisoformat(report.started)
    page = environment().get_template(template)
    return page.render(report=report, findings=findings, design=findings.design, date=date, **more)


@cache
def environment() -> Environment:
    pages = Environment(
        loader=PackageLoader("ssr_panel.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals.update(wording=wording, phrases=phrases, trust=trust, headline=headline)
    pages.globals.update(layout=layout, palette=palette, Kind=Kind)
    pages.globals.update(
        scorecard=rankings.scorecard,
        calibrated=rankings.calibrated,
        variants=rankings.variants,
        across_questions=rankings.across_questions,
        places_kept=rankings.places_kept,
        banner_table=segments.banner_table,
        price_table=prices.price_table,
        theme_tables=themes.theme_tables,
        breakdown_table=themes.breakdown_table,
        frame_table=themes.frame_table,
        by_question=validation.by_question,
        agreement_table=validation.agreement_table,
    )
    pages.tests.update(dark=palette.is_dark)
    pages.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    pages.filters.update(
        percent=lambda share: "–" if share is None else f"{share:.0%}",
        css=lambda share: f"{share:.2%}",
        points=lambda mean: f"{mean:.2f}",
        signed=lambda gap: f"{gap:+.2f}".replace("-", "−"),
        number=lambda count: "unknown" if count is None else f"{count:,}",
        setting=lambda value: value if isinstance(value, str) else json.dumps(value),
        data_uri=_data_uri,
    )
    return pages


def _data_uri(image: Image, among: int) -> str:
    """A smaller copy of one of the page's `among` pictures."""
    import PIL.Image

    picture = PIL.Image.open(io.BytesIO(image.data))
    side = _PICTURE_PIXELS
    # Beyond a number of pictures, they shrink so that their total area stays the same.
    if among > _PICTURES_AT_FULL_SIZE:
        side = int(side * (_PICTURES_AT_FULL_SIZE / among) ** 0.5)
    picture.thumbnail((side, side))
    encoded = io.BytesIO()
    picture.save(encoded, "JPEG", quality=82)
    return f"data:image/jpeg;base64,{base64.b64encode(encoded.getvalue()).decode()}"
