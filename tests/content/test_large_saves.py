"""Whatever the game writes, it can read back."""

import base64
import io
import random
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image

from game.api import Battle
from game.campaign import orders
from game.campaign.campaign_run import CampaignRun
from game.campaign.loading import load_campaign
from game.campaign.saves import read_campaign_save
from game.content.replays import Replay, read_replay, write_replay
from game.content.save_format import read_save, write_save
from game.content.scenarios import load_scenario
from game.engine.match_config import MatchConfig
from game.files.player_folder import CAMPAIGN_SAVE, SAVES, newest_first
from game.files.reading import MAX_BYTES, BadInput
from game.match.campaign_save_file import CampaignSaveFile
from game.match.match import Match
from game.skirmish.battle_setup import skirmish_config
from game.skirmish.random_forces import default_skirmish
from tests.support.examples import edit
from tests.support.units import BOOK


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
    campaign_run = CampaignRun.begin(load_campaign("trek.toml"))
    for order in (orders.AnswerEvent(1), orders.Embark("raid", (0,))):
        campaign_run.apply(order)
    CampaignSaveFile(campaign_run).write(battle := Match(campaign_run.config()).save())
    (path,) = newest_first(SAVES, CAMPAIGN_SAVE)
    assert path.read_text("utf-8").count(picture) == 1
    stored = read_campaign_save(path)
    assert (stored.state, stored.battle.config, stored.battle.snapshot) == (
        campaign_run.state,
        battle.config,
        battle.snapshot,
    )


def test_a_save_and_a_replay_may_be_larger_than_a_typed_file(monkeypatch):
    monkeypatch.setattr("game.files.reading.MAX_BYTES", 5000)
    setup = load_scenario("raid.toml")
    write_save(save := Path("a.save"), Match(MatchConfig.of(setup)).save())
    write_replay(replay := Path("a.jsonl"), Replay.of(setup, 0, Battle(setup).steps))
    assert min(save.stat().st_size, replay.stat().st_size) > 5000
    assert read_save(save).config.setup == read_replay(replay).header.setup == setup


@pytest.mark.parametrize("read", [read_save, read_replay, read_campaign_save])
def test_a_huge_file_that_is_no_record_of_play_is_still_refused(read):
    with Path("huge").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(BadInput, match="larger than the limit"):
        read(Path("huge"))


def test_a_skirmish_on_a_map_with_the_longest_name_can_be_resumed():
    Path("long.toml").write_text(f"name = '{'N' * 80}'\nterrain = '''\n" + ("." * 40 + "\n") * 20 + "'''")
    skirmish = replace(default_skirmish(BOOK), map=str(Path("long.toml").absolute()))
    write_save(Path("a.save"), Match(skirmish_config(BOOK, skirmish)).save())
    assert read_save(Path("a.save")).config.setup.map.name == "N" * 80
