"""What the daemon tells systemd, and where the service keeps its files."""

import asyncio
import os
import socket
from contextlib import suppress
from pathlib import Path

SERVICE_CONFIG = Path("/etc/hangtime/table.toml")
SERVICE_DATA = Path("/var/lib/hangtime")
# The sign that the service is installed. An undo removes it, and keeps the two above.
SERVICE_UNIT = Path("/etc/systemd/system/hangtime.service")

PINGS_PER_TIMEOUT = 4


def notify(message: str) -> None:
    """As sd_notify(3). A message that can't go at once is dropped: play comes first."""
    address = os.environ.get("NOTIFY_SOCKET", "")
    # Children don't inherit it, or Mosquitto would report too, and systemd would log a complaint.
    os.unsetenv("NOTIFY_SOCKET")  # unlike `del`, this leaves it in os.environ
    if not address.startswith(("/", "@")):
        return
    if address.startswith("@"):
        address = "\0" + address[1:]
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
        sender.sendto(message.encode(errors="replace"), socket.MSG_DONTWAIT, address)


async def keep_alive() -> None:
    """Says that the table is up, then feeds the watchdog for as long as the event loop turns."""
    notify("READY=1")
    timeout_s = _watchdog_s()
    while timeout_s:
        await asyncio.sleep(timeout_s / PINGS_PER_TIMEOUT)
        notify("WATCHDOG=1")


def _watchdog_s() -> float:
    """Zero if there is no watchdog, or if it was meant for another process."""
    if os.environ.get("WATCHDOG_PID", str(os.getpid())) != str(os.getpid()):
        return 0
    try:
        return max(0, int(os.environ.get("WATCHDOG_USEC", ""))) / 1e6
    except ValueError:
        return 0
