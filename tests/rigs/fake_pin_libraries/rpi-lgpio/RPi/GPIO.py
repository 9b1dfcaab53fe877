"""As much of rpi-lgpio 0.6 as opening the relay would call. Unlike RPi.GPIO, it claims lines."""

import lgpio
import recorder

OUT, IN, BCM, I2C, SPI, HARD_PWM, SERIAL, UNKNOWN = range(8)
PUD_OFF, PUD_DOWN, PUD_UP, RISING, FALLING, BOTH = range(6)
_chip = None


def setmode(mode):
    global _chip
    if _chip is None:
        _chip = lgpio.gpiochip_open(recorder.header_chip)


def setwarnings(on):
    pass


def setup(gpio, direction, initial):
    assert direction == OUT
    lgpio.gpio_claim_output(_chip, gpio, initial, lgpio.SET_PULL_NONE)


def input(gpio):
    return lgpio.gpio_read(_chip, gpio)
