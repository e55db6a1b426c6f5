"""Codes: finding a frame in texts, learning it, and applying it."""
