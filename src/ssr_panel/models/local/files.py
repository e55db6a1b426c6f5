"""A local model's files, in the user's folder or downloaded."""

import json
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from ssr_panel.errors import InputError
from ssr_panel.files import check_inside, expand_home
from ssr_panel.models.local.download import WEIGHTS, Download
from ssr_panel.models.names import ModelName
from ssr_panel.progress import Watcher


class ModelFiles:
    """Creating this fetches the small files that describe the model, but not its weights."""

    def __init__(self, model: ModelName, watcher: Watcher) -> None:
        self.model, self.watcher = model, watcher
        self.folder = expand_home(model.name)
        self._download: Download | None = None
        if self.folder.is_dir():
            check_inside(self.folder)
        else:
            self._download = Download(model, watcher)
            self.folder = self._download.descriptions()
        self.config = self.json("config.json")
        if not self.config:
            raise InputError(
                f"{model} has no config.json.", "Name a model in Hugging Face's format."
            )

    @property
    def revision(self) -> str:
        """For the record. A downloaded model's folder is named for its commit."""
        return f"{self.model.name}@{self.folder.name}" if self._download else self.folder.name

    @property
    def has_tokenizer(self) -> bool:
        return (self.folder / "tokenizer.json").exists()

    def text(self, name: str) -> str | None:
        """None where the model has no such file."""
        path = self.folder / name
        try:
            return path.read_text("utf-8-sig") if path.exists() else None
        except (OSError, ValueError) as error:
            raise self.damaged(f"{name}: {error}") from None

    def json(self, name: str) -> Any:
        """A JSON file's content, which is empty where the model has no such file."""
        text = self.text(name)
        try:
            return {} if text is None else json.loads(text)
        except ValueError as error:
            raise self.damaged(f"{name}: {error}") from None

    def tokenizer(self) -> Tokenizer:
        """A new one, which neither cuts nor pads."""
        try:
            tokenizer = Tokenizer.from_file(str(self.folder / "tokenizer.json"))
        except Exception as error:  # The library raises nothing narrower.
            raise self.damaged(f"tokenizer.json: {error}") from None
        tokenizer.no_truncation()
        tokenizer.no_padding()
        return tokenizer

    def with_weights(self) -> Path:
        """The folder, once the weights have been fetched too."""
        if self._download:
            # The same commit as the descriptions, even if the hub now has a newer one.
            self.folder = self._download.weights(commit=self.folder.name)
        if not any(self.folder.glob(WEIGHTS)):
            raise InputError(
                f"{self.model} has no weights in safetensors format. Other formats can run code, "
                "so they are not loaded.",
                "For a GGUF file, start llama-server and use server:.",
            )
        return self.folder

    def damaged(self, cause: object) -> InputError:
        if self._download:
            # The snapshot holds only links, so the model's whole folder in the cache has to go.
            fix = f"Delete {self.folder.parents[1]}, and it is downloaded again."
        else:
            fix = "Copy or download the model again."
        return InputError(f"The files of {self.model} are damaged or incomplete ({cause}).", fix)
