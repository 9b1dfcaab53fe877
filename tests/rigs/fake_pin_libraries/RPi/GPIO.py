"""As much of RPi.GPIO 0.7.1 as gpiozero calls. It writes the registers, and claims nothing."""

import recorder

OUT, IN, BCM, I2C, SPI, HARD_PWM, SERIAL, UNKNOWN = range(8)
PUD_OFF, PUD_DOWN, PUD_UP, RISING, FALLING, BOTH = range(6)
_PULLS = {PUD_OFF: None, PUD_DOWN: "down", PUD_UP: "up"}


def setmode(mode):
    assert mode == BCM


def setwarnings(on):
    pass


def setup(gpio, direction, pull_up_down=PUD_OFF, initial=None):
    recorder.pulls[gpio] = _PULLS[pull_up_down]
    if direction == OUT:
        recorder.drive(gpio, initial)
    else:
        recorder.listen(gpio)


def output(gpio, level):
    recorder.drive(gpio, level)


def input(gpio):
    return recorder.levels.get(gpio, 1)


def add_event_detect(gpio, edge, callback, bouncetime):
    assert (edge, bouncetime) == (BOTH, -666)
    if not recorder.can_export:
        raise RuntimeError("Failed to add edge detection")
    recorder.callbacks[gpio] = lambda _level: callback(gpio)


def cleanup(gpio=None):
    for each in [*recorder.pulls] if gpio is None else [gpio]:
        setup(each, IN)
