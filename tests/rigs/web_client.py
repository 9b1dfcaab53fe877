"""A bare MQTT client on the tunnel's WebSocket, which can do what no library would let it."""

import socket

from hangtime.mqtt import packets
from hangtime.mqtt.packets import packet, string


class WebClient:
    def __init__(self, port, receive_buffer=None, **headers):
        self.socket = socket.socket()
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self.socket.settimeout(20)
        self.socket.connect(("127.0.0.1", port))
        headers = {
            "Host": f"127.0.0.1:{port}",
            "Upgrade": "websocket",
            "Connection": "Upgrade",
            "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Protocol": "mqtt",
            **headers,
        }
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.socket.sendall(f"GET /mqtt HTTP/1.1\r\n{lines}\r\n".encode())
        self.status = int(self.socket.recv(4096).split()[1])
        self.received = b""

    def send(self, data):
        length = bytes([0x80 | len(data)]) if len(data) < 126 else b"\xfe" + len(data).to_bytes(2)
        self.socket.sendall(b"\x82" + length + bytes(4) + data)  # a mask of zeros changes nothing

    def connect(self, client_id="", will_topic=None):
        will = string(will_topic) + string("forged") if will_topic else b""
        flags = b"\x26" if will_topic else b"\x02"  # a clean session, and a retained will
        self.send(
            packet(
                packets.CONNECT,
                string("MQTT") + b"\x04" + flags + b"\0\0" + string(client_id) + will,
            )
        )
        self.read_until(b"\x20\x02\x00")
        return self

    def subscribe(self, topic):
        self.send(b"\x82" + packet(0, b"\0\1" + string(topic) + b"\0")[1:])
        return self

    def publish(self, topic, payload, retain=False):
        self.send(bytes([0x30 | retain]) + packet(0, string(topic) + payload)[1:])

    def read_until(self, wanted):
        while wanted not in self.received:
            data = self.socket.recv(65536)
            assert data, f"closed after {self.received[-200:]!r}"
            self.received += data

    def read_to_the_end(self):
        try:
            while data := self.socket.recv(65536):
                self.received += data
        except ConnectionResetError:
            pass
        return self.received
