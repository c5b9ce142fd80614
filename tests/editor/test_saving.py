"""Opening and saving change only what was edited, and nobody else's file."""

import shutil
from pathlib import Path

import pytest

from game.content.maps import load_map
from game.content.packs.manifest import PackKind
from game.content.packs.writing import pack_bytes
from game.content.scenarios import load_scenario
from game.content.shipped import shipped_maps, shipped_missions, shipped_scenarios
from game.editor import ground_edits, recovery, shapes
from game.editor.document import MAP, SCENARIO
from game.editor.ground_edits import Paint
from game.editor.opening import open_draft
from game.editor.saving import save
from game.editor.table_edits import with_value
from game.files.reading import BadInput
from game.files.writing import ChangedOnDisk
from game.grid.cells import Area
from game.grid.tiles import TileKind
from tests.support.examples import edit, lay_out_fixtures

SHIPPED = [*shipped_maps().values(), *shipped_scenarios().values(), *shipped_missions()]


@pytest.fixture
def raid(tmp_path):
    lay_out_fixtures(tmp_path)
    return tmp_path / "raid.toml"


def set_key(draft, key, value):
    draft.edit(with_value(draft.document, (*SCENARIO, key), value, draft.units))


def flood(draft):
    map = draft.document.map
    corner = shapes.rectangle(map.size, Area(map.size[0] - 1, 0, 1, 1))
    draft.edit(draft.document.with_part(MAP, ground_edits.painted(map, corner, Paint(TileKind.WATER))))


def test_everything_that_ships_is_the_same_file_when_opened_and_saved(home):
    for path in SHIPPED:
        saved = save(open_draft(path))
        assert saved.is_relative_to(home)
        assert saved.read_bytes() == path.read_bytes(), path.name
        saved.unlink()
    assert len(SHIPPED) > 30


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_typed_file_keeps_its_comments(raid, saved_as, ending):
    text = "# Für Saturday\n" + raid.read_text("utf-8").replace('"dim"', '"dim"  # at dusk')
    raid.write_bytes(typed := text.replace("\n", ending).encode(saved_as))
    draft = open_draft(raid)
    assert save(draft).read_bytes() == typed
    set_key(draft, "light", "dark")
    save(draft)
    assert raid.read_text("utf-8-sig") == text.replace('"dim"', '"dark"')


def test_an_edit_to_the_ground_changes_one_row_of_a_typed_map(raid):
    yard = raid.with_name("yard.toml")
    yard.write_text(before := "# Drawn on a napkin\n" + yard.read_text("utf-8"), "utf-8")
    flood(draft := open_draft(yard))
    save(draft)
    lines = zip(before.splitlines(), yard.read_text("utf-8").splitlines(), strict=True)
    assert sum(old != new for old, new in lines) == 1
    assert load_map(str(yard)).tiles()[0][-1].kind is TileKind.WATER


def test_a_shipped_map_is_copied_only_when_its_ground_is_edited(home):
    draft = open_draft(shipped_scenarios()["first-contact"])
    set_key(draft, "rounds", 9)
    path = save(draft)
    assert list(home.rglob("*.toml")) == [path]
    flood(draft)
    assert save(draft) == path
    assert load_scenario(str(path)).map.tiles()[0][-1].kind is TileKind.WATER
    assert load_scenario("first-contact").map.tiles()[0][-1].kind is not TileKind.WATER


def test_a_map_that_another_scenario_needs_is_left_as_it_is():
    flood(first := open_draft(shipped_scenarios()["first-contact"]))
    second = open_draft(save(open_draft(save(first), as_copy=True)))
    second.edit(second.document.with_part(MAP, ground_edits.cleared(second.document.map, Area(0, 0, 99, 1))))
    save(second)
    assert load_scenario(str(first.path)).map.terrain == first.document.map.terrain
    assert load_scenario(str(second.path)).map.terrain == second.document.map.terrain


def test_a_copy_still_finds_the_map_and_units_that_lay_beside_its_original(raid, home):
    copy = save(open_draft(raid, as_copy=True))
    assert copy.is_relative_to(home)
    assert load_scenario(str(copy)).map == load_scenario(str(raid)).map


def test_a_pack_is_edited_as_a_copy_that_keeps_its_units(raid, home):
    (pack := home / "raid.ashpack").write_bytes(pack_bytes(raid, PackKind.SCENARIO))
    shutil.rmtree(raid.parent)
    setup = load_scenario(str(save(open_draft(pack))))
    assert setup.scenario.name == "Raid copy"
    assert {"Vega", "Ox"} < {each.name for each in setup.sheets.values()}


def test_a_file_that_changed_meanwhile_is_not_written_over(raid):
    set_key(draft := open_draft(raid), "rounds", 7)
    edit(raid, '"dim"', '"dark"')
    theirs = raid.read_bytes()
    with pytest.raises(ChangedOnDisk):
        save(draft)
    assert load_scenario(str(save(draft, as_copy=True))).scenario.rounds == 7
    assert raid.read_bytes() == theirs


def test_a_kept_draft_comes_back_with_its_changes_and_saves_to_its_own_file(raid):
    set_key(draft := open_draft(raid), "briefing", "Hold the “gate”.\nThen run.")
    flood(draft)
    recovery.keep(draft.id, recovery.KeptDraft.of(draft))
    (kept,) = recovery.kept_drafts()
    again = recovery.recover(kept)
    assert (again.document, again.has_changes, save(again)) == (draft.document, True, raid)
    kept.write_bytes(kept.read_bytes()[:200])
    with pytest.raises(BadInput):
        recovery.recover(kept)


def test_a_draft_of_format_1_opens(home):
    shutil.copy(
        Path(__file__).parents[1] / "fixtures" / "later-kinds" / "yard.draft", kept := home / "a.draft"
    )
    assert load_scenario(str(save(recovery.recover(kept)))).scenario.briefing == "Not saved yet."
