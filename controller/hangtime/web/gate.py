"""Limits what a browser may send through the tunnel to the broker."""

import secrets

from hangtime.mqtt import packets
from hangtime.mqtt.address import Address

LARGEST_PACKET = 8192
PACKETS_PER_SECOND = 100
_MQTT_3_1_1 = packets.string("MQTT") + b"\x04"
_LOGIN_FLAGS = (0x02, 0x82, 0xC2)  # a clean session, then a username too, then a password
_HARMLESS = (packets.PUBACK, packets.UNSUBSCRIBE, packets.PINGREQ, packets.DISCONNECT)


class CutOff(Exception):
    """The client can't be served any further. The message tells it why."""


class Gate:
    """The private broker checks logins itself, so for it this only keeps the limits.

    A user's own broker may trust whatever comes from this computer. So with a `watcher` the gate
    logs in for the client, who never learns the password, and lets it only read the table's topics.
    """

    def __init__(self, watcher: Address | None) -> None:
        self.logs_in: bool | None = None  # known from the first packet
        self._watcher = watcher
        self._buffer = b""
        self._second = 0
        self._count = 0

    def admit(self, data: bytes, now_s: float) -> bytes:
        self._spend(now_s)
        self._buffer += data
        admitted: list[bytes] = []
        while found := packets.bounds(self._buffer, 0):
            body, end = found
            if end > LARGEST_PACKET:
                break
            if admitted:
                self._spend(now_s)
            packet, self._buffer = self._buffer[:end], self._buffer[end:]
            if self.logs_in is None:
                self.logs_in = not self._watcher and _names_a_user(packet[body:])
            admitted.append(_watching(self._watcher, packet, body) if self._watcher else packet)
        if len(self._buffer) > LARGEST_PACKET:
            raise CutOff(f"A packet may have {LARGEST_PACKET} bytes at most.")
        return b"".join(admitted)

    def _spend(self, now_s: float) -> None:
        self._count = self._count + 1 if int(now_s) == self._second else 1
        self._second = int(now_s)
        if self._count > PACKETS_PER_SECOND:
            raise CutOff(f"A client may send {PACKETS_PER_SECOND} packets a second at most.")


def _names_a_user(connect: bytes) -> bool:
    """As a paired page does. Mosquitto drops a wrong login, but takes an empty name for none."""
    user_at = 12 + int.from_bytes(connect[10:12])  # past the keepalive and the client's id
    as_a_page = connect.startswith(_MQTT_3_1_1 + bytes(_LOGIN_FLAGS[-1:]))
    return as_a_page and any(connect[user_at : user_at + 2])


def _watching(watcher: Address, packet: bytes, body_at: int) -> bytes:
    kind, body = packet[0] >> 4, packet[body_at:]
    if kind == packets.CONNECT and body.startswith(_MQTT_3_1_1):
        return _connect(watcher, keepalive=body[8:10])
    if kind in _HARMLESS or (kind == packets.SUBSCRIBE and _is_for_table(watcher, body[2:])):
        return packet
    raise CutOff(f"Here a client may only subscribe under {watcher.topic('')}, in MQTT 3.1.1.")


def _connect(watcher: Address, keepalive: bytes) -> bytes:
    login = [watcher.username, watcher.password] if watcher.username else []
    fields = [f"hangtime-{secrets.token_hex(7)}", *filter(None, login)]
    flags = _LOGIN_FLAGS[len(fields) - 1]
    body = _MQTT_3_1_1 + bytes([flags]) + keepalive + b"".join(map(packets.string, fields))
    return packets.packet(packets.CONNECT, body)


def _is_for_table(watcher: Address, filters: bytes) -> bool:
    while filters:
        end = 2 + int.from_bytes(filters[:2])
        if not filters[2:end].startswith(watcher.topic("").encode()):
            return False
        filters = filters[end + 1 :]  # past the filter's QoS
    return True
