import socket

from hangtime.voice.sounds import Sounds
from hangtime.voice.vocabulary import sentences
from hangtime.web import addresses


def test_a_table_that_listens_everywhere_gives_its_name_and_its_address(monkeypatch, write):
    hostname = write("#!/bin/sh\necho fd00::5 192.168.1.20 10.0.0.1", "hostname")
    hostname.chmod(0o755)
    monkeypatch.setenv("PATH", str(hostname.parent))
    monkeypatch.setattr(socket, "gethostname", lambda: "Gridiron")
    found = addresses.find("0.0.0.0", 8620)
    assert "http://192.168.1.20:8620/ and http://gridiron.local:8620/" in found.in_print()
    assert found.in_speech().endswith("1 9 2 dot 1 6 8 dot 1 dot 2 0. Port 8 6 2 0.")
    assert Sounds().lacking(sentences(found.in_speech())) == []


def test_with_no_network_yet_it_gives_its_name(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(socket, "gethostname", lambda: "gridiron")
    assert addresses.find("0.0.0.0", 8620).url == "http://gridiron.local:8620/"
