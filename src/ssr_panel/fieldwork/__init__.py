"""Asks models for any set of tasks, within one budget. It knows nothing of surveys."""
