"""Asks a live table over HTTP."""

import http.client
import json

from tests.rigs.waiting import until


class HttpClient:
    def __init__(self, port):
        self.port = port
        self.timeout_s = 5

    def request(self, path, method="GET", body=None, headers=()):
        link = http.client.HTTPConnection("127.0.0.1", self.port, timeout=self.timeout_s)
        link.request(method, path, body, {"Connection": "close", **dict(headers)})
        return link.getresponse()

    def state(self):
        """None while nothing listens."""
        try:
            return json.load(self.request("/state"))
        except ConnectionError:
            return None

    def faults(self):
        """All but `priority`, which tells only who runs the tests."""
        return {code: text for code, text in self.every_fault().items() if code != "priority"}

    def every_fault(self):
        return {fault["code"]: fault["message"] for fault in until(self.state)["faults"]}
