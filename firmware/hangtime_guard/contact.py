"""One switch contact, seen through two filters.

The first drops the motor's electrical noise and is quick enough to stop on. The second waits
out the bounce, and everything but a stop waits for it. It sees only what passed the first, so
steady noise can't keep a release from being noticed.
"""

from hangtime_guard import ticks

# An RC filter on the pin stretches a 0.2 ms spike to about 1.2 ms.
NOISE_US = 1_500
BOUNCE_US = 12_000
_MOSTLY_US = 3 * NOISE_US


class Contact:
    def __init__(self, name: str, closed: bool) -> None:
        self.name = name
        self.closed = closed  # past the noise filter
        self.down = closed  # past the bounce filter too
        self.fresh = False  # this press began while a start was allowed
        self.spent = closed  # this press has had its effect, or may have none
        self.quiet_at: int | None = None
        self.settled_at: int | None = None
        self._raw = closed
        self._read_at = 0
        self._lead_us = 0  # by how much its time closed has lately outweighed its time open

    def sense(self, now: int, raw: bool, moved: bool, may_start: bool) -> None:
        """Take a reading. `moved` says that the pin had an edge since the last one."""
        spell_us = (now - self._read_at) & ticks.MASK
        lead_us = self._lead_us + (min(spell_us, NOISE_US) if self._raw else -spell_us)
        self._read_at, self._lead_us = now, max(0, min(lead_us, _MOSTLY_US))
        if moved or raw != self._raw:
            if self._at_rest():
                self.fresh = may_start
                self.spent = False
            self._raw = raw
            self.quiet_at = ticks.add(now, NOISE_US)
        elif ticks.due(self.quiet_at, now):
            self.quiet_at = None
            if raw != self.closed:
                self.closed = raw
                self.settled_at = ticks.add(now, BOUNCE_US)

    def settle(self, now: int) -> bool:
        """Whether the contact has just gone down, or just come up."""
        # A reading still in the noise filter may be the start of the opposite level.
        if not ticks.due(self.settled_at, now) or self._raw != self.closed:
            return False
        if self.closed and self.quiet_at is not None:
            return False  # or a spike, if the guard has stalled since the contact closed
        self.settled_at = None
        changed = self.down != self.closed
        self.down = self.closed
        if not self.down:
            self.spent = self.fresh = False
        return changed

    def mostly_closed(self) -> bool:
        """A dirty contact may chatter for as long as it is held, and never pass the filter."""
        return self._lead_us == _MOSTLY_US

    def deadline(self) -> int | None:
        return self.settled_at if self.quiet_at is None else self.quiet_at

    def _at_rest(self) -> bool:
        return not self.closed and not self.down and self.deadline() is None
