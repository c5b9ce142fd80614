import re
from pathlib import Path

import pytest

from game.content.maps import load_map
from game.grid.generation.generate import generate
from game.grid.generation.recipe import Landscape, MapRecipe


def test_it_writes_the_map_that_the_arguments_describe(run):
    result = run("generate -o made.toml --theme Cradle --size 50X64 --seed 5 --mirror")
    assert result.rows == ["Wrote made.toml: cradle, 50×64, mirrored, seed 5"]
    assert load_map("made.toml") == generate(MapRecipe(Landscape.CRADLE, 50, 64, 5, mirror=True))


def test_with_no_seed_it_says_which_it_picked_and_replaces_a_file_only_by_force(run):
    seed = re.search(r"badlands, 80×60, seed (\d+)", run("generate -o made.toml").out)[1]
    first = Path("made.toml").read_bytes()
    refused = run("generate -o made.toml --theme ward")
    assert (refused.code, "--force" in refused.err, Path("made.toml").read_bytes()) == (2, True, first)
    Path("made.toml").write_text("")
    assert run(f"generate -o made.toml --seed {seed} --force").code == 0
    assert Path("made.toml").read_bytes() == first


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--size 20x20", "--size: 20×20 is too small: sizes run from 48×32 (either way round) to 512×512"),
        ("--size 513x60", "513×60 is too large"),
        ("--size 80", "'80' is not a size such as 80x60"),
        ("--size -80x60", "is not a size"),
        ("--theme wart", "ward"),
        (f"--seed {'9' * 90}", "--seed: a seed is at most"),
        ("-o made.png", "should end in .toml"),
        ("-o nowhere/made.toml", "there is no folder"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(run, flags, complaint):
    result = run(f"generate -o made.toml {flags}")
    assert result.code == 2
    assert complaint in result.err
    assert not list(Path().glob("*made*"))
