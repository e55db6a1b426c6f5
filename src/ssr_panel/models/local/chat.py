"""A prompt in a local model's own chat format."""

import json
from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any, NoReturn

from jinja2 import TemplateError, nodes
from jinja2.ext import Extension, loopcontrols
from jinja2.parser import Parser
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ssr_panel.errors import InputError, SSRError
from ssr_panel.images import Image
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.protocols import Prompt, Turn

ChatMessage = dict[str, Any]
"""A turn as chat templates take it: its `role` and its `content`."""

Renderer = Callable[[list[ChatMessage]], str]

_ZERO_WIDTH_SPACE = "\u200b"


class _GenerationTag(Extension):
    """`{% generation %}` marks the assistant's words for training, and changes no text."""

    tags = {"generation"}  # noqa: RUF012  (Jinja declares it as an instance's attribute)

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        body = parser.parse_statements(("name:endgeneration",), drop_needle=True)
        # As in transformers, what is set inside the block stays inside it.
        return nodes.Scope(body, lineno=line)


def chat_template(files: ModelFiles) -> str | None:
    """Over its versions, transformers has saved the template in three places."""
    in_own_file = files.text("chat_template.jinja")
    if in_own_file is not None:
        return in_own_file
    stated = files.json("chat_template.json") or files.json("tokenizer_config.json")
    template = stated.get("chat_template")
    if isinstance(template, list):
        defaults = (named["template"] for named in template if named["name"] == "default")
        return next(defaults, None)
    return str(template) if template else None


def named_tokens(files: ModelFiles) -> dict[str, str]:
    """Such as `bos_token` and `eos_token`, which templates refer to."""
    stated = files.json("special_tokens_map.json") | files.json("tokenizer_config.json")
    tokens = {}
    for key, token in stated.items():
        if key.endswith("_token") and isinstance(token, str | dict):
            tokens[key] = token["content"] if isinstance(token, dict) else token
    return tokens


def template_renderer(files: ModelFiles) -> Renderer:
    """Renders as transformers does, in a sandbox, since a template may come from anyone."""

    def refuse(message: str) -> NoReturn:
        raise TemplateError(message)

    def to_json(value: object, ensure_ascii: bool = False, **options: Any) -> str:
        # Jinja's own filter escapes HTML and sorts keys, which no model was trained on.
        return json.dumps(value, ensure_ascii=ensure_ascii, **options)

    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=[loopcontrols, _GenerationTag]
    )
    environment.filters["tojson"] = to_json
    helpers = {
        "raise_exception": refuse,
        "strftime_now": lambda form: datetime.now().strftime(form),
    }
    source = chat_template(files) or ""
    try:
        template = environment.from_string(source, helpers | named_tokens(files))
    except TemplateError as error:
        raise InputError(
            f"The chat template of {files.model} can't be read: {error.message}",
            "Get the model again, or use another.",
        ) from None

    def render(messages: list[ChatMessage]) -> str:
        return template.render(messages=messages, add_generation_prompt=True, enable_thinking=False)

    return render


def format_chat(
    prompt: Prompt, render: Renderer, control_tokens: Collection[str], *, as_parts: bool = False
) -> str:
    """The text that the model continues.

    `as_parts` gives each message as a list of parts, as vision models' templates expect.
    """
    system, *conversation = (_defused(turn, control_tokens) for turn in prompt.turns)
    # Some templates refuse a system message. Others silently drop it, which loses the persona.
    for turns in ([system, *conversation], _with_system_as_user(system, conversation)):
        try:
            text = render([_chat_message(turn, as_parts=as_parts) for turn in turns])
        except TemplateError:
            continue
        if system.text in text and _holds_earlier_questions(text, conversation):
            return text
    raise SSRError("The model's chat template can't hold the prompt.", "Use another chat model.")


def _defused(turn: Turn, control_tokens: Collection[str]) -> Turn:
    """Text that spells out a control token must not end the turn or stand for an image."""

    parts: list[str | Image] = []
    # A template joins the parts, and may leave out the images between them.
    earlier = ""
    for part in turn.parts:
        if isinstance(part, str):
            part = _defused_text(part, earlier, control_tokens)
            earlier += part
        parts.append(part)
    return Turn(turn.role, tuple(parts))


def _defused_text(text: str, earlier: str, control_tokens: Collection[str]) -> str:
    """With a break in each token, even one that begins at the end of the `earlier` text."""
    for token in control_tokens:
        if token in text:
            text = text.replace(token, token[0] + _ZERO_WIDTH_SPACE + token[1:])
        # Neither side of this is long enough to hold the token alone.
        reach = len(token) - 1
        if earlier and reach and token in earlier[-reach:] + text[:reach]:
            text = _ZERO_WIDTH_SPACE + text
    return text


def _with_system_as_user(system: Turn, conversation: list[Turn]) -> list[Turn]:
    first, *later = conversation
    return [Turn("user", (f"{system.text}\n\n", *first.parts)), *later]


def _chat_message(turn: Turn, *, as_parts: bool) -> ChatMessage:
    if not as_parts:
        return {"role": turn.role, "content": turn.without_images().text}
    content = [
        {"type": "text", "text": part} if isinstance(part, str) else {"type": "image"}
        for part in turn.parts
    ]
    return {"role": turn.role, "content": content}


def _holds_earlier_questions(text: str, conversation: list[Turn]) -> bool:
    """False for a template that shows only the last turn.

    Templates may trim any turn and edit the model's own, so neither counts as a loss.
    """
    questions = [turn for turn in conversation[:-1] if turn.role == "user"]
    parts = [part for question in questions for part in question.parts]
    return all(part.strip() in text for part in parts if isinstance(part, str))
