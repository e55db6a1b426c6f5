"""What the caller of a run decides, beside the study."""

import math
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.files import expand_home
from ssr_panel.models.names import parse_name
from ssr_panel.progress import Watcher
from ssr_panel.study.calibrated import OtherSetupError, calibrated
from ssr_panel.study.defaults import EDITIONS
from ssr_panel.study.design import Design, resolve
from ssr_panel.study.language import local_embedder
from ssr_panel.study.schema import Study

if TYPE_CHECKING:
    from ssr_panel.rating.methods import Method

StudySource = Study | str | os.PathLike[str]

_MOST_CONCURRENCY = 2048


class RunOptions(TypedDict, total=False):
    """The keywords of `run`, `arun` and `estimate`. `Options` has their meanings and defaults."""

    model: str | Sequence[str] | None
    embedder: str | None
    methods: Sequence["Method"]
    language: str | None
    mapping: str | None
    encoding: str | None
    calibration: str | os.PathLike[str] | None
    base_url: str | None
    same_model: bool
    concurrency: int | None
    timeout: float | None
    max_cost: float
    progress: Watcher | bool


@dataclass(frozen=True)
class Options:
    model: str | Sequence[str] | None = None
    """One or more, in place of the study's."""
    embedder: str | None = None
    methods: Sequence["Method"] = ()
    """Objects, in place of the methods that the study names."""
    language: str | None = None
    mapping: str | None = None
    encoding: str | None = None
    calibration: str | os.PathLike[str] | None = None
    base_url: str | None = None
    """The address of `server:` models."""
    same_model: bool = False
    """Whether to keep a run's answers although its server now has another address."""
    concurrency: int | None = None
    """The most requests to a model at once. By default, the provider's limit is found."""
    timeout: float | None = None
    """Seconds before a request is given up and sent again."""
    max_cost: float = 10.0
    """Dollars, over everything that the run folder has ever asked."""
    progress: Watcher | bool = True

    def __post_init__(self) -> None:
        if not self.max_cost >= 0:
            raise _out_of_range("max_cost", "0 or more dollars", self.max_cost)
        if self.concurrency is not None and not 1 <= self.concurrency <= _MOST_CONCURRENCY:
            raise _out_of_range("concurrency", f"from 1 to {_MOST_CONCURRENCY}", self.concurrency)
        if self.timeout is not None and not 0 < self.timeout < math.inf:
            raise _out_of_range("timeout", "a number of seconds above 0", self.timeout)

    @property
    def model_names(self) -> Sequence[str]:
        if isinstance(self.model, str):
            return [self.model]
        return self.model or ()

    def design(self, source: StudySource, folder: Path | None = None) -> Design:
        """With the defaults that the `folder` began with, or else those that fit a calibration."""
        study = source if isinstance(source, Study) else Study.read(source)
        if edition := folder and _edition_in(folder):
            return self._design(study, edition)
        designs, refusals = [], []
        for edition in sorted(EDITIONS, reverse=True):
            try:
                designs.append(self._design(study, edition))
            except OtherSetupError as error:
                refusals.append(error)
            if not (self.calibration or study.calibration):
                break
        if not designs:
            raise refusals[0]
        return max(designs, key=lambda design: len(design.corrections))

    def _design(self, study: Study, edition: int) -> Design:
        study = study.changed(language=self.language, mapping=self.mapping, encoding=self.encoding)
        traits = [method.traits for method in self.methods]
        design = resolve(
            study, models=self.model_names, embedder=self.embedder, methods=traits, edition=edition
        )
        with study.at("model", unless=self.model):
            for model in design.models:
                parse_name(model.name)
        with study.at("embedder", unless=self.embedder):
            parse_name(design.embedder)
        self.check_address(*(model.name for model in design.models), design.embedder)

        as_run: dict[str, object] = {"model": design.models, "embedder": design.embedder}
        # In a new folder, a later edition of the defaults would fill these in otherwise.
        is_local = any(model.name.startswith("local:") for model in design.models)
        if is_local:
            as_run["reference_price"] = any(item.reference_price for item in design.items)
        if is_local and not self.methods:
            as_run["methods"] = [method.name for method in design.methods]
        if design.uses_embedder and design.embedder == local_embedder(design.language):
            as_run["mapping"] = design.mapping
        if self.calibration:
            as_run["calibration"] = Path(self.calibration)
        design = replace(design, study_file=study.model_copy(update=as_run).to_yaml())
        if self.calibration:
            return calibrated(design, expand_home(self.calibration))
        if study.calibration:
            with study.at("calibration"):
                return calibrated(design, study.find(study.calibration))
        return design

    def methods_of(self, design: Design) -> list["Method"]:
        # Rating a few texts uses these options too, and needs none of the methods' imports.
        from ssr_panel.rating.methods import BUILT_IN_METHODS

        by_name = {method.traits.name: method for method in (*BUILT_IN_METHODS, *self.methods)}
        return [by_name[traits.name] for traits in design.methods]

    def check_address(self, *models: str) -> None:
        # Ignoring the address would send text meant for the user's own server elsewhere.
        if self.base_url and not any(name.startswith("server:") for name in models):
            only = f" is only for server: models, and the model is {models[0]}."
            raise InputError(
                Message(Setting("base_url"), only), "Name it server:NAME, or leave the address out."
            )


def _edition_in(folder: Path) -> int | None:
    from ssr_panel.record import database
    from ssr_panel.record.store import Record

    if not (folder / database.FILE_NAME).exists():
        return None
    with database.reading(folder) as connection:
        record = Record.find(connection)
    return record.design.defaults if record else None


def _out_of_range(name: str, allowed: str, given: float) -> InputError:
    return InputError(Message(Setting(name), f" must be {allowed}, not {given}."))


def run_folder(source: StudySource, out: str | os.PathLike[str] | None) -> Path:
    if out is not None:
        return expand_home(out)
    if isinstance(source, Study):
        return Path(re.sub(r"\W+", "-", f"{source.title[:60].lower()} run").strip("-"))
    return expand_home(source).with_name(f"{Path(source).stem}-run")
