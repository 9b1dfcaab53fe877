"""The user that the table runs as."""

from pathlib import Path

from hangtime_installer.programs import ask, run

USER = "hangtime"
_COMMENT = "Hangtime service"
# Some systems give a Pico's port to plugdev. Only Raspberry Pi OS has gpio.
_GROUPS = ("gpio", "audio", "dialout", "plugdev")
_FIX = "The user hangtime could not be changed. Restart the computer and try again."


def add(home: Path) -> None:
    if not ask("getent", "passwd", USER):
        group = ("--gid", USER) if ask("getent", "group", USER) else ("--user-group",)
        run(
            *("useradd", "--system", *group, "--comment", _COMMENT, "--home-dir", home),
            *("--no-create-home", "--shell", "/usr/sbin/nologin", USER),
            if_failed=_FIX,
        )
    groups = [name for name in _GROUPS if ask("getent", "group", name)]
    run("usermod", "--append", "--groups", ",".join(groups), USER, if_failed=_FIX)


def give(owner: str, *paths: Path) -> None:
    if present := [path for path in paths if path.exists()]:
        fix = "Check that the card is not read-only, and try again."
        run("chown", "-R", f"{owner}:", *present, if_failed=fix)


def remove() -> None:
    """Somebody may log in to their Pi as hangtime, and that account stays."""
    if f":{_COMMENT}:" in (ask("getent", "passwd", USER) or ""):
        run("userdel", USER, if_failed=_FIX)
