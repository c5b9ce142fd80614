"""Run a command in the project's own environment, which is set up first if need be.

Nothing is installed outside the clone, so this works on a Python that refuses a system-wide `pip install`.
"""

import subprocess
import sys
import sysconfig
import venv
from importlib.util import find_spec
from pathlib import Path
from shutil import which

PROJECT = Path(__file__).resolve().parents[1]
TOOLS = PROJECT / ".setup" / "tools"
SCRIPTS = Path(sysconfig.get_path("scripts", "venv", {"base": str(TOOLS)}))


def find_uv() -> str | None:
    return which("uv", path=TOOLS / "bin") or which("uv", path=SCRIPTS)


def install_uv() -> None:
    """Debian packages pip and venv apart, and a machine may have either without the other."""
    if find_spec("pip"):
        install = [sys.executable, "-m", "pip", "install", "--no-user", "--upgrade", "--target", str(TOOLS)]
    else:
        venv.create(TOOLS, with_pip=True)
        install = [str(SCRIPTS / "python"), "-m", "pip", "install"]
    if subprocess.call([*install, "--quiet", "--disable-pip-version-check", "uv"]):
        sys.exit("The installer uv could not be fetched. The first run needs a network connection.")


def main() -> int:
    if not find_uv():
        install_uv()
    command = [str(find_uv()), "run", "--project", str(PROJECT), "--python", sys.executable, *sys.argv[1:]]
    with subprocess.Popen(command) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                # The command gets Ctrl-C too, and may have work to finish.
                continue


if __name__ == "__main__":
    sys.exit(main())
