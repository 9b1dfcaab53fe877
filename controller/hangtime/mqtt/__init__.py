"""Keeps the table on MQTT: the private broker, the logins and the daemon's connection."""
