"""The settings of the build guide's first table, so that its builder has no file to edit."""

import re

_LACKS = ("away", "next", "undo", "up", "down", "timeout", "kickoff")
_VALUES = {"audio": '"null"'} | dict.fromkeys(_LACKS, "false")


def settings(shipped: str) -> str:
    for key, value in _VALUES.items():
        shipped = re.sub(rf"(?m)^(# )?{key} = .*", f"{key} = {value}", shipped, count=1)
    return shipped
