import tomllib

import pygame
import pytest
from msgspec.structs import replace
from pygame import Event

from game.aegis.character_files import own_units, write_unit
from game.content.soldier_looks import filled_in
from game.content.soldier_names import _names
from game.files.player_folder import CHARACTERS
from game.render.theme import SECONDARY
from game.ui.screens.builder.character_list import CharacterListScreen
from game.ui.screens.builder.talents_page import variants
from game.ui.screens.title.screen import TitleScreen
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.style import WARNING_TEXT
from rules.aegis.book import open_book
from rules.aegis.progression.creation import price, violations
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Coverage
from rules.aegis.terms import Attribute, Location, Quirk
from rules.looks import Hair, Looks, OwnColour, Skin
from tests.support.aegis_battle import setup
from tests.support.kiosk import booth
from tests.support.player import Player
from tests.ui.screens.skirmish.test_skirmish import by_keyboard, by_pad

BOOK = open_book()
pytestmark = pytest.mark.usefixtures("unpainted")


@pytest.fixture
def folder(home):
    (home / CHARACTERS).mkdir()
    return home / CHARACTERS


def open_list(*presses):
    player = Player((640, 360))
    player.window.show(CharacterListScreen(player.window))
    player.send()
    return do(player, *presses)


def do(player, *presses, hand=Player.press):
    """Press each button, after turning the pages until it is there."""
    for id in presses:
        if hand is not Player.press and not player.layer.focus:
            player.key(pygame.K_DOWN)
        for _ in range(4):
            if id not in ids(player):
                player.key(pygame.K_PAGEDOWN)
        hand(player, id)
        player.send()
    return player


def ids(player):
    return {spot.id for spot, _ in player.layer.hotspots()}


def test_the_title_leads_to_the_characters_but_not_at_a_booth():
    player = Player((640, 360))
    player.window.go_home()
    player.send()
    assert "campaign" in ids(player)
    assert "NOBODY HERE YET" in do(player, "characters").reads()
    player = booth([setup("a.m")], (640, 360))
    player.window.show(TitleScreen(player.window))
    player.send()
    assert not ids(player) & {"characters", "campaign"}
    player.leave()


def test_a_character_is_built_with_live_totals_saved_and_printed(home):
    player = open_list("new:character", "rename")
    looks = player.window.screens[0].draft.sheet.looks
    player.type("Zoë Vega")
    do(player, "done", "miniature:gunner", *["attribute:AGI:1"] * 2, "attribute:FOR:1")
    assert "4 | AP | 4 | SPRINT" in player.reads()
    assert "TORSO | DR 0 | 12 | 6" in player.reads()
    do(player, "tab:skills", *["skill:Firearms: Rifles:1"] * 2, "tab:talents", "talent:Iron Lungs")
    do(player, "group:Negative traits", "choose:Chronic Injury", "talent:Chronic Injury: Left Leg")
    assert "Story only" in player.reads()
    do(player, "tab:gear", "buy:Helmet", "buy:Rucksack", "buy:Pistol", "pack:Pistol")
    for words in (
        "331 | XP LEFT | 169 of 500 | ATTRIBUTES | 130 | SKILLS | 9 | TALENTS | 20 | GEAR | 30",
        "20 of 100",
        "6 | SPRINT",
        "HEAD | DR 3",
        "LEFT LEG | DR 0 | 4 | 4",
        "LOAD: NORMAL | 5 kg | 45 kg | 90 kg | 135 kg",
        "1 of 35 kg | Pistol | 2 AP to draw",
    ):
        assert words in player.reads()
    do(player, "save", "print", "letter")
    assert own_units(BOOK) == {
        home / "characters/zoë-vega.toml": Sheet(
            "Zoë Vega",
            miniature="gunner",
            attributes={Attribute.AGI: 5, Attribute.FOR: 4},
            skills={"Firearms: Rifles": 2},
            talents=("Iron Lungs", "Chronic Injury: Left Leg"),
            gear=("Helmet", "Rucksack"),
            packed=("Pistol",),
            looks=looks,
        )
    }
    assert b"MediaBox [0 0 612" in (home / "sheets/zoë-vega.pdf").read_bytes()
    assert "zoë-vega.pdf" in player.reads()


@pytest.mark.parametrize("hand", [by_keyboard, by_pad])
def test_it_can_be_done_with_no_pointer(hand):
    player = open_list()
    do(player, "new:character", "rename", "key:E", "accent", "done", "attribute:STR:1", hand=hand)
    player.key(pygame.K_EQUALS)
    player.key(pygame.K_TAB)
    do(player, "skill:Lace Interface: Overclock:1", "tab:gear", "buy:Knife", "buy:Pistol", hand=hand)
    do(player, "sell:Knife", "save", hand=hand)
    skills = {"Lace Interface: Overclock": 1}
    assert [*own_units(BOOK).values()] == [
        Sheet(
            "É",
            attributes={Attribute.STR: 5},
            skills=skills,
            gear=("Pistol",),
            looks=player.top_screen.draft.sheet.looks,
        )
    ]


def test_every_skill_talent_and_piece_of_gear_is_on_offer():
    player, found = open_list("new:character"), set()
    for tab in ("skills", "talents", "gear"):
        do(player, f"tab:{tab}")
        for group in [id for id in ids(player) if id.startswith("group:")] or [f"tab:{tab}"]:
            do(player, group)
            while not ids(player) <= found:
                found |= ids(player)
                player.key(pygame.K_PAGEDOWN)
    plain = set(BOOK.talents) - {"Chronic Injury", *variants(BOOK, "Chronic Injury")}
    assert found >= {f"skill:{name}:1" for name in BOOK.skills} | {f"talent:{name}" for name in plain}
    assert found >= {f"buy:{item.name}" for item in BOOK.gear.values() if item.tier}


def test_what_is_refused_says_why_and_changes_nothing():
    player = open_list("example:hardcase")
    for presses, why in (
        (["attribute:STR:1"], "539 XP is 39 over the budget of 500"),
        (["attribute:CHA:-1"], "CHA is 2, and all start at 3"),
        (["tab:skills", "skill:Firearms: Rifles:1"], "the cap at creation is 4"),
        (["tab:talents", "talent:Field Medic"], "Field Medic needs Medicine: Field Care 3"),
        (["group:Taken", "talent:Slow Starter"], "514 XP is 14 over"),
        (["tab:gear", "pack:Pistol"], "No pack is worn"),
    ):
        assert why in do(player, *presses).reads().rpartition("That would break a rule")[2]
    assert player.top_screen.draft.sheet == BOOK.units["hardcase"]
    assert "Needs Medicine: Field Care 3" in do(player, "tab:talents").reads()


def test_a_second_unwieldy_weapon_goes_into_the_pack_and_weight_costs_ap():
    player = open_list("new:character", "tab:gear", "group:restricted", "buy:Anti-Material", "buy:LMG")
    assert "all but one must be packed" in player.reads()
    do(player, "buy:Heavy Assault Armour", "group:standard", "buy:Rucksack", *["buy:Sledge"] * 3)
    assert "3 | AP | 3 | SPRINT" in player.reads()
    do(player, "group:restricted", "buy:LMG")
    assert player.top_screen.draft.sheet.packed == ("LMG",)
    assert "LOAD: ENCUMBERED | 46 kg" in player.reads()
    assert "2 | AP | 1 | SPRINT" in player.reads()
    assert "LOAD: NORMAL | 45 kg" in do(player, "undo").reads()


def test_a_typed_file_shows_its_broken_rules_is_mended_and_keeps_its_other_keys(folder):
    (folder / "mine.toml").write_text(
        '# By hand\nname = "Brick"\nattributes = { str = 7 }\ntalents = ["athlete"]\nwounds = { torso = 2 }\n'
        'gear = ["reinforced vest", "Full Combat Armour", "Partial Combat Armour", "LMG"]\n'
        "spent = { LMG = 5 }\ncontamination = { soft = 1 }\n"
    )
    player = open_list()
    assert "Breaks 4 rules" in player.reads()
    do(player, "edit:mine.toml")
    assert all(each in player.reads() for each in ("STR is 7", "Athlete needs AGI 4", "too bulky"))
    do(player, "tab:profile", "attribute:STR:-1", "attribute:AGI:1", "tab:gear", "sell:Reinforced Vest")
    do(player, "sell:Full Combat Armour", "sell:LMG", "save")
    assert "tab:faults" not in ids(player)
    (sheet,) = own_units(BOOK).values()
    assert (sheet.wounds, sheet.contamination, violations(BOOK, sheet)) == (
        {Location.TORSO: 2},
        {"soft": 1},
        [],
    )
    assert price(BOOK, sheet).xp == 235
    assert (folder / "mine.toml").read_text().startswith("# By hand")


def test_unsaved_changes_are_asked_about_and_a_failed_save_keeps_them(home):
    (home / CHARACTERS).write_text("in the way")
    player = open_list("new:character", "attribute:INT:1", "back", "save")
    assert "It is not saved" in player.reads()
    (home / CHARACTERS).unlink()
    assert isinstance(do(player, "back", "save").top_screen, CharacterListScreen)
    [path] = own_units(BOOK)
    do(player, f"edit:{path.name}", "attribute:INT:1", "rename")
    player.send(Event(pygame.QUIT))
    assert "SAVE FIRST?" in player.reads()
    player.press("discard")
    assert player.top_screen is None
    assert [each.attributes for each in own_units(BOOK).values()] == [{Attribute.INT: 4}]


def test_files_are_copied_and_deleted_and_one_that_cannot_be_read_is_left_alone(folder):
    (folder / "jack-of-all-trades.toml").write_text(text := 'name = "J"\ngear = ["Rifel"]')
    write_unit(folder / "s.toml", BOOK.units["stitch"])
    player = open_list("example:jack", "save", "back", "copy:s.toml", "save", "back", "delete:s.toml")
    player.key(pygame.K_RETURN)
    assert (folder / "s.toml").exists()
    assert "gear: unknown gear 'Rifel'" in do(player, "delete:s.toml", "delete").reads()
    assert {path.stem: tomllib.loads(path.read_text())["name"] for path in folder.iterdir()} == {
        "jack-of-all-trades": "J",
        "jack-of-all-trades-2": "Jack of All Trades",
        "stitch-copy": "Stitch copy",
    }
    assert (folder / "jack-of-all-trades.toml").read_text() == text


def test_a_tiny_window_still_draws():
    player = open_list("new:frame")
    player.window.surface = pygame.display.set_mode((200, 100))
    player.send()
    assert "NEW FRAME" in player.reads()


def test_a_frame_keeps_to_its_tier():
    player = open_list("new:frame")
    for presses, why in (
        (["redundancy:legs:1"], "this tier has none"),
        (["tier:A-RIG", "attribute:STR:-1"], "STR is 13, and this tier has 14 to 18"),
        (["dr:head:1"], "The torso has the highest DR"),
        (
            ["dr:torso:1", "redundancy:legs:1", "jumps::1", "tab:quirks", "quirk:thermal-masking"],
            "1 to 4 quirks",
        ),
        (["quirk:eidolon-compensation"], "Only an Eidolon"),
        ([f"quirk:{each}" for each in list(Quirk)[1:5]], "at most 4"),
    ):
        assert why in do(player, *presses).reads().rpartition("That would break a rule")[2]
    do(player, "tab:weapons", "weapon:Medium Cannon", "save")
    (frame,) = own_units(BOOK).values()
    assert (frame.dr, frame.redundancy) == (Coverage(16, 17, 16, 16), Coverage(1, 0, 1, 2))
    assert (frame.gear, frame.jumps, len(frame.quirks), violations(BOOK, frame)) == (
        ("Medium Cannon",),
        3,
        4,
        [],
    )


def test_the_step_keys_change_the_figure_under_the_pointer_and_nothing_else():
    player = open_list("new:character", "tab:skills")
    for id, key in (
        ("skill:Stealth:0", pygame.K_EQUALS),
        ("skill:Stealth:-1", pygame.K_EQUALS),
        ("skill:Recon:1", pygame.K_EQUALS),
        ("skill:Recon:1", pygame.K_MINUS),
        ("undo", pygame.K_EQUALS),
    ):
        player.point(player.place_of(id))
        player.key(key)
    assert player.top_screen.draft.sheet.skills == {"Stealth": 2}


def test_the_list_opens_at_the_page_of_the_file_that_was_just_saved(folder):
    for number in range(12):
        write_unit(folder / f"{number}.toml", Sheet(f"A {number}"))
    player = open_list("new:character", "rename", "key:Z", "done", "save", "back")
    assert "2 of 2" in player.reads()
    assert "edit:z.toml" in ids(player)


def test_each_new_character_has_a_made_up_name_and_a_face_that_renaming_keeps():
    player = open_list("new:character")
    first = player.top_screen.draft.sheet
    assert first.name in _names() and first.looks.skin
    do(player, "rename", "key:E", "done", "save", "back", "new:character")
    assert [*own_units(BOOK).values()] == [replace(first, name="E")]


@pytest.mark.parametrize("hand", [Player.press, by_keyboard, by_pad])
def test_looks_and_a_callsign_are_edited_saved_and_undone(hand):
    player = open_list("example:hardcase")
    before, usual = player.top_screen.draft.sheet, filled_in("Hardcase", Looks())
    do(player, "looks", "callsign", "key:X", "done", "another-name", hand=hand)
    do(player, "skin:dark", "hair:pink", "colour:mint", "beard:1", "done", "save", hand=hand)
    [saved] = own_units(BOOK).values()
    assert saved.name in _names() and saved.callsign == "X" and "“X”" in player.reads()
    assert saved.looks.beard != usual.beard
    assert saved.looks == replace(
        usual, skin=Skin.DARK, hair=Hair.PINK, colour=OwnColour.MINT, beard=saved.looks.beard
    )
    assert do(player, "undo").top_screen.draft.sheet == before


def test_another_face_is_kept_only_by_done_and_an_untouched_sheet_stays_as_it_was():
    player = open_list("example:hardcase", "looks", "another-face", "back", "looks", "done")
    assert player.top_screen.draft.sheet == BOOK.units["hardcase"]
    sheet = do(player, "looks", "another-face", "done").top_screen.draft.sheet
    assert sheet.name == "Hardcase" and sheet.looks.hairstyle != filled_in("Hardcase", Looks()).hairstyle


@pytest.mark.parametrize("hand", [Player.press, by_keyboard, by_pad])
def test_the_suggested_step_is_taken_with_one_press(hand):
    player = open_list("new:character", "tab:gear", "buy:Pistol")
    assert "Next step: Pistols 1 for 3 XP" in player.reads()
    assert do(player, "next-step", hand=hand).top_screen.draft.sheet.skills == {"Firearms: Pistols": 1}


def test_a_skill_says_where_it_acts():
    player = open_list("new:character", "tab:skills")
    tips = {spot.id: spot.tip for spot, _ in player.layer.hotspots()}
    assert "It acts in battles." in tips["skill:Frame Operation: RIG:0"]
    assert "It acts in events or downtime." in tips["skill:Influence:0"]
    assert "It acts in battles, and in events or downtime." in tips["skill:Recon:0"]


@pytest.mark.parametrize("tab", ["profile", "talents", "gear"])
def test_a_legal_character_with_little_xp_left_shows_no_errors(tab, monkeypatch):
    colours, draw = set(), Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda *args, **more: (colours.update(args[5:6]), draw(*args, **more))[1]
    )
    player = open_list("example:hardcase", f"tab:{tab}")
    assert " more XP" in player.reads() and not player.top_screen.draft.broken_rules
    assert SECONDARY in colours and WARNING_TEXT not in colours
