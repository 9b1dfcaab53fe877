"""Joins the game to the procedures, and obeys each action."""
