import pytest
from msgspec.structs import replace

from game.aegis.character_files import own_units, read_draft, write_unit
from game.aegis.prices import curve_price, fielded, unit_price
from game.content.new_file_names import free_path
from game.files.player_folder import CHARACTERS
from game.files.reading import BadInput
from game.skirmish.own_units import with_own
from rules.aegis.book import open_book
from rules.aegis.schema.sheet import Sheet
from rules.aegis.terms import Attribute, Location

BOOK = open_book()
EXAMPLE_BUILDS = ("hardcase", "cascade", "stitch", "jack")


@pytest.fixture
def folder(home):
    (home / CHARACTERS).mkdir()
    return home / CHARACTERS


def test_every_ready_made_character_and_frame_reads_back_as_it_was_written():
    sheets = [sheet for sheet in BOOK.units.values() if sheet.kind in ("character", "frame")]
    worn = {"Partial Combat Armour": {Location.TORSO: 2}}
    sheets.append(replace(BOOK.units["hardcase"], name='Zoë "K" \\ 李', wear=worn, wounds={Location.HEAD: 1}))
    paths = {}
    for sheet in sheets:
        write_unit(path := free_path(CHARACTERS, sheet.name), sheet)
        paths[path] = sheet
    assert own_units(BOOK) == paths


def test_a_file_is_tidy_and_two_of_one_name_get_a_file_each(folder):
    vega = Sheet("Vega", attributes={Attribute.AGI: 5}, skills={"Firearms: Rifles": 4}, gear=("Helmet",))
    for _ in range(2):
        write_unit(free_path(CHARACTERS, vega.name), vega)
    assert {path.name for path in folder.iterdir()} == {"vega.toml", "vega-2.toml"}
    assert (folder / "vega.toml").read_text().splitlines() == [
        'name = "Vega"',
        "attributes = { AGI = 5 }",
        'skills = { "Firearms: Rifles" = 4 }',
        'gear = ["Helmet"]',
    ]


def test_a_typed_file_keeps_its_comments(folder):
    path = folder / "typed.toml"
    path.write_text('# Mine\nname = "Ash"  # for now\nGEAR = ["smg"]\n[skills]\n# Sneaky\nStealth = 2\n')
    sheet = replace(read_draft(BOOK, path), talents=("Ghost",))
    write_unit(path, sheet)
    assert own_units(BOOK) == {path: sheet}
    assert sheet.gear == ("SMG",)
    assert all(comment in path.read_text() for comment in ("# Mine", "# for now", "# Sneaky"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name = ", "not valid TOML"),
        ('name = "A"\ngear = ["Rifel"]', "did you mean"),
        ('name = "A"\nform = "Stalker"', "only characters and Frames"),
        ('name = "A"\nminiature = "x"', "unknown miniature"),
        ('name = "A"\npacked = ["Pistol"]', "no pack is worn"),
    ],
)
def test_a_file_that_cannot_be_used_gives_its_cause(folder, text, cause):
    (folder / "a.toml").write_text(text)
    (error,) = own_units(BOOK).values()
    assert isinstance(error, BadInput)
    assert cause in str(error)


@pytest.mark.parametrize(("kind", "mean", "worst"), [("character", 0.14, 0.5), ("frame", 0.12, 0.22)])
def test_the_curve_under_the_prices_fits_the_listed_costs(kind, mean, worst):
    units = [unit for unit in BOOK.costs if BOOK.units[unit].kind == kind and unit not in EXAMPLE_BUILDS]
    curve = {unit: round(curve_price(BOOK, fielded(BOOK, BOOK.units[unit]))) for unit in units}
    errors = [abs(curve[unit] / BOOK.costs[unit] - 1) for unit in units]
    assert sum(errors) / len(errors) <= mean and max(errors) <= worst


def test_the_pricing_stays_near_the_listed_costs_and_prices_the_example_builds():
    builds = EXAMPLE_BUILDS
    assert [unit_price(BOOK, BOOK.units[unit]) for unit in builds] == [BOOK.costs[unit] for unit in builds]
    for kind, mean, worst in (("character", 0.22, 0.75), ("frame", 0.12, 0.22)):
        units = [unit for unit in BOOK.costs if BOOK.units[unit].kind == kind and unit not in builds]
        errors = [abs(unit_price(BOOK, BOOK.units[unit]) / BOOK.costs[unit] - 1) for unit in units]
        assert sum(errors) / len(errors) <= mean
        assert max(errors) <= worst
        assert all(unit_price(BOOK, BOOK.units[unit]) >= 0.8 * BOOK.costs[unit] for unit in units)


def test_only_a_trained_pilot_who_fits_is_offered_in_a_frame(folder):
    cascade = BOOK.units["cascade"]
    write_unit(folder / "a.toml", cascade)
    write_unit(folder / "b.toml", replace(cascade, gear=()))
    write_unit(folder / "c.toml", replace(cascade, skills={}))
    (folder / "d.toml").write_text("unreadable")
    frames = ("quad-rig", "scout-rig", "line-rig", "eidolon")
    assert set(with_own(BOOK).costs) - set(BOOK.costs) == {
        *("own/a", "own/b", "own/c"),
        *(f"own/a+{frame}" for frame in frames),
    }
