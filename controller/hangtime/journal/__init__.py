"""Stores the games. docs/games.md describes the file, and what happens when it is damaged."""
