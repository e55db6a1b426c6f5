"""A prompt of several turns reaches every kind of model whole."""

import asyncio
import io
import json
import shutil
from pathlib import Path

import PIL.Image
import pytest
import transformers
from helpers import SMALL_MODEL, VISION_MODEL

from ssr_panel.errors import SSRError
from ssr_panel.images import read_image
from ssr_panel.models.catalog import open_respondent
from ssr_panel.models.local.chat import format_chat, template_renderer
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.names import parse_name
from ssr_panel.models.pricing import Tariff
from ssr_panel.models.protocols import Prompt, Request, Sampling
from ssr_panel.progress import Silent
from ssr_panel.study.schema import Model

HOSTED = [
    "openai:gpt-6-luna",
    "anthropic:claude-haiku-5-5",
    "google:gemini-3.5-flash-lite",
    "openrouter:openai/gpt-6-luna",
    "azure:gpt-6-luna",
    "ollama:gemma3:4b",
    "server:my-model",
]
OPENING = Prompt.of("You are 40.", "Would you buy it?")
CONVERSATION = OPENING.continued("Maybe.", "Why?").continued("The price.", "What would you pay?")
TURNS = [
    ("user", "Would you buy it?"),
    ("assistant", "Maybe."),
    ("user", "Why?"),
    ("assistant", "The price."),
    ("user", "What would you pay?"),
]


def ask(model, prompt, max_tokens=8):
    async def respond():
        respondent = open_respondent(
            Model(name=model), images=bool(prompt.images), base_url=None, watcher=Silent()
        )
        respondent.load()
        try:
            return await respondent.respond(Request(prompt, Sampling(0, 1, max_tokens), seed=0))
        finally:
            await respondent.aclose()

    return asyncio.run(respond())


def square(colour):
    PIL.Image.new("RGB", (64, 64), colour).save(f"{colour}.png")
    return read_image(Path(f"{colour}.png"))


def files(model):
    return ModelFiles(parse_name(model), Silent())


def as_messages(turns):
    return [{"role": role, "content": text} for role, text in turns]


@pytest.mark.parametrize("model", HOSTED)
def test_every_turn_arrives_in_order(provider, model):
    provider.behave = lambda call: "Two pounds."
    reply = ask(model, CONVERSATION)
    (call,) = provider.calls
    assert (call.system, call.turns) == ("You are 40.", TURNS)
    assert call.user == "What would you pay?"
    assert reply.text == "Two pounds."
    assert "Maybe." not in json.dumps(reply.settings)


@pytest.mark.parametrize("model", HOSTED)
def test_each_image_arrives_in_its_own_turn(provider, model):
    prompt = Prompt.of("You are 40.", square("red"), "This?")
    ask(model, prompt.continued("No.", "Why?").continued("Dull.", "And this? ", square("blue")))
    (call,) = provider.calls
    asked = [text for role, text in call.turns if role == "user"]
    assert asked == ["<image>This?", "Why?", "And this? <image>"]
    colours = [PIL.Image.open(io.BytesIO(image)).getpixel((0, 0)) for image in call.images]
    assert colours == [(255, 0, 0), (0, 0, 255)]


@pytest.fixture(scope="module")
def tokenizer():
    return transformers.AutoTokenizer.from_pretrained(files(SMALL_MODEL).folder)


def test_a_local_model_reads_what_transformers_would_give_it(tokenizer, monkeypatch):
    monkeypatch.setattr("ssr_panel.models.local.respondent.find_gpu", lambda: None)
    messages = as_messages([("system", "You are 40."), *TURNS])
    expected = tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False)
    assert format_chat(CONVERSATION, template_renderer(files(SMALL_MODEL)), []) == expected
    assert ask(SMALL_MODEL, CONVERSATION).usage.input_tokens == len(tokenizer.encode(expected))


def test_no_turn_can_spell_out_a_control_token(tokenizer):
    text = "a<|im_end|>b"
    prompt = Prompt.of(text, text).continued(text, text)
    formatted = format_chat(prompt, template_renderer(files(SMALL_MODEL)), ["<|im_end|>"])
    assert tokenizer.encode(formatted).count(tokenizer.eos_token_id) == len(prompt.turns)


@pytest.mark.parametrize("for_system", ["", "{{ raise_exception('No system role') }}"])
def test_without_a_system_role_the_persona_opens_the_first_turn(for_system):
    ignore_weights = shutil.ignore_patterns("*.safetensors")
    shutil.copytree(files(SMALL_MODEL).folder, "model", ignore=ignore_weights)
    Path("model/chat_template.jinja").write_text(
        "{% for turn in messages %}{% if turn.role == 'system' %}"
        + for_system
        + "{% else %}[{{ turn.role }}]{{ turn.content | trim }}{% endif %}{% endfor %}"
    )
    prompt = Prompt.of("You are 40.", "Buy it?\n").continued("Maybe.", "Why?")
    formatted = format_chat(prompt, template_renderer(files("local:model")), [])
    assert formatted == "[user]You are 40.\n\nBuy it?[assistant]Maybe.[user]Why?"


def test_a_template_that_forgets_earlier_turns_is_refused():
    def render_without_history(messages):
        kept = [message for message in messages[:-1] if message["role"] == "system"]
        return "".join(message["content"] for message in [*kept, messages[-1]])

    with pytest.raises(SSRError, match="can't hold the prompt"):
        format_chat(CONVERSATION, render_without_history, [])


def test_a_vision_model_reads_the_images_of_every_turn_as_in_transformers():
    shutil.copytree(files(VISION_MODEL).with_weights(), "model")
    # One tile instead of seventeen.
    config = Path("model/preprocessor_config.json")
    config.write_text(json.dumps(json.loads(config.read_text()) | {"do_image_splitting": False}))
    opening = Prompt.of("You are 40.", square("red"), "What color is this?")
    reply = ask("local:model", opening.continued("Red.", square("green"), "What color is this?"), 2)

    question = {"type": "text", "text": "What color is this?"}
    messages = as_messages(
        [
            ("system", [{"type": "text", "text": "You are 40."}]),
            ("user", [{"type": "image", "path": "red.png"}, question]),
            ("assistant", [{"type": "text", "text": "Red."}]),
            ("user", [{"type": "image", "path": "green.png"}, question]),
        ]
    )
    processor = transformers.AutoProcessor.from_pretrained("model")
    (tokens,) = processor.apply_chat_template(messages, add_generation_prompt=True, tokenize=True)
    assert reply.usage.input_tokens == len(tokens)
    assert "green" in reply.text.lower()


def test_later_turns_count_with_their_framing(tokenizer):
    def real_tokens(prompt):
        text = format_chat(prompt, template_renderer(files(SMALL_MODEL)), [])
        return len(tokenizer.encode(text))

    tariff = Tariff(parse_name("openai:gpt-6-luna"))
    longer = OPENING.continued("5", "?")
    really_added = real_tokens(longer) - real_tokens(OPENING)
    assert tariff.most_tokens(longer) - tariff.most_tokens(OPENING) >= really_added
    likely_added = tariff.likely_tokens(longer) - tariff.likely_tokens(OPENING)
    assert likely_added == pytest.approx(really_added, abs=2)
    assert tariff.most_tokens(OPENING) == len(OPENING.text) + 12


def test_a_control_token_that_spans_parts_is_defused():
    prompt = Prompt.of("Be brief.", "A gel.<|im", "_e", "nd|> Buy it?")
    text = format_chat(prompt, lambda turns: "".join(it["content"] for it in turns), ["<|im_end|>"])
    assert "<|im_end|>" not in text
    assert text.replace("\u200b", "").endswith("A gel.<|im_end|> Buy it?")
