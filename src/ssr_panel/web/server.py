"""Serving the app on this machine only."""

import socket
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from secrets import token_urlsafe
from tempfile import TemporaryDirectory

import uvicorn

from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.web.app import build_app
from ssr_panel.web.guard import Guard
from ssr_panel.workspace.folder import Workspace


def serve(folder: Path, port: int, show: Callable[[Path], None]) -> None:
    """Until Ctrl-C. `show` opens a page in the user's browser."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        listener = socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        raise InputError(
            f"Can't serve {folder} on port {port}: {error}.",
            Message("Try another ", Setting("port"), "."),
        ) from None
    token = token_urlsafe(32)
    port = listener.getsockname()[1]
    address = f"http://127.0.0.1:{port}/?token={token}"
    with listener, closing(Workspace(folder)) as workspace, TemporaryDirectory() as private:
        app = Guard(build_app(workspace), port=port, token=token, root=workspace.root)
        print(f"Studies are kept in {workspace.root}. Ctrl-C stops the app.\n{address}", flush=True)
        # Other users can read a browser's command line, so the token goes by way of a file.
        page = Path(private, "open.html")
        page.write_text(f'<meta http-equiv="refresh" content="0;url={address}">')
        show(page)
        config = uvicorn.Config(
            app, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=2
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
