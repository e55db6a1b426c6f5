"""Surveys of real people, as they are exported."""
