"""A campaign keeps each mission's grade, and pays for its bonuses."""

from msgspec.structs import replace

from game.campaign.saves import CampaignSave, encode_campaign, read_campaign_save
from game.engine.scenario import Bonus, BonusKind, Goal, Objective
from game.grid.cells import Area
from tests.support.campaign import Fight, company, with_bonuses
from tests.support.units import sheet

BONUSES = Bonus(BonusKind.UNHARMED), Bonus(BonusKind.ELIMINATE)


def test_a_win_keeps_its_grade_and_pays_for_each_bonus_that_is_met(tmp_path):
    run = with_bonuses(company(sheet("Pistol"), mission={"pay": 30, "bonus_pay": 7}), *BONUSES)
    heading, *lines = (line.text for line in Fight(run).end().lines)
    assert (heading, run.state.scrip) == ("Test: won, Silver", 37)
    assert {"Bonus met: Keep everyone standing. It pays 7 scrip.", "Bonus missed: Drop 1 enemy."} <= {*lines}
    (path := tmp_path / "trek.campaign").write_bytes(encode_campaign(CampaignSave(run.state)))
    assert [each.grade for each in read_campaign_save(path).state.results] == ["silver"]


def test_a_defeat_has_no_grade_and_no_pay():
    run = with_bonuses(company(sheet("Pistol")), *BONUSES)
    Fight(run).end(won=False)
    assert (run.state.results[0].grade, run.state.scrip) == (None, 0)


def test_an_extract_bonus_never_asks_for_more_than_were_sent():
    leave = (Objective(Goal.EXTRACT, area=Area(20, 0, 2, 2)),)
    run = with_bonuses(company(*[sheet("Pistol")] * 3), Bonus(BonusKind.EXTRACT, count=3), objectives=leave)
    [row] = Fight(run, 0, 1).view("blue").bonuses
    assert (row.need, row.state) == (2, "open")


def test_a_member_never_passes_for_a_bonuses_target():
    run = with_bonuses(company(sheet("Pistol")), replace(BONUSES[0], target="A"))
    assert [unit.name for unit in Fight(run).view("blue").allies] == ["A II"]
