import msgspec
import pytest

from game.aegis.service.callsigns import earned_callsign
from game.aegis.service.deeds import Deeds
from game.aegis.service.feats import FeatKind, feats
from game.aegis.service.records import NOTABLE_LINES, Fallen, NotableLine, ServiceRecord, with_mission
from rules.aegis.terms import Location

FRESH = ServiceRecord()
BUSY = Deeds(kills={"Stalker": 1, "Pack Hunter": 1}, rescued=("Wren",), wounds=(Location.HEAD,))


def test_a_record_sums_its_missions_and_notes_only_what_stands_out():
    record = with_mission(with_mission(FRESH, BUSY, "Undercut", won=True), Deeds(), "The Wall", won=False)
    assert record == ServiceRecord(2, 1, 2, 1, 1, (NotableLine("Undercut", "Saved Wren."),))


def test_a_record_keeps_only_its_latest_lines():
    record = FRESH
    for number in range(NOTABLE_LINES + 2):
        record = with_mission(record, BUSY, str(number), won=True)
    assert [int(line.mission) for line in record.notable] == list(range(2, NOTABLE_LINES + 2))


def test_the_stored_keys_stay_as_they_are():
    record = {"missions": 1, "wins": 1, "kills": 2, "rescues": 1, "wounds": 1}
    record["notable"] = [{"mission": "Undercut", "text": "Saved Wren."}]
    fallen = {"name": "Vega", "callsign": "Owl", "scars": ["head"], "fate": "Died.", "record": record}
    assert msgspec.convert(fallen, Fallen).record == with_mission(FRESH, BUSY, "Undercut", won=True)
    assert msgspec.convert({}, ServiceRecord) == FRESH


@pytest.mark.parametrize(
    ("record", "deeds", "reason"),
    [
        (FRESH, Deeds(rescued=("Wren", "Ilse", "Moss")), "Saved Wren, Ilse and Moss."),
        (FRESH, Deeds(giant_kills=1), "Brought down a Frame or a Behemoth."),
        (FRESH, Deeds(longest_odds=0.05), "Killed with an attack whose chance to hit was 5%."),
        (ServiceRecord(kills=40), BUSY, "Has killed 42 enemies in all."),
    ],
)
def test_a_callsign_says_what_earned_it(record, deeds, reason):
    assert earned_callsign(record, deeds, (), 1).reason == reason


def test_an_ordinary_battle_earns_none_and_nor_do_the_dead():
    assert earned_callsign(FRESH, BUSY, (), 1) is None
    assert earned_callsign(FRESH, Deeds(giant_kills=1, died=True), (), 1) is None


def test_the_seed_chooses_a_callsign_and_none_is_given_twice():
    deeds, taken = Deeds(giant_kills=1), []
    assert earned_callsign(FRESH, deeds, (), 1) == earned_callsign(FRESH, deeds, (), 1)
    assert len({earned_callsign(FRESH, deeds, (), seed).name for seed in range(9)}) > 1
    while callsign := earned_callsign(FRESH, deeds, taken, 1):
        assert callsign.name not in taken
        taken.append(callsign.name)
    assert len(taken) > 3


def test_every_kind_of_feat_has_callsigns_of_its_own():
    rows = [feat.row for feat in feats(Deeds())]
    names = [name for row in rows for name in row.callsigns]
    assert len(rows) == len(FeatKind) and len(set(names)) == len(names)
