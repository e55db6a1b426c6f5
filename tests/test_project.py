"""The docs' examples run."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from helpers import SSR

import ssr_panel as ssr
from ssr_panel.hardware import has_gpu_driver
from ssr_panel.runs.options import Options
from ssr_panel.study.schema import Template

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language, pages=PAGES):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.S)
    return [block for page in pages for block in pattern.findall(page.read_text("utf-8"))]


@pytest.mark.parametrize("text", examples("yaml"))
def test_each_study_in_the_docs_is_valid(cli, text):
    if text.startswith("codes:"):
        Path("codes.yaml").write_text(text)
        text = "frame: codes.yaml\n"
    if "concepts:" not in text:
        text += "concepts: [{name: A, text: A thing.}]\n"
    Path("study.yaml").write_text(text)
    assert cli("run", "study.yaml", "--dry-run").status == 0
    if "prompt" in (keys := yaml.safe_load(text)):
        assert Template(**keys["prompt"]) == Template()


def test_the_python_examples_run(provider, monkeypatch):
    design = Options.design
    monkeypatch.setattr(Options, "design", lambda _, *given: design(Options("openai:x"), *given))
    names = {}
    for block in examples("python"):
        exec(block, names)
    assert names["result"].answers.rated == 16
    assert names["ratings"].means[0] > names["ratings"].means[1] + 1


def test_the_tutorial_runs(provider, cli):
    tutorial = [ROOT / "docs/tutorial.md"]
    Path("lunch.yaml").write_text(examples("yaml", tutorial)[0] + "model: openai:gpt-6-luna\n")
    for command in "".join(examples("sh", tutorial)).splitlines():
        assert cli(*shlex.split(command)[1:]).status == 0, command
    assert all(Path(it).exists() for it in ("lunch-run/report.html", "lunch.pptx", "lunch.xlsx"))


def test_the_recipe_for_a_cluster_gives_the_result_of_one_process():
    (recipe,) = (each for each in examples("python") if "dask" in each)
    check = """
        from ssr_panel.texts.rater import _shared
        alone = rater.rate(texts)
        assert abs(ratings.distributions - alone.distributions).max() < 1e-9
        assert ratings.texts == texts and repr(ratings) == repr(alone)
        made = cluster.run(lambda: _shared.cache_info().misses)
        assert len(made) == 2 and max(made.values()) == 1
    """
    Path("recipe.py").write_text(recipe.replace("    print(ratings)", check))
    ran = subprocess.run([sys.executable, "recipe.py"], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


def test_every_link_in_the_docs_leads_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), (page, file)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
                assert anchor in {re.sub(r"[^\w -]", "", it).replace(" ", "-") for it in headings}


@pytest.mark.skipif(has_gpu_driver(), reason="a GPU needs PyTorch")
@pytest.mark.parametrize(
    ("arguments", "slow"),
    [
        (["--help"], {"numpy", "pydantic"}),
        (["rate", "in.txt"], {"scipy", "torch", "onnx", "httpx2", "pydantic_ai"}),
    ],
)
def test_a_quick_command_imports_nothing_slow(arguments, slow):
    Path("in.txt").write_text("I would buy it.")
    ssr.Rater().rate("The model is here and converted.")
    command = [SSR[0], "-X", "importtime", *SSR[1:], *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    names = set(re.findall(r"\| +(\w+)$", imports, re.M))
    assert "ssr_panel" in names
    assert not names & slow


def test_the_demo_runs(provider, cli):
    ran = cli("demo", "--model", "openai:gpt-6-luna", "--json")
    assert (ran.status, len(ran.json["results"])) == (0, 3)
    assert Path("ssr-demo/report.html").exists()
