"""The installer brings no compiler, so all that it fetches must come built for a 64-bit Pi.

It needs the network, so it runs only when named:

    .venv/bin/pytest tests/installer/arm64.py
"""

import json
import subprocess
import sys
import tomllib
from importlib.metadata import distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from hangtime_installer import Failure, programs, release
from tests.rigs.manual import ROOT


@pytest.mark.parametrize(("python", "glibc"), [("3.11", 36), ("3.13", 41)], ids=["12", "13"])
def test_each_dependency_has_a_wheel(tmp_path, python, glibc):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = [*project["project"]["dependencies"], *project["build-system"]["requires"]]
    systems = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, glibc + 1))]
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"]
    target = [f"--python-version={python}", *(f"--platform={name}_aarch64" for name in systems)]
    subprocess.run([*pip, *target, "--dest", tmp_path, *wanted], check=True)

    # pip judges a requirement's marker by this computer, so it may have left out one of a Pi's.
    pi = {"python_version": python, "python_full_version": python, "platform_machine": "aarch64"}
    wheels = list(distributions(path=[str(wheel) for wheel in tmp_path.iterdir()]))
    needs = [Requirement(line) for wheel in wheels for line in wheel.requires or ()]
    needed = {each.name for each in needs if each.marker and each.marker.evaluate(pi)}
    assert len(wheels) >= len(wanted)
    assert set(map(canonicalize_name, needed)) <= {canonicalize_name(w.name) for w in wheels}


def test_the_pages_bundler_is_locked_for_a_pi_too():
    locked = json.loads((ROOT / "controller/dashboard/package-lock.json").read_text())["packages"]
    native = {name for name, each in locked.items() if "cpu" in each and not each.get("dev")}
    on_a_pc = {name for name in native if "linux-x64" in name}
    assert on_a_pc
    assert {name.replace("x64", "arm64") for name in on_a_pc} <= native


def test_the_installed_program_sees_the_folder_in_which_apt_puts_lgpio(tmp_path, monkeypatch):
    def all_but_pip(program, *words, if_failed, **_):
        if Path(program).name == "pip":
            raise Failure
        assert program == sys.executable
        programs.run("/usr/bin/python3", *words, if_failed=if_failed)  # as controller/install does

    monkeypatch.setattr(release, "run", all_but_pip)
    with pytest.raises(Failure, match=r"^$"):
        release.build(ROOT, tmp_path)
    seen = programs.ask(tmp_path / "bin/python", "-I", "-c", "import sys; print(*sys.path)")
    assert "/usr/lib/python3/dist-packages" in seen.split()
