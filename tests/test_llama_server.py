"""`server:` against a real llama.cpp server, where one is installed."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import closing

import gguf
import httpx2
import numpy as np
import PIL.Image
import pytest
from helpers import SMALL_MODEL, answers, counts, query

from ssr_panel.models.local.chat import chat_template
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.local.onnx_graph import Checkpoint
from ssr_panel.models.names import parse_name
from ssr_panel.progress import Silent

pytestmark = pytest.mark.skipif(not shutil.which("llama-server"), reason="needs llama-server")
KEY = "key-of-llama-server"


def write_gguf(path):
    files = ModelFiles(parse_name(SMALL_MODEL), Silent())
    config, weights = files.config, Checkpoint(files.with_weights())
    with closing(gguf.GGUFWriter(path, "llama")) as writer:
        writer.add_context_length(config["max_position_embeddings"])
        writer.add_embedding_length(config["hidden_size"])
        writer.add_feed_forward_length(config["intermediate_size"])
        writer.add_block_count(config["num_hidden_layers"])
        writer.add_head_count(config["num_attention_heads"])
        writer.add_head_count_kv(config["num_key_value_heads"])
        writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
        writer.add_rope_freq_base(config["rope_theta"])

        tokenizer = files.json("tokenizer.json")
        vocabulary = sorted(tokenizer["model"]["vocab"], key=tokenizer["model"]["vocab"].get)
        control = {token["content"] for token in tokenizer["added_tokens"]}
        kinds = gguf.TokenType
        writer.add_tokenizer_model("gpt2")
        writer.add_tokenizer_pre("smollm")
        writer.add_token_list(vocabulary)
        writer.add_token_types(
            [kinds.CONTROL if t in control else kinds.NORMAL for t in vocabulary]
        )
        writer.add_token_merges((files.folder / "merges.txt").read_text("utf-8").splitlines()[1:])
        writer.add_eos_token_id(config["eos_token_id"])
        writer.add_chat_template(chat_template(files))

        names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
        half_head = config["hidden_size"] // config["num_attention_heads"] // 2
        for name in names.mapping:
            if f"{name}.weight" not in weights:
                continue
            tensor = weights[f"{name}.weight"]
            if name.endswith(("q_proj", "k_proj")):
                # llama.cpp rotates neighbouring channels, where transformers pairs the two halves.
                halves = tensor.reshape(-1, 2, half_head, tensor.shape[1])
                tensor = halves.swapaxes(1, 2).reshape(tensor.shape)
            stored = tensor.astype(np.float16) if tensor.ndim == 2 else tensor
            writer.add_tensor(f"{names.get_name(name)}.weight", stored)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    model = tmp_path_factory.mktemp("gguf") / "small.gguf"
    write_gguf(model)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    flags = f"--host 127.0.0.1 --port {port} --api-key {KEY} -c 4096 --seed 1".split()
    with subprocess.Popen(
        ["llama-server", "-m", model, *flags], stderr=subprocess.DEVNULL
    ) as server:
        try:
            transport = httpx2.HTTPTransport(retries=7)
            with httpx2.Client(transport=transport) as client:
                while client.get(f"http://127.0.0.1:{port}/health").status_code == 503:
                    time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


STUDY = {"model": "server:small", "panel": {"size": 1}, "max_tokens": 12}


def test_a_study_runs(url, run, monkeypatch):
    monkeypatch.setenv("SSR_API_KEY", KEY)
    ran = run("--base-url", url, "--json", **STUDY)
    assert (ran.status, counts(ran.json)[::3]) == (0, [4, 0])
    assert all(len(row["text"].split()) > 2 for row in answers())
    assert query("SELECT max(output_tokens) FROM charges WHERE kind = 'answer'") == [(12,)]
    sent = json.loads(query("SELECT settings_used FROM answers")[0][0])
    assert (sent["temperature"], sent["chat_template_kwargs"]) == (0.5, {"enable_thinking": False})


def test_a_long_prompt_is_found_to_be_read_whole(url, run, monkeypatch):
    monkeypatch.setenv("SSR_API_KEY", KEY)
    concepts = [{"name": "Long", "text": "Refreshing peppermint toothpaste. " * 60}]
    ran = run("--base-url", url, "--json", concepts=concepts, **STUDY)
    assert (ran.status, counts(ran.json)[::3]) == (0, [2, 0])
    (plain,), (padded,) = query("SELECT input_tokens FROM charges WHERE kind = 'check' ORDER BY id")
    assert padded - plain == 210


def test_a_wrong_key_stops_the_run(url, run):
    ran = run("--base-url", url, **STUDY)
    assert ran.status == 1
    assert "Check SSR_API_KEY" in ran.err


def test_an_image_is_refused_not_dropped(url, run, monkeypatch):
    monkeypatch.setenv("SSR_API_KEY", KEY)
    PIL.Image.new("RGB", (8, 8)).save("a.png")
    ran = run("--base-url", url, context="a.png", **STUDY)
    assert ran.status == 1
    assert "can't read images" in ran.err
    assert query("SELECT count(*) FROM replies") == [(0,)]
