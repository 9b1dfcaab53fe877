"""Ports on which a test's servers can listen."""

import itertools
import os
import random
import socket

# Below the range that the kernel hands out, and apart for each process of a parallel test run.
lane = int(os.environ.get("PYTEST_XDIST_WORKER", "gw15")[2:])
_ports = itertools.count(random.SystemRandom().randrange(500))


def free_port():
    while True:
        port = 12_000 + lane % 16 * 1000 + next(_ports) % 1000
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port
