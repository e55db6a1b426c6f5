"""The API for users' own texts: rate, judge, and check or draft scales."""
