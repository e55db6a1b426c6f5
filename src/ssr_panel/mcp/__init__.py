"""The MCP server: a thin caller of the Python API."""
