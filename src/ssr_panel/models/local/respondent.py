"""A language model in this process: single requests in, batches to an engine."""

import asyncio
from collections import deque
from dataclasses import asdict
from threading import Event

from ssr_panel.errors import InputError
from ssr_panel.hardware import find_gpu, has_local_extra
from ssr_panel.models.local.chat import chat_template
from ssr_panel.models.local.engine import Completion, Engine, Ticket, room_to_answer
from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.local.llama_shape import is_like_llama
from ssr_panel.models.names import ModelName, cannot_read_images
from ssr_panel.models.protocols import Pace, Prompt, Reply, Request, Usage
from ssr_panel.progress import Watcher


class LocalRespondent:
    # More than a batch, so that the engine always has the next prompts at hand.
    pace = Pace(first=192, most=192, timeout=None)
    room_to_reason = 0

    def __init__(self, model: ModelName, *, images: bool, watcher: Watcher) -> None:
        files = self._files = ModelFiles(model, watcher)
        self._vision = "vision_config" in files.config
        if images and not self._vision:
            raise cannot_read_images(model)
        if not chat_template(files):
            raise InputError(
                f"{model} is not a chat model: it has no chat template.",
                "Use an instruction-tuned one, whose name often ends in -Instruct.",
            )
        self._runs_without_torch = is_like_llama(files.config) and files.has_tokenizer
        if not self._runs_without_torch and not has_local_extra():
            raise InputError(
                f"{model} needs PyTorch and transformers, which are in the `local` extra.",
                'In the ssr-panel folder, run: pip install ".[local]"',
            )
        self._waiting: deque[Ticket] = deque()
        self._replies: dict[Ticket, asyncio.Future[Reply]] = {}
        self._abandoned = Event()
        self._worker: asyncio.Task[None] | None = None

    def check(self, prompt: Prompt) -> None:
        config = self._files.config
        window = config.get("text_config", config).get("max_position_embeddings")
        if not window or not self._files.has_tokenizer:
            return
        # A token is at least a byte, so a short prompt fits without being counted.
        if len(prompt.text.encode()) > window / 2:
            prompt_tokens = len(self._files.tokenizer().encode(prompt.text))
            room_to_answer(prompt_tokens, max_tokens=1, window=window)

    def load(self) -> None:
        self._engine: Engine
        if self._runs_without_torch and not find_gpu():
            from ssr_panel.models.local.llama_engine import LlamaEngine

            self._engine = LlamaEngine(self._files)
        else:
            from ssr_panel.models.local.transformers_engine import TransformersEngine

            self._engine = TransformersEngine(self._files, vision=self._vision)

    async def respond(self, request: Request) -> Reply:
        ticket = Ticket(request)
        self._replies[ticket] = asyncio.get_running_loop().create_future()
        self._waiting.append(ticket)
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await self._replies[ticket]

    async def aclose(self) -> None:
        self._abandoned.set()
        if self._worker:
            await self._worker
        # Its attention cache can take a third of the memory, which the next job needs.
        vars(self).pop("_engine", None)

    async def _work(self) -> None:
        try:
            # Requests that are sent together should start together.
            await asyncio.sleep(0.02)
            while self._replies and not self._abandoned.is_set():
                step = asyncio.to_thread(self._engine.step, self._waiting, self._abandoned)
                for completion in await step:
                    reply = self._replies.pop(completion.ticket)
                    # Its caller may have cancelled it.
                    if not reply.done():
                        reply.set_result(self._reply(completion))
        except Exception as error:
            self._fail_all(error)

    def _fail_all(self, error: Exception) -> None:
        self._waiting.clear()
        while self._replies:
            _, reply = self._replies.popitem()
            if not reply.done():
                reply.set_exception(error)

    def _reply(self, completion: Completion) -> Reply:
        return Reply(
            text=completion.text,
            ending="cut_off" if completion.cut_off else "complete",
            model=self._files.revision,
            settings={**asdict(completion.ticket.request.sampling), **self._engine.description},
            usage=Usage(completion.input_tokens, completion.output_tokens, dollars=0.0),
        )
