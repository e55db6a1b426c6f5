"""One text request, one slide and one embedding for each provider, with the bill checked.

The live cases spend money, so they need SSR_LIVE_TESTS=1 as well as the provider's key. The same
checks always run against the stand-in, which proves the checks and nothing about the provider.
"""

import io
import os
from dataclasses import dataclass

import PIL.Image
import pytest
from helpers import answers, counts, query
from provider import WARM, Say

from ssr_panel.images import Image
from ssr_panel.models.catalog import open_embedder
from ssr_panel.models.names import parse_name
from ssr_panel.models.pricing import Tariff
from ssr_panel.models.protocols import Prompt
from ssr_panel.progress import Silent

# Taken before the fixtures remove the keys.
ENVIRONMENT = dict(os.environ)


@dataclass(frozen=True)
class Target:
    needs: tuple[str, ...]
    """Any one of these variables says that the provider is set up."""
    model: str
    embedder: str | None


TARGETS = {
    "openai": Target(("OPENAI_API_KEY",), "gpt-6-luna", "text-embedding-3-small"),
    "anthropic": Target(("ANTHROPIC_API_KEY",), "claude-haiku-5-5", None),
    "google": Target(
        ("GOOGLE_API_KEY", "GEMINI_API_KEY"), "gemini-3.5-flash-lite", "gemini-embedding-2"
    ),
    "openrouter": Target(
        ("OPENROUTER_API_KEY",), "openai/gpt-6-luna", "openai/text-embedding-3-small"
    ),
    "azure": Target(("AZURE_OPENAI_API_KEY",), "gpt-6-luna", "text-embedding-3-small"),
    "ollama": Target(("OLLAMA_HOST", "OLLAMA_BASE_URL"), "gemma3:4b", "all-minilm"),
    "server": Target(("SSR_BASE_URL",), "default", "default"),
}
WITH_EMBEDDINGS = [name for name, target in TARGETS.items() if target.embedder]
TEXT = "A mint toothpaste that whitens teeth in seven days, in a tube that can be recycled. $4.99."
# How many times more or less than the estimate a bill may be. Images are counted in many ways.
TEXT_TOLERANCE, SLIDE_TOLERANCE = 2, 6


def reason_to_skip(name, environment):
    if environment.get("SSR_LIVE_TESTS") != "1":
        return "spends money: set SSR_LIVE_TESTS=1"
    if not any(map(environment.get, TARGETS[name].needs)):
        return f"needs {' or '.join(TARGETS[name].needs)}"
    return None


def bills_like_a_provider(call, inflation=1):
    pictures = [PIL.Image.open(io.BytesIO(each)) for each in call.images]
    pixels = sum(picture.width * picture.height for picture in pictures)
    tokens = len(f"{call.system} {call.user}".split()) * 4 // 3 + pixels // 750
    is_blue = any(picture.getpixel((0, 0)) == (0, 0, 255) for picture in pictures)
    return Say("I like the blue." if is_blue else WARM[0], usage=(tokens * inflation, 8))


@pytest.fixture(params=["stand-in", "live"])
def target(request, name, monkeypatch):
    """The model and the embedder to try, with the environment set to reach them."""
    model, embedder = TARGETS[name].model, TARGETS[name].embedder
    if request.param == "stand-in":
        request.getfixturevalue("provider").behave = bills_like_a_provider
    elif reason := reason_to_skip(name, ENVIRONMENT):
        pytest.skip(reason)
    else:
        for variable in ENVIRONMENT.keys() - os.environ.keys():
            monkeypatch.setenv(variable, ENVIRONMENT[variable])
        model = ENVIRONMENT.get(f"SSR_LIVE_{name.upper()}_MODEL", model)
        embedder = ENVIRONMENT.get(f"SSR_LIVE_{name.upper()}_EMBEDDER", embedder)
    return f"{name}:{model}", f"{name}:{embedder}"


def check_one_answer(run, model, concept, tolerance, **keys):
    """Returns the answer, once its bill is found to be near the estimate and under the ceiling."""
    study = {
        "model": model,
        "concepts": [{"name": "A", **concept}],
        "panel": {"size": 1},
        "samples": 1,
        "embedder": "local:intfloat/e5-small-v2",
        **keys,
    }
    estimate = run("--dry-run", "--json", **study).json["estimate"]
    ran = run("--json", "--max-cost", 0.5, **study)
    assert ran.status == 0, ran.err
    assert counts(ran.json) == [1, 1, 0, 0]

    ((billed,),) = query("SELECT max(input_tokens) FROM charges WHERE kind = 'answer'")
    estimated = estimate["models"][0]["input_tokens"]
    print(f"{model}: {billed} tokens billed, {estimated} estimated")
    assert billed, "the provider gave no count of tokens"
    assert estimated / tolerance <= billed <= estimated * tolerance, "far from the estimate"

    images = [Image(*row) for row in query("SELECT * FROM images")]
    prompt = Prompt.of(estimate["system_prompt"], estimate["user_prompt"], *images)
    assert billed <= Tariff(parse_name(model)).most_tokens(prompt), "more than the cap holds"
    return answers()[0]["text"]


@pytest.mark.parametrize("name", TARGETS)
def test_a_text_request(run, target):
    assert check_one_answer(run, target[0], {"text": TEXT}, TEXT_TOLERANCE)


@pytest.mark.parametrize("name", TARGETS)
def test_a_slide(run, target):
    PIL.Image.new("RGB", (1280, 720), "blue").save("slide.png")
    concept = {"text": "A wall paint in this colour.", "image": "slide.png"}
    prompt = {"user": "{concept}\n\nName the colour in the picture, and say if you would buy it."}
    answer = check_one_answer(run, target[0], concept, SLIDE_TOLERANCE, prompt=prompt)
    assert "blue" in answer.lower()


@pytest.mark.parametrize("name", WITH_EMBEDDINGS)
def test_an_embedding(name, target):
    embedder = open_embedder(target[1], base_url=None, watcher=Silent())
    vectors, usage = embedder.embed([TEXT])
    assert vectors.shape[0] == 1
    assert vectors.shape[1] >= 256
    # Google gives no count for embeddings.
    if name != "google":
        estimated = len(TEXT) / 4
        print(f"{target[1]}: {usage.input_tokens} tokens billed, {estimated:.0f} estimated")
        assert estimated / TEXT_TOLERANCE <= usage.input_tokens <= estimated * TEXT_TOLERANCE


def test_a_bill_far_from_the_estimate_fails(provider, run):
    provider.behave = lambda call: bills_like_a_provider(call, inflation=3)
    with pytest.raises(AssertionError, match="far from the estimate"):
        check_one_answer(run, "openai:gpt-6-luna", {"text": TEXT}, TEXT_TOLERANCE)


def test_nothing_is_live_without_both_the_word_and_a_key():
    key, word = {"OPENAI_API_KEY": "key"}, {"SSR_LIVE_TESTS": "1"}
    assert reason_to_skip("openai", key)
    assert reason_to_skip("openai", word)
    assert reason_to_skip("anthropic", key | word)
    assert not reason_to_skip("openai", key | word)
