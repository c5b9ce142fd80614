"""A pack holds all that a scenario or a campaign needs, and can reach nothing else."""

import shutil
import zipfile
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.campaign.loading import load_campaign
from game.content.house_rules_folder import read_house_rules
from game.content.packs.installing import install_pack
from game.content.packs.manifest import PackKind
from game.content.scenarios import load_scenario
from tests.support.examples import FORMAT_1, edit, lay_out_fixtures

MANIFEST = 'kind = "scenario"\nfile = "raid.toml"\n'
PARTS = ("raid.toml", "yard.toml", "vega.toml", "ox.toml")


@pytest.fixture(autouse=True)
def files(run, tmp_path):
    lay_out_fixtures(tmp_path)


def leave_only_packs():
    for each in Path().iterdir():
        if each.suffix != ".ashpack":
            shutil.rmtree(each) if each.is_dir() else each.unlink()


def zipped(members, folder="", method=zipfile.ZIP_DEFLATED):
    members = {"pack.toml": MANIFEST, **{each: Path(each).read_bytes() for each in PARTS}, **members}
    with zipfile.ZipFile("made.ashpack", "w", method) as archive:
        for name, contents in members.items():
            archive.writestr(folder + name, contents)
    return "made.ashpack"


def contents_of(setup):
    scenario = repr(replace(setup.scenario, map="")).replace("shipped:", "")
    return setup.map, sorted(map(repr, setup.sheets.values())), setup.rules, scenario


def test_a_pack_plays_alone_by_its_own_house_rules(run):
    edit("raid.toml", '"stalker"', '"quillback"')
    before = contents_of(load_scenario("raid.toml", rules=read_house_rules("house")))
    assert run("pack raid.toml -o raid.ashpack --rules house").rows == ["raid.ashpack: the scenario 'Raid'"]
    leave_only_packs()
    assert contents_of(load_scenario("raid.ashpack")) == before


def test_a_campaigns_pack_has_its_missions_and_its_company(run):
    run("pack trek.toml -o trek.ashpack")
    leave_only_packs()
    assert load_campaign("trek.ashpack").campaign.name == "Trek"
    assert run("campaign trek.ashpack --simulate 1").code == 0
    assert "holds a campaign" in run("simulate trek.ashpack").err


@pytest.mark.parametrize(
    "line",
    [
        "check raid.ashpack",
        "simulate raid.ashpack --games 1",
        "render raid.ashpack -o raid.png",
        "sheet raid.ashpack -o raid.pdf",
        "pack raid.ashpack -o again.ashpack",
    ],
)
def test_a_command_that_takes_a_scenario_takes_a_pack(run, line):
    run("pack raid.toml -o raid.ashpack")
    leave_only_packs()
    code, out, err = run(line)
    assert (code, err) == (0, "") and out


def test_what_ships_can_be_packed_and_the_players_own_files_do_not_take_its_place(run, home):
    run("pack first-contact -o first.ashpack")
    (home / "characters").mkdir()
    shutil.copy("ox.toml", home / "characters" / "pack-hunter.toml")
    shutil.copy("ox.toml", "pack-hunter.toml")
    assert "Ox" not in [each.name for each in load_scenario("first.ashpack").sheets.values()]


@pytest.mark.parametrize("name", ["../vega.toml", "{here}/vega.toml", "ida.toml", "ida", "~/vega.toml"])
def test_a_pack_names_no_file_outside_itself(run, name):
    text = Path("raid.toml").read_text("utf-8").replace("vega.toml", name.format(here=Path.cwd().as_posix()))
    code, _, err = run("check", zipped({"raid.toml": text}))
    assert code == 2 and "is neither in the pack nor part of the game" in err


def test_nothing_is_unpacked_outside_the_packs_own_folder(run, tmp_path, monkeypatch):
    (unpacking := tmp_path / "a" / "b").mkdir(parents=True)
    monkeypatch.setattr("tempfile.tempdir", str(unpacking))
    strays = ("../x.toml", "../../x.toml", "..\\x.toml", f"{tmp_path}/x.toml", "rules/../../x.toml")
    assert run("check", zipped(dict.fromkeys(strays, "a = 1"))).code == 0
    assert list(tmp_path.rglob("*x.toml")) == [tmp_path / "ox.toml"]
    assert not list(unpacking.iterdir())


def test_a_pack_that_was_unzipped_and_zipped_again_opens(run):
    assert run("check", zipped({".DS_Store": "x"}, folder="Raid/")).code == 0


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        (lambda: {"big.toml": bytes(65 * 2**20)}, "more than the limits of 64 MB"),
        (lambda: {f"{each}.toml": "" for each in range(501)}, "more than the limit of 500 files"),
        (lambda: {"pack.toml": MANIFEST + "format = 2"}, "a newer version wrote it"),
        (lambda: {"yard.toml": "name = 3"}, "made.ashpack/yard.toml"),
    ],
)
def test_a_bad_pack_is_refused_with_its_cause(run, members, cause):
    code, _, err = run("check", zipped(members()))
    assert code == 2 and cause in err.replace("\\", "/")


def test_a_pack_that_was_cut_short_is_called_damaged(run):
    (pack := Path(zipped({}))).write_bytes(pack.read_bytes()[:300])
    assert "damaged" in run("check made.ashpack").err


def test_installing_replaces_nothing_and_keeps_one_copy_of_each_pack(run):
    first = install_pack(Path(zipped({})), PackKind.SCENARIO)
    kept = first.read_bytes()
    assert install_pack(Path("made.ashpack"), PackKind.SCENARIO) == first
    edit("raid.toml", '"Raid"', '"Another"')
    second = install_pack(Path(zipped({})), PackKind.SCENARIO)
    assert (first.read_bytes(), load_scenario(str(second)).scenario.name) == (kept, "Another")


def test_a_pack_of_format_1_opens():
    setup = load_scenario(str(FORMAT_1.with_name("later-kinds") / "raid.ashpack"))
    assert (setup.map.size, len(setup.rules)) == ((12, 6), 3)
    assert [bool(each.looks.portrait) for each in setup.sheets.values() if each.name == "Vega"] == [True]
