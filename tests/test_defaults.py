"""What a silent study gets, and that a run folder keeps what it began with."""

import json
from pathlib import Path

import pytest
from helpers import human_study, query, write_ratings

import ssr_panel as ssr
from ssr_panel.record.design_json import dump_design, load_design
from ssr_panel.runs.options import Options
from ssr_panel.study.defaults import DEFAULT_MODEL, EDITIONS, Defaults

CONCEPTS = [{"name": "A", "text": "Gel, $5"}]


@pytest.mark.parametrize(
    ("keys", "method", "reference_price"),
    [
        ({}, "blend", True),
        ({"model": DEFAULT_MODEL}, "blend", True),
        ({"prompt": "spec"}, "ssr", False),
        ({"prompt": "spec", "mapping": "paper"}, "ssr", False),
        ({"prompt": "habits"}, "ssr", True),
        ({"methods": "ssr"}, "ssr", True),
        ({"reference_price": False}, "blend", False),
        ({"language": "de"}, "ssr", False),
        ({"model": "openai:gpt-6-luna"}, "ssr", False),
        ({"model": [DEFAULT_MODEL, "openai:gpt-6-luna"]}, "ssr", False),
        ({"model": "openai:gpt-6-luna", "reference_price": True}, "ssr", True),
    ],
)
def test_the_steps_that_a_study_gets(keys, method, reference_price):
    design = Options().design(ssr.Study(concepts=CONCEPTS, **keys))
    assert [each.name for each in design.methods] == [method]
    assert design.items[0].reference_price == reference_price
    Path("again.yaml").write_text(design.study_file)
    again = Options().design("again.yaml")
    assert (again.methods, again.items, again.blend) == (design.methods, design.items, design.blend)


@pytest.fixture
def upgrade(monkeypatch):
    """Until it is called, the latest edition's model is openai:old."""
    latest = max(EDITIONS)
    monkeypatch.setitem(EDITIONS, latest, Defaults("openai:old"))
    new = Defaults("openai:new", reference_price_for=("openai:new", "openai:old"))
    return lambda: monkeypatch.setitem(EDITIONS, latest + 1, new)


def test_a_folder_keeps_its_model_and_prompt(provider, cli, upgrade):
    Path("study.yaml").write_text(json.dumps({"concepts": CONCEPTS, "panel": {"size": 2}}))
    before = cli("run", "study.yaml", "--out", "run", "--json").json["results"]
    upgrade()
    provider.calls.clear()
    assert cli("run", "study.yaml", "--out", "run", "--json").json["results"] == before
    assert "0 requests" in cli("run", "study.yaml", "--out", "run", "--dry-run").out
    assert provider.calls == []
    cli("run", "study.yaml", "--out", "new")
    assert query("SELECT DISTINCT model FROM answers", "new") == [("openai:new",)]


def test_a_calibration_brings_the_defaults_that_it_was_fitted_with(provider, cli, upgrade):
    Path("study.yaml").write_text(json.dumps(human_study(provider) | {"panel": {"size": 2}}))
    write_ratings()
    cli("run", "study.yaml", "--out", "run")
    assert cli("calibrate", "run", "human.csv").status == 0
    upgrade()
    assert cli("run", "study.yaml", "--out", "new", "--calibration", "calibration.json").status == 0
    assert query("SELECT DISTINCT model FROM answers", "new") == [("openai:old",)]


def test_judged_rows_keep_their_model(provider, cli, monkeypatch):
    monkeypatch.setitem(EDITIONS, 1, Defaults("openai:old"))
    Path("rows.csv").write_text("text\nGel\nTea\n")
    command = ["rate", "rows.csv", "--ask", "Would you buy {text}?"]
    assert cli(*command, "--model", "openai:old").status == 0
    provider.calls.clear()
    assert cli(*command).status == 0
    assert provider.calls == []
    assert query("SELECT DISTINCT model FROM answers", "rows-ask") == [("openai:old",)]


def test_a_stored_design_without_an_edition_has_the_first():
    stored = json.loads(dump_design(Options().design(ssr.Study(concepts=CONCEPTS))))
    del stored["defaults"]
    edition = EDITIONS[load_design(json.dumps(stored), {}).defaults]
    assert edition == Defaults(
        "local:HuggingFaceTB/SmolLM2-1.7B-Instruct", translations=edition.translations
    )


def test_a_calibration_keeps_the_edition_in_which_all_of_it_applies(provider, cli, upgrade):
    study = human_study(provider) | {"panel": {"size": 2}, "model": "openai:old"}
    Path("study.yaml").write_text(json.dumps(study | {"questions": ["purchase_intent", "liking"]}))
    write_ratings()
    cli("run", "study.yaml", "--out", "run")
    for question in ("purchase_intent", "liking"):
        cli("calibrate", "run", "human.csv", "--question", question, "--out", f"{question}.json")
    both, liking = (
        json.loads(Path(f"{it}.json").read_text()) for it in ("purchase_intent", "liking")
    )
    both["corrections"] += liking["corrections"]
    Path("both.json").write_text(json.dumps(both))
    upgrade()
    assert len(Options(calibration="both.json").design("study.yaml").corrections) == 2
