"""Each provider at the wire."""

import io
import json
from pathlib import Path

import PIL.Image
import pytest
from helpers import answers, counts, query
from provider import WARM, Fail, Say, vector

import ssr_panel as ssr
from ssr_panel.study.scales import load_scale

PATHS = {
    "openai:gpt-6-luna": "/v1/chat/completions",
    "anthropic:claude-haiku-5-5": "/v1/messages",
    "google:gemini-3.5-flash-lite": "/v1beta/models/gemini-3.5-flash-lite:generateContent",
    "openrouter:openai/gpt-6-luna": "/api/v1/chat/completions",
    "azure:gpt-6-luna": "/openai/v1/chat/completions",
    "ollama:gemma3:4b": "/v1/chat/completions",
    "server:my-model": "/v1/chat/completions",
}
SMALL = {"embedder": "openai:text-embedding-3-small", "panel": {"size": 1}}
OWN_SERVER = {"max_tokens": 200, "temperature": 0.5, "top_p": 0.9, "reasoning_effort": "none"}
each_model = pytest.mark.parametrize("model", PATHS)


def secrets(call):
    found = [value for value in call.headers.values() if "secret-of" in value]
    return {value.removeprefix("Bearer ") for value in found}


@each_model
def test_text_and_images_arrive_with_only_that_providers_key(provider, run, model, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "secret-of-openai")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer secret-of-openai")
    PIL.Image.new("RGB", (40, 30), "red").save("a.png")
    ran = run(
        "--json", model=model, concepts=[{"name": "A", "text": "Mint.", "image": "a.png"}], **SMALL
    )
    assert counts(ran.json) == [2, 2, 0, 0]
    for call in provider.calls:
        assert call.path == PATHS[model]
        assert "-year-old" in call.system
        assert call.user.startswith("[Product concept: Mint.\n<image>]\n\nHow likely")
        assert PIL.Image.open(io.BytesIO(call.images[0])).getpixel((0, 0)) == (255, 0, 0)
        assert secrets(call) == {f"secret-of-{model.partition(':')[0]}"}
    assert query("SELECT sum(input_tokens) FROM charges WHERE kind = 'answer'") == [(200,)]


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        (
            "openai:gpt-6-luna",
            {
                "max_completion_tokens": 200,
                "reasoning_effort": "none",
                "temperature": 0.5,
                "top_p": 0.9,
            },
        ),
        ("anthropic:claude-haiku-5-5", {"max_tokens": 200, "thinking": {"type": "disabled"}}),
        ("anthropic:claude-haiku-4-5", {"max_tokens": 200, "temperature": 0.5}),
        ("ollama:qwen3:8b", OWN_SERVER),
        ("ollama:deepseek-r1", OWN_SERVER),
        ("server:my-model", OWN_SERVER | {"chat_template_kwargs": {"enable_thinking": False}}),
    ],
)
def test_the_record_has_the_settings_that_were_really_sent(provider, run, model, settings):
    run(model=model, **SMALL)
    assert provider.calls[0].body.items() >= settings.items()
    assert json.loads(query("SELECT settings_used FROM answers")[0][0]) == settings


@each_model
def test_a_cut_off_reply_is_marked_and_a_filtered_one_excluded(provider, run, model):
    provider.behave = lambda call: (
        Say(None, "content_filter") if "bad" in call.user else Say("I'd buy it if", "length")
    )
    assert counts(run("--json", model=model, **SMALL).json) == [4, 2, 2, 0]
    found = {(row["status"], row["reason"], row["cut_off"]) for row in answers()}
    assert found == {("rated", "", "True"), ("excluded", "refusal", "False")}


NO_QUOTA = {"message": "You exceeded your current quota", "code": "insufficient_quota"}
NO_CREDIT = {"type": "invalid_request_error", "message": "Your credit balance is too low"}
BAD_GOOGLE_KEY = {
    "message": "API key not valid. Please pass a valid API key.",
    "status": "INVALID_ARGUMENT",
}


@pytest.mark.parametrize(
    ("model", "fault", "fix"),
    [
        *((model, Fail(401, "Bad key"), "_API_KEY") for model in PATHS),
        *((model, Fail(404, "No such model"), "Check the model's name") for model in PATHS),
        ("google:gemini-3.5-flash-lite", Fail(400, BAD_GOOGLE_KEY), "GEMINI_API_KEY"),
        ("openai:gpt-6-luna", Fail(429, NO_QUOTA), "out of credit"),
        ("anthropic:claude-haiku-5-5", Fail(400, NO_CREDIT), "out of credit"),
        ("openrouter:openai/gpt-6-luna", Fail(402, "Pay up"), "out of credit"),
        (
            "openrouter:openai/gpt-6-luna",
            {"error": {"code": 402, "message": "Pay up"}},
            "out of credit",
        ),
        ("openrouter:a/b", Fail(400, "a/b is not a valid model ID"), "Check the model's name"),
        ("openai:gpt-6-luna", Fail(429, "Slow down", {"Retry-After": "86400"}), "wait of 24.0 h"),
    ],
)
def test_a_hopeless_fault_stops_the_run_at_once_with_the_fix(provider, run, model, fault, fix):
    provider.behave = lambda call: fault
    ran = run(model=model, embedder=SMALL["embedder"], panel={"size": 20})
    assert ran.status == 1
    assert fix in ran.err
    assert len(provider.calls) == 1


def test_no_key_is_written_anywhere_even_if_the_provider_quotes_it(provider, run):
    provider.behave = lambda call: (
        Fail(400, f"Wrong: {call.headers['authorization']}") if "bad" in call.user else WARM[0]
    )
    ran = run()
    assert "Wrong: Bearer [key]" in ran.err
    assert "secret-of" not in ran.out + ran.err
    assert not any(b"secret-of" in path.read_bytes() for path in Path("run").iterdir())


def test_a_server_without_a_key_never_gets_openais(provider, run, monkeypatch):
    monkeypatch.delenv("SSR_API_KEY")
    monkeypatch.delenv("SSR_BASE_URL")
    ran = run("--base-url", f"{provider.url}/own/v1", model="server:a", embedder="server:b")
    assert ran.status == 0
    for call in provider.calls + provider.embedding_calls:
        assert call.path.startswith("/own/v1/")
        assert not secrets(call)


def test_base_url_never_redirects_another_provider(provider, run):
    run("--base-url", f"{provider.url}/elsewhere", embedder="server:x")
    assert {call.path for call in provider.calls} == {"/v1/chat/completions"}


def test_concepts_meant_for_ones_own_server_never_go_to_a_provider(provider, run):
    ran = run("--base-url", f"{provider.url}/own/v1", model="openai:my-model")
    assert (ran.status, provider.calls) == (2, [])
    assert "server:" in ran.err


def test_azures_dated_interface(provider, run, monkeypatch):
    monkeypatch.setenv("OPENAI_API_VERSION", "2024-10-21")
    assert run(model="azure:mine", embedder="azure:vectors").status == 0
    assert provider.calls[0].path == "/openai/deployments/mine/chat/completions"
    assert provider.embedding_calls[0].path == "/openai/deployments/vectors/embeddings"


def test_ollama_is_asked_whether_its_model_reads_images(provider, run):
    PIL.Image.new("RGB", (8, 8)).save("a.png")
    ran = run(model="ollama:llama3.1", context="a.png", **SMALL)
    assert (ran.status, provider.calls) == (2, [])
    assert "can't read images" in ran.err


def test_a_server_that_rejects_images_stops_the_run(provider, run):
    PIL.Image.new("RGB", (8, 8)).save("a.png")
    provider.behave = lambda call: Fail(500, "image input is not supported - hint: mmproj")
    assert "can't read images" in run(model="server:x", context="a.png", **SMALL).err
    assert len(provider.calls) == 1


@pytest.mark.parametrize(
    "settings",
    [{"thinking": "high"}, {"anthropic_thinking": {"type": "enabled", "budget_tokens": 2000}}],
)
def test_claudes_thinking_budget_leaves_room_for_the_answer(provider, run, settings):
    run(model={"name": "anthropic:claude-haiku-4-5", "settings": settings}, **SMALL)
    body = provider.calls[0].body
    assert body["max_tokens"] == body["thinking"]["budget_tokens"] + 200


def test_own_settings_pass_through(provider, run):
    settings = {"min_p": "0.05", "chat_template_kwargs": {"enable_thinking": "false"}}
    run(model={"name": "server:x", "settings": settings}, **SMALL)
    body = provider.calls[0].body
    assert (body["min_p"], body["chat_template_kwargs"]) == (0.05, {"enable_thinking": False})


@pytest.mark.parametrize("key", ["extra_headers", "extra_body", "base_url", "api_key", "n"])
def test_a_study_cannot_redirect_or_multiply_requests(provider, run, key):
    ran = run(model={"name": "openai:gpt-6-luna", "settings": {key: "x"}})
    assert ran.status == 2
    assert f"'{key}' is not a setting" in ran.err
    assert not provider.calls


def test_only_an_openai_model_defaults_to_openais_embedder(provider, run):
    assert run("--json").json["embedder"] == "openai:text-embedding-3-small"
    assert provider.embedding_calls[0].body["model"] == "text-embedding-3-small"
    for model in ("server:x", ["openai:gpt-6-luna", "server:x"]):
        estimate = run("--dry-run", "--json", model=model).json["estimate"]
        assert estimate["embedding"]["model"].startswith("local:")


@pytest.mark.parametrize("name", ["openai", "google", "openrouter", "azure", "ollama", "server"])
def test_embedders_keep_order_within_their_limits(provider, name):
    texts = [
        f"I would buy {number}" for number in range(2100 if name in ("openai", "azure") else 120)
    ]
    ratings = ssr.Rater(embedder=f"{name}:vectors", mapping="paper").rate([*texts, texts[0]])
    anchors = [list(map(vector, each)) for each in load_scale("purchase_intent").anchors]
    expected = ssr.distributions(list(map(vector, [*texts, texts[0]])), anchors)
    assert ratings.distributions == pytest.approx(expected)
    # The user's own server is first asked which model it holds.
    assert len(provider.embedding_calls) == {"server": 6, "ollama": 3}.get(name, 2)
    assert secrets(provider.embedding_calls[0]) == {f"secret-of-{name}"}


def test_a_broken_embedder_is_found_before_any_answer_is_bought(provider, run):
    provider.embedding_fault = lambda call: Fail(404, "No such model")
    ran = run()
    assert ran.status == 1
    assert "The embedder openai:text-embedding-3-small failed" in ran.err
    assert not provider.calls
