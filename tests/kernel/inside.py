"""What runs in the virtual machine. A check raises if it fails, and returns what it measured."""

import importlib
import os
import platform
import sys
import traceback

from tests.kernel import PASSED


def main() -> None:
    if "BUILT" not in os.environ or os.getppid() != 1:
        sys.exit("This is only for the virtual machine. Run `python -m tests.kernel`.")
    os.environ["CUTS"], os.environ["SEED"], *parts = sys.argv[1:]
    print(f"Linux {platform.release()}, Python {platform.python_version()}")
    failures = 0
    for part in parts:
        print(f"\n{part}")
        for check in importlib.import_module(f"tests.kernel.{part}").CHECKS:
            name = check.__name__.replace("_", " ")
            try:
                print(f"  ok    {name}: {check()}")
            except Exception:  # noqa: BLE001
                print(f"  FAIL  {name}\n{traceback.format_exc()}")
                failures += 1
    print(f"\nChecks that failed: {failures}." if failures else f"\n{PASSED}")


main()
