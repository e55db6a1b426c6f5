"""Likes and objections: a code frame, and a coder that applies it."""
