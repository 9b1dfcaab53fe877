"""The command line's side of pairing. It goes by HTTP, so that no code is ever on MQTT."""

from pathlib import Path
from urllib.parse import quote

from msgspec.structs import replace

from hangtime.client.console import ask
from hangtime.core.api.codes import PhoneRole
from hangtime.mqtt.address import new_password, read_credentials, write_credentials
from hangtime.mqtt.phones import named, read_phones, remove_phone
from hangtime.system.claims import claim_data_dir
from hangtime.system.problem import Problem


def new_code(data_dir: Path, role: PhoneRole = "coach") -> tuple[str, str]:
    """The code, and a link that holds it."""
    answer = ask(data_dir, "POST", "/console/phones", {"role": role})
    return answer["code"], answer["url"]


def revoke(data_dir: Path, phone_id: str) -> None:
    named(read_phones(data_dir), phone_id)  # refuses an id that no phone has
    try:
        no_table_is_running = claim_data_dir(data_dir)
    except Problem:
        ask(data_dir, "DELETE", f"/console/phones/{quote(phone_id, safe='')}")
    else:
        with no_table_is_running:
            if any(phone.saw_apps_on for phone in named(read_phones(data_dir), phone_id)):
                _renew_app_password(data_dir)
            remove_phone(data_dir, phone_id)


def _renew_app_password(data_dir: Path) -> None:
    """The next launch gives it to the broker."""
    if saved := read_credentials(data_dir):
        password, login = new_password(), saved.address
        if login.password == saved.private_password:
            login = replace(login, password=password)
        write_credentials(data_dir, replace(saved, address=login, private_password=password))
