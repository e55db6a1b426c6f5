"""Respondents and embedders. No other package touches the network or a model's files."""

import os

# These libraries read their switch once, on import, and every import of them follows this one.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
