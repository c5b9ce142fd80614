import os
import re
import shutil
from importlib.resources import files
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from game.aegis.prices import unit_price
from game.aegis.unit_loading import load_unit
from game.api import Battle
from game.content.house_rules_folder import read_house_rules
from game.content.replays import read_replay
from game.content.save_format import read_save, write_save
from game.content.scenarios import load_scenario
from game.engine.match_config import MatchConfig
from game.match.match import Match
from game.skirmish import battle_setup, random_forces
from game.ui.aegis.unit_card import aegis_card
from game.ui.game_window import GameWindow
from game.ui.screens.reference.screen import ReferencePopup
from game.ui.toolkit.layout import render
from rules.aegis.book import open_book
from tests.support.examples import DOCS, edit
from tests.support.player import Player

HOUSE = re.findall(r"```toml\n# (house/\S+)\n(.*?)```", (DOCS / "lab.md").read_text("utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def house(run):
    """The manual's house rules, and a raid by its new Chimera."""
    Path("house").mkdir()
    for name, text in HOUSE:
        Path(name).write_text(text, "utf-8")
    edit("raid.toml", '"pack-hunter"', '"elite quillback"')


def book_of(name, text):
    Path("house", name).write_text(text, "utf-8")
    return open_book(house_rules=read_house_rules("house"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("skirmish.toml", "worth = { least = 5, character = { scale = 80 } }"),
        ("skirmish.toml", "crews.line-rig = 'medic'"),
        ("skirmish.toml", "worth.rivals = []"),
        ("units.toml", "rig-pilot.gear = []"),
        ("units.toml", "rifleman.gear = []"),
        ("weapons.toml", "assault-rifle.base = 1000"),
    ],
)
def test_a_character_is_priced_whatever_house_rules_do_to_its_rivals(run, name, text):
    Path("house/chimera.toml").unlink()
    Path("house/costs.toml").unlink()
    book = book_of(name, text)
    assert unit_price(book, book.units["hardcase"]) >= book.skirmish.worth.least


def test_checking_one_file_of_rules_points_to_its_folder(run):
    assert "check the folder that holds it, 'house'" in run("check house/weapons.toml").err


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("[assault rifle]\nbase = 5", "put a name that has spaces in quotes"),
        ("pistol.damage = 5", "The keys here are name, base, die"),
    ],
)
def test_a_natural_mistake_gets_advice(run, text, advice):
    Path("house/weapons.toml").write_text(text)
    assert advice in run("check house").err


def test_keys_are_merged_however_they_are_spelt_and_ours_are_left_alone():
    Path("house/Units.TOML").write_text("'Squad Leader'.skills = { firearms_rifles = 6 }")
    Path("house/armour.toml").write_bytes(b"\xef\xbb\xbf[tactical_VEST]\r\nDR.head = 1\r\n")
    book = book_of("core.toml", "Cover.PARTIAL = 3\nbands.long = inf")
    rifle, ours = book.weapons["Assault Rifle"], open_book()
    assert (rifle.base, rifle.die, ours.weapons["Assault Rifle"].base) == (5, 8, 4)
    assert (book.core.cover["partial"], book.core.cover["full"]) == (3, 4)
    assert (book.gear["Tactical Vest"].dr.head, book.gear["Tactical Vest"].dr.torso) == (1, 3)
    assert book.units["leader"].skills == ours.units["leader"].skills | {"Firearms: Rifles": 6}
    book = book_of(
        "weapons.toml", "blade.skill = 'melee-unarmed'\nquill-lash = { base = 1, die = 4, tags = ['INNATE'] }"
    )
    assert book.weapons["Knife"].skill == "Melee: Unarmed"


def test_our_own_files_are_a_sound_overlay(run):
    [row] = run("check --json", str(files("rules.aegis") / "data")).json
    assert (row["kind"], len(row["name"].split())) == (
        "rules",
        len(list((files("rules.aegis") / "data").iterdir())),
    )


def test_each_command_takes_the_folder(run, monkeypatch):
    shot = "odds rifleman medic --weapon assault-rifle --json"
    assert run(f"{shot} --rules house").json[0]["damage"] > run(shot).json[0]["damage"]
    assert "quillback" in [row["id"] for row in run("--rules house list units --json").json[0]]
    assert (run("check raid.toml").code, run("check raid.toml --rules house").code) == (2, 0)
    monkeypatch.setattr("game.ui.shared.still_picture.render_map", lambda *_: pygame.Surface((288, 72)))
    assert run("render raid.toml -o raid.png --rules house").code == 0
    Path("wade.toml").write_text("name = 'Wade'\nterrain = '.~~.'")
    book_of("core.toml", "rulings.difficult-ground = 5")
    tape = "measure wade.toml 0 0 3 0 --json"
    assert run(f"{tape} --rules house").json[0]["path"] > run(tape).json[0]["path"]
    windows = []
    monkeypatch.setattr("game.ui.launch.run", lambda window, _: windows.append(window))
    monkeypatch.setattr("game.ui.screens.kiosk.launch.run", lambda window, _: windows.append(window))
    monkeypatch.setattr("game.ui.launch.Speaker", lambda: None)
    monkeypatch.setattr("game.ui.screens.kiosk.launch.Speaker", lambda: None)
    monkeypatch.setattr("os.environ", dict(os.environ))
    for line in ("", "play raid.toml", "kiosk raid.toml --windowed"):
        assert run(f"{line} --rules house").code == 0
    assert [window.rules for window in windows] == [read_house_rules("house")] * 3


def test_a_new_chimera_plays_and_its_replay_and_save_need_no_folder(run):
    book_of("core.toml", "bands.long = inf")
    [report] = run("simulate raid.toml --games 2 --jobs 1 --rules house --replays out --json").json
    assert ("pack", "Quill Lash") in [(row["side"], row["weapon"]) for row in report["damage"]]
    setup = load_scenario("raid.toml", rules=read_house_rules("house"))
    write_save(Path("raid.save"), Match(MatchConfig.of(setup, seed=1)).save())
    Path("house/core.toml").unlink()
    assert "keeps the rules" in run("replay out/raid-1.jsonl --text --rules house").err
    shutil.rmtree("house")
    assert any("Quill Lash" in run(f"replay out/raid-{seed}.jsonl --text").out for seed in (1, 2))
    assert read_replay(Path("out/raid-1.jsonl")).header.setup.rules == setup.rules
    view = Battle.resume(read_save(Path("raid.save")).snapshot).view(None)
    assert view.book.weapons["Assault Rifle"].base == 5
    edit("out/raid-1.jsonl", "base = 5", "base = ")
    assert "the rules that it carries can't be read" in run("check out/raid-1.jsonl").err


def test_what_is_new_borrows_a_miniature_unless_it_names_one():
    book_of("vehicles.toml", "Trike = { dr = 0, integrity = 2, speed = 'fast', capacity = 0, size = 2 }")
    Path("mine.toml").write_text("name = 'Mine'\nform = 'quillback'")
    book = open_book(house_rules=read_house_rules("house"))
    assert [load_unit(book, id).miniature for id in ("quillback", "mine.toml")] == ["stalker"] * 2
    assert book.units["trike"].miniature in ("hoverbike", "wheeled-runner")
    edit("house/chimera.toml", "natural-dr", "miniature = 'Pack Hunter'\nnatural-dr")
    assert (
        open_book(house_rules=read_house_rules("house")).units["elite-quillback"].miniature == "pack-hunter"
    )


def test_the_window_offers_the_house_rules(monkeypatch):
    monkeypatch.setattr("game.ui.board.terrain.chunk_renderer.ChunkRenderer._start_workers", lambda *_: None)
    monkeypatch.setattr("game.ui.board.thumbnails.Thumbnails.start", lambda _: None)
    monkeypatch.setattr(
        "game.ui.screens.reference.screen.ReferencePopup",
        lambda window, *books: opened.append(books[0]) or ReferencePopup(window, *books),
    )
    book, opened = book_of("core.toml", "paces.run.own-tn = 17"), []
    player = Player(window=lambda screen: GameWindow(screen, rules=book.house_rules))
    player.window.go_home()
    player.send()
    title = player.top_screen
    title.press("rules")
    assert opened == [book]
    title.press("deploy")
    assert player.top_screen.config.setup.rules == book.house_rules
    title.press("skirmish")
    player.send()
    player.press("faction:chimera")
    player.press("page:1")
    player.send()
    assert "Quillback" in str(player.reads())
    player.leave()
    setup = battle_setup.skirmish_setup(
        book, random_forces.default_skirmish(book).with_roster(1, units=("quillback",))
    )
    view = Battle(setup).view(None)
    assert view.book.house_rules == book.house_rules
    card = replace(view.card(next(iter(view.units))), status="Moving")
    tips = [spot.tip for spot in render(1, aegis_card(view.book, card, "#FFFFFF", None, None)).hotspots]
    assert "17" in str(tips)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("wepons.toml", "a = 1", "unknown data file 'wepons.toml'; did you mean 'weapons.toml'?"),
        ("core.toml", "cover.partal = 1", "cover: unknown key 'partal'; did you mean 'partial'?"),
        ("core.toml", "paces.run.metres = 'far'", "paces.run.metres: expected a whole number"),
        ("core.toml", "strengths.wal = 3", "strengths: unknown obstacle 'wal'; did you mean 'wall'?"),
        ("core.toml", "bands.close = nan", "bands.close: nan is not between"),
        ("core.toml", "bands.long = 500", "bands: each must be greater"),
        ("core.toml", "checks.die = 12", "throwing.directions: each face of the d12"),
        (
            "armour.toml",
            "helmit.kg = 1",
            "helmit: unknown row 'helmit'; did you mean 'Helmet'? If it is a new",
        ),
        ("armour.toml", "kg = 1", "kg: expected a table"),
        ("armour.toml", "helmet.kg = 1\nHELMET.kg = 2", "'Helmet' is given twice"),
        ("equipment.toml", "pistol.kg = 1", "pistol: the name 'pistol' is taken in weapons.toml"),
        ("equipment.toml", "frag-grenade.blast.die = 0", "Frag Grenade.blast.die: a blast that does damage"),
        ("chimera.toml", "stalker.weapons = ['bight']", "Stalker.weapons[0]: unknown weapon 'bight'"),
        ("chimera.toml", "stalker.instincts = ['territorial']", "Stalker: one that is territorial"),
        ("chimera.toml", "stalker.weapons = ['knife']", "Stalker.weapons: a Chimera's weapons are part"),
        ("core.toml", "checks.pinned = 0", "checks.pinned: 0 is not between 1 and 100"),
        ("chimera.toml", "stalker.size = 0", "Stalker.size: 0 is not between 1 and 7"),
        ("units.toml", "medic.gear = ['pistl']", "medic: gear: unknown gear 'pistl'; did you mean 'Pistol'?"),
        ("costs.toml", "points.medik = 3", "points: unknown unit 'medik'; did you mean 'medic'?"),
        ("skirmish.toml", "usual-budget = 7", "usual-budget: 7 is not one of"),
        ("skirmish.toml", "worth.rivals = [[]]", "worth.rivals[0]: a rival force needs a unit"),
        ("skirmish.toml", "worth.rivals = [['stalker']]", "worth.rivals[0]: 'stalker' is not a person or"),
        ("skirmish.toml", "worth.matchup.ranges = []", "worth.matchup.ranges: at least one range needs"),
        ("skirmish.toml", "worth.matchup.cover = 2", "worth.matchup.cover: 2"),
        ("stages.toml", "soft = []", "soft: expected a list of tables"),
    ],
)
def test_a_fault_is_named_by_file_place_and_cause(run, name, text, message):
    Path("house/costs.toml").unlink()
    Path("house", name).write_text(text, "utf-8")
    code, out, err = run("list units --rules house")
    assert (code, out) == (2, "")
    assert err.startswith(f"ashaegis: {Path('house', name)}: {message}")


@pytest.mark.parametrize(
    ("folder", "message"),
    [("nowhere", "No such"), ("house/costs.toml", "give the folder"), ("empty", "none of")],
)
def test_a_folder_that_is_not_one_of_rules(run, folder, message):
    Path("empty").mkdir()
    assert message in run(f"list maps --rules {folder}").err
