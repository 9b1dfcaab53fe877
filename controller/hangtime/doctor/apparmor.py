"""Ubuntu's AppArmor profile lets Mosquitto read no settings but those in /etc/mosquitto."""

import shlex
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir

ENABLED = Path("/sys/module/apparmor/parameters/enabled")
PROFILES = Path("/etc/apparmor.d")
TRIAL_PREFIX = "hangtime-"  # of the temporary folder in which the doctor tries Mosquitto


def blame_apparmor(log: Path, data_dir: Path) -> str | None:
    """The cause and the fix, if Mosquitto's `log` shows AppArmor's work. It names no culprit."""
    with suppress(OSError):
        if b"Unable to open" not in log.read_bytes() or ENABLED.read_text().strip() != "Y":
            return None
        for profile in sorted(PROFILES.glob("*mosquitto")):
            folders = (data_dir.resolve() / "broker", Path(gettempdir(), f"{TRIAL_PREFIX}*"))
            rules = shlex.quote(" ".join(f'"{folder}/*" r,' for folder in folders))
            return (
                "AppArmor keeps Mosquitto from reading the table's files, so only the panel works. "
                f"To allow it, run `echo {rules} | sudo tee -a {PROFILES / 'local' / profile.name} "
                f"&& sudo apparmor_parser -r {profile}`."
            )
    return None
