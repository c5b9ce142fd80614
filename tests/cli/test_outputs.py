"""No command replaces a file unless it is told to, and none replaces its own input."""

import shutil
from pathlib import Path

import pytest

SIMULATE = "simulate raid.toml --games 1 --jobs 1"


@pytest.mark.parametrize(
    ("line", "output"),
    [
        (f"{SIMULATE} --csv out.csv", "out.csv"),
        (f"{SIMULATE} --report out.png", "out.png"),
        (f"{SIMULATE} --replays .", "raid-1.jsonl"),
        (f"{SIMULATE} --swap --replays .", "raid-1-swapped.jsonl"),
    ],
)
def test_a_file_is_replaced_only_with_force(run, line, output):
    Path(output).write_text("mine")
    code, out, err = run(line)
    assert (code, out, "--force" in err, Path(output).read_text()) == (2, "", True, "mine")
    assert run(f"{line} --force").code == 0
    assert Path(output).read_bytes() != b"mine"


def test_replays_of_other_seeds_may_share_a_folder(run):
    assert [run(f"{SIMULATE} --replays out --seed {seed}").code for seed in (1, 2, 1)] == [0, 0, 2]


@pytest.mark.parametrize(
    "output", ["raid.toml", "./yard.toml", "vega.toml", "house/weapons.toml", "link.csv"]
)
@pytest.mark.parametrize("force", ["", "--force"])
def test_an_input_is_never_replaced(run, output, force):
    Path("house").mkdir()
    Path("house/weapons.toml").write_text("[pistol]\nbase = 4")
    Path("link.csv").symlink_to("raid.toml")
    before = Path(output).read_bytes()
    code, _, err = run(f"{SIMULATE} --rules house --csv {output} {force}")
    assert (code, "one of the command's inputs" in err, Path(output).read_bytes()) == (2, True, before)


@pytest.mark.parametrize(
    ("command", "source", "name"), [("sheet", "vega", "a.pdf"), ("render", "yard", "a.png")]
)
def test_nor_is_one_that_is_named_like_an_output(run, command, source, name):
    shutil.copy(f"{source}.toml", name)
    assert run(f"{command} {name} -o {name} --force").code == 2
    assert Path(name).read_bytes() == Path(f"{source}.toml").read_bytes()


def test_an_import_does_not_replace_a_unit_that_it_names(run):
    run("template tiled")
    text = Path("tiled/template.tmx").read_text()
    Path("tiled/template.tmx").write_text(text.replace('value="rifleman"', 'value="../vega.toml"', 1))
    assert "one of the command's inputs" in run("import tiled/template.tmx -o vega.toml --force").err
