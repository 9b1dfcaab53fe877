"""The lines between the daemon and the guard, in both directions."""

from binascii import crc32
from pathlib import Path
from random import Random

from hangtime_guard.core import LONGEST_RUN_US
from tests.rigs.bare_guard import BOTH, BareGuard
from tests.rigs.clock_table import ClockTable
from tests.tools.fuzz.checks import play
from tests.tools.fuzz.mutations import DIGITS, TEXTS, spoil_bytes, spoil_list

_WORDS = (
    *("arm", "disarm", "start", "stop", "beat", "hello", "down", "up", "on", "off", "refused"),
    *("exact", "up_to", "open", "command", "table", "guard", "link", "home", "enable", "next"),
    *("fresh", "spent", "elapsed", "fault", "late", "length", "resting", "1", "2"),
)


def damaged_orders(chance: Random, _: Path) -> bool:
    """Whatever the cable does to an `arm` and a `start`, only both, whole, start the motor."""
    guard = _rested()
    was_on = chance.random() < 0.3
    if was_on:
        guard.arm()
        guard.start()
    orders = [("beat",), _arm(chance), ("start", 1, guard.ticks(250_000))]
    lines = [guard.writer.line(order) for order in orders]
    sound = b"".join(lines)
    if chance.random() < 0.3:
        data = b"".join(spoil_list(chance, lines))
    else:
        data = spoil_bytes(chance, sound)
    whole = data.startswith(sound)
    _feed(chance, guard, data + b"\n" * (not data.endswith(b"\n")))
    guard.send("beat")  # its number shows that a last line was lost
    if whole or data == sound[:-1]:
        return True
    assert (guard.relay, len(guard.edges)) == (False, 2 * was_on), data
    return False


def strange_orders(chance: Random, _: Path) -> bool:
    """Lines with a good checksum and bad words. No run outlasts its limit."""
    guard = _rested()
    orders = [_arm(chance), ("start", 1, guard.ticks(250_000)), ("beat",), ("stop",)]
    spoiled = chance.randrange(len(orders))
    for number, order in enumerate(orders):
        words = [str(word) for word in (number + 3, *order)]
        _feed(chance, guard, _sealed(_spoil_words(chance, words) if number == spoiled else words))
        if guard.relay:
            assert 0 < int(guard.said("on")[-1].split()[-1]) <= LONGEST_RUN_US
    guard.beating = False
    guard.wait(1000)
    assert not guard.relay
    return bool(guard.edges)


def reports(chance: Random, _: Path) -> bool:
    """The daemon obeys a report, or gives the guard up. Either way it plays on."""
    table = ClockTable()
    table.send("begin", procedure=chance.choice(("kickoff", "scrimmage")))
    start = chance.choice((None, "asked", "made"))
    if start == "made":
        table.send("start")
    elif start:
        table.core._motor.start(table.core._runner.arming(True), table.now_ms, False, table.now_ms)
    table.core.take_orders()
    table.guard._report(*chance.choice(_REPORTS))
    line = table.guard.take_output()
    if is_damaged := chance.random() < 0.3:
        data = spoil_bytes(chance, line[:-1]) + b"\n"
    else:
        data = _sealed(_spoil_words(chance, line[:-10].decode().split()))
    heard = table.core.hear_guard(data, table.now_ms)
    assert not (heard and is_damaged and data != line), data
    assert b" start " not in table.core.take_orders()
    table.core.guard_lost(table.now_ms)
    table.core.relay_opened(table.now_ms)
    table.boot_guard()
    assert not table.motor_on
    play(chance, table, 2)
    return heard


_REPORTS = (
    *(("hello", 1, 0), ("beat",), ("down", "next", "fresh"), ("up", "home")),
    *(("on", 2, "home", "exact", 4_000_000), ("off", 2, "guard", "elapsed", 4_000_000)),
    *(("refused", 2, "command", "late"), ("refused", 2, "home", "stop")),
)


def _rested() -> BareGuard:
    guard = BareGuard()
    guard.wait(600)  # which takes the line numbers 0 to 2
    return guard


def _arm(chance: Random) -> tuple[object, ...]:
    return "arm", 1, chance.choice(("exact", "up_to", "open")), 4_000_000, BOTH, BOTH, 0, 0


def _spoil_words(chance: Random, words: list[str]) -> list[str]:
    if chance.random() < 0.2:
        return spoil_list(chance, words)
    at = chance.randrange(len(words))
    odd = chance.choice(chance.choice((DIGITS, TEXTS, _WORDS)))
    return [*words[:at], odd, *words[at + 1 :]]


def _sealed(words: list[str]) -> bytes:
    body = " ".join(words).encode(errors="surrogatepass")
    return b"%s*%08x\n" % (body, crc32(body))


def _feed(chance: Random, guard: BareGuard, data: bytes) -> None:
    size = chance.choice((7, 32, 4096))
    for at in range(0, len(data), size):
        guard.feed(data[at : at + size])
