"""Turns off Wi-Fi power saving, which can delay a phone's STOP. Installed files keep it off."""

from pathlib import Path

from hangtime_installer.programs import ask


def stop_saving_power(root: Path) -> None:
    """At once, and without dropping the link that the installer may be running over."""
    reload_settings()
    for link in root.glob("sys/class/net/*/phy80211"):
        ask("iw", "dev", link.parent.name, "set", "power_save", "off")  # some radios never save


def reload_settings() -> None:
    ask("systemctl", "reload", "NetworkManager")  # which fails on a system without it
