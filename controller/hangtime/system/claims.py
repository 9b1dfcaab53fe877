"""Locks what only one program may have: a port, a data folder or the pins."""

import asyncio
import hashlib
import socket
from pathlib import Path

from hangtime.system.problem import Problem

ASKING_S = 3


def listen(host: str, port: int, flag: str) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).split(" (while")[0].lower()
        raise Problem(
            f"Can't listen on port {port} of {host}: {cause}. "
            f"Stop the program that has it, or change {flag} or --host."
        ) from None


def claim_data_dir(folder: Path) -> socket.socket:
    return _claim(
        f"data {folder.resolve()}",
        f"Another Hangtime is running with the data folder {folder}. "
        "Stop it, or give this one another --data-dir.",
    )


async def tell_launch(folder: Path, launch: str) -> None:
    """Lets a command line that is given this data folder learn which table it means."""

    def tell(_: asyncio.StreamReader, asker: asyncio.StreamWriter) -> None:
        asker.write(launch.encode())
        asker.close()

    async with await asyncio.start_unix_server(tell, _name(f"launch {folder.resolve()}")) as server:
        await server.serve_forever()


def ask_launch(folder: Path) -> str | None:
    """None if no table is running with this data folder."""
    with socket.socket(socket.AF_UNIX) as link:
        link.settimeout(ASKING_S)
        try:
            link.connect(_name(f"launch {folder.resolve()}"))
            return link.recv(64).decode() or None
        except OSError:
            return None


def claim_pins(wires: str | None) -> socket.socket:
    """RPi.GPIO would let two programs drive one pin, and so might a bench."""
    return _claim(
        f"pins {Path(wires).resolve() if wires else 'header'}",
        "Another Hangtime is running on these pins. End it first.",
    )


def _claim(what: str, if_taken: str) -> socket.socket:
    """An abstract socket is a lock that needs no disk, and that ends with its process."""
    lock = socket.socket(socket.AF_UNIX)
    try:
        lock.bind(_name(what))
    except OSError:
        lock.close()
        raise Problem(if_taken) from None
    return lock


def _name(what: str) -> str:
    return f"\0hangtime-{hashlib.sha256(what.encode(errors='replace')).hexdigest()}"
