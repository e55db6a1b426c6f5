"""Prompts, and the one runner that every request to a language model goes through."""
