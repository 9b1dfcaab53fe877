"""Schedules, standings and playoffs, as plain functions of a league's results."""
