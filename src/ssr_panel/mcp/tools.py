"""The tools. An agent reads each public method's docstring and annotations."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

import ssr_panel as ssr
from ssr_panel.errors import Message, Setting, worded
from ssr_panel.files import fenced
from ssr_panel.mcp.spelling import as_argument
from ssr_panel.runs import choices
from ssr_panel.runs.options import Options
from ssr_panel.runs.status import read_result
from ssr_panel.runs.verbatims import check_among, find_verbatims
from ssr_panel.workspace.folder import Workspace

_Value = TypeVar("_Value")
Reply = dict[str, Any]
StudyKeys = Annotated[
    dict[str, Any] | str,
    Field(
        description="A study's keys, or the name of a study in the folder. Only `concepts` is "
        'required: {"concepts": [{"name": "A", "text": "...", "prices": ["$4", "$6"]}], '
        '"questions": ["purchase_intent"], "benchmark": "A", "panel": {"size": 50, "audience": '
        '"...", "filter": {"age": "25-44"}}, "model": "provider:name", "samples": 2}'
    ),
]
Wait = Annotated[float, Field(ge=0, le=50, description="Seconds to wait before replying.")]
Limit = Annotated[int, Field(ge=1, le=200)]

_SECONDS_BETWEEN_CHECKS = 0.2
_SECONDS_TO_STOP = 20


class Tools:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    async def _call(self, work: Callable[[], _Value]) -> _Value:
        """Do blocking work in a thread that can read only the workspace's files."""
        try:
            with fenced(self._workspace.root):
                return await asyncio.to_thread(work)
        except ssr.SSRError as error:
            raise ToolError(worded(error.message, as_argument)) from None

    def _study_and_folder(self, study: dict[str, Any] | str) -> tuple[ssr.Study, Path]:
        if isinstance(study, str):
            name = study.removesuffix(".yaml")
            return self._workspace.study(name), self._workspace.folder(name)
        return self._workspace.parse(study), self._workspace.no_folder

    def _start(self, study: dict[str, Any] | str, max_cost: float | None, same_model: bool) -> str:
        """Returns the study's name."""
        if max_cost is None:
            self._require_free(study)
            max_cost = Options.max_cost
        if not isinstance(study, str):
            return self._workspace.create(study, max_cost, same_model=same_model)
        name = study.removesuffix(".yaml")
        self._workspace.start(name, max_cost, same_model=same_model)
        return name

    def _require_free(self, study: dict[str, Any] | str) -> None:
        estimate = ssr.estimate(*self._study_and_folder(study))
        if estimate.is_paid:
            cost = "unknown" if estimate.dollars is None else f"about ${estimate.dollars:.4f}"
            raise ssr.InputError(
                "This study uses a paid model.",
                Message("Give ", Setting("max_cost"), f". Its cost is {cost}."),
            )

    async def _result(self, name: str) -> ssr.Result:
        return await self._call(lambda: read_result(self._workspace.folder(name)))

    async def list_scales(self) -> Reply:
        """The built-in scales, which are also a study's questions."""
        return {"scales": await self._call(choices.scales)}

    async def list_studies(self) -> Reply:
        """The studies in the folder, and the models that are usable on this machine."""
        studies = await self._call(self._workspace.statuses)
        return _reply({"studies": studies, "models": choices.usable_models()})

    async def rate_texts(
        self,
        texts: Annotated[list[str], Field(min_length=1, max_length=500)],
        scale: str = "satisfaction",
        groups: list[str] | None = None,
        language: str = "en",
    ) -> Reply:
        """Rate texts on a scale, locally and at no cost. `groups` has one name for each text.

        A text that says nothing has a flag and no mean. For more texts, use `ssr rate FILE`.
        """
        ratings = await self._call(
            lambda: ssr.Rater(scale, language=language).rate(texts, by=groups)
        )
        rows = [{"flag": flag} if flag else {"mean": mean} for *_, mean, flag in ratings.cells()]
        return _reply({"rows": rows, "results": ratings.to_dict()["results"]})

    async def estimate_study(self, study: StudyKeys) -> Reply:
        """Check a study, and give its requests, dollars and range of seconds. Nothing is sent."""
        estimate = await self._call(lambda: ssr.estimate(*self._study_and_folder(study)))
        shown = ("panel", "requests", "reused", "dollars", "seconds", "is_paid", "caveats")
        # Nulls stay here, since null dollars mean that a price is unknown.
        return {name: _for_an_agent(getattr(estimate, name)) for name in shown}

    async def run_study(
        self,
        study: StudyKeys,
        context: Context,
        max_cost: float | None = None,
        wait: Wait = 20,
        same_model: bool = False,
    ) -> Reply:
        """Start or resume a study in the background. If it is still running, call wait_for_run.

        A paid model needs `max_cost`, in dollars over the whole run. Agree it with the user.
        `same_model` keeps a run's answers when its server has a new address. Set it only if the
        user confirms that the model there is the same.
        """
        began = time.monotonic()
        name = await self._call(lambda: self._start(study, max_cost, same_model))
        return await self.wait_for_run(name, context, wait - (time.monotonic() - began))

    async def wait_for_run(self, name: str, context: Context, wait: Wait = 40) -> Reply:
        """A run's state, once it ends or the wait is over. A complete one has its headline."""
        deadline = time.monotonic() + wait
        reported = -1
        while time.monotonic() < deadline:
            run = self._workspace.running(name)
            if not run:
                break
            if run.done > reported:
                reported = run.done
                note = worded(run.last_note, as_argument)
                await context.report_progress(reported, run.total or None, note or None)
            await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
        status = await self._call(lambda: self._workspace.status(name))
        if status["state"] == "complete":
            result = await self._result(name)
            status["headline"] = result.headline
        return _reply(status)

    async def stop_run(self, name: str, context: Context) -> Reply:
        """Stop a run. Its answers are kept, and run_study with its name resumes it."""
        await self._call(lambda: self._workspace.stop(name))
        return await self.wait_for_run(name, context, _SECONDS_TO_STOP)

    async def read_findings(
        self,
        name: str,
        table: Literal["results", "segments", "themes", "codes", "prices"] = "results",
        concept: str | None = None,
        offset: Annotated[int, Field(ge=0)] = 0,
        limit: Limit = 40,
    ) -> Reply:
        """A run's headline and one table of its findings. Shares are fractions."""
        result = await self._result(name)
        summary = result.to_dict()
        concepts = [row["concept"] for row in summary["results"]]
        await self._call(lambda: check_among(concept, concepts))
        named_by = "group" if table == "codes" else "concept"
        rows = [row for row in summary[table] if concept in (None, row[named_by])]
        # Each row's own tally of answers is left out, as every null is. The run's is given once.
        page = [row | {"answers": None} for row in rows[offset : offset + limit]]
        is_running = self._workspace.running(name) is not None
        return _reply(
            {
                "headline": summary["headline"],
                "notice": summary["notice"],
                "answers": asdict(result.answers),
                "problem": "It is still running." if is_running else result.problem,
                "report": str(result.report),
                "total": len(rows),
                "rows": page,
            }
        )

    async def read_verbatims(
        self,
        name: str,
        concept: str | None = None,
        question: str | None = None,
        containing: str = "",
        order: Literal["highest", "lowest", "as asked"] = "as asked",
        offset: Annotated[int, Field(ge=0)] = 0,
        limit: Limit = 15,
    ) -> Reply:
        """The personas' answers, word for word. A language model wrote them.

        `containing` is a whole word or a phrase. End it in * to match any ending.
        """
        rows = await self._call(
            lambda: find_verbatims(self._workspace.folder(name), concept, question, containing)
        )
        if order != "as asked":
            rows.sort(key=lambda row: row["ssr_mean"], reverse=order == "highest")
        return _reply({"total": len(rows), "rows": rows[offset : offset + limit]})


def _reply(content: Reply) -> Reply:
    return {key: _for_an_agent(value) for key, value in content.items() if value is not None}


def _for_an_agent(value: Any) -> Any:
    """With settings in the tools' terms, and without nulls or long decimals, which cost tokens."""
    if isinstance(value, dict):
        return _reply(value)
    if isinstance(value, list | tuple):
        return [_for_an_agent(item) for item in value]
    if isinstance(value, float):
        return float(f"{value:.3g}")
    if isinstance(value, str):
        return worded(value, as_argument)
    return value
