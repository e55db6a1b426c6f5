"""Findings as a page, terminal output, a workbook, a deck and plain data.

`builders/` makes each table once, from the parts in `table.py`. The renderers only choose the
columns that fit and draw them. Nothing here computes a statistic.
"""
