"""Reads the table's settings and its rule books."""
