"""A local model's files: found in a folder or downloaded once, and converted once."""

import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from ssr_panel.errors import InputError, SSRError
from ssr_panel.models.catalog import ModelName
from ssr_panel.progress import Watcher
from ssr_panel.tables.files import at_home, cache_folder, check_inside

# Neither code nor pickles are ever fetched.
_DESCRIPTIONS = ["*.json", "*.jinja", "merges.txt", "vocab.txt", "*.model"]
_WEIGHTS = "model*.safetensors"


class ModelFiles:
    """Creating this fetches the small files that describe the model, but not its weights."""

    def __init__(self, model: ModelName, watcher: Watcher) -> None:
        self._model, self._watcher = model, watcher
        own = at_home(model.name)
        self._on_hub = not own.is_dir()
        if not self._on_hub:
            check_inside(own)
        self.folder = self._snapshot(_DESCRIPTIONS, "config.json") if self._on_hub else own
        self.config = self.json("config.json")
        if not self.config:
            raise InputError(f"{model} has no config.json. Name a model in Hugging Face's format.")

    @property
    def revision(self) -> str:
        return f"{self._model.name}@{self.folder.name}" if self._on_hub else self.folder.name

    def json(self, name: str) -> Any:
        """The content of a description, which is empty where the model has no such file."""
        path = self.folder / name
        try:
            return json.loads(path.read_bytes()) if path.exists() else {}
        except ValueError as error:
            raise InputError(f"{path} is damaged ({error}). Download the model again.") from None

    def with_weights(self) -> Path:
        if self._on_hub:
            # At the commit that was described, whatever the hub has gained since.
            self.folder = self._snapshot([*_DESCRIPTIONS, _WEIGHTS], _WEIGHTS, self.folder.name)
        if not any(self.folder.glob(_WEIGHTS)):
            raise InputError(
                f"{self._model} has no weights in safetensors format. Other formats can run code, "
                "so they are not loaded. For a GGUF file, start llama-server and use server:."
            )
        return self.folder

    def converted(self, graph: str, write: Callable[[Path, Path], None]) -> Path:
        """The model as ONNX. `graph` names the writer's version: change it with the graph."""
        folder = self.with_weights().resolve()
        sources = [*sorted(folder.glob(_WEIGHTS)), folder / "config.json"]
        stamps = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in sources]
        target = (
            cache_folder() / "onnx" / f"{Path(self._model.name).name}-{graph}-{_digest(stamps)}"
        )
        if not target.exists():
            try:
                self._convert(folder, target, write)
            except OSError as error:
                raise _no_room(target.parent, error) from None
        return target / "model.onnx"

    def _convert(self, folder: Path, target: Path, write: Callable[[Path, Path], None]) -> None:
        from filelock import FileLock
        from safetensors import SafetensorError

        target.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(f"{target}.draft")
        with FileLock(f"{target}.lock"):
            if target.exists():
                return
            self._watcher.note(f"Preparing {self._model.name} for this machine, once.")
            draft.mkdir(exist_ok=True)
            try:
                write(folder, draft / "model.onnx")
                draft.rename(target)
            except (SafetensorError, KeyError) as error:
                raise damaged(folder, error) from None
            finally:
                shutil.rmtree(draft, ignore_errors=True)

    def _snapshot(self, patterns: list[str], needed: str, commit: str | None = None) -> Path:
        """The hub's client takes longer to import than a few texts to rate, so its word is kept."""
        from huggingface_hub import constants

        moved = "SSR_CACHE_DIR" in os.environ
        hub = cache_folder() / "hub" if moved else Path(constants.HF_HUB_CACHE)
        note = cache_folder() / "found" / _digest((str(hub), self._model.name, patterns, commit))
        with suppress(OSError, ValueError):
            folder, *names = json.loads(note.read_bytes())
            if all(Path(hub, folder, name).exists() for name in names):
                return Path(hub, folder)
        found = self._from_hub(hub, patterns, needed, commit)
        fetched = [str(it.relative_to(found)) for each in patterns for it in found.rglob(each)]
        if any(found.glob(needed)):
            with suppress(OSError, ValueError):
                note.parent.mkdir(parents=True, exist_ok=True)
                note.write_text(json.dumps([str(found.relative_to(hub.resolve())), *fetched]))
        return found

    def _from_hub(self, hub: Path, patterns: list[str], needed: str, commit: str | None) -> Path:
        import httpx2
        from huggingface_hub import errors, snapshot_download

        name = self._model.name
        options: dict[str, Any] = {"allow_patterns": patterns, "cache_dir": hub, "revision": commit}
        try:
            # The cache comes first, so that a model which is here causes no traffic at all.
            try:
                cached = Path(snapshot_download(name, local_files_only=True, **options))
                if any(cached.glob(needed)):
                    return cached
            except errors.LocalEntryNotFoundError:
                pass
            if needed == _WEIGHTS:
                files = snapshot_download(name, dry_run=True, tqdm_class=_no_bar(), **options)
                size = sum(file.file_size for file in files if file.will_download)
                stated = f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
                self._watcher.note(f"Downloading {name} ({stated}) to {hub}, once.")
            else:
                options["tqdm_class"] = _no_bar()
            return Path(snapshot_download(name, **options))
        except errors.GatedRepoError:
            raise InputError(
                f"{self._model} is gated. Accept its terms on Hugging Face, and set HF_TOKEN."
            ) from None
        except (errors.HFValidationError, errors.RepositoryNotFoundError):
            raise InputError(
                f"{self._model} is neither a folder here nor a model on Hugging Face. Check the "
                "name, or set HF_TOKEN if it is private."
            ) from None
        except (errors.LocalEntryNotFoundError, errors.DryRunError, httpx2.HTTPError):
            raise SSRError(
                f"{self._model} is not on this machine, and Hugging Face didn't serve it. Check "
                "its name and the connection, or give the path of a folder that holds it."
            ) from None
        except OSError as error:
            raise _no_room(hub, error) from None


def damaged(folder: Path, cause: object) -> InputError:
    return InputError(
        f"The weights in {folder} are damaged or incomplete ({cause}). Delete them and download "
        "the model again."
    )


def _digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:12]


def _no_room(folder: Path, error: OSError) -> SSRError:
    return SSRError(
        f"A model could not be stored in {folder}: {error.strerror or error}. Free some space, or "
        "set SSR_CACHE_DIR to another folder."
    )


def _no_bar() -> Any:
    from tqdm.auto import tqdm

    class NoBar(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **{**options, "disable": True})

    return NoBar
