"""The paired phones, as the data folder keeps them. Each has a login of its own on the broker."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from hangtime.core.api.codes import PhoneRole
from hangtime.core.base.text import quote, suggest
from hangtime.system.problem import Problem
from hangtime.system.stored import read_private, write_private

FILE_NAME = "phones.json"
FORMAT = 2  # the first had no roles, so its phones are coaches
MOST_PHONES = 100


class Phone(Struct, frozen=True):
    # These two go into the broker's files.
    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{6}\Z")]
    password_hash: Annotated[str, Meta(pattern=r"^[\w$+/=]+\Z")]
    name: str
    paired_on: str
    role: PhoneRole = "coach"
    used_on: str | None = None
    saw_apps_on: str | None = None  # when it was first shown the apps' password

    @property
    def username(self) -> str:
        return f"phone-{self.id}"


class _Stored(Struct, kw_only=True):
    format: Literal[1, 2] = 2
    phones: list[Phone]


def read_phones(data_dir: Path) -> list[Phone]:
    fix = "Start the table, and pair the phones again."
    stored = read_private(data_dir / FILE_NAME, _Stored, fix, FORMAT)
    return stored.phones if stored else []


def _write_phones(data_dir: Path, phones: Sequence[Phone]) -> None:
    try:
        write_private(data_dir / FILE_NAME, msgspec.json.encode(_Stored(phones=list(phones))))
    except OSError as error:
        raise Problem(f"Can't write to {data_dir}: {error.strerror}. Fix that first.") from None


def add_phone(data_dir: Path, phone: Phone) -> None:
    phones = read_phones(data_dir)
    if len(phones) >= MOST_PHONES:
        raise Problem(f"{MOST_PHONES} phones are paired. An owner must remove some first.")
    _write_phones(data_dir, [*phones, phone])


def edit_phone(data_dir: Path, phone_id: str, **changes: str) -> None:
    phones = read_phones(data_dir)
    if phone_id not in (phone.id for phone in phones):
        raise Problem("That phone is no longer paired.")
    _write_phones(data_dir, [replace(p, **changes) if p.id == phone_id else p for p in phones])


def named(phones: Sequence[Phone], phone_id: str) -> list[Phone]:
    """The one with that id, or every one for "all". Raises `Problem` for any other word."""
    ids = [phone.id for phone in phones]
    if phone_id.lower() not in (*ids, "all"):
        raise Problem(f"No phone has the id {quote(phone_id)}. {suggest(phone_id, [*ids, 'all'])}")
    return [phone for phone in phones if phone_id.lower() in (phone.id, "all")]


def remove_phone(data_dir: Path, phone_id: str) -> None:
    phones = read_phones(data_dir)
    going = named(phones, phone_id)
    _write_phones(data_dir, [phone for phone in phones if phone not in going])
