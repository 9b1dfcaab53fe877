"""Keeps a game: its records, its clock, and the games that were put away."""
