"""Checks a running table by asking it, because it holds the pins and the ports."""

import asyncio
import http.client
from collections.abc import Iterator
from contextlib import closing, suppress

import msgspec

from hangtime.client import remote
from hangtime.config.loading import Config
from hangtime.core.api.messages import State
from hangtime.doctor.account import is_service, units_lack_of_priority
from hangtime.doctor.apparmor import blame_apparmor
from hangtime.doctor.findings import Finding, Topic, guard_topic, judge_contacts
from hangtime.mqtt.address import TIMEOUT_S, Address, read_credentials
from hangtime.system.problem import Problem
from hangtime.voice.voice import has_sound

_LARGEST_STATE = 1024 * 1024
_PRIORITY_REFUSED = (
    "The unit grants real-time priority but this system refuses it, as a container may, so a run "
    "may be a few milliseconds off. Install the service outside any container, or add a Pico."
)


def how_to_stop(config: Config) -> str:
    if is_service(config):
        return "Stop it with `sudo systemctl stop hangtime`"
    return "Stop it with Ctrl-C in its terminal (as a service: `sudo systemctl stop hangtime`)"


async def ask_table(config: Config) -> list[Finding]:
    try:
        saved = read_credentials(config.data_dir)
    except Problem as problem:
        return [Finding("FAIL", "Permissions", str(problem))]
    # MQTT first: its login proves whose answer it is, where a port may be another table's.
    by_mqtt = await _by_mqtt(saved.address) if saved else None
    where = (saved.http if saved else None) or (config.host, config.settings.http_port)
    by_http = _by_http(*where)
    if not (state := by_mqtt or by_http):
        silent = "It is running, but does not answer. If it has just started, ask again."
        fix = f"{how_to_stop(config)}, and run the doctor again."
        return [Finding("FAIL", "Table", f"{silent} {fix}")]
    faults = {fault.code: fault.message for fault in state.faults}
    if "priority" in faults and is_service(config):  # the table's own fix is for a shell
        faults["priority"] = units_lack_of_priority() or _PRIORITY_REFUSED
    log = config.data_dir / "broker/log"
    if str(log) in faults.get("broker", ""):
        faults["broker"] = blame_apparmor(log, config.data_dir) or faults["broker"]
    for code, answer, way in (("broker", by_mqtt, "MQTT"), ("http", by_http, f"port {where[1]}")):
        if not answer:
            fix = f"If that lasts: {how_to_stop(config)}, and run the doctor again."
            faults.setdefault(code, f"The table does not answer on {way}. {fix}")
    return list(_judge(config, state, faults))


def _judge(config: Config, state: State, faults: dict[str, str]) -> Iterator[Finding]:
    settings = config.settings
    yield Finding("ok", "Table", "It is running, so the lines below come from it.")
    lines: list[tuple[Topic, tuple[str, ...], str]] = [
        ("Permissions", ("disk", "phones", "credentials"), "The table can use its data folder."),
        (guard_topic(settings), ("guard",), "The guard is answering."),
        ("Priority", ("priority",), "The guard has real-time priority."),
        ("Sound", ("speaker", "words"), "The table reports no trouble with its sound."),
        ("Broker", ("broker",), "The table answers over MQTT."),
        ("Page", ("http",), "The table answers over HTTP."),
    ]
    unused = {"Priority": settings.serial, "Sound": not has_sound(settings)}
    for topic, codes, if_well in lines:
        messages = [faults.pop(code) for code in codes if code in faults]
        yield from (Finding("FAIL", topic, message) for message in messages)
        if not messages and not unused.get(topic):
            yield Finding("ok", topic, if_well)
    yield from (Finding("FAIL", "Table", message) for message in faults.values())
    if state.barred in settings.inputs:
        yield from judge_contacts(settings, {"stop", "enable"} if state.barred == "stop" else ())


async def _by_mqtt(address: Address) -> State | None:
    with suppress(Problem, TimeoutError, ValueError):
        await remote.send(address, {"action": "ping"})  # a stored state may be a dead table's
        async with remote.connect(address, "state") as client, asyncio.timeout(TIMEOUT_S):
            return msgspec.json.decode((await anext(client.messages)).payload, type=State)
    return None


def _by_http(host: str, port: int) -> State | None:
    with (
        suppress(OSError, ValueError, http.client.HTTPException),
        closing(http.client.HTTPConnection(host, port, timeout=TIMEOUT_S)) as link,
    ):
        link.request("GET", "/state")
        return msgspec.json.decode(link.getresponse().read(_LARGEST_STATE), type=State)
    return None
