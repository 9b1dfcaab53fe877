"""The table on a real kernel, in a virtual machine. docs/real-kernel.md is its manual."""

import argparse
import os
import sys
import time

from tests.kernel import PARTS, PASSED, machine


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.kernel", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="these parts")
    parser.add_argument("--cuts", type=int, default=50, help="how many power cuts (50)")
    parser.add_argument("--seed", type=int, default=1, help="for the power cuts (1)")
    options = parser.parse_args()
    if options.cuts < 1:
        parser.error("--cuts must be 1 or more")
    built = machine.build()
    began_s, passed = time.monotonic(), False
    print(f"This computer has {os.cpu_count()} cores, and a load of {os.getloadavg()[0]:.1f}.")
    for line in machine.run(built, [str(options.cuts), str(options.seed), *options.only]):
        print(line, flush=True)
        passed |= line == PASSED
    minutes = (time.monotonic() - began_s) / 60
    print(f"That took {minutes:.1f} minutes. The load is now {os.getloadavg()[0]:.1f}.")
    sys.exit(0 if passed else "The real-kernel test failed.")


main()
