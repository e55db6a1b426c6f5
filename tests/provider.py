"""A loopback stand-in for every hosted provider.

Paths and bodies follow the request and response types in the openai, anthropic and google-genai
packages. Replies and vectors are made up here, and depend only on the request.
"""

import asyncio
import base64
import json
import re
import threading
import time
import zlib
from dataclasses import dataclass, field

import numpy as np
from aiohttp import web

WARM = ["I definitely would purchase this.", "For sure I'd buy this.", "Yeah, I'd probably buy it."]
COLD = ["No way I'd buy this.", "I have no interest in buying this.", "I would avoid this product."]


@dataclass
class Call:
    path: str
    headers: dict
    body: dict
    system: str = ""
    turns: list = field(default_factory=list)
    """(role, text) for each turn after the system's. The roles are user and assistant."""
    images: list = field(default_factory=list)
    """Of every turn, in order. Each leaves `<image>` in its turn's text."""
    at: float = field(default_factory=time.monotonic)

    @property
    def user(self):
        """The last turn, which is the user's."""
        return self.turns[-1][1] if self.turns else ""


@dataclass
class Say:
    text: str | None
    finish: str = "stop"
    usage: tuple | None = (100, 20)
    reasoning_tokens: int = 0
    extra: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict)
    reasoning: str | None = None


@dataclass
class Fail:
    status: int
    error: object = "something went wrong"
    headers: dict = field(default_factory=dict)


HANG, DROP, GARBLE = object(), object(), object()


def opinion(call):
    choices = COLD if "bad" in call.user else WARM
    return choices[zlib.crc32((call.system + call.user).encode()) % len(choices)]


TOPICS = {
    "Price": "price|expensive|afford|cheap|dear|teuer",
    "Doubts about the claims": "doubt|hype|that it works",
    "Leaking lid": r"\blids?\b|leak",
    "Convenience": "convenient|handy|save me|spart",
    "Delivery": "deliver|parcel|courier",
    "Staff": "staff|rude|friendly",
}


def code_by_words(call):
    """Names, merges, defines and codes by the words in `TOPICS`."""

    def topics(text):
        return [name for name, words in TOPICS.items() if re.search(words, text, re.I)]

    if call.system.startswith("You build"):
        named = [name for line in call.user.splitlines() for name in topics(line)]
        return max(named, key=named.count, default="None")
    if call.system.startswith("You tidy"):
        return "No"
    if call.system.startswith("You sort"):
        is_praise = [
            re.search("friendly|handy|save me|convenient|lovely", line, re.I)
            for line in call.user.splitlines()
        ]
        return "\n".join("Praise" if each else "Complaint" for each in is_praise)
    if call.system.startswith("You define"):
        return f"Comments on {call.user.splitlines()[0].removeprefix('Code: ').lower()}."
    listed = [
        [name for name in topics(line) if f"- {name}" in call.system]
        for line in call.user.splitlines()
    ]
    return "\n".join(names[0] if names else "Other" for names in listed)


def vector(text):
    """A bag of words, so that texts which share words are similar."""
    words = re.findall(r"[\w']+", text.lower())
    counts = np.bincount([zlib.crc32(word.encode()) % 255 for word in words] + [255], minlength=256)
    return counts.astype("<f4")


class Provider:
    def __init__(self, port=0):
        self.behave = opinion
        self.embedding_fault = None
        self.latency = 0.0
        self.keep_calls = True
        self.code = code_by_words
        self.calls, self.embedding_calls, self.coding_calls = [], [], []
        self.open = self.most_open = 0
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(port), self._loop).result()

    async def _start(self, port):
        app = web.Application(client_max_size=50_000_000)
        app.router.add_post("/{path:.*}", self._handle)
        self._runner = web.AppRunner(app, shutdown_timeout=0.01, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", port, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    def close(self):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def environment(self):
        return {
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "OPENAI_API_KEY": "secret-of-openai",
            "ANTHROPIC_BASE_URL": self.url,
            "ANTHROPIC_API_KEY": "secret-of-anthropic",
            "GOOGLE_GEMINI_BASE_URL": self.url,
            "GEMINI_API_KEY": "secret-of-google",
            "OPENROUTER_BASE_URL": f"{self.url}/api/v1",
            "OPENROUTER_API_KEY": "secret-of-openrouter",
            "AZURE_OPENAI_ENDPOINT": self.url,
            "AZURE_OPENAI_API_KEY": "secret-of-azure",
            "OLLAMA_HOST": self.url.removeprefix("http://"),
            "OLLAMA_API_KEY": "secret-of-ollama",
            "SSR_BASE_URL": f"{self.url}/v1",
            "SSR_API_KEY": "secret-of-server",
        }

    async def _handle(self, request):
        headers = {name.lower(): value for name, value in request.headers.items()}
        call = Call(request.path, headers, json.loads(await request.read()))
        if call.path == "/api/show":
            capabilities = ["completion"]
            if call.body["model"].startswith("gemma3"):
                capabilities.append("vision")
            return web.json_response({"capabilities": capabilities})
        if "embed" in call.path.rpartition("/")[2].lower():
            return self._embed(call)
        read, write = _dialect(call.path)
        read(call)
        is_coding = "market researcher" in call.system and len(call.turns) > 1
        if self.keep_calls:
            (self.coding_calls if is_coding else self.calls).append(call)
        self.open += 1
        self.most_open = max(self.most_open, self.open)
        try:
            action = self.code(call) if is_coding else self.behave(call)
            if isinstance(action, Fail):
                return _error(action)
            await asyncio.sleep(600 if action is HANG else self.latency)
        finally:
            self.open -= 1
        if action is DROP:
            request.transport.abort()
            return web.Response()
        if action is GARBLE:
            return web.Response(text='{"choices": [{"mess', content_type="application/json")
        if isinstance(action, dict):
            return web.json_response(action)
        said = action if isinstance(action, Say) else Say(action)
        return web.json_response(write(call, said) | said.extra, headers=said.headers)

    def _embed(self, call):
        if self.keep_calls:
            self.embedding_calls.append(call)
        if self.embedding_fault and (fault := self.embedding_fault(call)):
            return _error(fault)
        if "requests" in call.body:
            texts = [request["content"]["parts"][0]["text"] for request in call.body["requests"]]
            embeddings = [{"values": vector(text).tolist()} for text in texts]
            return web.json_response({"embeddings": embeddings})
        texts = call.body["input"]
        if len(texts) > 2048 or "" in texts:
            return _error(Fail(400, "'$.input' is invalid."))
        encoded = [base64.b64encode(vector(text)).decode() for text in texts]
        data = [
            {"object": "embedding", "index": index, "embedding": embedding}
            for index, embedding in enumerate(encoded)
        ]
        tokens = sum(len(text.split()) for text in texts)
        usage = {"prompt_tokens": tokens, "total_tokens": tokens}
        return web.json_response({"object": "list", "data": data[::-1], "usage": usage})


def _error(fail):
    error = fail.error if isinstance(fail.error, dict) else {"message": fail.error}
    body = {"type": "error", "error": {"code": fail.status, **error}}
    return web.json_response(body, status=fail.status, headers=fail.headers)


def _dialect(path):
    if path.endswith(":generateContent"):
        return _read_google, _write_google
    if path.endswith("/messages"):
        return _read_anthropic, _write_anthropic
    assert path.endswith("/chat/completions"), path
    return _read_openai, _write_openai


def _add_turn(call, role, content, image_of):
    """Like the strictest of providers, it takes only turns that alternate, from the user's on."""
    assert role == ("user", "assistant")[len(call.turns) % 2], role
    parts = [{"text": content}] if isinstance(content, str) else content
    text = ""
    for part in parts:
        if "text" in part:
            text += part["text"]
        else:
            text += "<image>"
            call.images.append(base64.urlsafe_b64decode(image_of(part)))
    call.turns.append((role, text))


def _read_openai(call):
    def image_of(part):
        return part["image_url"]["url"].partition("base64,")[2]

    system, *conversation = call.body["messages"]
    call.system = system["content"]
    for message in conversation:
        _add_turn(call, message["role"], message["content"], image_of)


def _read_anthropic(call):
    call.system = call.body["system"]
    for message in call.body["messages"]:
        _add_turn(call, message["role"], message["content"], lambda part: part["source"]["data"])


def _read_google(call):
    roles = {"user": "user", "model": "assistant"}
    call.system = call.body["systemInstruction"]["parts"][0]["text"]
    for content in call.body["contents"]:
        role = roles[content["role"]]
        _add_turn(call, role, content["parts"], lambda part: part["inlineData"]["data"])


def _write_openai(call, said):
    message = {"role": "assistant", "content": said.text}
    if said.reasoning:
        message["reasoning"] = said.reasoning
    choice = {"index": 0, "message": message, "finish_reason": said.finish}
    body = {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": int(time.time()),
        "model": f"{call.body['model']}-2026-09-22",
        "choices": [choice | {"native_finish_reason": said.finish}],
        "provider": "OpenAI",
    }
    if said.usage:
        body["usage"] = {
            "prompt_tokens": said.usage[0],
            "completion_tokens": said.usage[1],
            "total_tokens": sum(said.usage),
            "completion_tokens_details": {"reasoning_tokens": said.reasoning_tokens},
        }
    return body


def _write_anthropic(call, said):
    endings = {"stop": "end_turn", "length": "max_tokens", "content_filter": "refusal"}
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": call.body["model"],
        "content": [{"type": "text", "text": said.text}] if said.text else [],
        "stop_reason": endings[said.finish],
        "usage": {"input_tokens": said.usage[0], "output_tokens": said.usage[1]},
    }


def _write_google(call, said):
    endings = {"stop": "STOP", "length": "MAX_TOKENS", "content_filter": "SAFETY"}
    candidate = {"finishReason": endings[said.finish], "index": 0}
    if said.text:
        candidate["content"] = {"role": "model", "parts": [{"text": said.text}]}
    return {
        "candidates": [candidate],
        "modelVersion": call.path.rpartition("/")[2].partition(":")[0],
        "usageMetadata": {
            "promptTokenCount": said.usage[0],
            "candidatesTokenCount": said.usage[1] - said.reasoning_tokens,
            "thoughtsTokenCount": said.reasoning_tokens,
            "totalTokenCount": sum(said.usage),
        },
    }
