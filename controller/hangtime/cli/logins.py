"""The commands that give out logins, to MQTT apps and phones, and take them back."""

import json
from typing import Annotated

import typer
from msgspec.structs import asdict

from hangtime.cli.options import AsJson, Options
from hangtime.client import pairing
from hangtime.client.finding import find_table
from hangtime.core.api.codes import LIFE_MS
from hangtime.mqtt.phones import read_phones
from hangtime.web import qr


def credentials(options: Options, as_json: AsJson = False) -> None:
    login = asdict(find_table(options.config, **options.settings))
    del login["ca_file"]
    print(json.dumps(login) if as_json else "\n".join(f"{k}: {v}" for k, v in login.items()))


def pair(
    options: Options,
    owner: Annotated[bool, typer.Option("--owner", help="Make the phone an owner.")] = False,
) -> None:
    code, url = pairing.new_code(options.folder, "owner" if owner else "coach")
    print(f"{qr.as_text(url)}\nScan that, or open {url}")
    print(f"The code is {code}. It works once, for {LIFE_MS // 60_000} minutes.")


def phones(options: Options) -> None:
    paired = read_phones(options.folder)
    lines = [
        f"{phone.id}  paired {phone.paired_on}  {phone.role}  {phone.name}" for phone in paired
    ]
    print("\n".join(lines) or "No phone is paired. `hangtime pair` pairs one.")


def unpair(
    options: Options,
    phone: Annotated[str, typer.Argument(help="An id from `hangtime phones`, or all.")],
) -> None:
    pairing.revoke(options.folder, phone)
    print("Unpaired.")
