import json
import os
from contextlib import closing
from dataclasses import dataclass

import pytest
from helpers import write_study
from hypothesis import settings
from provider import Provider

from ssr_panel.cli import main
from ssr_panel.fieldwork import runner
from ssr_panel.models.hosted import cached

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

PROVIDER_PREFIXES = (
    "OPENAI_",
    "ANTHROPIC_",
    "GOOGLE_",
    "GEMINI_",
    "OPENROUTER_",
    "AZURE_",
    "OLLAMA_",
)


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    """No test can reach a real provider, or write outside its own folder."""
    for name in list(os.environ):
        if name.startswith((*PROVIDER_PREFIXES, "SSR_API_KEY", "SSR_BASE_URL")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(runner, "_FIRST_DELAY_SECONDS", 0.002)


@pytest.fixture
def provider(monkeypatch, tmp_path):
    monkeypatch.setattr(cached, "cache_folder", lambda: tmp_path / "cache")
    with closing(Provider()) as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        yield server


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    def call(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as exit_:
            main([str(each) for each in arguments])
        return Ran(exit_.value.code, *capsys.readouterr())

    return call


@pytest.fixture
def run(cli):
    """`ssr run` on a small hosted study, with the given keys in place of its own."""

    def call(*flags, **keys):
        write_study(**keys)
        return cli("run", "study.yaml", "--out", "run", *flags)

    return call
