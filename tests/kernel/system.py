"""What the installer and the doctor do about Wi-Fi and AppArmor, against the kernel's own."""

import os
import shutil
import subprocess
from pathlib import Path

from hangtime_installer import wifi
from tests.kernel.table import KernelTable, kernel_table, sh
from tests.rigs.manual import ROOT
from tests.rigs.waiting import until

# As Ubuntu's, it has no rule for a folder of ours, and takes the owner's additions.
_PROFILE = """
include <tunables/global>
profile mosquitto /usr/sbin/mosquitto flags=(attach_disconnected) {
  include <abstractions/base>
  include <abstractions/nameservice>
  capability,
  /usr/sbin/mosquitto mr,
  /etc/** r,
  include if exists <local/mosquitto>
}
"""
# A Pi's radio begins so, and the simulated one does not.
_SAVES_POWER = 'ACTION=="add", KERNEL=="wlan0", RUN+="/usr/sbin/iw dev wlan0 set power_save on"\n'


def _unpack(package: str) -> None:
    archive = f"{os.environ['BUILT']}/{package}_*.deb"
    sh(f"dpkg-deb --fsys-tarfile {archive} | tar -x --keep-directory-symlink -C /")


def _doctor_says(table: KernelTable, verdict: str, topic: str) -> str:
    places = ("--config", table.config, "--data-dir", table.data_dir)
    ports = ("--mqtt-port", table.mqtt_port, "--http-port", table.http.port)
    lines = table.cli.run("doctor", *places, *ports, "--audio", "null").stdout.splitlines()
    (line,) = (line for line in lines if f" {topic}: " in line)
    assert line.startswith(verdict), line
    return line


def _power_saving_of_a_new_radio() -> str:
    sh("udevadm control --reload; modprobe -r mac80211_hwsim")
    sh("modprobe mac80211_hwsim radios=1 mlo=1")  # only with `mlo` can it save power
    return sh("udevadm settle; iw dev wlan0 get power_save").split()[-1]


def wifi_stops_saving_power() -> str:
    _unpack("udev")
    rules, link = Path("/etc/udev/rules.d"), "/sys/class/net/wlan0/operstate"
    (rules / "10-as-on-a-pi.rules").write_text(_SAVES_POWER)
    with subprocess.Popen("/lib/systemd/systemd-udevd", stderr=subprocess.DEVNULL) as udev:
        try:
            until(Path("/run/udev/control").exists, 60)
            assert _power_saving_of_a_new_radio() == "on"
            sh(f"echo up > /run/up; mount --bind /run/up {link}")  # it has no network to join
            with kernel_table() as table:
                _doctor_says(table, "FAIL", "Wi-Fi")
                wifi.stop_saving_power(Path("/"))
                _doctor_says(table, "ok", "Wi-Fi")
            sh(f"umount {link}")
            shutil.copy(ROOT / "config/hangtime_config/wifi.rules", rules / "90-hangtime.rules")
            assert _power_saving_of_a_new_radio() == "off"
        finally:
            udev.terminate()
    return "the doctor fails it, the installer turns it off, and the rule does so for a new radio"


def the_doctors_fix_for_apparmor_works() -> str:
    _unpack("apparmor")
    profile = Path("/etc/apparmor.d/mosquitto")
    profile.write_text(_PROFILE)
    sh(f"apparmor_parser -r {profile}")
    try:
        with kernel_table() as table:
            line = _doctor_says(table, "FAIL", "Broker")
            assert "AppArmor" in line, line
            table.launch()
            until(lambda: "broker" in table.http.faults())
            assert _doctor_says(table, "FAIL", "Broker") == line
            sh(line.split("`")[1].replace("sudo ", ""))
            table.join()
            assert "enforce" in sh(f"cat /proc/{table.process.child('mosquitto')}/attr/current")
            table.process.terminate()
            table.process.wait()
            _doctor_says(table, "ok", "Broker")
    finally:
        sh(f"apparmor_parser -R {profile}")
    return "it is named, and after the one command Mosquitto runs, still confined"


CHECKS = [wifi_stops_saving_power, the_doctors_fix_for_apparmor_works]
