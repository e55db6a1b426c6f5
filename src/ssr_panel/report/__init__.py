"""Findings as HTML and as terminal output. Nothing here computes a statistic."""
