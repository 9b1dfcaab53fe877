"""A league's own Mosquitto, with TLS and logins but no access list."""

import os
import shutil
import subprocess

from tests.rigs.ports import free_port

MOSQUITTO = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")


class OwnBroker:
    WATCH_LOGIN = '\nbroker_watch_username = "watcher"\nbroker_watch_password = "only looks"'

    def __init__(self, folder):
        self.folder, self.port, self.ca_file = folder, free_port(), folder / "cert.pem"
        self.url = f"mqtts://127.0.0.1:{self.port}"
        self.login = {
            "port": self.port,
            "username": "league",
            "password": "p@ss word",
            "ca_file": self.ca_file,
        }
        make_certificate = (
            "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 2 "
            "-subj /CN=localhost -addext subjectAltName=DNS:localhost,IP:127.0.0.1"
        )
        subprocess.run(make_certificate.split(), cwd=folder, check=True, capture_output=True)
        subprocess.run(
            ["mosquitto_passwd", "-c", "-b", "logins", "league", "p@ss word"],
            cwd=folder,
            check=True,
        )
        subprocess.run(
            ["mosquitto_passwd", "-b", "logins", "watcher", "only looks"], cwd=folder, check=True
        )
        (folder / "own.conf").write_text(
            f"listener {self.port} 127.0.0.1\nuser root\npassword_file logins\n"
            "certfile cert.pem\nkeyfile key.pem\nlog_dest none\n"
        )
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def config(self, password="p@ss word", ca_file=True):
        ca = f'broker_ca_file = "{self.ca_file}"' if ca_file else ""
        login = f'broker_username = "league"\nbroker_password = "{password}"'
        return f'broker = "{self.url}"\n{login}\n{ca}'

    def start(self):
        self.process = subprocess.Popen([MOSQUITTO, "-c", "own.conf"], cwd=self.folder)

    def stop(self):
        self.process.kill()
        self.process.wait()
