"""Keep one server's answers from passing for another's."""

import sqlite3
from hashlib import sha256
from urllib.parse import urlsplit

from ssr_panel.errors import InputError
from ssr_panel.models.names import parse_name
from ssr_panel.record.store import note_server, server_that_answered
from ssr_panel.runs.options import Options
from ssr_panel.study.design import Design

# With these, a model's name is the user's own label, and can mean another model elsewhere.
_NAMED_BY_THE_USER = ("server", "ollama", "azure")


def require_same_servers(database: sqlite3.Connection, design: Design, options: Options) -> None:
    """Raise InputError if the folder holds a model's work from another address."""
    addresses = {}
    for name in (*(model.name for model in design.models), design.embedder):
        if (model := parse_name(name)).provider in _NAMED_BY_THE_USER:
            from ssr_panel.models.hosted.endpoints import find_endpoint

            endpoint = find_endpoint(model, options.base_url)
            # A path can hold a secret, and a record is passed around.
            path = sha256(urlsplit(endpoint.url).path.encode()).hexdigest()[:8]
            addresses[name] = endpoint.host, path

    for name, address in addresses.items():
        earlier = server_that_answered(database, name)
        if earlier and earlier != address and not options.same_model:
            where = "another path on it" if earlier[0] == address[0] else address[0]
            raise InputError(
                f"This run used {name} at {earlier[0]}, and the address is now {where}. To ask "
                "that server afresh, start a new run, with another folder or title. If "
                "it serves the same model, give --same-model to keep the answers."
            )
    for name, address in addresses.items():
        note_server(database, name, address)
