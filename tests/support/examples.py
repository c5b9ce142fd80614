"""The TOML examples in the manual, which are also the tests' sample files."""

import re
import shutil
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
MANUAL = (DOCS / "files.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"```toml\n# (\S+)\n(.*?)```", MANUAL, re.DOTALL))


def lay_out(folder, save=str.encode):
    for name, text in EXAMPLES.items():
        (folder / name).write_bytes(save(text))


def lay_out_fixtures(folder):
    shutil.copytree(FORMAT_1, folder, dirs_exist_ok=True)


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new, 1), "utf-8")


PLAIN_FIRST_CONTACT = str(Path(__file__).with_name("plain-first-contact.toml"))
