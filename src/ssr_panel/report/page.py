"""Findings as one HTML page that needs no network and runs no script."""

import base64
import io
import json
from datetime import datetime
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from ssr_panel.report import trust, wording
from ssr_panel.report.account import Account
from ssr_panel.report.palette import scale_colours
from ssr_panel.study.images import Image

_PICTURE_PIXELS = 900


def render_page(account: Account) -> str:
    return _render("report.html", account)


def render_tables(account: Account) -> str:
    """Just the rankings, for a notebook."""
    return _render("notebook.html", account)


def _render(template: str, account: Account) -> str:
    findings = account.findings
    return (
        _environment()
        .get_template(template)
        .render(
            account=account,
            findings=findings,
            design=findings.design,
            date=datetime.fromisoformat(account.started),
        )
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
    environment.globals.update(wording=wording, trust=trust, colours=scale_colours)
    environment.filters.update(
        percent=lambda share: f"{share:.0%}",
        points=lambda mean: f"{mean:.2f}",
        signed=lambda gap: f"{gap:+.2f}".replace("-", "−"),
        number=lambda count: "unknown" if count is None else f"{count:,}",
        setting=lambda value: value if isinstance(value, str) else json.dumps(value),
        data_uri=_data_uri,
    )
    return environment


def _data_uri(image: Image) -> str:
    import PIL.Image

    picture = PIL.Image.open(io.BytesIO(image.data))
    picture.thumbnail((_PICTURE_PIXELS, _PICTURE_PIXELS))
    encoded = io.BytesIO()
    picture.save(encoded, "JPEG", quality=82)
    return f"data:image/jpeg;base64,{base64.b64encode(encoded.getvalue()).decode()}"
