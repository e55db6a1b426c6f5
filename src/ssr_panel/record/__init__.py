"""The SQLite file that holds a whole run."""
