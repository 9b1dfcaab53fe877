"""Plays a rule book's procedures step by step. It knows no rule of the game."""
