from msgspec.structs import replace

from game.api import Battle, load_scenario
from game.skirmish import random_forces
from game.skirmish.battle_setup import named_setup, skirmish_config
from game.skirmish.people import people_of, with_soldier
from game.skirmish.scenario_export import save_as_scenario
from rules.aegis.book import open_book
from rules.looks import Hair, Looks

BOOK = open_book()
FRAME = next(unit for unit in BOOK.costs if BOOK.units[unit].platform)
SKIRMISH = (
    replace(random_forces.default_skirmish(BOOK), budget=max(BOOK.skirmish.budgets))
    .with_roster(0, units=("rifleman", "rifleman", FRAME, "medic"))
    .with_roster(1, units=("rifleman", "pack-hunter", "pack-hunter"))
)


def identities(setup):
    return [unit.identity for unit in Battle(setup, seed=1).view(None).units.values()]


def names(skirmish):
    return [[each.name for each in side] for side in people_of(BOOK, skirmish)]


def test_people_and_crews_get_names_of_their_own_and_the_rest_keep_theirs():
    fielded = identities(skirmish_config(BOOK, SKIRMISH).setup)
    people = [who for who in fielded if who.role]
    assert [who.name for who in people] == [name for side in names(SKIRMISH) for name in side]
    assert len({who.name for who in people}) == 5 and all(who.name.isalpha() for who in people)
    assert people[0].byline == "Rifleman"
    assert {who.group for who in fielded if not who.role} == {BOOK.units[FRAME].name, "Pack Hunter"}


def test_recruiting_or_renaming_one_renames_nobody_else():
    before = names(SKIRMISH)[0]
    assert names(SKIRMISH.with_roster(0, units=(*SKIRMISH.rosters[0].units, "gunner")))[0][:-1] == before
    first = people_of(BOOK, SKIRMISH)[0][0]
    assert names(with_soldier(SKIRMISH, 0, replace(first, name="Zed")))[0] == ["Zed", *before[1:]]


def test_an_exported_scenario_keeps_names_callsigns_and_looks():
    skirmish = SKIRMISH
    for index, soldier in enumerate(people_of(BOOK, SKIRMISH)[0]):
        edited = replace(soldier, name=f'Zoë "{index}"', callsign="Ace", looks=Looks(hair=Hair.PINK))
        skirmish = with_soldier(skirmish, 0, edited)
    loaded = identities(load_scenario(str(save_as_scenario(BOOK, skirmish, "Named"))))
    assert loaded == identities(named_setup(BOOK, skirmish))
    assert [who.looks.hair for who in loaded if who.callsign == "Ace"] == [Hair.PINK] * 4
