import socket
from pathlib import Path

import pytest
from helpers import answers, counts, query
from provider import DROP, GARBLE, HANG, WARM, Fail, Say, opinion

FAULTS = {
    "rate limit": Fail(429, "Slow down"),
    "server error": Fail(500),
    "overloaded": Fail(529),
    "hang": HANG,
    "dropped": DROP,
    "garbled": GARBLE,
    "wrong shape": {"hello": "world"},
}


@pytest.mark.parametrize(
    "model",
    [
        "openai:gpt-6-luna",
        "anthropic:claude-haiku-5-5",
        "google:gemini-3.5-flash-lite",
        "openrouter:a/b",
    ],
)
def test_every_passing_fault_is_retried(provider, run, model):
    faults = iter([*FAULTS.values(), {"choices": []}, {"error": {"code": 502, "message": "Oops"}}])

    def behave(call):
        # One fault for each prompt, or several could fall on one by chance and use up its tries.
        asked = sum((it.system, it.user) == (call.system, call.user) for it in provider.calls)
        return (asked == 1 and next(faults, None)) or opinion(call)

    provider.behave = behave
    keys = {"panel": {"size": 6}, "samples": 1, "embedder": "server:x"}
    ran = run("--json", "--timeout", 2, model=model, **keys)
    assert (ran.status, counts(ran.json)) == (0, [12, 12, 0, 0])
    assert len(provider.calls) == 12 + 9


CREDIT_IS_RESERVED = {
    "message": "This request would exceed your available credits given your in-flight requests.",
    "metadata": {"reason": "in_flight_budget_exhausted"},
}
HIGH_DEMAND = {
    "message": "This model is currently experiencing high demand.",
    "status": "UNAVAILABLE",
}


@pytest.mark.parametrize(
    ("model", "status", "error", "wait"),
    [
        ("openai:gpt-6-luna", 429, "Slow down", "1"),
        ("openai:gpt-6-luna", 429, "Slow down", "0.7"),
        ("anthropic:claude-haiku-5-5", 429, "Slow down", "0.7"),
        ("google:gemini-3.5-flash-lite", 503, HIGH_DEMAND, "0.7"),
        ("openrouter:a/b", 402, CREDIT_IS_RESERVED, "0.7"),
    ],
)
def test_retry_after_holds_back_every_request(provider, run, model, status, error, wait):
    faults = iter([Fail(status, error, {"Retry-After": wait})])
    provider.behave = lambda call: next(faults, None) or opinion(call)
    assert run(model=model, embedder="server:x").status == 0
    assert provider.calls[1].at - provider.calls[0].at >= float(wait)


@pytest.mark.parametrize(
    ("model", "busy"),
    [
        ("openrouter:a/b", Fail(402, CREDIT_IS_RESERVED)),
        ("google:gemini-3.5-flash-lite", Fail(503, HIGH_DEMAND)),
        (
            "ollama:x",
            Fail(503, "server busy, please try again.  maximum pending requests exceeded"),
        ),
    ],
)
def test_a_busy_provider_slows_the_run_and_loses_no_answer(provider, run, model, busy):
    provider.latency = 0.05
    provider.behave = lambda call: busy if provider.open > 2 else opinion(call)
    ran = run("--json", model=model, embedder="server:x", panel={"size": 15})
    assert (ran.status, counts(ran.json)) == (0, [60, 60, 0, 0])
    assert len(provider.calls) < 2 * 60


@pytest.mark.parametrize("finish", ["abort", "error"])
def test_an_answer_that_the_server_broke_off_is_asked_again(provider, run, finish):
    faults = iter([Say("I would never", finish)])
    provider.behave = lambda call: next(faults, None) or WARM[0]
    assert counts(run("--json", model="server:x", embedder="server:x").json) == [12, 12, 0, 0]
    assert query("SELECT DISTINCT text FROM replies") == [(WARM[0],)]


def test_an_answer_that_went_in_circles_is_asked_again_and_then_excluded(provider, run):
    circles = Say("I like it, I like it, I like it", "repetition")
    provider.behave = lambda call: circles if "bad" in call.user else WARM[0]
    ran = run("--json", model="server:x", embedder="server:x")
    assert (counts(ran.json), len(provider.calls)) == ([12, 6, 6, 0], 6 + 3 * 6)
    assert {row["reason"] for row in answers()} == {"", "repetition"}


def test_concurrency_grows_to_the_providers_limit_and_stays_near_it(provider, run):
    provider.latency = 0.2
    provider.behave = lambda call: Fail(429, "Too many") if provider.open > 12 else opinion(call)
    ran = run("--json", panel={"size": 40})
    assert counts(ran.json) == [160, 160, 0, 0]
    assert provider.most_open == 13
    assert len(provider.calls) < 160 * 1.25


def test_concurrency_is_a_ceiling(provider, run):
    provider.latency = 0.1
    run("--concurrency", 3, panel={"size": 5})
    assert provider.most_open == 3


@pytest.mark.parametrize("fault", [Fail(400, "Flagged"), Fail(500, "Flagged")])
def test_failed_requests_leave_true_bases_and_are_asked_on_the_next_run(provider, run, fault):
    unlucky = lambda call: "bad" in call.user and call.system == provider.calls[0].system  # noqa: E731
    provider.behave = lambda call: fault if unlucky(call) else opinion(call)
    ran = run("--json")
    assert (ran.status, counts(ran.json)) == (1, [12, 10, 0, 2])
    assert [row["n"] for row in ran.json["results"]] == [3, 2]
    assert "Flagged" in ran.err

    provider.behave, provider.calls = opinion, []
    ran = run("--json")
    assert (ran.status, counts(ran.json), len(provider.calls)) == (0, [12, 12, 0, 0], 2)


def test_a_provider_that_fails_everything_is_not_asked_everything(provider, run):
    provider.behave = lambda call: Fail(400, "Unsupported parameter")
    ran = run("--json", panel={"size": 100})
    assert ran.status == 1
    assert ran.json["answers"]["failed"] == len(provider.calls) < 30
    assert "Unsupported parameter" in ran.err


def test_earlier_failures_do_not_stand_in_the_way_of_new_requests(provider, run):
    too_large = Fail(429, "Request too large for gpt-6-luna on tokens per min")
    provider.behave = lambda call: too_large if "bad" in call.user else opinion(call)
    assert counts(run("--json", "--concurrency", 2, panel={"size": 15}).json) == [60, 30, 0, 30]
    assert run("--json", "--concurrency", 2, panel={"size": 16}).json["answers"]["rated"] == 32


def test_a_mistyped_model_leaves_the_earlier_results(provider, run, cli):
    finished = run("--json").json["results"]
    report = Path("run/report.html").read_bytes()
    provider.behave = lambda call: Fail(404)
    assert run(model="openai:gpt-6-lunna").status == 1
    assert Path("run/report.html").read_bytes() == report
    assert cli("report", "run", "--json").json["results"] == finished


def test_odd_text_in_a_reply_is_stored(provider, run, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "anything")
    provider.behave = lambda call: "I'd pay anything \ud83d"
    assert run().status == 0
    assert answers()[0]["text"] == "I'd pay anything ?"


def test_a_garbled_embedding_is_asked_again(provider, run):
    provider.embedding_fault = lambda call: len(provider.embedding_calls) == 2 and Fail(200)
    assert counts(run("--json").json) == [12, 12, 0, 0]


def test_a_server_that_is_down_is_named(provider, run):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        ran = run("--base-url", f"http://{address}/v1", model="server:x", embedder="openai:v")
    assert ran.status == 1
    assert f"{address} can't be reached" in ran.err


def test_answers_outlive_an_embedder_that_breaks_midway(provider, run):
    provider.embedding_fault = lambda call: provider.calls and Fail(401, "Key revoked")
    assert run().status == 1
    provider.embedding_fault = None
    assert counts(run("--json").json) == [12, 12, 0, 0]
    assert len(provider.calls) == 12


@pytest.mark.parametrize("embedder", ["server:vectors", "google:gemini-embedding-001"])
def test_only_the_garbled_batch_is_sent_again(provider, cli, embedder):
    Path("in.txt").write_text("".join(f"I would buy {number} of it\n" for number in range(150)))

    garbled = []

    def garble_the_last_batch_once(call):
        if "I would buy 149 of it" in str(call.body) and not garbled:
            garbled.append(call)
            return Fail(200)
        return None

    provider.embedding_fault = garble_the_last_batch_once
    assert cli("rate", "in.txt", "--embedder", embedder).status == 0
    bodies = [str(call.body) for call in provider.embedding_calls]
    assert sum("I would buy 0 of it" in body for body in bodies) == 1
    assert sum("I would buy 149 of it" in body for body in bodies) == 2
