import asyncio
from pathlib import Path

import pytest
from genai_prices import Usage, calc_price
from helpers import counts, query
from provider import DROP, WARM, Say

from ssr_panel.fieldwork.budget import Budget
from ssr_panel.fieldwork.metered import MeteredEmbedder
from ssr_panel.models.names import parse_name
from ssr_panel.models.own_embedder import OwnEmbedder
from ssr_panel.models.pricing import Tariff

PRICED = {"name": "server:x", "price": {"input": 0, "output": 1000}}
"""An answer of 200 tokens, the most allowed, costs 20 cents."""
FREE_RATING = {"embedder": "server:x"}


def item(summary, kind):
    return next(each for each in summary["cost"]["items"] if each["kind"] == kind)


def test_a_dry_run_needs_no_key_and_sends_and_writes_nothing(provider, run, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    ran = run("--dry-run")
    assert ran.status == 0
    for words in (
        "12 requests",
        "tokens in",
        "Estimated cost: $0.000",
        "-year-old",
        "A good thing.",
    ):
        assert words in ran.out
    assert provider.calls == provider.embedding_calls == []
    assert not Path("run").exists()


def test_a_dry_run_shows_the_real_prompt_and_counts_only_what_is_missing(provider, run):
    run()
    estimate = run("--dry-run", "--json", samples=3).json["estimate"]
    assert (estimate["requests"], estimate["reused"]) == (6, 12)
    first = provider.calls[0]
    assert (estimate["system_prompt"], estimate["user_prompt"]) == (first.system, first.user)


def test_real_cost_has_reasoning_and_embedding_tokens(provider, run):
    provider.behave = lambda call: Say(WARM[0], usage=(300, 150), reasoning_tokens=100)
    summary = run("--json").json
    embedded = sum(len(" ".join(call.body["input"]).split()) for call in provider.embedding_calls)
    assert item(summary, "answer")["reasoning_tokens"] == 1200
    assert item(summary, "embedding")["input_tokens"] == embedded
    # gpt-6-luna lists at $0.10 and $0.50 for a million tokens, and the embedder at $0.02.
    expected = (12 * (300 * 0.10 + 150 * 0.50) + embedded * 0.02) / 1e6
    assert summary["cost"]["dollars"] == pytest.approx(expected)


@pytest.mark.parametrize(("served", "factor"), [("flex", 0.5), ("default", 1)])
def test_the_flex_tier_is_passed_on_and_priced_as_it_was_served(provider, run, served, factor):
    provider.behave = lambda call: Say(WARM[0], extra={"service_tier": served})
    ran = run("--json", model={"name": "openai:gpt-6-luna", "settings": {"service_tier": "flex"}})
    assert provider.calls[0].body["service_tier"] == "flex"
    assert item(ran.json, "answer")["dollars"] == pytest.approx(12 * 20e-6 * factor)


@pytest.mark.parametrize(
    ("name", "asked", "served", "factor"),
    [
        ("google:gemini-3.5-flash-lite", "priority", "priority", 2),
        ("google:gemini-3.5-flash-lite", "priority", "standard", 1),
        ("google:gemini-3.5-flash-lite", "flex", "flex", 0.5),
        ("google:gemini-4-neon", "priority", "priority", 1.8),
        ("azure:gpt-6-luna", "flex", "flex", 0.5),
        ("azure:gpt-6-luna", "priority", "default", 1),
        ("azure:gpt-5.5", "priority", "priority", 2.5),
        ("azure:gpt-6-luna", "auto", "priority", 2),
        ("anthropic:claude-haiku-5-5", "flex", "standard", 1),
    ],
)
def test_a_tier_is_priced_as_it_was_served(provider, run, name, asked, served, factor):
    says = {"extra": {"service_tier": served}, "headers": {"x-gemini-service-tier": served}}
    provider.behave = lambda call: Say(WARM[0], **says)
    ran = run("--json", model={"name": name, "settings": {"service_tier": asked}}, **FREE_RATING)
    company, _, model = name.partition(":")
    standard = calc_price(Usage(input_tokens=100, output_tokens=20), model, provider_id=company)
    expected = 12 * float(standard.total_price) * factor
    assert item(ran.json, "answer")["dollars"] == pytest.approx(expected)


@pytest.mark.parametrize(
    "name", ["google:gemini-3.5-flash-lite", "azure:gpt-6-luna", "openrouter:openai/gpt-6-luna"]
)
def test_the_priority_tier_doubles_the_estimate(provider, run, name):
    priority = {"name": name, "settings": {"service_tier": "priority"}}
    standard, dear = (
        run("--dry-run", "--json", model=model, **FREE_RATING).json["estimate"]["models"][0]
        for model in (name, priority)
    )
    assert dear["dollars"] == pytest.approx(2 * standard["dollars"])
    assert "2 times the standard" in dear["caveat"]


def test_the_priority_tier_cannot_overshoot_the_cap(provider, run):
    provider.behave = lambda call: Say(WARM[0], usage=(100, 200))
    model = {"name": "google:gemini-3.5-flash-lite", "settings": {"service_tier": "priority"}}
    assert run("--max-cost", 0.01, model=model, **FREE_RATING).status == 1
    # It lists at $0.30 and $2.50 for a million tokens.
    assert 0 < len(provider.calls) * 2 * (100 * 0.30 + 200 * 2.50) / 1e6 <= 0.01


def test_an_unknown_price_is_unknown(provider, run):
    assert "Estimated cost: unknown" in run("--dry-run", model="openai:gpt-6-luna-next").out
    ran = run("--json", model="openai:gpt-6-luna-next")
    assert (ran.status, ran.json["cost"]["dollars"]) == (0, None)


def test_missing_usage_is_unknown_not_free(provider, run):
    provider.behave = lambda call: Say(WARM[0], usage=None)
    summary = run("--json").json
    assert summary["cost"]["dollars"] is None
    assert summary["cost"]["known_dollars"] == item(summary, "embedding")["dollars"]


def test_requests_in_flight_cannot_overshoot_the_cap(provider, run):
    provider.latency = 0.05
    provider.behave = lambda call: Say(WARM[0], usage=(100, 200))
    study = {"model": PRICED, "embedder": "server:x", "panel": {"size": 10}}
    ran = run("--json", "--concurrency", 32, "--max-cost", 1.1, **study)
    assert (ran.status, counts(ran.json), len(provider.calls)) == (1, [5, 5, 0, 0], 5)
    assert "--max-cost" in ran.err
    run("--max-cost", 1.1, **study)
    assert len(provider.calls) == 5
    assert run(**study).status == 0
    assert len(provider.calls) == 40


def test_the_cap_is_ten_dollars_by_default(provider, run):
    provider.behave = lambda call: Say(WARM[0], usage=(100, 195))
    assert run(model=PRICED, embedder="server:x", panel={"size": 30}).status == 1
    assert len(provider.calls) == 51


def test_cheap_answers_use_nearly_all_of_the_cap(provider, run):
    provider.behave = lambda call: Say(WARM[0], usage=(100, 20))
    run("--max-cost", 0.51, model=PRICED, embedder="server:x", panel={"size": 10})
    assert len(provider.calls) == 16


def test_a_request_that_may_have_been_billed_counts_against_the_cap(provider, run):
    provider.behave = lambda call: DROP
    ran = run("--max-cost", 0.7, model=PRICED, embedder="server:x")
    assert (ran.status, len(provider.calls)) == (1, 3)


def test_an_unknown_price_is_still_capped(provider, run):
    study = {"model": "openai:gpt-6-luna-next", "panel": {"size": 20}}
    assert "would stop at $0.1" in run("--dry-run", "--max-cost", 0.1, **study).out
    ran = run("--max-cost", 0.1, **study)
    # Each counts as 100 tokens at $15 and 20 at $75 a million, and the next could take 2 cents.
    assert (ran.status, len(provider.calls)) == (1, 27)
    assert "Give its `price`" in ran.err


def test_a_study_cannot_talk_the_cap_down(provider, run):
    free = {"name": "openai:gpt-6-luna", "price": {"input": 0, "output": 0}}
    assert run("--max-cost", 0.0003, model=free).status == 1
    assert 0 < len(provider.calls) < 12


def test_a_request_that_never_left_costs_nothing(provider, run):
    ran = run(model={"name": "openai:gpt-6-luna", "settings": {"thinking": "banana"}})
    assert "Check its `settings`" in ran.err
    assert query("SELECT DISTINCT kind FROM charges") == [("embedding",)]


def test_a_cap_of_nothing_sends_nothing(provider, run):
    assert run("--max-cost", 0).status == 1
    assert provider.calls == provider.embedding_calls == []


def test_embedding_in_a_thread_leaves_waiting_requests_to_their_own_loop():
    async def embed_while_a_request_waits():
        budget, tariff = Budget(1.0), Tariff.of_embedder(parse_name("server:x"))
        embedder = MeteredEmbedder(OwnEmbedder(lambda _: [[1.0, 0.0]]), tariff, budget)
        await budget.hold(0.8)
        waiting = asyncio.create_task(budget.hold(0.8))
        await asyncio.sleep(0)
        with embedder.prepaid():
            await asyncio.to_thread(embedder.embed, ["Good"])
        budget.release(0.8)
        await waiting

    # In debug mode, a loop refuses calls from other threads. Such a call can also hang it.
    asyncio.run(asyncio.wait_for(embed_while_a_request_waits(), 5), debug=True)
