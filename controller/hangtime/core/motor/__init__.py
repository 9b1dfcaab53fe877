"""The daemon's side of the guard, which owns the motor."""
