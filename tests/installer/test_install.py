"""What users install is what was tested: nothing is left behind in the checkout."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.rigs.manual import ROOT


def test_a_wheel_built_from_the_sdist_holds_every_file_and_runs_a_kickoff(live, tmp_path):
    # From a copy, as building makes the page anew, and other tests are serving it.
    left_out = shutil.ignore_patterns(".venv", ".git", ".*_cache", "node_modules", "page")
    copy = shutil.copytree(ROOT, tmp_path / "copy", ignore=left_out)
    modules = Path("controller/dashboard/node_modules")
    shutil.copytree(ROOT / modules, copy / modules, symlinks=True)
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, copy]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = set(wheel.namelist())
    for package in ("controller/hangtime", "firmware/hangtime_guard", "config/hangtime_config"):
        files = (path for path in (ROOT / package).rglob("*.*") if path.suffix != ".pyc")
        assert {str(path.relative_to((ROOT / package).parent)) for path in files} <= packed

    live.cli.env["PYTHONPATH"] = str(tmp_path / "site")
    assert str(tmp_path) in subprocess.check_output(
        [sys.executable, "-c", "import hangtime; print(hangtime)"], env=live.cli.env, text=True
    )
    live.start().pins.press("kickoff")
    live.pins.start_by_hand()
    live.phone.wait_for_step("pivot")
    assert len(live.pins.runs_s) == 1
    assert live.http.request("/page/app.js").status == 200
