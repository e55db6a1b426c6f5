"""A damaged converted copy is made again, and a damaged folder of the user's is named."""

import json
import shutil
from pathlib import Path

import pytest
import safetensors.numpy
from helpers import LOCAL, SMALL_MODEL, answers

from ssr_panel.models.local import sessions
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.names import parse_name
from ssr_panel.progress import Silent


@pytest.fixture
def folder_of(monkeypatch):
    """Makes `model`, a folder of links to a model's files, and gives the test its own cache."""
    for module in ("embedder", "respondent"):
        monkeypatch.setattr(f"ssr_panel.models.local.{module}.find_gpu", lambda: None)

    def link(model):
        source = ModelFiles(parse_name(model), Silent()).with_weights()
        shutil.copytree(source, "model", copy_function=lambda old, new: Path(new).symlink_to(old))
        monkeypatch.setenv("SSR_CACHE_DIR", str(Path("cache").resolve()))

    return link


def cut(path, share):
    """Writes a new file, so that the target of a link stays whole."""
    sessions._session.cache_clear()
    content = path.read_bytes()
    path.unlink()
    if share is not None:
        path.write_bytes(content[: int(len(content) * share)])


def test_a_damaged_embedder_is_converted_again(folder_of, cli):
    folder_of(LOCAL)
    Path("in.txt").write_text("I would buy it.")
    command = ("rate", "in.txt", "--embedder", "local:model", "--json")
    whole = cli(*command).json
    for name in ("model.onnx", "weights.bin"):
        for share in (None, 0, 0.999):
            (path,) = Path("cache/onnx").glob(f"*/{name}")
            cut(path, share)
            ran = cli(*command)
            assert ran.json == whole
            assert "is damaged. Making it again" in ran.err
    assert "Making it again" not in cli(*command).err


def test_a_damaged_language_model_is_converted_again(folder_of, provider, run, monkeypatch):
    folder_of(SMALL_MODEL)
    monkeypatch.setattr("ssr_panel.runs.open_run.OpenRun._code", lambda *_: None)
    study = {"model": "local:model", "embedder": "openai:a", "max_tokens": 8, "temperature": 0}
    run(**study)
    whole = [row["text"] for row in answers()]
    shutil.rmtree("run")
    (path,) = Path("cache/onnx").glob("*-llama*/weights.bin")
    cut(path, 0.5)
    assert "is damaged. Making it again" in run(**study).err
    assert [row["text"] for row in answers()] == whole


@pytest.mark.parametrize(
    "name", ["tokenizer.json", "model.safetensors", "config.json", "1_Pooling/config.json"]
)
def test_an_embedders_damaged_file_is_a_message(folder_of, cli, name):
    folder_of(LOCAL)
    cut(Path("model", name), 0.5)
    Path("in.txt").write_text("I would buy it.")
    ran = cli("rate", "in.txt", "--embedder", "local:model")
    assert ran.status == 2
    assert "damaged or incomplete" in ran.err


def become_mistral():
    """Its layout is Llama's, but it runs through transformers."""
    path = Path("model/config.json")
    config = json.loads(path.read_text()) | {"model_type": "mistral", "sliding_window": None}
    path.unlink()
    path.write_text(json.dumps(config))


@pytest.mark.parametrize("through_transformers", [False, True])
@pytest.mark.parametrize("damage", ["tokenizer.json", "model.safetensors", "a lost tensor"])
def test_a_language_models_damaged_file_is_a_message(
    folder_of, provider, run, damage, through_transformers
):
    folder_of(SMALL_MODEL)
    if through_transformers:
        become_mistral()
    if damage == "a lost tensor":
        import ml_dtypes  # noqa: F401  (for bfloat16)

        weights = safetensors.numpy.load_file("model/model.safetensors")
        del weights["model.layers.0.mlp.up_proj.weight"]
        Path("model/model.safetensors").unlink()
        safetensors.numpy.save_file(weights, "model/model.safetensors")
    else:
        cut(Path("model", damage), 0.01)
    ran = run(model="local:model", embedder="openai:a")
    assert ran.status == 2
    assert "damaged or incomplete" in ran.err


def test_a_chat_template_that_is_cut_short_is_a_message(folder_of, provider, run):
    folder_of(SMALL_MODEL)
    Path("model/chat_template.jinja").write_text("{% for message in messages %}{{ mess")
    ran = run(model="local:model", embedder="openai:a")
    assert ran.status == 2
    assert "can't be read" in ran.err
