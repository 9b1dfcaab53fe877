"""The command line's ways to a table that is running."""
