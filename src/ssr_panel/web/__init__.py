"""The local web app: a thin caller of the Python API."""
