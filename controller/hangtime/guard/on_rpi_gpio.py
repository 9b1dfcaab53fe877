"""gpiozero on RPi.GPIO, fixed so that the relay's pin never floats."""

from gpiozero.pins.local import LocalPiPin
from gpiozero.pins.rpigpio import GPIO, RPiGPIOFactory, RPiGPIOPin

# rpi-lgpio takes RPi.GPIO's name on newer systems. It can't free a line without floating it, and a
# line that the daemon kept would be busy for every later guard. So lgpio is then used directly.
IS_OVER_LGPIO = hasattr(GPIO, "lgpio")


class _Pin(RPiGPIOPin):  # type: ignore[misc]
    # gpiozero's own constructor would make the line an input with no pull.
    __init__ = LocalPiPin.__init__
    _pwm = None
    _bounce = -666  # RPi.GPIO's word for none


class KeepDrivenFactory(RPiGPIOFactory):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.pin_class = _Pin

    def close(self) -> None:
        """RPi.GPIO holds no claim to give up, and its clean-up would leave the line floating."""
        self.pins.clear()
