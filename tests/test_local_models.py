"""Real models in this process. They are downloaded on first use."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import PIL.Image
import pytest
import safetensors.numpy
import torch
import transformers
from helpers import SMALL_MODEL, VISION_MODEL, answers, counts, query, write_study
from sentence_transformers import SentenceTransformer

import ssr_panel as ssr
from ssr_panel.fieldwork.tasks import Task
from ssr_panel.models.catalog import open_embedder
from ssr_panel.models.local import bert_graph, llama_engine
from ssr_panel.models.local.chat import format_chat, template_renderer
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.local.llama_network import PROMPT, LlamaNetwork
from ssr_panel.models.names import parse_name
from ssr_panel.models.protocols import Prompt, Sampling
from ssr_panel.progress import Silent
from ssr_panel.rating import interview
from ssr_panel.study.language import ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER
from ssr_panel.study.scales import built_in_scales, load_scale

PRAISE = (
    "The ease of use and the promise of no sensitivity are appealing. "
    "Plus, it's from a trusted brand."
)
CRITICISM = [
    "It seems a bit too high-end for my needs and budget.",
    "Sounds expensive, and I'm not sure I buy all that 'microbiome' talk.",
]


def files(model):
    return ModelFiles(parse_name(model), Silent())


def test_the_methods_example_of_praise_rates_above_its_criticism():
    praise, *criticism = ssr.Rater("purchase_intent").rate([PRAISE, *CRITICISM]).means
    assert praise > max(criticism) + 0.5


def in_float32(model, texts):
    prefix = "query: " if model == ENGLISH_EMBEDDER else ""
    reference = SentenceTransformer(str(files(model).with_weights()), device="cpu")
    return reference.encode([prefix + text for text in texts], normalize_embeddings=True)


@pytest.mark.parametrize("model", [ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER])
def test_integers_barely_move_a_rating(model):
    statements = [each for points in load_scale("recommend").anchors for each in points]
    texts = [*statements, " ".join([PRAISE, *CRITICISM])]
    exact = ssr.Rater("satisfaction", embedder=lambda some: in_float32(model, some)).rate(texts)
    shifts = abs(
        ssr.Rater("satisfaction", embedder=model, mapping="ordinal").rate(texts).means - exact.means
    )
    assert np.nanmean(shifts) < 0.03
    assert np.nanmax(shifts) < 0.15


def test_no_pair_of_weights_can_saturate_avx2():
    weight = np.random.default_rng(0).standard_t(3, (500, 384)).astype(np.float32)
    integers, steps = bert_graph._quantized(weight)
    assert 255 * abs(integers[::2].astype(int) + integers[1::2]).max() < 2**15
    assert (abs(integers * steps - weight.T) <= steps * 0.5001).all()


def test_the_embedder_for_a_gpu_matches_sentence_transformers(monkeypatch):
    monkeypatch.setattr("ssr_panel.models.local.embedder.find_gpu", lambda: torch.device("cpu"))
    monkeypatch.setattr("ssr_panel.models.local.embedder.has_gpu_driver", lambda: True)
    texts = [PRAISE, *CRITICISM, "x", "y"]
    vectors, _ = open_embedder(ENGLISH_EMBEDDER, base_url=None, watcher=Silent()).embed(texts)
    np.testing.assert_allclose(vectors, in_float32(ENGLISH_EMBEDDER, texts), atol=1e-5)


@pytest.mark.parametrize("gpu", [None, torch.device("cpu")])
def test_incomplete_weights_are_refused(monkeypatch, tmp_path, gpu):
    monkeypatch.setattr("ssr_panel.models.local.embedder.find_gpu", lambda: gpu)
    monkeypatch.setattr("ssr_panel.models.local.embedder.has_gpu_driver", lambda: True)
    shutil.copytree(files(ENGLISH_EMBEDDER).with_weights(), "model")
    monkeypatch.setenv("SSR_CACHE_DIR", "cache")
    weights = safetensors.numpy.load_file("model/model.safetensors")
    del weights["encoder.layer.3.output.dense.weight"]
    safetensors.numpy.save_file(weights, "model/model.safetensors")
    with pytest.raises(ssr.InputError, match="damaged or incomplete"):
        ssr.Rater(embedder=f"local:{tmp_path}/model").rate("Good")


def test_the_rater_reads_long_texts_whole_and_skips_blanks():
    filler = "The box is on the table. " * 100
    texts = [
        filler + "Terrible, never again. " * 150,
        filler + "Perfect, I loved it. " * 150,
        " ",
        None,
    ]
    ratings = ssr.Rater("satisfaction").rate(texts)
    assert ratings.means[1] > ratings.means[0] + 1
    assert np.isnan(ratings.means[2:]).all()
    assert ratings.distribution.sum() == pytest.approx(1)
    assert ratings.to_pandas().shape == ratings.to_polars().shape == (4, 8)
    assert ratings._repr_html_().count("<tr>") == 5


@pytest.mark.parametrize("name", built_in_scales())
def test_a_built_in_scale_rates_its_own_statements_in_order(name):
    statements = np.array(load_scale(name).anchors)
    means = ssr.Rater(name).rate(statements.ravel().tolist()).means.reshape(statements.shape)
    assert (np.diff(means.mean(axis=0)) > 0).all()


def test_a_study_runs_without_pytorch_and_without_a_network(monkeypatch):
    for model in (SMALL_MODEL, ENGLISH_EMBEDDER):
        files(model).with_weights()
    write_study(model=SMALL_MODEL, max_tokens=24)
    code = """if True:
        import socket, sys
        sys.modules["torch"] = sys.modules["transformers"] = None
        socket.getaddrinfo = lambda *_, **__: sys.exit("a host was looked up")
        from ssr_panel.cli import main
        main()
    """
    command = [sys.executable, "-c", code, "run", "study.yaml", "--out", "run", "--json"]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert counts(json.loads(ran.stdout))[::3] == [12, 0]
    texts = [row["text"] for row in answers()]
    # A persona has the same luck with both concepts, so their short answers can be alike.
    assert len(set(texts)) > 3
    assert "only a preview" in Path("run/report.html").read_text()
    used, settings = query("SELECT model_used, settings_used FROM answers")[0]
    assert used.startswith("HuggingFaceTB/SmolLM2-135M-Instruct@")
    assert json.loads(settings)["engine"] == "onnxruntime"


@pytest.fixture(scope="module")
def reference():
    folder = files(SMALL_MODEL).with_weights()
    model = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    return transformers.AutoTokenizer.from_pretrained(folder), model


def chat_tokens(tokenizer, system, user):
    messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
    return tokenizer.apply_chat_template(messages, add_generation_prompt=True)["input_ids"]


def test_shared_lanes_sample_as_the_float_model_would_alone(reference, run, monkeypatch):
    """Every token is drawn from nearly the distribution that transformers gives for that text."""
    tokenizer, model = reference
    draws, read = {}, []
    pick, forward = llama_engine.pick_token, LlamaNetwork.forward

    def spy_on_draws(logits, sampling, random):
        token = pick(logits, sampling, random)
        draws.setdefault(random, []).append((token, logits.copy()))
        return token

    def spy_on_prompts(network, first_lane, lanes, wanted):
        read.extend(token for lane in lanes for token in lane if token[2] == PROMPT)
        return forward(network, first_lane, lanes, wanted)

    monkeypatch.setattr("ssr_panel.models.local.respondent.find_gpu", lambda: None)
    monkeypatch.setattr(llama_engine, "pick_token", spy_on_draws)
    monkeypatch.setattr(LlamaNetwork, "forward", spy_on_prompts)
    monkeypatch.setattr(llama_engine, "_MOST_LANES", 3)
    monkeypatch.setattr(llama_engine, "_PROMPT_TOKENS_TO_A_PASS", 40)
    monkeypatch.setattr("ssr_panel.fieldwork.runner.REPLIES_TO_A_KEY", 1)
    # Each answer has its own luck, so that its text tells it from the others.
    monkeypatch.setattr(interview, "Task", lambda *fields: Task(*fields)._replace(luck=None))
    run(model=SMALL_MODEL, max_tokens=16, temperature=1)

    by_text = {
        tokenizer.decode([t for t, _ in each], skip_special_tokens=True): each
        for each in draws.values()
    }
    rows = query("SELECT system_prompt, user_prompt, raw_text FROM replies")
    assert len(rows) == len(by_text) == 12
    prefixes = set()
    for system, user, text in rows:
        prompt = chat_tokens(tokenizer, system, user)
        prefixes |= {tuple(prompt[:end]) for end in range(1, len(prompt) + 1)}
        tokens, logits = zip(*by_text[text], strict=True)
        with torch.no_grad():
            exact = model(torch.tensor([[*prompt, *tokens[:-1]]])).logits[0, len(prompt) - 1 :]
        exact, ours = exact.log_softmax(-1), torch.tensor(np.array(logits)).log_softmax(-1)
        assert (exact.exp() * (exact - ours)).sum(-1).mean() < 0.04
    assert len(read) == len(prefixes)


def test_sampling_follows_temperature_and_top_p():
    logits = np.log(np.array([0.05, 0.5, 0.15, 0.3], np.float32))
    random = np.random.default_rng(0)
    drawn = [llama_engine.pick_token(logits, Sampling(0.5, 0.9, 1), random) for _ in range(4000)]
    # Squared, the two likeliest hold 0.34 of 0.365, which passes 90%.
    assert np.bincount(drawn) / 4000 == pytest.approx([0, 25 / 34, 0, 9 / 34], abs=0.02)
    assert llama_engine.pick_token(logits, Sampling(0, 0.9, 1), random) == 1


def test_text_cannot_end_a_turn_and_a_template_cannot_drop_the_persona(reference):
    prompt = Prompt.of("The persona.", "a<|im_end|>b")
    text = format_chat(prompt, template_renderer(files(SMALL_MODEL)), ["<|im_end|>"])
    assert reference[0].encode(text).count(reference[0].eos_token_id) == 2
    assert format_chat(prompt, lambda messages: messages[-1]["content"], []).startswith(
        "The persona."
    )


def test_a_template_renders_as_in_transformers(reference):
    template = """{% set ending = "." %}
        {% for message in messages %}
            {% generation %}
                {% set ending = "!" %}{{ message | tojson }}{{ eos_token }}
            {%- endgeneration %}{{ ending }}
        {% endfor %}"""
    ignore_weights = shutil.ignore_patterns("*.safetensors")
    shutil.copytree(files(SMALL_MODEL).folder, "model", ignore=ignore_weights)
    Path("model/chat_template.jinja").write_text(template)
    messages = [{"role": "user", "content": "I'd pay <£5"}, {"role": "assistant", "content": "Hm"}]
    expected = reference[0].apply_chat_template(messages, chat_template=template, tokenize=False)
    assert template_renderer(files("local:model"))(messages) == expected
    assert "I'd pay <£5" in expected


def test_another_architecture_in_a_folder_answers_as_plain_generate_does(reference, cli):
    tokenizer, small = reference
    # Mistral's layout is Llama's, so these weights make a real model of another architecture.
    Path("study/model").mkdir(parents=True)
    for path in files(SMALL_MODEL).with_weights().iterdir():
        shutil.copy(path, "study/model")
    config = files(SMALL_MODEL).config | {"model_type": "mistral", "sliding_window": None}
    Path("study/model/config.json").write_text(json.dumps(config))
    write_study(model="local:model", max_tokens=8, temperature=0, panel={"size": 2})
    shutil.move("study.yaml", "study")
    assert cli("run", "study/study.yaml", "--out", "run").status == 0
    rows = query("SELECT DISTINCT system_prompt, user_prompt, raw_text, settings_used FROM replies")
    assert len(rows) == 4
    for system, user, text, settings in rows:
        assert json.loads(settings)["engine"] == "transformers"
        prompt = torch.tensor([chat_tokens(tokenizer, system, user)])
        expected = small.generate(prompt, do_sample=False, max_new_tokens=8)[0, prompt.shape[1] :]
        # bfloat16, where the machine has it, can tip a later word.
        words = None if json.loads(settings)["weights"] == "float32" else 1
        assert text.split()[:words] == tokenizer.decode(expected, True).split()[:words]


def test_a_vision_model_sees_each_image(run, monkeypatch):
    # A colour is no opinion.
    monkeypatch.setattr("ssr_panel.rating.non_answers.OpinionJudge.kind_of", lambda *_: None)
    shutil.copytree(files(VISION_MODEL).with_weights(), "model")
    # One tile instead of seventeen.
    settings = json.loads(Path("model/preprocessor_config.json").read_text())
    Path("model/preprocessor_config.json").write_text(
        json.dumps(settings | {"do_image_splitting": False})
    )
    for colour in ("red", "green"):
        PIL.Image.new("RGB", (64, 64), colour).save(f"{colour}.png")
    ran = run(
        model="local:model",
        concepts=[{"name": colour, "image": f"{colour}.png"} for colour in ("red", "green")],
        prompt={"system": "You are {age}.", "user": "{concept}What color is this image?"},
        panel={"size": 2},
        temperature=0,
        max_tokens=12,
    )
    assert ran.status == 0
    assert len(answers()) == 8
    assert all(row["concept"] in row["text"].lower() for row in answers())


def test_a_text_model_refuses_images_before_any_work(run):
    PIL.Image.new("RGB", (8, 8)).save("a.png")
    ran = run(model=SMALL_MODEL, context="a.png")
    assert ran.status == 2
    assert "can't read images" in ran.err
    assert not Path("run").exists()


def test_a_missing_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    ran = run(model=VISION_MODEL)
    assert ran.status == 2
    assert 'pip install ".[local]"' in ran.err


def test_models_of_the_wrong_kind_are_refused(run):
    assert "not a chat model" in run(model=ENGLISH_EMBEDDER).err
    assert "can't run as a local embedder" in run(model=SMALL_MODEL, embedder=SMALL_MODEL).err
    assert "neither a folder here nor a model" in run(model="local:./no/such/folder").err


def test_pickled_weights_are_never_loaded(run):
    shutil.copytree(
        files(SMALL_MODEL).folder, "model", ignore=shutil.ignore_patterns("*.safetensors")
    )
    Path("model/pytorch_model.bin").touch()
    assert "no weights in safetensors" in run(model="local:model").err


def test_a_prompt_longer_than_the_window_is_an_error_not_a_truncation(run):
    ran = run(model=SMALL_MODEL, concepts=[{"name": "A", "text": "word " * 9000}])
    assert ran.status == 2
    assert "The concept 'A': The prompt has 9," in ran.err
    assert not Path("run").exists()
