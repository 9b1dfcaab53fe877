"""Serves HTTP: the phone page, its tunnel to the broker, pairing, games and leagues."""
