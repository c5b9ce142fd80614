"""This bot plays the time between battles. It reads what a player can, and gives the same orders."""

from collections.abc import Iterator
from contextlib import suppress

from game.campaign import contract_choice, downtime_scenes, market, mission_setup, orders, stop_events
from game.campaign.campaign_run import CampaignRun
from game.campaign.contract_choice import Policy
from game.campaign.orders import DowntimeActivity, Order
from game.campaign.state import Member
from rules.aegis.chimera.form_abilities import PEARLS
from rules.aegis.health.addiction import DEPENDENT
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.progression import downtime
from rules.aegis.schema.tables import Armour, Equipment, Weapon
from rules.aegis.terms import VITALS, Attribute, Bulk, Track
from rules.aegis.units.combatant import Combatant
from rules.dice import SeededDice
from rules.names import RuleError

SCRIP_RESERVE = 20
"""It keeps this much scrip back for ammunition."""
MIN_HEALTH = 0.45
"""It leaves behind anyone whose head or torso has less than this share left."""
WANTED_ARMOUR = ("Helmet", "Partial Combat Armour")
WANTED_ON_A_FRONTIER = ("Frag Grenade",)
"""A frontier pays well enough to keep everyone in these."""
WANTED_TALENTS = ("Double Tap", "Overwatch")
WANTED_PEOPLE = 7


def decide(campaign_run: CampaignRun, policy: Policy = Policy.WEIGH) -> Order:
    """Return the first candidate order that is allowed. The last of them always is."""
    for order in _candidate_orders(campaign_run, policy):
        with suppress(RuleError):
            campaign_run.preview(order)
            return order
    raise RuleError("There is nothing to decide")


def _candidate_orders(campaign_run: CampaignRun, policy: Policy) -> Iterator[Order]:
    state = campaign_run.state
    if state.event:
        yield from _event_answers(campaign_run)
        return
    yield from _downtime_orders(campaign_run)
    yield from _gear_orders(campaign_run)
    for id in state.people:
        yield from _training_orders(campaign_run, id)
    mission = _choose_mission(campaign_run, policy)
    squad = pick_squad(campaign_run, mission)
    campaign = state.definition.campaign
    is_finale = campaign.stops[campaign.missions[mission].won].ending
    for id in (id for id in squad if state.members[id].person):
        histories = state.members[id].drug_histories
        needed = [name for name, each in histories.items() if each.level >= DEPENDENT and not each.quitting]
        stimulants = (
            [kit.name for kit in campaign_run.transaction().available_kits(lambda item: item.drug)]
            if is_finale
            else []
        )
        yield from (orders.TakeDose(id, name) for name in (*needed, *stimulants))
    yield orders.Embark(mission, squad)
    yield orders.Forfeit(mission)


def _choose_mission(campaign_run: CampaignRun, policy: Policy) -> str:
    """Weigh a frontier's contracts. Among written missions, take any."""
    state = campaign_run.state
    if state.definition.campaign.missions[state.missions[0]].contract:
        points = sum(
            contract_choice.points_of(campaign_run, id)
            * _health(build_combatant(campaign_run.book, state.members[id].sheet))
            for id in pick_squad(campaign_run, state.missions[0])
        )
        return contract_choice.choose(campaign_run, policy, points)
    # The name is part of the seed, so changing it changes the missions that are chosen.
    dice = SeededDice(state.seed, "steward", len(state.results))
    return state.missions[dice.roll(len(state.missions)) - 1]


def _event_answers(campaign_run: CampaignRun) -> Iterator[Order]:
    """Rank the choices, blind to what they bring: a trait or a tool, then a good chance, then no check."""
    event, scores = campaign_run.state.event, {}
    assert event is not None
    for index, choice in enumerate(event.choices):
        with suppress(RuleError):
            attempt = stop_events.approach(campaign_run.transaction(), event, choice).attempt
            scores[index] = (
                attempt.check.chance if attempt else 1 if choice.needs else 0.55
            ) - choice.cost / 100
    yield from (orders.AnswerEvent(index) for index in sorted(scores, key=lambda index: -scores[index]))


def _downtime_orders(campaign_run: CampaignRun) -> Iterator[Order]:
    state = campaign_run.state
    people = {id: build_combatant(campaign_run.book, each.sheet) for id, each in state.people.items()}
    for id, member in state.people.items():
        if people[id].body.stage(Track.SOFT) > 1:
            yield orders.UseRadFlush(id)
        yield from (
            orders.QuitDrug(id, name)
            for name, history in member.drug_histories.items()
            if history.level >= DEPENDENT
        )
    stages = {track: sum(who.body.stage(track) for who in people.values()) for track in Track}
    held = [each.held for each in state.people.values()]
    needs = {
        DowntimeActivity.INFIRMARY: sum(
            3 * (1 - _health(who)) + bool(who.body.out(who.body.locations)) for who in people.values()
        ),
        DowntimeActivity.SURGERY: sum(1.5 * len(downtime.mangled(who)) for who in people.values()),
        DowntimeActivity.WORKSHOP: sum(
            0.3 if each.person else 2 + 3 * each.wrecked
            for each in state.present.values()
            if downtime_scenes.needs_repair(each)
        ),
        DowntimeActivity.DECON: 0.3 * stages[Track.SOFT] + sum(map(bool, held)),
        DowntimeActivity.HARD_TREATMENT: stages[Track.HARD] + sum(map(bool, held)),
        DowntimeActivity.GET_CLEAN: 1,
        DowntimeActivity.SCAVENGE: 0.1,
    }
    yield from (
        orders.SpendScene(activity) for activity in sorted(needs, key=lambda activity: -needs[activity])
    )


def _gear_orders(campaign_run: CampaignRun) -> Iterator[Order]:
    state, book = campaign_run.state, campaign_run.book
    yield from (orders.Stow(id, PEARLS) for id, each in state.people.items() if PEARLS in each.sheet.gear)
    for index, piece in enumerate(state.stores):
        takers = [id for id, each in state.people.items() if _wants(campaign_run, each, piece.name)]
        yield from (orders.Issue(id, index) for id in takers if not piece.broken)
    for index, piece in enumerate(state.stores):
        item = book.gear[piece.name]
        if not (isinstance(item, Equipment) and (item.remedies or item.drug)):
            yield orders.SellItem(index)
    yield from (orders.Restock(id) for id in reversed(state.present))
    if len(state.people) < WANTED_PEOPLE:
        sheets = (state.definition.sheets[each.unit] for each in state.stop.recruits)
        yield from (orders.Hire(index) for index, sheet in enumerate(sheets) if not sheet.machine)
    wanted = (*WANTED_ARMOUR, *(WANTED_ON_A_FRONTIER if state.definition.campaign.frontier else ()))
    for name in (name for name in wanted if state.scrip >= market.price(book, name) + SCRIP_RESERVE):
        if any(_wants(campaign_run, each, name) for each in state.people.values()):
            yield orders.BuyItem(name)
    if not campaign_run.transaction().available_kits(lambda item: item.trauma):
        yield orders.BuyItem("Trauma Kit")


def _wants(campaign_run: CampaignRun, member: Member, name: str) -> bool:
    """Return whether this is armour for somewhere bare, a first gun, or a grenade or kit that is lacking."""
    item, who = campaign_run.book.gear[name], build_combatant(campaign_run.book, member.sheet)
    if isinstance(item, Armour):
        covered = [each for each in who.body.locations if item.dr.at(each)]
        bare = not any(who.body[each].layers for each in covered)
        return bare and not (item.bulk is Bulk.HEAVY and who.loadout.laced)
    if isinstance(item, Weapon):
        return not item.melee and all(each.weapon.melee for each in who.loadout.weapons)
    useful = isinstance(item, Equipment) and (
        (item.blast and not item.planted) or item.trauma or item.protections
    )
    return bool(useful) and name not in member.sheet.gear


def _training_orders(campaign_run: CampaignRun, id: int) -> Iterator[Order]:
    """Yield the advances to try. A pilot puts the Frame's gun before their own."""
    state, book = campaign_run.state, campaign_run.book
    piloted = [
        each
        for each, member in state.present.items()
        if member.sheet.platform and mission_setup.pilots(book, state, each, [id])
    ]
    yield from (orders.BuyOffTalent(id, name) for name in state.members[id].sheet.talents)
    for each in (*piloted, id):
        if skill := build_combatant(book, state.members[each].sheet).loadout.in_hand.weapon.skill:
            yield orders.TrainSkill(id, skill)
    yield orders.RaiseAttribute(id, Attribute.FOR)
    yield from (orders.LearnTalent(id, name) for name in WANTED_TALENTS)


def _health(who: Combatant) -> float:
    return min(who.body[location].share for location in VITALS)


def pick_squad(campaign_run: CampaignRun, mission: str) -> tuple[int, ...]:
    """Return the Frames that have pilots, then the best shots who are well enough.

    A vehicle goes only if someone is left over to drive it.
    """
    state, book = campaign_run.state, campaign_run.book
    fit = {
        id: build_combatant(book, each.sheet)
        for id, each in state.present.items()
        if not mission_setup.unfit_reason(book, each)
    }
    people = [id for id in fit if state.members[id].person]
    well = [id for id in people if _health(fit[id]) >= MIN_HEALTH] or people

    def merit(id: int) -> float:
        who = fit[id]
        aim = who[Attribute.AGI] + who.character.rank(who.loadout.in_hand.weapon.skill or "")
        return (aim + who[Attribute.FOR] + who.body[VITALS[1]].dr) * _health(who) - 3 * who.body.out(
            who.body.locations
        )

    squad: list[int] = []
    frames = sorted(
        (id for id in fit if state.members[id].sheet.platform), key=lambda id: -fit[id].body[VITALS[1]].dr
    )
    teams = [[id, *mission_setup.pilots(book, state, id, people)[:1]] for id in frames]
    ranked = sorted(well, key=merit, reverse=True)
    drives = [[id, ranked[-1]] for id in fit if state.members[id].sheet.vehicle and ranked]
    for extra in [*teams, *([id] for id in ranked), *drives]:
        with suppress(RuleError):
            mission_setup.crews(book, state, mission, [*squad, *extra])
            squad += extra
    return tuple(squad)
