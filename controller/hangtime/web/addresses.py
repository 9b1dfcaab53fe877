"""The names and addresses at which phones find the table."""

import ipaddress
import socket
import subprocess
from contextlib import suppress
from typing import NamedTuple

from hangtime.core.base.words import Say

EVERYWHERE = ("0.0.0.0", "::")
# Suffixes that home networks use, and that nobody on the internet can own.
_HOME_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa", ".internal")


class Addresses(NamedTuple):
    address: str
    name: str | None  # None if the table listens to this computer alone
    port: int

    @property
    def url(self) -> str:
        """By address, because some Android phones can't look up a .local name."""
        host = f"[{self.address}]" if ":" in self.address else self.address
        return f"http://{host}:{self.port}/"

    def in_print(self) -> str:
        if self.name is None:
            return f"The page is at {self.url} on this computer. For phones, add --host 0.0.0.0."
        return f"The page is at {self.url} and http://{self.name}:{self.port}/"

    def in_speech(self) -> str:
        return f"{Say.ADDRESS} {spelled(self.address)}. Port {spelled(str(self.port))}."


def spelled(numbers: str) -> str:
    return " dot ".join(" ".join(part) for part in numbers.split("."))


def find(host: str, port: int, preferred: str | None = None) -> Addresses:
    """This blocks. The address may change while the table runs."""
    name = f"{_short_name()}.local"
    if host not in EVERYWHERE:
        return Addresses(
            host, None if host.startswith(("127.", "localhost", "::1")) else name, port
        )
    addresses: list[str] = []
    with suppress(OSError, subprocess.SubprocessError):
        addresses = subprocess.check_output(["hostname", "-I"], text=True, timeout=5).split()
    addresses.sort(key=lambda each: each != preferred)
    return Addresses(next((each for each in addresses if "." in each), name), name, port)


def named_url(port: int) -> str:
    return f"http://{_short_name()}.local:{port}/"


def is_our_name(host: str, others: tuple[str | None, ...]) -> bool:
    """A site on the internet can point its own name at this table, but none of these."""
    with suppress(ValueError):
        return bool(ipaddress.ip_address(host))
    ours = {"localhost", *(_short_name() + domain for domain in _HOME_DOMAINS)}
    return host.lower().rstrip(".") in ours | {name.lower() for name in others if name}


def _short_name() -> str:
    return socket.gethostname().split(".")[0].lower()
