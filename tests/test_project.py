"""The docs' examples run, and the code is laid out as they say."""

import re
from pathlib import Path

import pytest
import yaml

import ssr_panel as ssr
from ssr_panel.study.schema import Template
from ssr_panel.workflows.options import Options

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.S)
    return [block for page in PAGES for block in pattern.findall(page.read_text("utf-8"))]


@pytest.mark.parametrize("text", examples("yaml"))
def test_each_study_in_the_docs_is_valid(cli, text):
    if "concepts:" not in text:
        text += "concepts: [{name: A, text: A thing.}]\n"
    Path("study.yaml").write_text(text)
    assert cli("run", "study.yaml", "--dry-run").status == 0
    if "prompt" in (keys := yaml.safe_load(text)):
        assert Template(**keys["prompt"]) == Template()


def test_the_python_examples_run(provider, monkeypatch):
    design = Options.design
    monkeypatch.setattr(Options, "design", lambda _, study: design(Options("openai:x"), study))
    names = {}
    for block in examples("python"):
        exec(block, names)
    assert names["result"].answers.rated == 16
    assert names["ratings"].means[0] > names["ratings"].means[1] + 1


def test_the_demo_runs(provider, cli):
    ran = cli("demo", "--model", "openai:gpt-6-luna", "--json")
    assert (ran.status, len(ran.json["results"])) == (0, 3)
    assert Path("ssr-demo/report.html").exists()


def test_imports_follow_the_architecture_page():
    order = re.findall(r"^\| `(\w+)/`", (ROOT / "docs/architecture.md").read_text("utf-8"), re.M)
    source = Path(ssr.__file__).parent
    assert set(order) == {path.parent.name for path in source.glob("*/__init__.py")}
    for at, package in enumerate(order):
        for path in (source / package).rglob("*.py"):
            imported = set(re.findall(r"from ssr_panel\.(\w+)", path.read_text("utf-8")))
            assert imported.isdisjoint(order[at + 1 :]), path
