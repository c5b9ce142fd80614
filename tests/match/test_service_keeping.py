from datetime import date
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.aegis.service.records import ServiceRecord
from game.content.aegis.soldier_records import (
    Soldier,
    SoldierRecords,
    read_soldier_records,
    update_soldier_records,
)
from game.content.save_format import read_save, write_save
from game.content.scenarios import load_scenario
from game.engine.commands import Concede
from game.engine.events import Attacked
from game.engine.match_config import MatchConfig
from game.engine.scenario import Lesson, LessonTask
from game.files.reading import BadInput
from game.match.aegis.service_keeping import keep_service, with_callsigns_and_scars
from game.match.match import Match
from rules.aegis.terms import Location
from tests.support.aegis_battle import of, setup
from tests.support.fought_battles import AGAINST_A_BOT, FRAIL, KILLER, fought, match_of, shipped, shoot
from tests.support.units import sheet


def win(**details):
    return match_of(shoot(shipped("a...m", a=KILLER, m=FRAIL, **details), "a", "m"))


def serving():
    return {each.name: each for each in read_soldier_records().serving}


def enrol(*soldiers):
    update_soldier_records(lambda _: SoldierRecords(serving=soldiers))


def marks(config):
    forces, sheets = config.setup.scenario.sides[0].forces, config.setup.sheets
    found = {each.name: (sheets[each.unit].callsign, sheets[each.unit].scars) for each in forces}
    return {name: each for name, each in found.items() if any(each)}


def test_each_battle_is_counted_once_and_only_for_a_persons_side():
    assert keep_service(win()).soldiers
    assert keep_service(win()).repeated
    keep_service(win(seed=1))
    assert {name: each.record for name, each in serving().items()} == {"a": ServiceRecord(2, 2, 2)}


def test_people_who_play_each_other_both_have_records():
    keep_service(win(sides={}))
    assert [(each.record.wins, each.scars) for each in serving().values()] == [
        (1, ()),
        (0, (Location.TORSO,)),
    ]


def edited():
    match = win()
    match.edited = True
    return match


def given_up():
    field = shipped("a#m")
    field.answer()
    field.apply(Concede("blue"))
    return match_of(field)


@pytest.mark.parametrize(
    "played",
    [
        lambda: win(source="contract:1"),
        lambda: win(source="mine.toml"),
        lambda: win(lessons=(Lesson(LessonTask.PLAY, "Play", "Go on."),)),
        edited,
        given_up,
    ],
)
def test_some_battles_are_not_recorded(played, home):
    assert not keep_service(played()).soldiers
    assert not (home / "soldiers.toml").exists()


def skirmish(source=""):
    """The player's own character is fielded twice, beside a ready-made soldier."""
    drawn = setup("ad..m .....", m=FRAIL, sides=AGAINST_A_BOT)
    blue, red = drawn.scenario.sides
    blue = replace(blue, units=(replace(blue.units[0], unit="own/kit", name=None, count=2), blue.units[1]))
    sheets = drawn.sheets | {"own/kit": replace(KILLER, name="Kit")}
    scenario = replace(drawn.scenario, sides=(blue, red))
    return MatchConfig.of(replace(drawn, scenario=scenario, sheets=sheets, source=source), seed=1)


def test_the_players_own_character_has_a_record_but_not_in_a_contract():
    for source in ("contract:1", ""):
        keep_service(fought(skirmish(source)))
    assert [(each.id, each.name, each.record.missions) for each in serving().values()] == [
        ("own/kit", "Kit", 1)
    ]
    enrol(Soldier("own/kit", "Kit", "Owl"))
    assert marks(with_callsigns_and_scars(skirmish())) == {None: ("Owl", ())}
    assert not marks(with_callsigns_and_scars(skirmish("contract:1")))


def test_a_callsign_is_earned_once_and_kept_with_its_reason():
    enrol(Soldier("shipped:a", "a", record=ServiceRecord(kills=99)))
    [news] = keep_service(win()).soldiers.values()
    [later] = keep_service(win(seed=1)).soldiers.values()
    assert news.callsign and not later.callsign
    assert (serving()["a"].callsign, serving()["a"].reason) == (
        news.callsign,
        "Has killed 100 enemies in all.",
    )


def test_a_death_goes_in_the_memorial_and_the_name_starts_afresh():
    enrol(Soldier("shipped:d", "d", "Owl", scars=(Location.HEAD,), record=ServiceRecord(missions=4)))
    keep_service(match_of(shoot(shipped("ad...m", d=FRAIL, m=KILLER), "m", "d").until_round(3)))
    [fallen] = read_soldier_records().fallen
    assert (fallen.name, fallen.callsign, fallen.scars, fallen.record.missions) == (
        "d",
        "Owl",
        (Location.HEAD,),
        5,
    )
    assert (fallen.fate, fallen.date) == ("Killed at Test by an enemy Test.", date.today().isoformat())
    keep_service(match_of(shoot(shipped("ad...m", d=sheet(FOR=20), seed=1), "a", "m")))
    assert (serving()["d"].callsign, serving()["d"].record.missions) == ("", 1)


def test_marks_go_on_one_of_two_who_share_a_sheet_and_come_off_after_a_death(tmp_path):
    enrol(Soldier("shipped:Okafor", "Okafor", "Owl", scars=(Location.HEAD,)))
    plain = MatchConfig.of(load_scenario("stalker-in-the-stacks"), seed=1)
    marked = with_callsigns_and_scars(plain)
    assert marks(marked) == {"Okafor": ("Owl", (Location.HEAD,))}
    assert with_callsigns_and_scars(marked) == marked
    write_save(tmp_path / "a.save", Match(marked).save())
    assert marks(read_save(tmp_path / "a.save").config) == marks(marked)
    enrol()
    assert with_callsigns_and_scars(marked) == plain


def test_a_marked_soldier_fights_as_before_and_keeps_their_record():
    enrol(Soldier("shipped:Vega", "Vega", "Owl", scars=tuple(Location)[:6], record=ServiceRecord(missions=3)))
    plain = MatchConfig.of(load_scenario("first-contact"), seed=1)
    before, after = fought(plain), fought(with_callsigns_and_scars(plain))
    rolls = [
        [(each.dice, each.tn) for each in of(Attacked, match.battle.history())] for match in (before, after)
    ]
    assert rolls[0] == rolls[1] != []
    keep_service(after)
    records = read_soldier_records()
    assert [
        each.record.missions for each in (*records.serving, *records.fallen) if each.callsign == "Owl"
    ] == [4]


@pytest.mark.parametrize("damage", ["serving = [", "[[serving]]\nname = 3\n"])
def test_a_damaged_file_is_named_and_left_as_it_is(home, damage):
    (path := home / "soldiers.toml").write_text(damage)
    for use in (lambda: keep_service(win()), lambda: with_callsigns_and_scars(skirmish())):
        with pytest.raises(BadInput, match=r"soldiers\.toml.*The file is unchanged"):
            use()
    assert path.read_text() == damage


def test_the_example_in_the_docs_is_read(home):
    page = (Path(__file__).parents[2] / "docs" / "soldiers.md").read_text("utf-8")
    (home / "soldiers.toml").write_text(page.split("```toml")[1].split("```")[0], "utf-8")
    assert (serving()["Vega"].record.kills, read_soldier_records().fallen[0].record.missions) == (7, 10)
