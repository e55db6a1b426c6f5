"""Each embedder gets its texts as it was trained to, and a run never mixes two kinds of vectors."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pytest
from helpers import LOCAL, human_study, query, write_ratings
from provider import COLD, Fail, vector

import ssr_panel as ssr
from ssr_panel.models.catalog import open_embedder
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.names import parse_name
from ssr_panel.progress import Silent

HOSTED_E5 = "openrouter:intfloat/e5-base-v2"
TASK = "task: sentence similarity | query: "
GOOD, BAD = ({"name": name, "text": f"A {name} thing."} for name in ("good", "bad"))


def embedded(provider):
    texts = []
    for call in provider.embedding_calls:
        texts += call.body.get("input", [])
        texts += [each["content"]["parts"][0]["text"] for each in call.body.get("requests", [])]
    return texts


@contextmanager
def without_prefixes(monkeypatch):
    """As the versions that sent hosted embedders the bare text."""
    with monkeypatch.context() as patch:
        patch.setattr("ssr_panel.models.hosted.embedder.prefix_by_name", lambda name: "")
        yield


def limit_inputs(provider, most, status):
    """As Hugging Face's embedding server does."""
    refusal = Fail(status, f"batch size > maximum allowed batch size {most}")
    provider.embedding_fault = lambda call: len(call.body["input"]) > most and refusal


def test_a_server_gets_at_most_32_texts_at_once(provider):
    ssr.Rater(embedder="server:bge").rate([f"I would buy {n}" for n in range(100)])
    assert max(len(call.body["input"]) for call in provider.embedding_calls) == 32


@pytest.mark.parametrize(
    ("embedder", "most", "status"), [("server:a", 5, 413), ("openai:a", 32, 422)]
)
def test_a_lower_limit_is_found(provider, embedder, most, status):
    texts = [f"I would buy {n}" for n in range(100)]
    limit_inputs(provider, most, status)
    vectors, usage = open_embedder(embedder, base_url=None, watcher=Silent()).embed(texts)
    assert (vectors == [vector(text) for text in texts]).all()
    assert usage.input_tokens == 400


def test_a_refusal_of_one_text_is_reported(provider):
    limit_inputs(provider, 0, 413)
    with pytest.raises(ssr.SSRError, match="maximum allowed"):
        ssr.Rater(embedder="openai:a").rate("Good")


@pytest.mark.parametrize(
    ("embedder", "prefix"),
    [
        (HOSTED_E5, "query: "),
        ("server:intfloat/multilingual-E5-large", "query: "),
        ("ollama:e5-small:latest", "query: "),
        ("server:e5-mistral-7b-instruct", "Instruct: Retrieve semantically similar text.\nQuery: "),
        ("google:gemini-embedding-2", TASK),
        ("openrouter:google/gemini-embedding-2-preview", TASK),
        ("google:gemini-embedding-001", ""),
        ("openai:text-embedding-3-small", ""),
        ("server:bge-3fe5a", ""),
    ],
)
def test_each_piece_of_a_text_has_its_models_prefix(provider, embedder, prefix):
    open_embedder(embedder, base_url=None, watcher=Silent()).embed(["Good", "a" * 2000 + "end"])
    assert embedded(provider) == [prefix + each for each in ("Good", "a" * 2000, "end")]


@pytest.mark.parametrize(("version", "task"), [("2", None), ("001", "SEMANTIC_SIMILARITY")])
def test_google_gets_a_task_field_only_where_it_takes_one(provider, version, task):
    ssr.Rater(embedder=f"google:gemini-embedding-{version}").rate("Good")
    assert {each.get("taskType") for each in provider.embedding_calls[0].body["requests"]} == {task}


def test_the_cap_counts_the_prefix(provider):
    # Enough for the bare text, at what the cap assumes of an unlisted embedder.
    cap = len("Good") * 1.5 * 0.5 / 1e6
    bare, e5 = (
        ssr.Rater(embedder=f"openai:{name}", max_cost=cap).embedder for name in ("bare", "e5")
    )
    bare.embed(["Good"])
    with pytest.raises(ssr.SSRError, match="past its cap"):
        e5.embed(["Good"])


def test_the_cache_keeps_apart_vectors_made_without_the_prefix(provider, monkeypatch):
    with without_prefixes(monkeypatch):
        ssr.Rater(embedder=HOSTED_E5).rate("Good")
    for _ in range(2):
        ssr.Rater(embedder=HOSTED_E5).rate("Good")
    assert [text for text in embedded(provider) if "Good" in text] == ["Good", "query: Good"]


@pytest.fixture
def means(provider, run):
    """Each concept's mean, where every answer is the same."""
    provider.behave = lambda call: COLD[0]

    def of(*concepts, embedder=HOSTED_E5):
        summary = run("--json", concepts=concepts, embedder=embedder).json
        return [row["mean"] for row in summary["results"]]

    return of


def test_a_complete_run_keeps_its_vectors_until_it_grows(provider, means, monkeypatch):
    with without_prefixes(monkeypatch):
        before = means(GOOD)
    provider.embedding_calls.clear()
    assert means(GOOD) == before
    assert not provider.embedding_calls

    good, bad = means(GOOD, BAD)
    assert good == pytest.approx(bad, abs=1e-9)
    assert good != pytest.approx(before[0], abs=1e-6)
    assert len(provider.calls) == 12


def test_a_run_does_not_mix_two_models_behind_one_name(means, monkeypatch):
    (before,) = means(GOOD, embedder="server:any")
    monkeypatch.setattr("provider.vector", lambda text: vector(text[:12]))
    good, bad = means(GOOD, BAD, embedder="server:any")
    assert good == pytest.approx(bad, abs=1e-9)
    assert good != pytest.approx(before, abs=1e-3)


def test_a_hosted_embedders_jitter_keeps_the_ratings(provider, means, monkeypatch):
    means(GOOD)
    stored = set(query("SELECT * FROM ratings"))
    random = np.random.default_rng(0)
    monkeypatch.setattr(
        "provider.vector", lambda text: vector(text) + random.normal(0, 5e-4, 256).astype("<f4")
    )
    provider.embedding_calls.clear()
    (charges,) = query("SELECT count(*) FROM charges WHERE kind = 'embedding'")[0]
    means(GOOD, BAD)
    assert stored < set(query("SELECT * FROM ratings"))
    # The request that checked is on the record too.
    paid = query("SELECT 1 FROM charges WHERE kind = 'embedding' AND input_tokens")
    assert len(paid) == charges + len(provider.embedding_calls)


@pytest.mark.parametrize("obstacle", ["no room to check", "no room to rate", "fault"])
def test_ratings_that_cannot_be_replaced_are_kept(provider, run, monkeypatch, obstacle):
    study = {"embedder": "openai:e5", "panel": {"size": 20}}
    provider.behave = lambda call: f"I would buy it {len(provider.calls)} times. " * 20
    with without_prefixes(monkeypatch):
        run(concepts=[GOOD], **study)
    stored = query("SELECT * FROM ratings")
    (spent,) = query("SELECT total(against_cap) FROM charges")[0]
    provider.calls.clear()
    provider.embedding_calls.clear()

    cap = spent + {"no room to check": 0, "no room to rate": 0.002, "fault": 1}[obstacle]
    provider.embedding_fault = lambda call: len(provider.embedding_calls) > 1 and Fail(401)
    ran = run("--max-cost", cap, concepts=[GOOD, BAD], **study)
    assert ran.status == 1
    assert ("was refused" if obstacle == "fault" else "past its cap") in ran.err
    requests = {"no room to check": 0, "no room to rate": 1, "fault": 2}[obstacle]
    assert (len(provider.embedding_calls), provider.calls) == (requests, [])
    assert query("SELECT * FROM ratings") == stored


def test_a_calibration_holds_only_under_its_prefix(provider, run, cli, monkeypatch):
    study = human_study(provider) | {"embedder": HOSTED_E5}
    write_ratings()
    with without_prefixes(monkeypatch):
        run(**study)
    with closing(sqlite3.connect("run/run.sqlite")) as database, database:
        database.execute("UPDATE scorers SET prefix = NULL")
    cli("calibrate", "run", "human.csv", "--out", "old.json")
    old = json.loads(Path("old.json").read_text())
    assert old["corrections"][0].pop("prefix") == ""
    Path("old.json").write_text(json.dumps(old))
    calibrated = run("--json", calibration="old.json", **study).json["results"]
    assert any(row["calibrated"] for row in calibrated)

    provider.calls.clear()
    larger = study | {"panel": {"size": 4}}
    refused = run(calibration="old.json", **larger)
    assert (refused.status, provider.calls) == (2, [])
    assert "another prefix" in refused.err
    assert cli("report", "run", "--json").json["results"] == calibrated

    assert run(**larger).status == 0
    assert cli("validate", "run", "human.csv", "--calibration", "old.json").status == 2
    cli("calibrate", "run", "human.csv", "--out", "new.json")
    assert run(calibration="new.json", **larger).status == 0


def test_a_run_notices_a_change_that_moves_only_long_answers(provider, run, monkeypatch):
    study = {"embedder": "server:any", "panel": {"size": 2}, "samples": 1}
    long = "I would buy it. " * 20 + COLD[0]
    provider.behave = lambda call: COLD[0] if len(provider.calls) == 1 else long
    run("--concurrency", 1, concepts=[GOOD], **study)
    monkeypatch.setattr("provider.vector", lambda text: vector(text[:200]))
    run(concepts=[GOOD, BAD], **study)
    rated = "SELECT DISTINCT text, evidence FROM ratings JOIN answers USING (key)"
    assert len(query(rated)) == 2


def cut_to(size):
    return lambda path: path.write_bytes(path.read_bytes()[:size])


def garble_pages(path):
    content = path.read_bytes()
    path.write_bytes(content[:8192] + b"\xff" * (len(content) - 8192))


@pytest.mark.parametrize(
    "damage",
    [cut_to(50), cut_to(-8192), cut_to(-700), garble_pages, lambda it: it.write_text("x" * 4096)],
)
def test_a_damaged_cache_is_started_afresh(provider, damage):
    texts = [f"I would buy {n}" for n in range(50)]
    whole = ssr.Rater(embedder="openai:a").rate(texts).distributions
    damage(Path("cache/embeddings.sqlite"))
    assert (ssr.Rater(embedder="openai:a").rate(texts).distributions == whole).all()
    with closing(sqlite3.connect("cache/embeddings.sqlite")) as cache:
        assert cache.execute("SELECT count(*) FROM vectors").fetchone() == (80,)


def update_json(path, **keys):
    Path(path).write_text(json.dumps(json.loads(Path(path).read_text()) | keys))


@pytest.mark.parametrize("pooling", [{}, {"include_prompt": False}, {"pooling_mode": "cls"}])
def test_a_folder_is_read_as_sentence_transformers_reads_it(monkeypatch, pooling):
    from sentence_transformers import SentenceTransformer

    # In floating point, so that the vectors can be compared closely.
    monkeypatch.setattr("ssr_panel.models.local.embedder.find_gpu", lambda: "cpu")
    monkeypatch.setattr("ssr_panel.models.local.embedder.has_gpu_driver", lambda: True)
    source = ModelFiles(parse_name(LOCAL), Silent()).with_weights()
    prompts = {"prompts": {"opinion": "an opinion: "}, "default_prompt_name": "opinion"}
    model = SentenceTransformer(str(source), device="cpu", **prompts)
    model.max_seq_length = 16
    # Its own prompt counts for more than its name.
    folder = Path("tuned-e5").resolve()
    model.save(str(folder), create_model_card=False)
    update_json(folder / "1_Pooling/config.json", **pooling)
    reference = SentenceTransformer(str(folder), device="cpu")
    embedder = open_embedder(f"local:{folder}", base_url=None, watcher=Silent())

    texts = ["I would buy it.", "No", "It costs far too much."]
    expected = reference.encode(texts, normalize_embeddings=True)
    np.testing.assert_allclose(embedder.embed(texts)[0], expected, atol=1e-5)

    # With the prompt and two special tokens, the first part fills the 16 tokens exactly.
    head, tail = "good " * 11, "bad " * 14
    parts = [
        reference[1](reference[0](reference.preprocess([part], prompt=prompt)))[
            "sentence_embedding"
        ]
        for part, prompt in ((head, "an opinion: "), (tail, None))
    ]
    in_pieces = sum(parts).detach().numpy()
    np.testing.assert_allclose(
        embedder.embed([head + tail])[0], in_pieces / np.linalg.norm(in_pieces), atol=1e-5
    )
    shutil.rmtree(folder)


def test_a_model_that_asks_for_lower_case_gets_it(monkeypatch):
    shutil.copytree(ModelFiles(parse_name(LOCAL), Silent()).with_weights(), "model")
    monkeypatch.setenv("SSR_CACHE_DIR", "cache")
    update_json("model/tokenizer.json", normalizer=None)

    def differs_by_case():
        embedder = open_embedder("local:model", base_url=None, watcher=Silent())
        upper, lower = embedder.embed(["GOOD", "good"])[0]
        return (upper != lower).any()

    assert differs_by_case()
    update_json("model/sentence_bert_config.json", do_lower_case=True)
    assert not differs_by_case()
