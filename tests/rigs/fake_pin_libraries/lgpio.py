"""As much of lgpio 0.2.2 as gpiozero calls, with its refusals and its silent no-ops."""

import itertools
import os
from pathlib import Path

import recorder

SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
_PULLS = {SET_PULL_UP: "up", SET_PULL_DOWN: "down", SET_PULL_NONE: None}

# The C library moves to LG_WD and makes its pipe there. The module opens it by a relative name.
os.chdir(os.environ.get("LG_WD", "."))
Path(".lgd-nfy0").touch()

_handles = itertools.count()
_modes, _flags = {}, {}


class error(Exception):
    def __str__(self):
        return repr(self.args[0])


def gpiochip_open(chip):
    if chip != recorder.header_chip:
        raise error("can not open gpiochip")
    return next(_handles) | chip << 16


def gpiochip_close(handle):
    for gpio in list(recorder.holders):
        gpio_free(handle, gpio)


def gpio_free(handle, gpio):
    if recorder.holders.get(gpio) == handle:
        del recorder.holders[gpio], _modes[gpio], _flags[gpio]


def _claim(handle, gpio, mode, flags):
    """False if the line is ours in that mode already. The new level and pull are then ignored."""
    if recorder.holders.setdefault(gpio, handle) != handle:
        raise error("GPIO busy")
    if _modes.get(gpio) == mode:
        return False
    _modes[gpio], _flags[gpio] = mode, flags
    if flags:
        recorder.pulls[gpio] = _PULLS[flags]
    return True


def gpio_claim_input(handle, gpio, lFlags=0):
    if _claim(handle, gpio, "input", lFlags):
        recorder.listen(gpio)


def gpio_claim_alert(handle, gpio, eFlags, lFlags=0):
    assert eFlags == BOTH_EDGES
    gpio_free(handle, gpio)
    _claim(handle, gpio, "alert", lFlags)
    recorder.listen(gpio)


def gpio_claim_output(handle, gpio, level=0, lFlags=0):
    if _claim(handle, gpio, "output", lFlags):
        recorder.drive(gpio, level)


def gpio_write(handle, gpio, level):
    _claim(handle, gpio, "output", 0)
    recorder.drive(gpio, level)


def gpio_read(handle, gpio):
    if recorder.holders.get(gpio) != handle:
        gpio_claim_input(handle, gpio)
    return recorder.levels.get(gpio, 1)


def gpio_get_mode(handle, gpio):
    """Its direction is the pin's, whoever holds it."""
    return 2 * (gpio in recorder.outputs) | _flags.get(gpio, 0)


def callback(handle, gpio, edge=RISING_EDGE, func=None):
    if _modes.get(gpio) == "alert":
        recorder.callbacks[gpio] = lambda level: func(handle >> 16, gpio, level, 0)
