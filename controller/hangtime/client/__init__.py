"""How the command line reaches a table that is running."""
