"""Scales that carry examples, and the mapping that learns from them."""

import json
from pathlib import Path

import pytest
import torch
import yaml
from helpers import query

import ssr_panel as ssr
from ssr_panel.runs.options import Options
from ssr_panel.study.defaults import EDITIONS, LATEST
from ssr_panel.study.design import resolve
from ssr_panel.study.examples import listed
from ssr_panel.study.scales import built_in_scales, load_scale

NEW, USUAL = "I've never seen anything like it", "It's exactly like everything else"
CONCEPTS = [{"name": "A", "text": "Gel"}]


def with_own_examples(name):
    """A user's scale, with a built-in one's anchors and examples written out."""
    examples = {}
    for position, text in listed(name, english_only=True):
        examples.setdefault(round(3 + 2 * position), []).append(text)
    return ssr.Scale(anchors=load_scale(name).anchors, examples=examples)


@pytest.mark.parametrize("name", built_in_scales())
def test_a_built_in_scale_has_its_examples_and_translations(name):
    scale, examples = load_scale(name), listed(name, english_only=True)
    assert len({example.text for example in examples}) >= 500
    assert len({example.position for example in examples}) == scale.points
    for language in ("de", "fr", "es", "pt", "ja"):
        version = scale.in_language(language)
        assert version.question != scale.question
        assert version.labels != scale.labels
        assert version.anchors != scale.anchors


def test_uniqueness_runs_the_right_way_and_the_paper_keeps_its_formula():
    new, usual = ssr.Rater("uniqueness").rate([NEW, USUAL]).means
    assert new > 3.5 > 2.5 > usual
    by_formula = ssr.Rater("uniqueness", mapping="paper").rate([NEW, USUAL]).means
    assert by_formula[0] < by_formula[1]


def test_a_gpu_reads_as_the_processor_does(monkeypatch):
    texts = [NEW, USUAL, "A small twist on an old idea."]
    on_processor = ssr.Rater("uniqueness").rate(texts).means
    monkeypatch.setattr("ssr_panel.models.local.embedder.has_gpu_driver", lambda: True)
    monkeypatch.setattr("ssr_panel.models.local.embedder.find_gpu", lambda: torch.device("cpu"))
    assert ssr.Rater("uniqueness").rate(texts).means == pytest.approx(on_processor, abs=0.15)


def test_another_language_is_read_too():
    rater = ssr.Rater("uniqueness", language="es")
    low, high = rater.rate(["Es igual que todos los demás.", "Nunca había visto algo así."]).means
    assert low < 2.5 < 3.5 < high


def test_own_examples_work_with_any_embedder():
    def embed(texts):
        return ssr.Rater().embedder.embed(texts)[0]

    scale = with_own_examples("uniqueness")
    rated = ssr.Rater(scale, embedder=embed).rate([NEW, USUAL])
    assert rated.mapping == "learned"
    assert rated.means[0] > rated.means[1]


def test_examples_that_are_numbered_from_the_best_down_are_refused():
    right = with_own_examples("satisfaction")
    reversed_examples = {6 - point: texts[:25] for point, texts in right.examples.items()}
    scale = ssr.Scale(anchors=right.anchors, examples=reversed_examples)
    with pytest.raises(ssr.InputError, match="run the other way"):
        ssr.Rater(scale).rate(["Wonderful"])
    with pytest.raises(ssr.InputError, match="run the other way"):
        ssr.check_scale(scale)


def test_a_scale_without_examples_is_rated_as_before():
    scale, texts = ssr.Scale(anchors=load_scale("liking").anchors), ["Love it", "Not for me"]
    before = ssr.Rater(scale, mapping="ordinal").rate(texts).distributions
    assert (ssr.Rater(scale).rate(texts).distributions == before).all()


def test_the_check_catches_what_the_anchors_alone_get_backwards(cli):
    passed = cli("scales", "check", "uniqueness")
    assert (passed.status, "not fitted on" in passed.out) == (0, True)
    embedder = ssr.Rater().embedder
    by_anchors = ssr.check_scale("uniqueness", embedder=lambda texts: embedder.embed(texts)[0])
    assert (by_anchors.faults, by_anchors.passed) == ((), False)


def test_the_check_leaves_out_the_examples_that_it_tests():
    scale = with_own_examples("purchase_intent")
    assert ssr.check_scale(scale).passed
    texts = [text for each in scale.examples.values() for text in each]
    at_random = {point: texts[point::25] for point in range(1, 6)}
    assert not ssr.check_scale(ssr.Scale(anchors=scale.anchors, examples=at_random)).passed


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ({1: ["a", "b"]}, "point 2 has too few"),
        ({0: ["a", "b"], 1: ["c", "d"]}, "examples of 0"),
        ([["a", "b"], ["c", "d"]], "under each point's number"),
        ("likeing", "Did you mean 'liking'"),
    ],
)
def test_faulty_examples_are_refused(cli, examples, message):
    scale = {"anchors": [["Bad", "Good"]], "examples": examples}
    Path("own.yaml").write_text(yaml.safe_dump(scale))
    ran = cli("scales", "show", "own.yaml")
    assert ran.status == 2
    assert message in " ".join(ran.err.split())


def test_a_study_learns_by_default_with_the_local_embedder(provider, run):
    provider.behave = lambda call: NEW if "good" in call.user else USUAL
    ran = run("--json", questions=["uniqueness"], embedder="local:intfloat/e5-small-v2")
    good, bad = ran.json["results"]
    assert good["mean"] > 3.5 > 2.5 > bad["mean"]
    assert "examples" in Path("run/report.html").read_text("utf-8")
    hosted = Options("openai:gpt-6-luna").design(ssr.Study(concepts=CONCEPTS))
    assert hosted.mapping == "paper"


def test_a_stored_run_keeps_its_mapping_and_its_untranslated_question():
    study = ssr.Study(concepts=CONCEPTS, questions=["appeal"], language="fr")
    old, new = resolve(study, edition=min(EDITIONS)), resolve(study, edition=LATEST)
    assert (old.mapping, old.items[0].text) == ("paper", load_scale("appeal").question)
    assert new.mapping == "learned"
    assert new.items[0].text != old.items[0].text


def test_judged_rows_keep_their_mapping(provider, cli):
    Path("rows.csv").write_text("text\nGel\nTea\n")
    command = ["rate", "rows.csv", "--ask", "Would you buy {text}?", "--model", "openai:gpt-6-luna"]
    command += ["--embedder", "local:intfloat/e5-small-v2", "--json"]
    before = cli(*command, "--mapping", "ordinal").json
    assert cli(*command).json == before
    assert len(query("SELECT id FROM scorers", "rows-ask")) == 1
    assert cli(*command, "--run", "new").json["mapping"] == "learned"


def test_a_draft_has_examples_that_load_again(provider, cli):
    def reply(call):
        if "verdict" not in call.user:
            return "1. I hated it.\n2. I loved it."
        mood = "Awful" if '"Bad"' in call.user else "Wonderful"
        return "\n".join(f"{n}. {mood} {thing}." for n, thing in enumerate(["food", "film", "bed"]))

    provider.behave = reply
    flags = [
        "--label",
        "Bad",
        "--label",
        "Good",
        "--out",
        "own.yaml",
        "--model",
        "openai:gpt-6-luna",
    ]
    ran = cli("scales", "draft", "How was it?", *flags, "--embedder", "local:intfloat/e5-small-v2")
    assert ran.status == 0, ran.err
    examples = json.loads(cli("scales", "show", "own.yaml", "--json").out)["examples"]
    assert examples["1"] == ["Awful food.", "Awful film.", "Awful bed."]
