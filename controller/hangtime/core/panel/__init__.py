"""The button panel, which is played by ear."""
