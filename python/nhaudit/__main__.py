"""The `nhaudit` command."""

import os
import signal
import sys
import sysconfig

from . import _native


def main() -> int:
    """Runs the program on this process's arguments, and returns its exit status."""
    # Python's own handler would wait for the run to end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The `sql` extra puts DuckDB here, which an environment that is not activated leaves off the PATH.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])
    return _native.main(["nhaudit", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
