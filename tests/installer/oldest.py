"""The table on the oldest release of each dependency that pyproject.toml allows.

It needs the network, so it runs only when named:

    .venv/bin/pytest tests/installer/oldest.py
"""

import re
import subprocess
import sys
import tomllib

import pytest

from tests.rigs.manual import ROOT

pytestmark = pytest.mark.timeout(1200)

ADAPTERS = ("backups", "cli", "core/link", "daemon", "doctor", "guard", "link", "mqtt", "web")


def test_the_system_tests_pass(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    oldest = [re.sub(r">=([^,]+).*", r"==\1", each) for each in project["dependencies"]]
    subprocess.run([sys.executable, "-m", "venv", tmp_path], check=True)
    install = [tmp_path / "bin/pip", "install", "--quiet", "--editable", f"{ROOT}[dev]", *oldest]
    subprocess.run(install, check=True)
    adapters = [f"tests/{name}" for name in ADAPTERS]
    subprocess.run([tmp_path / "bin/pytest", "-n4", *adapters], cwd=ROOT, check=True)
