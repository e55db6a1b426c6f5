"""A prompt in a local model's own chat format."""

import json
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, NoReturn

from jinja2 import TemplateError, nodes
from jinja2.ext import Extension, loopcontrols
from jinja2.parser import Parser
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ssr_panel.errors import InputError, SSRError
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.protocols import Prompt

Message = dict[str, Any]


class _GenerationTag(Extension):
    """`{% generation %}` marks the assistant's words for training, and changes no text."""

    tags = {"generation"}  # noqa: RUF012  (Jinja declares it as an instance's attribute)

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        body = parser.parse_statements(("name:endgeneration",), drop_needle=True)
        # As in transformers, what is set inside the block stays inside it.
        return nodes.Scope(body, lineno=line)


def chat_template(files: ModelFiles) -> str | None:
    if (in_own_file := files.text("chat_template.jinja")) is not None:
        return in_own_file
    stated = files.json("chat_template.json") or files.json("tokenizer_config.json")
    template = stated.get("chat_template")
    if isinstance(template, list):
        return next((each["template"] for each in template if each["name"] == "default"), None)
    return str(template) if template else None


def named_tokens(files: ModelFiles) -> dict[str, str]:
    """Such as `bos_token` and `eos_token`, which templates refer to."""
    stated = files.json("special_tokens_map.json") | files.json("tokenizer_config.json")
    return {
        key: token["content"] if isinstance(token, dict) else token
        for key, token in stated.items()
        if key.endswith("_token") and isinstance(token, str | dict)
    }


def template_renderer(files: ModelFiles) -> Callable[[list[Message]], str]:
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
            f"The chat template of {files.model} can't be read: {error.message} Get the model "
            "again, or use another."
        ) from None
    return lambda messages: template.render(
        messages=messages, add_generation_prompt=True, enable_thinking=False
    )


def format_chat(
    prompt: Prompt,
    render: Callable[[list[Message]], str],
    control_tokens: Iterable[str],
    *,
    as_parts: bool = False,
) -> str:
    """`as_parts` gives each message as a list of parts, as vision models' templates expect."""

    def defuse(text: str) -> str:
        # A concept that spells out a control token must not end the turn or stand for an image.
        for token in control_tokens:
            if token in text:
                text = text.replace(token, f"{token[0]}\u200b{token[1:]}")
        return text

    def message(role: str, parts: Iterable[object]) -> Message:
        content = [
            {"type": "text", "text": defuse(part)} if isinstance(part, str) else {"type": "image"}
            for part in parts
        ]
        text = "".join(part.get("text", "") for part in content)
        return {"role": role, "content": content if as_parts else text}

    # Some templates refuse a system message, and some drop it, and the persona with it.
    with_system = [message("system", [prompt.system]), message("user", prompt.turns[-1].parts)]
    user_only = [message("user", [f"{prompt.system}\n\n", *prompt.turns[-1].parts])]
    for messages in (with_system, user_only):
        try:
            text = render(messages)
        except TemplateError:
            continue
        if defuse(prompt.system) in text:
            return text
    raise SSRError("The model's chat template can't hold the prompt. Use another chat model.")
