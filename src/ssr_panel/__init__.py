"""Synthetic consumer surveys by Semantic Similarity Rating."""

from importlib import import_module
from typing import TYPE_CHECKING

from ssr_panel.version import __version__ as __version__

if TYPE_CHECKING:
    from ssr_panel.analysis.agreement import ks_similarity as ks_similarity
    from ssr_panel.errors import InputError as InputError
    from ssr_panel.errors import SSRError as SSRError
    from ssr_panel.rating.formula import distributions as distributions
    from ssr_panel.runs.code_run import code as code
    from ssr_panel.runs.estimate import estimate as estimate
    from ssr_panel.runs.export import export as export
    from ssr_panel.runs.one_answer import ssr_rating as ssr_rating
    from ssr_panel.runs.open_run import NothingRatedError as NothingRatedError
    from ssr_panel.runs.result import Result as Result
    from ssr_panel.runs.result import rebuild as rebuild
    from ssr_panel.runs.run import arun as arun
    from ssr_panel.runs.run import run as run
    from ssr_panel.runs.validate import calibrate as calibrate
    from ssr_panel.runs.validate import validate as validate
    from ssr_panel.study.scales import Scale as Scale
    from ssr_panel.study.schema import Concept as Concept
    from ssr_panel.study.schema import Panel as Panel
    from ssr_panel.study.schema import Question as Question
    from ssr_panel.study.schema import Study as Study
    from ssr_panel.texts.draft import draft_scale as draft_scale
    from ssr_panel.texts.rate_file import rate_file as rate_file
    from ssr_panel.texts.rater import Rater as Rater
    from ssr_panel.texts.ratings import Ratings as Ratings
    from ssr_panel.texts.scale_tools import check_scale as check_scale
    from ssr_panel.texts.summary import Summary as Summary

# Each name loads on first use, so that the import and a command's help are instant.
_HOMES = {
    "Concept": "study.schema",
    "InputError": "errors",
    "NothingRatedError": "runs.open_run",
    "Panel": "study.schema",
    "Question": "study.schema",
    "Rater": "texts.rater",
    "Ratings": "texts.ratings",
    "Result": "runs.result",
    "SSRError": "errors",
    "Scale": "study.scales",
    "Study": "study.schema",
    "Summary": "texts.summary",
    "arun": "runs.run",
    "calibrate": "runs.validate",
    "check_scale": "texts.scale_tools",
    "code": "runs.code_run",
    "distributions": "rating.formula",
    "draft_scale": "texts.draft",
    "estimate": "runs.estimate",
    "export": "runs.export",
    "ks_similarity": "analysis.agreement",
    "rate_file": "texts.rate_file",
    "rebuild": "runs.result",
    "run": "runs.run",
    "ssr_rating": "runs.one_answer",
    "validate": "runs.validate",
}
__all__ = list(_HOMES)


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'ssr_panel' has no attribute '{name}'")
        return getattr(import_module(f"ssr_panel.{_HOMES[name]}"), name)
