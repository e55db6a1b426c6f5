"""Keep one server's answers from passing for another's."""

import json
from collections.abc import Iterable
from hashlib import sha256
from urllib.parse import urlsplit

from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.models.names import parse_name
from ssr_panel.record.answers import AnswerLog
from ssr_panel.record.database import Connection
from ssr_panel.record.notes import Notes
from ssr_panel.runs.options import Options

# With these, a model's name is the user's own label, and can mean another model elsewhere.
_NAMED_BY_THE_USER = ("server", "ollama", "azure")


def require_same_servers(database: Connection, models: Iterable[str], options: Options) -> None:
    """Raise InputError if the folder holds a model's work from another address."""
    notes, addresses = Notes(database), {}
    for name in models:
        model = parse_name(name)
        if model.provider in _NAMED_BY_THE_USER:
            from ssr_panel.models.hosted.endpoints import find_endpoint

            endpoint = find_endpoint(model, options.base_url)
            # A path can hold a secret, and a record is passed around.
            path = sha256(urlsplit(endpoint.url).path.encode()).hexdigest()[:8]
            addresses[name] = [endpoint.host, path]

    for name, address in addresses.items():
        stored = notes.latest("server", name)
        has_moved = stored is not None and json.loads(stored) != address
        # An address that never worked was mistyped, and is free to correct.
        if stored and has_moved and not options.same_model and AnswerLog(database).has_used(name):
            raise _moved(name, earlier_host=json.loads(stored)[0], host=address[0])
    for name, address in addresses.items():
        notes.add("server", name, json.dumps(address))


def _moved(model: str, *, earlier_host: str, host: str) -> InputError:
    now = "another path on it" if host == earlier_host else host
    return InputError(
        f"This run used {model} at {earlier_host}, and the address is now {now}.",
        Message(
            "To ask that server afresh, start a new run, with another folder or title. If it "
            "serves the same model, give ",
            Setting("same_model", True),
            " to keep the answers.",
        ),
    )
