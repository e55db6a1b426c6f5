"""Each table, built once from the findings, for any renderer to draw."""
