"""`ssr serve`, `ssr mcp` and `ssr skill`."""

import os
import sys
from pathlib import Path


def serve(folder: Path = Path(), /, *, port: int = 8642) -> None:
    """Open the web app, for this machine only.

    Args:
        folder: Where studies, runs and uploads are kept. By default, the current one.
        port: 0 picks a free one.
    """
    from ssr_panel.web import server

    server.serve(folder, port, open_in_browser)


def mcp(folder: Path = Path(), /) -> None:
    """Serve tools to an AI agent by MCP, on standard input and output.

    Args:
        folder: Where studies and runs are kept. By default, the current one.
    """
    from ssr_panel.mcp import server

    server.serve(folder)


def skill() -> None:
    """Print the folder of the Agent Skill, to copy to where an agent looks for skills."""
    print(Path(__file__).parents[1] / "skills" / "ssr-panel")


def open_in_browser(page: Path) -> None:
    import webbrowser

    # Without a display, a text browser would take over the terminal.
    names_a_display = "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    has_display = sys.platform != "linux" or names_a_display
    if sys.stdout.isatty() and has_display:
        webbrowser.open(page.resolve().as_uri())
