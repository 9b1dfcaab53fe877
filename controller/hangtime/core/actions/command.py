"""A command as it arrives from the network: parsing it, and knowing it when it comes again."""

import json
from collections import OrderedDict
from typing import Any

from msgspec import Struct

from hangtime.core.actions.registry import check_name
from hangtime.core.api.messages import Reply
from hangtime.core.base.forms import Refusal
from hangtime.core.base.text import is_outsized

LARGEST_COMMAND = 4096
LONGEST_ID = 128
REMEMBERED_MS = 60_000
MOST_REMEMBERED = 20_000

_EXAMPLE = 'A command is a JSON object, such as {"action": "ping", "id": "1"}.'


class Command(Struct):
    id: str | int | None = None
    rev: object = None
    launch: str | None = None  # of the table that it is meant for
    action: str = ""
    fields: dict[str, Any] = {}
    refusal: Refusal | None = None  # known before the table is asked
    fingerprint: int | None = None  # None if a repeat should be obeyed again


def parse(payload: bytes, retained: bool, stored: bool = False) -> Command:
    """`stored`: the broker kept it from some earlier time, so that not even a stop holds."""
    command = Command()
    try:
        _read(command, payload, retained, stored)
    except Refusal as refusal:
        command.refusal = refusal
    return command


def _read(command: Command, payload: bytes, retained: bool, stored: bool) -> None:
    try:
        # The standard library's parser lets NaN through, so that its sender can get a reply.
        body = json.loads(payload)
    except (ValueError, RecursionError):
        raise Refusal("bad_command", f"That is not JSON. {_EXAMPLE}") from None
    if not isinstance(body, dict):
        raise Refusal("bad_command", f"That is not an object. {_EXAMPLE}")
    given_id = body.pop("id", None)
    command.id = given_id if _is_id(given_id) else None
    launch = body.pop("launch", None)
    command.launch = launch if isinstance(launch, str) else None
    if "action" not in body:
        raise Refusal("bad_command", f"It has no action. {_EXAMPLE}")
    command.action = check_name(body.pop("action"))
    if command.action == "stop" and not stored:
        command.fields = {"cut": body.get("cut") is True}
        return
    if given_id is not None and command.id is None:
        raise Refusal(
            "bad_command", f"id must be text or a whole number, {LONGEST_ID} long at most."
        )
    if launch is not None and command.launch is None:
        raise Refusal("bad_command", "launch must be text, as /table gives it.")
    if len(payload) > LARGEST_COMMAND:
        raise Refusal("too_large", f"A command may have {LARGEST_COMMAND} bytes at most.")
    if retained:
        raise Refusal("retained", "A command must not be retained. Send it without that flag.")
    if is_outsized(body):
        raise Refusal("bad_field", f"A field has too many brackets. {_EXAMPLE}")
    command.rev = body.pop("rev", None)
    command.fields = body
    # Two starts with the same at_ms are one act, whether or not they have an id.
    if command.id is not None or command.action == "start":
        command.fingerprint = hash(
            repr((command.id, command.rev, launch, command.action, sorted(body.items())))
        )


def _is_id(value: object) -> bool:
    return type(value) in (str, int) and len(str(value)) <= LONGEST_ID and str(value).isprintable()


class Memory:
    """The replies of the last minute."""

    def __init__(self) -> None:
        self._replies: OrderedDict[int, Reply] = OrderedDict()

    def recall(self, command: Command, now_ms: int) -> Reply | None:
        while self._replies and now_ms - next(iter(self._replies.values())).now_ms > REMEMBERED_MS:
            self._replies.popitem(last=False)
        return None if command.fingerprint is None else self._replies.get(command.fingerprint)

    def keep(self, command: Command, reply: Reply) -> None:
        if command.fingerprint is not None:
            self._replies[command.fingerprint] = reply
            if len(self._replies) > MOST_REMEMBERED:
                self._replies.popitem(last=False)
