"""Runs the guard, as a process on the Pi's pins or on a Pico, and replaces one that fails."""
