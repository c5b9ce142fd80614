import pytest

from game.aegis.service.records import Fallen, NotableLine, ServiceRecord
from game.content.aegis.soldier_records import Soldier, SoldierRecords, update_soldier_records
from game.ui import routes
from rules.aegis.terms import Location
from tests.support.input_devices import Keyboard, Pad
from tests.support.player import Player

pytestmark = pytest.mark.usefixtures("unpainted")
RECORD = ServiceRecord(5, 4, 12, 1, 7, (NotableLine("Undercut", "Saved Wren."),))
SERVING = (
    Soldier("shipped:Moss", "Moss", record=ServiceRecord(1, wounds=33)),
    Soldier(
        "shipped:Vega", "Vega", "Owl", "leader", scars=(Location.HEAD,), reason="It was dark.", record=RECORD
    ),
)
FALLEN = (
    Fallen("Wren", fate="Died at Undercut.", date="2027-01-03"),
    Fallen("Ilse", "Doc", fate="Died at The Wall.", record=RECORD, date="2027-01-04"),
)


def opened(player):
    routes.roll_of_honour(player.window)
    player.send()
    return player


def test_the_longest_serving_and_the_latest_dead_come_first_with_their_records():
    update_soldier_records(lambda _: SoldierRecords(serving=SERVING, fallen=FALLEN))
    player = opened(Player())
    for words in (
        "Vega “Owl” | 5 missions · 12 kills · 1 rescue | Moss",
        "VEGA | “OWL” | It was dark.",
        "5 | MISSIONS | 4 | WINS | 12 | KILLS | 1 | RESCUES | 7 | WOUNDS | Scarred on the head.",
        "UNDERCUT | Saved Wren.",
    ):
        assert words in player.reads()
    player.press("tab:memorial")
    assert "2027-01-04 | Died at The Wall. | Wren" in player.reads() and "ILSE | “DOC”" in player.reads()


@pytest.mark.parametrize(
    ("device", "tab", "enter", "back"), [(Keyboard, "Tab", "Enter", "Esc"), (Pad, "RB", "A", "B")]
)
def test_keys_and_a_pad_reach_everything(device, tab, enter, back):
    update_soldier_records(lambda _: SoldierRecords(serving=SERVING, fallen=FALLEN))
    player = opened(device())
    player.hit("Down")
    player.hit(*player.routes()["entry:1"], enter)
    assert "33 | WOUNDS" in player.reads()
    player.hit(tab)
    assert "Died at Undercut." in player.reads()
    player.hit(back)
    assert routes.title.leads_to(player.top_screen)


def test_an_empty_roll_says_how_to_fill_it_and_a_damaged_file_is_named(home):
    assert "Nobody has a record yet." in opened(Player()).reads()
    (home / "soldiers.toml").write_text("serving = [")
    assert "soldiers.toml" in opened(Player()).reads()
