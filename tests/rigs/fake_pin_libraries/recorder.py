"""The Pi behind the stand-ins for lgpio, RPi.GPIO and rpi-lgpio, which need one."""

log = []  # each level that was driven, and each driven pin that was made an input
levels, outputs, pulls, callbacks = {}, set(), {}, {}
holders = {}  # who has claimed each line. Raspberry Pi OS leaves a freed one as it was
header_chip = 0
can_export = True  # through /sys/class/gpio, which is RPi.GPIO's way to edges


def drive(gpio, level):
    outputs.add(gpio)
    levels[gpio] = int(level)
    log.append([gpio, int(level)])


def listen(gpio):
    if gpio in outputs:
        outputs.remove(gpio)
        log.append([gpio, "floating"])


def edge(gpio, level):
    levels[gpio] = level
    callbacks[gpio](level)
