import unicodedata
from itertools import combinations

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from game.api import Battle
from game.content.scenarios import load_scenario
from game.engine.scenario import Force, Wave
from game.files.reading import BadInput
from game.printing.aegis.sheet_layout import add_record
from game.printing.aegis.subject import SheetSubject
from game.printing.aegis.writing import write_sheets
from game.printing.blocks import Picture, Text, Tick
from game.printing.fonts import CAP_HEIGHT, width_of
from game.printing.handout import add_handout
from game.printing.pages import Pages
from game.printing.paper import MARGIN, Paper
from game.printing.roster import roster_of
from rules.aegis.book import open_book
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Equipment
from rules.aegis.terms import Attribute, Location, RigSystem, SystemCondition, Track

BOOK = open_book()
ITEMS = list(dict.fromkeys(e.name for e in BOOK.gear.values() if isinstance(e, Equipment) and not e.pack))
EVERYTHING = Sheet(
    "W" * 80,
    attributes={Attribute.FOR: 30},
    skills=dict.fromkeys(BOOK.skills, 3),
    talents=tuple(BOOK.talents),
    gear=tuple([*ITEMS, "Combat Exo", "LMG", *["Assault Rifle"] * 60][:60]),
)


def unit(id, **changes):
    return replace(BOOK.units[id], **changes)


def record(sheet, paper=Paper.A4):
    pages = Pages(paper)
    add_record(pages, SheetSubject.of(BOOK, sheet))
    return pages.finished()


def handout(id, only=None, paper=Paper.A4):
    pages = Pages(paper)
    add_handout(pages, load_scenario(id), only)
    return pages.finished()


def read(*pages):
    """A row at a time, with ☐ and ☒ for boxes."""
    marks = (mark for page in pages for _, _, mark in page.marks())
    return "".join(
        f" {each.text} " if isinstance(each, Text) else "☐☒"[each.crossed]
        for each in marks
        if isinstance(each, Text | Tick)
    ).replace("  ", " ")


def boxes(crossed, empty):
    return "☒" * crossed + "☐" * empty


def assert_tidy(pages, paper):
    width, height = (side - 2 * MARGIN + 0.01 for side in paper.size)
    for page in pages:
        bands = {}
        for x, y, mark in page.marks():
            if isinstance(mark, Text):
                em = mark.style.em
                box = x, y - CAP_HEIGHT * em, x + width_of(*mark), y + 0.15 * em, mark
            elif isinstance(mark, Tick):
                box = x, y, x + mark.size, y + mark.size, mark
            elif isinstance(mark, Picture):
                assert x + mark.width <= width and y + mark.height <= height
                continue
            else:
                continue
            assert box[0] >= -0.01 and box[1] >= 0 and box[2] <= width and box[3] <= height, box
            for column in range(int(box[0] // 12), int(box[2] // 12) + 1):
                for row in range(int(box[1] // 4), int(box[3] // 4) + 1):
                    bands.setdefault((column, row), []).append(box)
        for a, b in (pair for band in bands.values() for pair in combinations(band, 2)):
            across, down = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
            assert across < 0.01 or down < 0.01, (a, b)


def test_a_character_s_figures_are_summed():
    (page,) = record(unit("hardcase"))
    text = read(page)
    assert "AP 4 INITIATIVE d10+4 SPRINT CHARGES ☐☐☐☐☐" in text
    assert "Run 10 m for 1 AP (own TN +0 an AP, enemy TN +1)" in text
    assert f"2–5 Torso 4 ☐☐☐☐ 15 {boxes(0, 15)} 8 {boxes(0, 8)} Critical" in text
    assert "Assault Rifle AGI 5, Rifles 4, EquipMod 2 +11 4 + d8 2 15 14 14 17" in text
    assert "Full auto 3 AP, +4 TN, 8 rounds, 2d4 hit" in text
    assert "Unarmed STR 3, untrained +3 3 + d4 2 Melee, TN 16" in text
    assert "Tactics: CQB INT 3 +7" in text
    assert "Slow Starter Has 1 AP less in the first round." in text
    assert "13 kg: Normal Normal to 45 · Encumbered to 90 · Overloaded to 135" in text
    assert "Spent 499 of a starting 500 Banked 1 " in text
    assert "☐ 3 Hooked FOR 13 to go without" in text


def test_what_earlier_battles_left_is_crossed_off():
    veteran = unit(
        "sergeant",
        wounds={Location.TORSO: 17},
        wear={"Combat Armour + Helmet": {Location.TORSO: 3}},
        spent={"Assault Rifle": 41, "Frag Grenade": 1},
        sprints=2,
        contamination={Track.SOFT: 1},
    )
    text = read(*record(veteran))
    assert f"Torso 5 {boxes(3, 2)} 15 {boxes(15, 0)} 8 {boxes(2, 6)} " in text
    assert f"2 {boxes(0, 30)} 3 {boxes(11, 19)} 4 {boxes(30, 0)} " in text
    assert "Frag Grenade ×2 ☒☐" in text
    assert f"SPRINT CHARGES {boxes(2, 3)}" in text
    assert "Soft ☒ 1 Trace ☐ 2 Exposed" in text
    assert "Critical −2 +9 4 + d8" in text
    assert "☒" not in read(*record(unit("sergeant")))


def test_a_frame_has_its_systems_redundancy_and_mounts():
    worn = unit("a-rig", systems={RigSystem.COMMS: SystemCondition.OFFLINE}, rerouted={Location.LEFT_LEG: 1})
    text = read(*record(worn))
    assert "Comms Head 8–10 +16 ☒☒☐" in text
    assert "Reactor Torso 1–4 +19 ☐☐☐" in text
    assert "8 Left leg 18 ☒☐ 32" in text
    assert "+11 + rank 25 + d12 3 – 16 13 13 Fixed: left hardpoint" in text
    assert "life support at 28 and 14 left" in text
    assert "Siege Mode After a turn without moving, it has 2 more DR" in text


def test_one_pool_is_split_at_its_thresholds():
    vehicle = read(*record(unit("heavy-gun-platform", wounds={Location.TORSO: 5})))
    assert "3 ☒☒☒☒ Damaged" in vehicle and "1 ☒☐ Crippled" in vehicle and "0 ☐ Wrecked" in vehicle
    assert "Gunner Fires the vehicle's mount" in vehicle
    beast = read(*record(unit("wallbreaker", wounds={Location.TORSO: 83})))
    assert f"210 {boxes(70, 0)} Vengeful" in beast and f"140 {boxes(13, 57)} Slowed" in beast
    assert "Siege It has one pool" in beast


@pytest.mark.parametrize("paper", Paper)
def test_each_kind_fits_one_tidy_page(paper):
    for id in ("stitch", "eidolon", "i-rig", "hoverbike", "hover-apc", "elite-burrower", "wallbreaker"):
        pages = record(unit(id), paper)
        assert len(pages) == 1, id
        assert_tidy(pages, paper)


@pytest.mark.parametrize("paper", Paper)
def test_a_long_sheet_flows_on_and_loses_nothing(paper):
    pages = record(EVERYTHING, paper)
    assert_tidy(pages, paper)
    text = read(*pages)
    assert [name for name in (*BOOK.talents, *BOOK.skills, *ITEMS) if f" {name} " not in text] == []
    assert "W" * 80 in read(pages[0]).replace(" ", "")
    assert f" 2 of {len(pages)} " in read(pages[1])


def test_names_print_as_typed(tmp_path):
    name, path = "Zoë **<b>{nb}& Łódź", tmp_path / "sheet.pdf"
    names = [unicodedata.normalize("NFD", name), "Жуков"]
    write_sheets(path, BOOK, [unit("hoverbike", name=each) for each in names], Paper.LETTER)
    first, second = PdfReader(path).pages
    assert name in first.extract_text()
    assert "Жуков" in second.extract_text()
    assert (first.mediabox.width, first.mediabox.height) == pytest.approx((612, 792), abs=0.1)


def test_a_bad_unit_or_path_is_bad_input_and_keeps_the_old_file(tmp_path):
    path = tmp_path / "sheet.pdf"
    path.write_text("old")
    with pytest.raises(BadInput, match=r"Vega: gear: unknown gear 'Pistl'"):
        write_sheets(path, BOOK, [Sheet("Vega", gear=("Pistl",))])
    with pytest.raises(BadInput, match="no unit to print"):
        write_sheets(path, BOOK, [])
    with pytest.raises(BadInput, match="there is no folder"):
        write_sheets(tmp_path / "absent" / "sheet.pdf", BOOK, [unit("hoverbike")])
    assert path.read_text() == "old"


def test_a_handout_keeps_the_enemy_on_the_gm_s_pages():
    pages = handout("pearl-harvest", paper=Paper.LETTER)
    assert_tidy(pages, Paper.LETTER)
    secret = [" GM only " in read(page) for page in pages]
    assert secret == sorted(secret) and not secret[0]
    players, gm = read(*pages[: secret.index(True)]), read(*pages[secret.index(True) :])
    for public in ("Carry 2 × Veil Pearls off the field", "6 m round (24, 12)", "A1 Vega Sergeant (29, 31)"):
        assert public in players and public in gm
    for hidden in (" B1 ", "Director Spend 10 points", "Trigger at", "Dormant", "CHIMERA RECORD"):
        assert hidden in gm and hidden not in players


def test_a_handout_sums_a_machine_for_its_crew_and_shares_a_pack_s_sheet():
    text = read(*handout("the-wall"))
    assert "Light Autocannon Frame AGI 10, Rifles 2, EquipMod 2 +14 12 + d10" in text
    assert "☒ 2 Integrated" in text and "Aimed 3 AP, head +4 TN" in text
    assert "Driver Idris" in text
    assert text.count("CHIMERA RECORD") == 4
    assert text.count(f"Hunter HEAD {boxes(0, 11)} BODY {boxes(0, 32)} ") > 5


def test_a_handout_gives_each_written_wave_its_cue_and_numbers_its_units():
    setup, pages = load_scenario("the-wall"), Pages(Paper.A4)
    wave = Wave((Force("elite-pack-hunter", (44, 22), "Hunter", 7),), round=2, warning="More are behind it.")
    sides = setup.scenario.sides[0], replace(setup.scenario.sides[1], director=None, waves=(wave,))
    add_handout(pages, replace(setup, scenario=replace(setup.scenario, sides=sides)))
    text = read(*pages.finished())
    assert "Wave: round 2 “More are behind it.”" in text and "If they run out, it is a draw." in text
    assert f"Hunter 8 HEAD {boxes(0, 11)} BODY {boxes(0, 32)} " in text


def test_a_handout_names_units_as_the_battle_does():
    setup = load_scenario("iron-duel")
    posted = (each for side in setup.scenario.sides for each in roster_of(setup, side) if not each.wave)
    names = [one.name for each in posted for unit in each.units for one in (unit, *unit.crew)]
    assert sorted(names) == sorted(unit.name for unit in Battle(setup).view(None).units.values())
