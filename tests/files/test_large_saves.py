"""Whatever the game writes, it can read back."""

import base64
import io
import random
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image

from game.battle.battle import Battle
from game.battle.seating import Seating
from game.campaign import orders
from game.campaign.journey import Journey
from game.campaign.saves import read_journey
from game.files.campaigns import load_campaign
from game.files.reading import MAX_BYTES, BadInput
from game.files.replays import Replay, read_replay, write_replay
from game.files.saves import read_save, write_save
from game.files.scenarios import load_scenario
from game.files.skirmish.building import seat
from game.files.skirmish.forces import usual_skirmish
from game.files.storage import JOURNEY, SAVES, newest_first
from game.ui.diary import Diary
from game.ui.match import Match
from tests.cast import BOOK
from tests.files.examples import edit


def test_a_campaigns_shared_map_is_stored_once():
    file = io.BytesIO()
    Image.frombytes("L", (400, 400), random.Random(1).randbytes(160_000)).save(file, "PNG")
    picture = base64.b64encode(file.getvalue()).decode()
    edit("yard.toml", "theme =", f"picture = '{picture}'\ntheme =")
    edit("trek.toml", '["raid"]', '["raid", "two", "three"]')
    more = "".join(
        f'{id} = {{ scenario = "raid.toml", won = "home", lost = "ditch" }}\n' for id in ("two", "three")
    )
    edit("trek.toml", "[missions]\n", f"[missions]\n{more}")
    journey = Journey.begin(load_campaign("trek.toml"))
    for order in (orders.Choose(1), orders.Embark("raid", (0,))):
        journey.apply(order)
    Diary(journey).write(battle := Match(journey.seating()).save())
    (path,) = newest_first(SAVES, JOURNEY)
    assert path.read_text("utf-8").count(picture) == 1
    stored = read_journey(path)
    assert (stored.state, stored.battle.seating, stored.battle.snapshot) == (
        journey.state,
        battle.seating,
        battle.snapshot,
    )


def test_a_save_and_a_replay_may_be_larger_than_a_typed_file(monkeypatch):
    monkeypatch.setattr("game.files.reading.MAX_BYTES", 5000)
    setup = load_scenario("raid.toml")
    write_save(save := Path("a.save"), Match(Seating.of(setup)).save())
    write_replay(replay := Path("a.jsonl"), Replay.of(setup, 0, Battle(setup).steps))
    assert min(save.stat().st_size, replay.stat().st_size) > 5000
    assert read_save(save).seating.setup == read_replay(replay).header.setup == setup


@pytest.mark.parametrize("read", [read_save, read_replay, read_journey])
def test_a_huge_file_that_is_no_record_of_play_is_still_refused(read):
    with Path("huge").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(BadInput, match="larger than the limit"):
        read(Path("huge"))


def test_a_skirmish_on_a_map_with_the_longest_name_can_be_resumed():
    Path("long.toml").write_text(f"name = '{'N' * 80}'\nterrain = '''\n" + ("." * 40 + "\n") * 20 + "'''")
    skirmish = replace(usual_skirmish(BOOK), map=str(Path("long.toml").absolute()))
    write_save(Path("a.save"), Match(seat(BOOK, skirmish)).save())
    assert read_save(Path("a.save")).seating.setup.map.name == "N" * 80
