import os
import re
import shutil
import subprocess
import sys
import tomllib
import venv
from itertools import product
from pathlib import Path
from zipfile import ZipFile

import pytest
from packaging.markers import Marker
from packaging.tags import compatible_tags, cpython_tags, mac_platforms
from packaging.utils import parse_wheel_filename

ROOT = Path(__file__).parent.parent
SYSTEMS = {
    ("win32", "AMD64"): ["win_amd64"],
    ("darwin", "arm64"): list(mac_platforms((14, 0), "arm64")),
    ("darwin", "x86_64"): list(mac_platforms((14, 0), "x86_64")),
    ("linux", "x86_64"): ["manylinux2014_x86_64", *(f"manylinux_2_{glibc}_x86_64" for glibc in range(5, 29))],
}
TARGETS = [each for each in product(SYSTEMS, range(11, 15)) if each != (("darwin", "x86_64"), 14)]


def needed(environment):
    """Follow the lock file from the project, with its extras and tools, to all that one system installs."""
    packages = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
    project = next(each for each in packages if each["name"] == "ash-and-aegis")
    groups = (*project["optional-dependencies"].values(), *project["dev-dependencies"].values())
    wanted, found = [*project["dependencies"], *(each for group in groups for each in group)], {}
    for link in wanted:
        if link["name"] not in found and Marker(link.get("marker", "os_name != ''")).evaluate(environment):
            found[link["name"]] = package = next(
                each
                for each in packages
                if each["name"] == link["name"] and link.get("version") in (None, each["version"])
            )
            wanted += package.get("dependencies", [])
    return found


@pytest.mark.skipif(not (ROOT / "uv.lock").exists(), reason="The README's test command writes the lock file.")
@pytest.mark.parametrize(("system", "minor"), TARGETS, ids=str)
def test_every_dependency_has_a_wheel(system, minor):
    environment = {
        "sys_platform": system[0],
        "platform_machine": system[1],
        "python_full_version": f"3.{minor}.0",
    }
    version, platforms = (3, minor), SYSTEMS[system]
    usable = {*cpython_tags(version, [f"cp3{minor}"], platforms), *compatible_tags(version, None, platforms)}
    wheels = {
        name: [parse_wheel_filename(each["url"].rpartition("/")[2])[3] for each in package.get("wheels", [])]
        for name, package in needed(environment).items()
    }
    assert "numba" in wheels
    assert [name for name, tags in wheels.items() if not any(each & usable for each in tags)] == []


def stand_in_for_uv(folder):
    """Make a wheel whose `uv` prints its arguments, so that nothing is fetched."""
    with ZipFile(folder / "uv-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("uv.py", "import sys\ndef main(): print(*sys.argv[1:])")
        wheel.writestr("uv-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: uv\nVersion: 1")
        wheel.writestr("uv-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any")
        wheel.writestr("uv-1.dist-info/entry_points.txt", "[console_scripts]\nuv = uv:main")
        wheel.writestr("uv-1.dist-info/RECORD", "")


@pytest.mark.skipif(sys.platform == "win32", reason="The README's sh commands are for Linux and macOS.")
def test_the_readmes_command_installs_nothing_into_the_python_that_runs_it(tmp_path):
    clone, python = tmp_path / "clone", tmp_path / "python"
    shutil.copytree(ROOT / ".setup", clone / ".setup", ignore=shutil.ignore_patterns("tools"))
    stand_in_for_uv(tmp_path)
    venv.create(python)
    before = set(python.rglob("*"))
    command = re.search(r"```sh\n(.*)", (ROOT / "README.md").read_text("utf-8"))[1]
    environment = {"PATH": str(python / "bin"), "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}
    environment |= {"PIP_CONFIG_FILE": os.devnull, "HOME": str(tmp_path)}
    done = subprocess.run(command, shell=True, cwd=clone, env=environment, capture_output=True, text=True)
    assert re.fullmatch(rf"run --project {re.escape(str(clone))} .* ashaegis\n", done.stdout), done.stderr
    assert set(python.rglob("*")) == before


def test_the_readme_spells_its_commands_for_powershell_5():
    (commands,) = re.findall(r"```powershell\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
    assert "&&" not in commands
    assert [line.split()[-1] for line in commands.splitlines()] == ["ashaegis", "pytest"]
