"""A model's files from Hugging Face: fetched once, and again where one is lost or cut short."""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from ssr_panel.errors import InputError, SSRError
from ssr_panel.files import cache_folder
from ssr_panel.models.names import ModelName
from ssr_panel.progress import Watcher

WEIGHTS = "model*.safetensors"
# Neither code nor pickles are ever fetched.
_DESCRIPTIONS = ["*.json", "*.jinja", "merges.txt", "vocab.txt", "*.model"]


class Download:
    def __init__(self, model: ModelName, watcher: Watcher) -> None:
        from huggingface_hub import constants

        self._model, self._watcher = model, watcher
        if "SSR_CACHE_DIR" in os.environ:
            self._hub_cache = cache_folder() / "hub"
        else:
            self._hub_cache = Path(constants.HF_HUB_CACHE)

    def descriptions(self) -> Path:
        """The folder of the small files that describe the model."""
        return self._snapshot(_DESCRIPTIONS, needed="config.json", commit=None)

    def weights(self, commit: str) -> Path:
        return self._snapshot([*_DESCRIPTIONS, WEIGHTS], needed=WEIGHTS, commit=commit)

    def _snapshot(self, patterns: list[str], *, needed: str, commit: str | None) -> Path:
        """The folder of the files that match `patterns`. It is of use only with a `needed` one."""
        # Importing the hub's client is slow, so cache the path that it returned.
        key = digest((str(self._hub_cache), self._model.name, patterns, commit))
        path_file = cache_folder() / "found" / f"{key}.json"
        if folder := self._cached_path(path_file):
            return folder
        folder = self._ask_hub(patterns, needed, commit)
        if any(folder.glob(needed)):
            self._cache_path(path_file, folder, patterns)
        return folder

    def _cache_path(self, path_file: Path, folder: Path, patterns: list[str]) -> None:
        # If this fails, the only loss is that the next start asks the hub's client again.
        with suppress(OSError, ValueError):
            entry = {
                "folder": str(folder.relative_to(self._hub_cache.resolve())),
                "sizes": _sizes(folder, patterns),
            }
            path_file.parent.mkdir(parents=True, exist_ok=True)
            path_file.write_text(json.dumps(entry))

    def _cached_path(self, path_file: Path) -> Path | None:
        """None unless each of its files is still there, at the size that it had."""
        try:
            entry = json.loads(path_file.read_bytes())
            folder: Path = self._hub_cache / entry["folder"]
            sizes = dict(entry["sizes"])
            is_whole = all((folder / name).stat().st_size == size for name, size in sizes.items())
        except (OSError, ValueError, KeyError, TypeError):
            return None
        return folder if is_whole else None

    def _ask_hub(self, patterns: list[str], needed: str, commit: str | None) -> Path:
        import httpx2
        from huggingface_hub import errors

        try:
            folder = self._find_or_fetch(patterns, needed, commit)
            self._replace_damaged(folder, patterns)
        except errors.GatedRepoError:
            raise InputError(
                f"{self._model} is gated.", "Accept its terms on Hugging Face, and set HF_TOKEN."
            ) from None
        except (errors.HFValidationError, errors.RepositoryNotFoundError):
            raise InputError(
                f"{self._model} is neither a folder here nor a model on Hugging Face.",
                "Check the name, or set HF_TOKEN if it is private.",
            ) from None
        except (errors.LocalEntryNotFoundError, errors.DryRunError, httpx2.HTTPError):
            raise SSRError(
                f"{self._model} is not on this machine, or only in part, and Hugging Face didn't "
                "serve it.",
                "Check its name and the connection, or give the path of a folder that holds it.",
            ) from None
        except OSError as error:
            raise no_room(self._hub_cache, error) from None
        return folder

    def _find_or_fetch(self, patterns: list[str], needed: str, commit: str | None) -> Path:
        from huggingface_hub import errors, snapshot_download

        name = self._model.name
        options: dict[str, Any] = {"allow_patterns": patterns, "cache_dir": self._hub_cache}
        # The cache comes first, so that a model which is here causes no traffic at all.
        try:
            found = snapshot_download(name, revision=commit, local_files_only=True, **options)
            if any(Path(found).glob(needed)):
                return Path(found)
        except errors.IncompleteSnapshotError as incomplete:
            # A lost file must not move the model to a later revision.
            commit = Path(incomplete.snapshot_path).name
        except errors.LocalEntryNotFoundError:
            pass

        options["revision"] = commit
        if needed != WEIGHTS:
            return Path(snapshot_download(name, tqdm_class=_no_bar(), **options))
        files = snapshot_download(name, dry_run=True, tqdm_class=_no_bar(), **options)
        size = sum(file.file_size for file in files if file.will_download)
        if size:
            stated = f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
            self._watcher.note(f"Downloading {name} ({stated}) to {self._hub_cache}, once.")
        return Path(snapshot_download(name, **options))

    def _replace_damaged(self, folder: Path, patterns: list[str]) -> None:
        """The hub's client assumes that any file is whole, so check them against its list."""
        import httpx2
        from huggingface_hub import errors, get_cached_repo_tree, hf_hub_download

        name = self._model.name
        options: dict[str, Any] = {"revision": folder.name, "cache_dir": self._hub_cache}
        try:
            listing = get_cached_repo_tree(name, **options)
        except errors.CachedRepoTreeNotFoundError:
            # Older clients kept no list.
            return
        sizes = _sizes(folder, patterns)
        present = [file for file in listing if file.path in sizes]
        damaged = [file.path for file in present if sizes[file.path] != file.size]
        for file in damaged:
            self._watcher.note(f"{file} of {name} is damaged. Downloading it again.")
            try:
                hf_hub_download(name, file, force_download=True, **options)
            # A forced download reports a hub that can't be reached as a ValueError.
            except (ValueError, httpx2.HTTPError):
                raise SSRError(
                    f"{folder / file} is damaged, and Hugging Face didn't serve it again.",
                    "Check the connection, or give the path of a folder that holds the model.",
                ) from None


def digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:12]


def no_room(folder: Path, error: OSError) -> SSRError:
    return SSRError(
        f"A model could not be stored in {folder}: {error.strerror or error}.",
        "Free some space, or set SSR_CACHE_DIR to another folder.",
    )


def _sizes(folder: Path, patterns: list[str]) -> dict[str, int]:
    paths = [path for pattern in patterns for path in folder.rglob(pattern) if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.stat().st_size for path in paths}


def _no_bar() -> Any:
    """A progress bar's class that shows nothing."""
    from tqdm.auto import tqdm

    class NoBar(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **{**options, "disable": True})

    return NoBar
