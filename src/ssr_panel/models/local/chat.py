"""A prompt in a local model's own chat format."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, NoReturn

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ssr_panel.errors import SSRError
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.protocols import Prompt

Message = dict[str, Any]


def chat_template(files: ModelFiles) -> str | None:
    if (path := files.folder / "chat_template.jinja").exists():
        return path.read_text("utf-8")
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

    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    helpers = {
        "raise_exception": refuse,
        "strftime_now": lambda form: datetime.now().strftime(form),
    }
    template = environment.from_string(chat_template(files) or "", helpers | named_tokens(files))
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

    def inert(text: str) -> str:
        # A concept that spells out a control token must not end the turn or stand for an image.
        for token in control_tokens:
            if token in text:
                text = text.replace(token, f"{token[0]}\u200b{token[1:]}")
        return text

    def message(role: str, parts: Iterable[object]) -> Message:
        content = [
            {"type": "text", "text": inert(part)} if isinstance(part, str) else {"type": "image"}
            for part in parts
        ]
        text = "".join(part.get("text", "") for part in content)
        return {"role": role, "content": content if as_parts else text}

    # Some templates refuse a system message, and some drop it, and the persona with it.
    for messages in (
        [message("system", [prompt.system]), message("user", prompt.user)],
        [message("user", [f"{prompt.system}\n\n", *prompt.user])],
    ):
        try:
            if inert(prompt.system) in (text := render(messages)):
                return text
        except TemplateError:
            continue
    raise SSRError("The model's chat template can't hold the prompt. Use another chat model.")
