"""A server that answers without having read all of a prompt gives no results."""

import io
from itertools import takewhile

import PIL.Image
import pytest
from helpers import counts, query
from provider import WARM, Fail, Say

CONTEXT = 4096
SMALL = {"embedder": "server:vectors", "panel": {"size": 2}}


def words(call):
    return f"{call.system} {call.user.replace('<image>', '')}".split()


def counting(count):
    return lambda call: Say(WARM[0], usage=(count(call), 20))


def cut_to_half(call):
    """As Ollama does now."""
    return len(words(call)) if len(words(call)) < CONTEXT else CONTEXT // 2 + 2


def cut_to_fit(call):
    return min(len(words(call)), CONTEXT)


def caching(count):
    """Counts only what follows the opening that a prompt shares with the last one."""
    last = []

    def uncached(call):
        pairs = zip(last, words(call), strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        last[:] = words(call)
        return max(1, count(call) - shared)

    return uncached


def concepts(length):
    return [{"name": "Short", "text": "Mint."}, {"name": "Long", "text": "mint " * length}]


@pytest.mark.parametrize("length", [CONTEXT, 3 * CONTEXT])
@pytest.mark.parametrize("count", [cut_to_half, cut_to_fit, caching(cut_to_half)])
@pytest.mark.parametrize("model", ["ollama:llama3.1", "server:x"])
def test_a_cut_prompt_stops_the_run_and_gives_no_answer(provider, run, model, count, length):
    provider.behave = counting(count)
    ran = run(model=model, concepts=concepts(length), **SMALL)
    assert ran.status == 1
    assert "too long for the context" in ran.err
    assert ("OLLAMA_CONTEXT_LENGTH" in ran.err) == model.startswith("ollama:")
    assert query("SELECT count(*) FROM replies WHERE concept = 'Long'") == [(0,)]


def test_the_run_goes_on_once_the_context_is_longer(provider, run):
    study = {"model": "ollama:llama3.1", "concepts": concepts(CONTEXT), **SMALL}
    provider.behave = counting(cut_to_half)
    assert run(**study).status == 1
    provider.behave = counting(lambda call: len(words(call)))
    assert counts(run("--json", **study).json) == [8, 8, 0, 0]


def refuses_what_is_too_long(call):
    if len(words(call)) > CONTEXT:
        return Fail(400, f"This model's maximum context length is {CONTEXT} tokens.")
    return Say(WARM[0], usage=(len(words(call)), 20))


@pytest.mark.parametrize(
    "behave",
    [
        pytest.param(counting(cut_to_half), id="nearly full"),
        pytest.param(counting(cut_to_fit), id="nearly full, cuts to fit"),
        pytest.param(refuses_what_is_too_long, id="nearly full, never cuts"),
        pytest.param(counting(lambda call: len(words(call)) // 4), id="few tokens"),
        pytest.param(counting(caching(lambda call: len(words(call)))), id="caches"),
        pytest.param(counting(lambda call: 100), id="one count for all"),
        pytest.param(lambda call: Say(WARM[0], usage=None), id="no counts"),
    ],
)
def test_a_long_prompt_that_fits_is_never_stopped(provider, run, behave):
    provider.behave = behave
    ran = run("--json", model="server:x", concepts=concepts(CONTEXT - 180), **SMALL)
    assert (ran.status, counts(ran.json)) == (0, [8, 8, 0, 0])


def test_short_prompts_and_hosted_providers_are_not_tested(provider, run):
    run(model="server:x", **SMALL)
    run(model="openai:gpt-6-luna", concepts=concepts(CONTEXT), **SMALL)
    assert len(provider.calls) == 8 + 8


@pytest.fixture
def slides():
    PIL.Image.new("RGB", (800, 450), "red").save("a.png")
    return {"model": "server:x", "context": "a.png", **SMALL}


def text_only(call):
    return len(words(call))


def with_images(call):
    return len(words(call)) + 256 * len(call.images)


@pytest.mark.parametrize("count", [text_only, caching(text_only)])
def test_a_server_that_ignores_images_gives_no_answer(provider, run, slides, count):
    provider.behave = counting(count)
    ran = run(**slides)
    assert ran.status == 1
    assert "can't read images" in ran.err
    assert query("SELECT count(*) FROM replies") == [(0,)]


def sees_but_counts_only_text(call):
    text = WARM[0]
    if "colour" in call.user:
        pixel = PIL.Image.open(io.BytesIO(call.images[0])).getpixel((0, 0))
        text = ["Red.", "Green.", "Blue."][pixel.index(max(pixel))]
    return Say(text, usage=(text_only(call), 20))


@pytest.mark.parametrize(
    ("behave", "checks"),
    [
        pytest.param(counting(with_images), 3, id="counts them"),
        pytest.param(counting(caching(with_images)), 3, id="caches"),
        pytest.param(sees_but_counts_only_text, 4, id="counts only text"),
        pytest.param(counting(lambda call: 100), 2, id="one count for all"),
        pytest.param(lambda call: Say(WARM[0], usage=None), 1, id="no counts"),
    ],
)
def test_a_server_that_may_read_images_is_never_stopped(provider, run, slides, behave, checks):
    provider.behave = behave
    ran = run("--json", **slides)
    assert (ran.status, counts(ran.json)) == (0, [8, 8, 0, 0])
    assert len(provider.calls) == 8 + checks
    assert query("SELECT count(*) FROM charges WHERE kind = 'check'") == [(checks,)]


def test_a_server_that_rejects_the_test_is_not_tested_for_ever(provider, run, slides):
    provider.behave = lambda call: Fail(400, "Too few") if call.body["max_tokens"] == 1 else WARM[0]
    assert counts(run("--json", **slides).json) == [8, 8, 0, 0]
    # Each of three tries is made with and without the switches for reasoning.
    assert len(provider.calls) == 8 + 3 * 2


def test_the_test_is_paid_for_under_the_cap(provider, run, slides):
    provider.behave = counting(with_images)
    slides["model"] = {"name": "server:x", "price": {"input": 10, "output": 0}}
    assert (run("--max-cost", 0.01, **slides).status, provider.calls) == (1, [])
    cost = run("--json", **slides).json["cost"]
    tokens = sum(map(with_images, provider.calls))
    assert cost["known_dollars"] == pytest.approx(tokens * 10 / 1e6)
