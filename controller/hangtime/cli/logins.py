"""The commands that give out logins, to MQTT apps and phones, and take them back."""

import json
from typing import Annotated

import typer
from msgspec.structs import asdict

from hangtime.cli.options import AsJson, ConfigFile, DataDir
from hangtime.client import pairing
from hangtime.client.finding import find_table
from hangtime.config.loading import data_folder
from hangtime.core.api.codes import LIFE_MS
from hangtime.mqtt.phones import read_phones
from hangtime.web.addresses import qr_text


def credentials(
    as_json: AsJson = False,
    config: ConfigFile = None,
    data_dir: DataDir = None,
) -> None:
    login = asdict(find_table(config, data_dir=data_dir))
    del login["ca_file"]
    print(json.dumps(login) if as_json else "\n".join(f"{k}: {v}" for k, v in login.items()))


def pair(config: ConfigFile = None, data_dir: DataDir = None) -> None:
    code, url = pairing.new_code(data_folder(config, data_dir))
    print(f"{qr_text(url)}\nScan that, or open {url}")
    print(f"The code is {code}. It works once, for {LIFE_MS // 60_000} minutes.")


def phones(config: ConfigFile = None, data_dir: DataDir = None) -> None:
    paired = read_phones(data_folder(config, data_dir))
    lines = [f"{phone.id}  paired {phone.paired_on}  {phone.name}" for phone in paired]
    print("\n".join(lines) or "No phone is paired. `hangtime pair` pairs one.")


def unpair(
    phone: Annotated[str, typer.Argument(help="An id from `hangtime phones`, or all.")],
    config: ConfigFile = None,
    data_dir: DataDir = None,
) -> None:
    pairing.revoke(data_folder(config, data_dir), phone)
    print("Unpaired.")
