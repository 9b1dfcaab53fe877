"""What any daemon needs of Linux: locks, safe writes, logs, systemd and threads."""
