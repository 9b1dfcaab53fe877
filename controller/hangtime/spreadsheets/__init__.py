"""Reads the CSV files that commissioners bring. docs/spreadsheets.md describes them."""
