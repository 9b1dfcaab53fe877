"""What one input made the table want to say and publish."""

import copy
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import asdict

from hangtime.core.api.codes import Request
from hangtime.core.api.messages import Event, Reply

Tone = Literal["start", "stop", "refused", "time"]


class Outbox(Struct):
    cut: bool = False  # whatever is being said has gone stale
    tone: Tone | None = None
    words: list[str] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    asks_address: bool = False  # which the core can't know
    agreed: Request | None = None  # its code is to be spoken, and never published

    def say(self, *words: str) -> None:
        """Say this in place of what an earlier input left being said."""
        self.cut = True
        self.words += filter(None, words)

    def sound(self, tone: Tone) -> None:
        self.cut = True
        self.tone = tone

    def take(self) -> "Outbox":
        taken = copy.copy(self)
        for name, empty in asdict(Outbox()).items():
            setattr(self, name, empty)
        return taken
