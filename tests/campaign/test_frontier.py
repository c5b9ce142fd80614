"""The generated campaign. Print the bots' figures with `-m soak -n 0 -s`."""

from functools import cache, partial

import pytest
from msgspec.structs import replace

from game.aegis.ruleset import AEGIS
from game.campaign import between_battles_bot, orders, stop_events
from game.campaign.autoplay import play_campaign
from game.campaign.campaign_run import CampaignRun
from game.campaign.contract_choice import Policy
from game.campaign.definition import Choice, ChoiceResult, Ending
from game.campaign.finished_runs import read_finished_runs, record_finished_run, score
from game.campaign.loading import load_campaign
from game.campaign.saves import CampaignSave, encode_campaign, read_campaign_save
from game.campaign.transaction import joining_sheet
from game.content.shipped import shipped_campaigns
from game.contracts.terms import Kind
from game.engine.battle import Battle
from game.files.reading import BadInput
from game.lab.workers import cores, map_in_workers
from rules.aegis.terms import Availability, Location
from tests.support.frontier import FRONTIER, begun, finish, offering, past_events, terms_of
from tests.support.soaks import overlaps, rate, sized


def test_a_seed_gives_one_run_and_another_seed_another():
    one, again, other = begun(1).state, past_events(CampaignRun.begin(FRONTIER, 1)).state, begun(2).state
    assert one == again
    for part in (
        lambda state: [each.name for each in state.members],
        lambda state: [each.sheet.looks for each in state.members],
        lambda state: [each.name for each in state.definition.campaign.stops.values()],
        lambda state: [each.scenario.name for each in state.definition.setups.values()],
    ):
        assert part(one) != part(other)


def test_it_has_thirty_events_and_three_companies_with_a_frame_a_vehicle_and_neither():
    assert len(FRONTIER.campaign.events) >= 30
    kinds = [{each.sheet.kind for each in begun(start=start).state.members} for start in range(3)]
    assert kinds == [{"character"}, {"character", "frame"}, {"character", "vehicle"}]


def test_a_stop_offers_three_kinds_and_more_risk_leaves_more_behind():
    campaign_run = begun()
    offered = [terms_of(campaign_run, id) for id in campaign_run.state.missions]
    assert len({each.kind for each in offered}) == 3
    assert offered[0].odds < offered[1].odds < offered[2].odds
    assert offered[0].undone.pressure < offered[2].undone.pressure


def test_the_contracts_left_undone_raise_the_pressure_and_that_strengthens_the_enemy():
    campaign_run = begun()
    first, *left = (terms_of(campaign_run, id) for id in campaign_run.state.missions)
    before = campaign_run.state.pressure
    finish(campaign_run, campaign_run.state.missions[0])
    state = campaign_run.state
    assert state.consequences == ((first.won, *(each.undone for each in left)),)
    assert state.pressure == before + 1 + first.won.pressure + sum(each.undone.pressure for each in left)
    assert terms_of(campaign_run, state.missions[0]).odds > first.odds
    assert len(state.definition.setups) == 1 + 3


def test_a_rescue_that_is_won_brings_a_recruit_and_one_that_is_lost_keeps_recruits_away():
    for won in (True, False):
        campaign_run, id = offering(Kind.RESCUE)
        saved = terms_of(campaign_run, id).won.joins.name
        report = finish(campaign_run, id, won)
        assert [campaign_run.state.members[each].name for each in report.joined] == [saved] * won
        assert bool(campaign_run.state.stop.recruits) is won


@pytest.mark.parametrize(("won", "market"), [(True, Availability.RARE), (False, None)])
def test_an_escort_decides_the_next_market(won, market):
    campaign_run, id = offering(Kind.ESCORT)
    finish(campaign_run, id, won)
    assert campaign_run.state.stop.market is market


def test_a_dangerous_salvage_recovers_a_machine_to_keep():
    campaign_run, id = offering(Kind.SALVAGE)
    (joined,) = finish(campaign_run, id).joined
    assert campaign_run.state.present[joined].sheet.machine


def test_the_finale_has_the_allies_that_were_won_and_the_quarry_that_was_left():
    campaign_run, id = offering(Kind.HOLD)
    finish(campaign_run, id)
    while campaign_run.state.missions != ["finale"]:
        past_events(campaign_run)
        finish(
            campaign_run, next(each for each in campaign_run.state.missions if not each.startswith("hunt"))
        )
    state = campaign_run.state
    scenario = state.definition.setups["finale"].scenario
    allies, enemies = (
        {it.name for each in state.all_consequences if (it := getattr(each, part))}
        for part in ("ally", "enemy")
    )
    assert allies and allies == {each.name for each in scenario.sides[0].units} - {None}
    assert enemies and enemies == {each.name for side in scenario.sides[1:] for each in side.forces}
    assert all(name in scenario.briefing for name in allies | enemies)
    finish(past_events(campaign_run), "finale")
    assert campaign_run.state.ending is Ending.WON and score(campaign_run.state) > 1000


def test_a_vehicle_saves_a_scene_goes_on_a_mission_and_keeps_its_damage():
    campaign_run = begun(start=2)
    mission, truck = campaign_run.state.missions[0], 0
    transaction = campaign_run.transaction()
    transaction.update_sheet(truck, wounds={Location.TORSO: 3})
    campaign_run.state = transaction.state
    squad = between_battles_bot.pick_squad(campaign_run, mission)
    report = finish(campaign_run, mission)
    state = campaign_run.state
    assert (
        truck in squad
        and not report.lost
        and state.members[truck].sheet == report.before.members[truck].sheet
    )
    assert state.scenes == state.stop.scenes + 1


def test_a_run_goes_on_from_its_save_as_it_would_have(tmp_path):
    campaign_run = begun()
    finish(campaign_run, campaign_run.state.missions[1])
    (path := tmp_path / "a.campaign").write_bytes(encode_campaign(CampaignSave(campaign_run.state)))
    resumed = CampaignRun(read_campaign_save(path).state)
    for each in (campaign_run, resumed):
        finish(past_events(each), each.state.missions[0])
    assert resumed.state == campaign_run.state


def test_every_choice_of_every_event_can_be_made():
    base = begun(start=2).state
    made = 0
    for id, event in FRONTIER.campaign.events.items():
        for index, choice in enumerate(event.choices):
            if not choice.needs:
                CampaignRun(replace(base, pending_events=(id,))).apply(orders.AnswerEvent(index))
                made += 1
    assert made > 90


def test_a_choice_says_what_is_at_stake_where_the_company_could_know():
    win, lose = ChoiceResult(scrip=30, pressure=-1), ChoiceResult(wounds={Location.HEAD: 2}, scrip=-5)
    assert stop_events.stakes(Choice("a", "Recon", success=win, failure=lose)) == (
        "scrip and less pressure",
        "scrip and a wound",
    )
    assert stop_events.stakes(Choice("a", success=win)) == ("+30 scrip, −1 pressure", "")
    assert stop_events.stakes(Choice("a", success=win, blind=True)) == ("", "")


def test_each_policy_picks_its_contract():
    campaign_run = begun()
    picked = {}
    for policy in Policy:
        trial = CampaignRun(campaign_run.state)
        while not trial.state.active_mission:
            trial.apply(between_battles_bot.decide(trial, policy))
        picked[policy] = campaign_run.state.definition.campaign.missions[trial.state.active_mission.mission]
        assert Battle(trial.config().setup, 1, ruleset=AEGIS).to_act
    offered = [campaign_run.state.definition.campaign.missions[id] for id in campaign_run.state.missions]
    assert picked[Policy.SAFEST] == offered[0] and picked[Policy.RICHEST].pay == max(
        each.pay for each in offered
    )


def test_a_finished_run_is_listed_once_and_a_damaged_list_is_left_alone(home):
    campaign_run = begun()
    while not campaign_run.state.ending:
        past_events(campaign_run).apply(orders.Forfeit(campaign_run.state.missions[0]))
    for _ in range(2):
        record_finished_run(campaign_run.state)
    (run,) = read_finished_runs()
    assert (run.company, run.ending, run.missions, run.wins) == ("The Line Company", Ending.LOST, 3, 0)
    (path := home / "finished-campaigns.toml").write_text("runs = 3")
    with pytest.raises(BadInput):
        record_finished_run(campaign_run.state)
    assert path.read_text() == "runs = 3"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('ending = "won"', 'ending = "lost"', "none has ending = 'won'"),
        ("threats = [", "threats = [" + "[1], " * 7, "need 11 places"),
        ('allies = [{ unit = "bandit" }]', 'allies = [{ unit = "i-rig" }]', "an ally is a person"),
        ("recall = {", 'company = [{ unit = "medic" }]\nrecall = {', "'company' or else 'companies'"),
    ],
)
def test_a_frontier_that_could_not_be_played_is_refused(tmp_path, old, new, words):
    (path := tmp_path / "mine.toml").write_text(
        shipped_campaigns()["frontier"].read_text("utf-8").replace(old, new), "utf-8"
    )
    with pytest.raises(BadInput, match=words):
        load_campaign(str(path))


@cache
def completed(policy):
    ends = map_in_workers(
        partial(play_campaign, FRONTIER, policy=policy), range(1, 1 + sized(50, 1)), cores()
    )
    return rate(each.ending is Ending.WON for each in ends)


@pytest.mark.soak
def test_the_veteran_completes_some_runs_and_does_best_by_weighing_the_contracts():
    weighing = completed(Policy.WEIGH)
    others = {each: completed(each) for each in sized((Policy.SAFEST, Policy.RICHEST), ())}
    print(f"\nweigh {weighing.value:.0%}", *(f"{policy} {each.value:.0%}" for policy, each in others.items()))
    assert overlaps(weighing, 0.25, 0.6)
    assert all(each.value < weighing.value for each in others.values())


def test_a_recruit_joins_with_the_face_that_was_shown():
    campaign_run = CampaignRun(replace(begun().state, scrip=999))
    people = {
        index: sheet
        for index, each in enumerate(campaign_run.state.stop.recruits)
        if not (sheet := joining_sheet(campaign_run.state, each)).machine
    }
    assert len({each.looks for each in people.values()}) == len(people)
    campaign_run.apply(orders.Hire(index := min(people)))
    assert campaign_run.state.members[-1].sheet == people[index]


def test_a_frame_s_pilot_takes_one_of_the_five_places_and_a_driver_does_not():
    def people_sent(start):
        campaign_run = begun(start=start)
        squad = between_battles_bot.pick_squad(campaign_run, campaign_run.state.missions[0])
        return sum(campaign_run.state.members[id].person for id in squad), len(squad)

    assert [people_sent(start) for start in range(3)] == [(5, 5), (5, 6), (6, 7)]


def test_a_contract_that_helps_the_last_fight_pays_less_than_one_that_does_not():
    def pay(kind):
        campaign_run, id = offering(kind)
        return campaign_run.state.definition.campaign.missions[id].pay

    assert max(map(pay, (Kind.HOLD, Kind.SABOTAGE, Kind.RESCUE, Kind.SALVAGE))) < pay(Kind.ESCORT) / 2
