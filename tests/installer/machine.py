"""A fresh Debian, booted under its own systemd, with a stand-in for a Pi's boot partition."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.rigs.manual import ROOT
from tests.rigs.waiting import until

CONFIG_TXT = "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm5]\ndtoverlay=dwc2\n\n[all]\n"
CA_BUNDLE = "/etc/ssl/certs/ca-certificates.crt"
_PASSING = {"dev", "proc", "run", "sys", "tmp", "var/cache/apt", "var/log", "var/tmp"}


@contextmanager
def fresh(kind, release):
    root = Path(tempfile.mkdtemp(prefix="ht-", dir="/var/tmp"))
    root.chmod(0o755)
    machine = kind(root)
    try:
        machine.create(release)
        yield machine
    finally:
        machine.power_off()
        shutil.rmtree(root)


class Machine:
    def __init__(self, root):
        self.root = root
        self.env = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin", "HOME": "/root", "LANG": "C.UTF-8"}
        self.env |= {"PIP_CERT": CA_BUNDLE, "NODE_EXTRA_CA_CERTS": CA_BUNDLE}
        self._boot = self._init = None

    def create(self, release):
        root = self.root
        include = "--include=systemd,dbus,ca-certificates,sudo,procps"
        # Even if it is cut short, its mounts and processes go with it.
        apart = ["unshare", "--pid", "--kill-child", "--mount-proc"]
        debootstrap = ["debootstrap", "--variant=minbase", include, release, root]
        subprocess.run([*apart, *debootstrap], check=True)
        for name in ("/etc/resolv.conf", "/etc/hosts", CA_BUNDLE):
            shutil.copyfile(name, self.path(name))
        self.path("/boot/firmware").mkdir()
        self.path("/boot/firmware/config.txt").write_text(CONFIG_TXT)
        subprocess.run(["git", "clone", "--quiet", ROOT, self.path("/srv/clone")], check=True)
        self.boot()
        self.sh("groupadd --system gpio && useradd --create-home coach")

    def boot(self):
        command = [Path(__file__).with_name("boot"), self.root]
        self._boot = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)

        def init():
            assert self._boot.poll() is None, "this computer would not boot a container"
            files = [group / "payload/init.scope/cgroup.procs" for group in self._groups()]
            return files and files[0].exists() and files[0].read_text().split()

        self._init = until(init, poll_s=0.1)[0]
        until(lambda: self.run("systemctl is-active basic.target").returncode == 0, poll_s=0.1)

    def power_off(self):
        """Also a machine that is half booted, or hung."""
        if self._init:
            self.run("systemctl poweroff")
            with suppress(subprocess.TimeoutExpired):
                self._boot.wait(60)
        if self._boot and self._boot.poll() is None:
            for group in self._groups():
                (group / "cgroup.kill").write_text("1")
            self._boot.wait(60)
        self._boot = self._init = None

    def _groups(self):
        name = f"hangtime-test-{self._boot.pid}"
        places = [Path("/sys/fs/cgroup", name), Path("/sys/fs/cgroup/unified", name)]
        return [place for place in places if place.exists()]

    def path(self, name):
        return self.root / name.lstrip("/")

    def command(self, script):
        return ["nsenter", "--all", "--target", self._init, "sh", "-ec", script]

    def run(self, script):
        done = subprocess.run(
            self.command(script),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=self.env,
        )
        print(f"$ {script}\n{done.stdout}")
        return done

    def sh(self, script):
        done = self.run(script)
        assert done.returncode == 0, done.stdout
        return done.stdout.strip()

    def tree(self):
        """Each path's owner, mode and content."""
        found = {}
        for folder, folders, files in os.walk(self.root):
            here = Path(folder).relative_to(self.root)
            folders[:] = [name for name in folders if str(here / name) not in _PASSING]
            for name in folders + files:
                path = Path(folder, name)
                stat = path.lstat()
                content = path.readlink() if path.is_symlink() else None
                if not content and path.is_file():
                    content = hashlib.sha256(path.read_bytes()).digest()
                found[f"/{here / name}"] = (stat.st_uid, stat.st_gid, stat.st_mode, content)
        return found
