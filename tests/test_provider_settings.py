"""What each provider is sent, and what happens when it rejects a part of that."""

import json
from urllib.parse import urlsplit

import pytest
from helpers import counts, query
from provider import WARM, Fail, Say, opinion

from ssr_panel.models.hosted.endpoints import find_endpoint
from ssr_panel.models.names import parse_name

SMALL = {"embedder": "openai:text-embedding-3-small", "panel": {"size": 3}}
SWITCHES = ("reasoning_effort", "chat_template_kwargs")


def recorded():
    (row,) = query("SELECT DISTINCT settings_used FROM answers")
    return json.loads(row[0])


def on_the_wire(call):
    return {key: it for key, it in call.body.items() if key not in ("model", "messages", "stream")}


@pytest.mark.parametrize(
    ("model", "settings", "effort", "template"),
    [
        ("server:x", {"thinking": "false"}, "none", {"enable_thinking": False}),
        ("server:x", {"thinking": "true"}, None, {"enable_thinking": True}),
        ("server:x", {"reasoning_effort": "high"}, "high", None),
        (
            "server:x",
            {"chat_template_kwargs": {"enable_thinking": "true"}},
            None,
            {"enable_thinking": True},
        ),
        (
            "server:x",
            {"chat_template_kwargs": {"tone": "plain"}},
            "none",
            {"enable_thinking": False, "tone": "plain"},
        ),
        ("ollama:qwen3", {"thinking": "low"}, "low", None),
        ("ollama:qwen3", {"chat_template_kwargs": {"enable_thinking": "false"}}, "none", None),
        ("ollama:qwen3", {"chat_template_kwargs": {"enable_thinking": "true"}}, None, None),
        ("azure:o3", {}, "low", None),
    ],
)
def test_the_studys_own_word_on_reasoning_wins(provider, run, model, settings, effort, template):
    run(model={"name": model, "settings": settings}, **SMALL)
    assert [provider.calls[0].body.get(key) for key in SWITCHES] == [effort, template]
    assert recorded() == on_the_wire(provider.calls[0])


@pytest.mark.parametrize(
    ("field", "message", "kept"),
    [
        (SWITCHES[0], "Harmony does not support reasoning_effort='none'", {SWITCHES[1]}),
        (SWITCHES[1], "Unknown field: chat_template_kwargs", {SWITCHES[0]}),
        (SWITCHES[1], "Invalid request", set()),
    ],
)
def test_a_server_without_a_switch_is_asked_without_it(provider, run, field, message, kept):
    provider.behave = lambda call: Fail(400, message) if field in call.body else opinion(call)
    ran = run("--json", model="server:x", **SMALL)
    assert (counts(ran.json), len(provider.calls)) == ([12, 12, 0, 0], 13)
    assert recorded().keys() & set(SWITCHES) == kept


def test_one_rejected_prompt_does_not_switch_reasoning_on_for_the_rest(provider, run):
    provider.behave = lambda call: Fail(400, "Flagged") if "good" in call.user else opinion(call)
    assert counts(run("--json", model="server:x", **SMALL).json) == [12, 6, 0, 6]
    assert recorded()["reasoning_effort"] == "none"


def test_reasoning_that_is_not_counted_still_gets_room(provider, run):
    def behave(call):
        if call.body["max_tokens"] == 200:
            return Say("I would", "length", reasoning="Let me think about this at length.")
        return WARM[0]

    provider.behave = behave
    assert run(model="ollama:gpt-oss:20b", **SMALL).status == 0
    assert query("SELECT DISTINCT text FROM answers") == [(WARM[0],)]


def unsupported(name):
    message = f"Unsupported parameter: '{name}' is not supported with this model."
    return Fail(400, {"message": message, "param": name, "code": "unsupported_parameter"})


def can_stop_reasoning(body):
    return [] if body.get("reasoning_effort") == "none" else ["temperature", "top_p"]


@pytest.mark.parametrize(
    ("rejects", "kept"),
    [
        (can_stop_reasoning, {"temperature", "top_p", "reasoning_effort"}),
        (lambda body: ["temperature", "top_p", "reasoning_effort"], set()),
        (lambda body: ["reasoning_effort"], {"temperature", "top_p"}),
    ],
)
def test_an_azure_deployment_gets_what_its_model_takes(provider, run, rejects, kept):
    def behave(call):
        wrong = [name for name in rejects(call.body) if name in call.body]
        return unsupported(wrong[0]) if wrong else opinion(call)

    provider.behave = behave
    ran = run("--json", model="azure:prod-chat", **SMALL)
    assert (ran.status, counts(ran.json)) == (0, [12, 12, 0, 0])
    assert len(provider.calls) == 12 + 3 - len(kept)
    assert recorded().keys() == {"max_completion_tokens", *kept}


@pytest.mark.parametrize(
    ("study", "fault", "name"),
    [
        (
            {"model": {"name": "azure:prod-chat", "settings": {"presence_penalty": 1}}},
            unsupported("presence_penalty"),
            "presence_penalty",
        ),
        (
            {"model": "anthropic:claude-haiku-4-5", "temperature": 1.5},
            Fail(400, "temperature: range: 0..1"),
            "temperature",
        ),
    ],
)
def test_a_rejected_setting_of_the_study_stops_the_run_at_once(provider, run, study, fault, name):
    provider.behave = lambda call: fault
    ran = run(**study, **SMALL)
    assert (ran.status, len(provider.calls)) == (1, 1)
    assert f"rejects the study's `{name}`" in ran.err


@pytest.mark.parametrize("said", ["Against our usage policy on reasoning", "Lower max_tokens"])
def test_a_rejected_prompt_is_not_blamed_on_the_studys_settings(provider, run, said):
    provider.behave = lambda call: Fail(400, said) if "good" in call.user else opinion(call)
    ran = run("--json", model="openrouter:openai/gpt-6-luna", **SMALL)
    assert counts(ran.json) == [12, 6, 0, 6]


@pytest.mark.parametrize(
    ("model", "temperature"),
    [("claude-haiku-4-5", 0.5), ("claude-haiku-5-5", None), ("claude-not-yet-known", None)],
)
def test_claude_gets_a_temperature_if_it_takes_one(provider, run, model, temperature):
    def behave(call):
        if "temperature" in call.body and call.headers["anthropic-version"] != "2023-06-01":
            return Fail(400, "temperature: Extra inputs are not permitted")
        if temperature is None and (wrong := call.body.keys() & {"temperature", "top_p"}):
            return Fail(400, f"`{min(wrong)}` is deprecated for this model.")
        return opinion(call)

    provider.behave = behave
    assert run(model=f"anthropic:{model}", **SMALL).status == 0
    assert provider.calls[-1].body.get("temperature") == temperature
    assert recorded().get("temperature") == temperature


def test_what_ollama_would_ignore_is_neither_sent_nor_recorded(provider, run):
    ignored = {"top_k": 5, "min_p": 0.1, "repeat_penalty": 1.2, "repetition_penalty": 1.2}
    model = {"name": "ollama:llama3.1", "settings": {**ignored, "presence_penalty": 0.5}}
    assert "Modelfile" in run("--dry-run", model=model, **SMALL).out
    ran = run(model=model, **SMALL)
    assert ran.status == 0
    assert "`top_k`, `min_p`, `repeat_penalty`, `repetition_penalty`" in ran.err
    assert recorded() == on_the_wire(provider.calls[0])
    assert recorded().keys().isdisjoint(ignored)
    assert recorded()["presence_penalty"] == 0.5


@pytest.mark.parametrize(
    ("host", "url"),
    [
        (":11434", "http://127.0.0.1:11434/v1"),
        ("0.0.0.0", "http://127.0.0.1:11434/v1"),
        ("http://0.0.0.0:8080/", "http://127.0.0.1:8080/v1"),
        ("::", "http://[::1]:11434/v1"),
        ("[::]:8080", "http://[::1]:8080/v1"),
        ("[::1]", "http://[::1]:11434/v1"),
        ('"localhost"', "http://localhost:11434/v1"),
        ("https://localhost", "https://localhost/v1"),
        ("localhost:8080/ollama", "http://localhost:8080/ollama/v1"),
        ("http://localhost:8080/v1", "http://localhost:8080/v1"),
    ],
)
def test_ollama_host_is_read_as_ollama_reads_it(monkeypatch, host, url):
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert find_endpoint(parse_name("ollama:x"), None).url == url


def test_ollama_is_reached_by_its_port_alone(provider, run, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", f":{urlsplit(provider.url).port}")
    assert run(model="ollama:llama3.1", embedder="ollama:vectors").status == 0


def test_a_mistyped_ollama_host_is_named(provider, run, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", "localhost:port")
    ran = run(model="ollama:llama3.1", **SMALL)
    assert ran.status == 2
    assert "OLLAMA_HOST" in ran.err
