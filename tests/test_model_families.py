"""Each family that runs without PyTorch gives the logits that transformers gives."""

import json
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers
from helpers import SMALL_MODEL, VISION_MODEL, query

from ssr_panel.models.local import llama_engine, transformers_engine
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.local.llama_graph import write_llama
from ssr_panel.models.local.llama_network import PROMPT, LlamaNetwork, Token
from ssr_panel.models.local.llama_shape import LlamaShape, is_like_llama
from ssr_panel.models.local.sessions import open_session
from ssr_panel.models.names import parse_name
from ssr_panel.progress import Silent

SMALL = {
    "vocab_size": 300,
    "hidden_size": 128,
    "intermediate_size": 256,
    "num_hidden_layers": 4,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 512,
    "initializer_range": 0.08,
    "pad_token_id": 0,
}
# Trained on so short a text that the scaling reaches the positions of this test.
SCALED = {
    "rope_type": "llama3",
    "rope_theta": 1000.0,
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 32,
}
FAMILIES = {
    "Llama 3": ("llama", {"rope_parameters": SCALED}),
    "Llama with biases": ("llama", {"attention_bias": True, "mlp_bias": True}),
    "SmolLM3": ("smollm3", {"no_rope_layer_interval": 2}),
    "Qwen 2": ("qwen2", {"tie_word_embeddings": True}),
    "Qwen 3": ("qwen3", {"head_dim": 64}),
}


def as_version_4_wrote_it(config):
    """Published checkpoints have the older keys, and leave out what is their family's default."""
    rope = config.pop("rope_parameters")
    config["rope_theta"] = rope.pop("rope_theta")
    config["rope_scaling"] = None if rope["rope_type"] == "default" else rope
    if config["model_type"] == "smollm3":
        del config["tie_word_embeddings"], config["no_rope_layers"]
    return config


@pytest.mark.parametrize("rewritten", [dict, as_version_4_wrote_it])
@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_matches_transformers(family, rewritten, tmp_path):
    model_type, keys = FAMILIES[family]
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(model_type, **SMALL, **json.loads(json.dumps(keys)))
    model = transformers.AutoModelForCausalLM.from_config(config).eval()
    for weight in model.parameters():
        # Biases start at 0 and gains at 1, where leaving them out would go unseen.
        if weight.ndim == 1:
            weight.data += 0.3 * torch.randn_like(weight)
    model.save_pretrained(tmp_path)
    stated = rewritten(json.loads(Path("config.json").read_text()))
    Path("config.json").write_text(json.dumps(stated))
    assert is_like_llama(stated)

    write_llama(tmp_path, tmp_path / "model.onnx")
    network = LlamaNetwork(open_session(tmp_path / "model.onnx"), LlamaShape.read(tmp_path))
    network.allocate(lanes=1, capacity=64)
    ids = np.random.default_rng(0).integers(1, 300, 60).tolist()
    tokens = [Token(token, position, PROMPT) for position, token in enumerate(ids)]
    ours = [network.forward(0, [part], range(len(part))) for part in (tokens[:50], tokens[50:])]
    with torch.no_grad():
        exact = model(torch.tensor([ids])).logits[0].numpy()
    assert (np.concatenate(ours) - exact).std() < 0.1 * exact.std()


@pytest.mark.parametrize(
    "keys",
    [
        {"use_sliding_window": True},
        {"layer_types": ["full_attention", "sliding_attention"]},
        {"rope_scaling": {"type": "yarn", "factor": 4}},
        {"quantization_config": {"bits": 4}},
    ],
)
def test_what_the_graph_lacks_is_left_to_transformers(keys):
    assert is_like_llama({"model_type": "qwen3"})
    assert not is_like_llama({"model_type": "qwen3", **keys})


@pytest.mark.parametrize(
    ("model", "engine"),
    [
        (SMALL_MODEL, llama_engine),
        (SMALL_MODEL, transformers_engine),
        (VISION_MODEL, transformers_engine),
    ],
)
def test_a_prompt_does_not_depend_on_the_date(model, engine, run, monkeypatch):
    Path("model").mkdir()
    for path in ModelFiles(parse_name(model), Silent()).with_weights().iterdir():
        if not path.name.startswith("chat_template"):
            Path("model", path.name).symlink_to(path)
    template = "{{ strftime_now('%d %B %Y') }}{% for it in messages %}{{ it.content }}{% endfor %}"
    Path("model/chat_template.jinja").write_text(template)
    shown, format_chat = [], engine.format_chat

    def spy(prompt, *arguments, **options):
        # The template shows a list of parts as Python writes it, so a line end would be lost.
        shown.append(format_chat(prompt.with_system("Hello."), *arguments, **options))
        return shown[-1]

    monkeypatch.setattr(engine, "format_chat", spy)
    monkeypatch.setenv("SSR_CACHE_DIR", "cache")
    gpu = torch.device("cpu") if engine is transformers_engine else None
    monkeypatch.setattr("ssr_panel.models.local.respondent.find_gpu", lambda: gpu)
    monkeypatch.setattr("ssr_panel.fieldwork.runner.REPLIES_TO_A_KEY", 1)
    run(model="local:model", max_tokens=2, samples=1, panel={"size": 1}, methods="dlr")
    assert query("SELECT count(*) FROM replies") == [(2,)]
    assert {text[:15] for text in shown} == {"01 January 2026"}
