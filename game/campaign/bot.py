"""A bot for the time between battles. It reads what a player can, and gives the same orders."""

from collections.abc import Iterator
from contextlib import suppress

from game.campaign import downtime_scenes, market, mission_setup, orders, stop_events
from game.campaign.campaign_run import CampaignRun
from game.campaign.orders import Chore, Order
from game.campaign.state import Member
from rules.aegis.chimera.form_abilities import PEARLS
from rules.aegis.health.addiction import DEPENDENT
from rules.aegis.progression import downtime
from rules.aegis.schema.tables import Armour, Equipment, Weapon
from rules.aegis.terms import VITALS, Attribute, Bulk, Track
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.muster import muster
from rules.dice import SeededDice
from rules.names import RuleError

RESERVE = 20
"""The scrip that it keeps back for ammunition."""
BENCHED = 0.45
"""It leaves behind anyone whose head or torso has less than this share left."""
SHOPPING = ("Helmet", "Partial Combat Armour")
WANTED_TALENTS = ("Double Tap", "Overwatch")
WANTED_PEOPLE = 7


def decide(campaign_run: CampaignRun) -> Order:
    """The first of its wishes that is allowed. The last of them always is."""
    for order in _wishes(campaign_run):
        with suppress(RuleError):
            campaign_run.preview(order)
            return order
    raise RuleError("There is nothing to decide")


def _wishes(campaign_run: CampaignRun) -> Iterator[Order]:
    state = campaign_run.state
    if state.event:
        yield from _answers(campaign_run)
        return
    yield from _care(campaign_run)
    yield from _quartermaster(campaign_run)
    for id in state.people:
        yield from _training(campaign_run, id)
    dice = SeededDice(state.seed, "steward", len(state.legs))
    mission = state.missions[dice.roll(len(state.missions)) - 1]
    squad = pick_squad(campaign_run, mission)
    campaign = state.definition.campaign
    last = campaign.stops[campaign.missions[mission].won].ending
    for id in (id for id in squad if state.members[id].person):
        habits = state.members[id].habits
        needed = [name for name, each in habits.items() if each.level >= DEPENDENT and not each.quitting]
        tonics = [kit.name for kit in campaign_run.transaction().kits(lambda item: item.drug)] if last else []
        yield from (orders.Use(id, name) for name in (*needed, *tonics))
    yield orders.Embark(mission, squad)
    yield orders.Forfeit(mission)


def _answers(campaign_run: CampaignRun) -> Iterator[Order]:
    """Blind to what a choice brings, it likes a trait or a tool, then a good chance, then a quiet life."""
    event, scores = campaign_run.state.event, {}
    assert event is not None
    for index, choice in enumerate(event.choices):
        with suppress(RuleError):
            attempt = stop_events.approach(campaign_run.transaction(), event, choice).attempt
            scores[index] = (
                attempt.check.chance if attempt else 1 if choice.needs else 0.55
            ) - choice.cost / 100
    yield from (orders.AnswerEvent(index) for index in sorted(scores, key=lambda index: -scores[index]))


def _care(campaign_run: CampaignRun) -> Iterator[Order]:
    state = campaign_run.state
    people = {id: muster(campaign_run.book, each.sheet) for id, each in state.people.items()}
    for id, member in state.people.items():
        yield from [orders.Flush(id)] * (people[id].body.stage(Track.SOFT) > 1)
        yield from (
            orders.Quit(id, name) for name, habit in member.habits.items() if habit.level >= DEPENDENT
        )
    stages = {track: sum(who.body.stage(track) for who in people.values()) for track in Track}
    held = [each.held for each in state.people.values()]
    needs = {
        Chore.INFIRMARY: sum(
            3 * (1 - _health(who)) + bool(who.body.out(who.body.locations)) for who in people.values()
        ),
        Chore.SURGERY: sum(1.5 * len(downtime.mangled(who)) for who in people.values()),
        Chore.WORKSHOP: sum(
            0.3 if each.person else 2 + 3 * each.wrecked
            for each in state.present.values()
            if downtime_scenes.needs_repair(each)
        ),
        Chore.DECON: 0.3 * stages[Track.SOFT] + sum(map(bool, held)),
        Chore.HARD_TREATMENT: stages[Track.HARD] + sum(map(bool, held)),
        Chore.GET_CLEAN: 1,
        Chore.SCAVENGE: 0.1,
    }
    yield from (orders.Spend(chore) for chore in sorted(needs, key=lambda chore: -needs[chore]))


def _quartermaster(campaign_run: CampaignRun) -> Iterator[Order]:
    state, book = campaign_run.state, campaign_run.book
    yield from (orders.Stow(id, PEARLS) for id, each in state.people.items() if PEARLS in each.sheet.gear)
    for index, piece in enumerate(state.stores):
        takers = [id for id, each in state.people.items() if _wants(campaign_run, each, piece.name)]
        yield from (orders.Issue(id, index) for id in takers if not piece.broken)
    for index, piece in enumerate(state.stores):
        item = book.gear[piece.name]
        yield from [orders.Sell(index)] * (not (isinstance(item, Equipment) and (item.remedies or item.drug)))
    yield from (orders.Restock(id) for id in reversed(state.present))
    yield from (
        orders.Hire(index) for index in range(len(state.stop.recruits) * (len(state.people) < WANTED_PEOPLE))
    )
    for name in (name for name in SHOPPING if state.scrip >= market.price(book, name) + RESERVE):
        yield from [orders.Buy(name)] * any(
            _wants(campaign_run, each, name) for each in state.people.values()
        )
    if len(campaign_run.transaction().kits(lambda item: item.trauma)) < 1:
        yield orders.Buy("Trauma Kit")


def _wants(campaign_run: CampaignRun, member: Member, name: str) -> bool:
    """Armour for somewhere bare, a gun if it has none, or a grenade or a kit that it lacks."""
    item, who = campaign_run.book.gear[name], muster(campaign_run.book, member.sheet)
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


def _training(campaign_run: CampaignRun, id: int) -> Iterator[Order]:
    """A pilot puts the Frame's gun before their own."""
    state, book = campaign_run.state, campaign_run.book
    flown = [
        each
        for each, member in state.present.items()
        if not member.person and mission_setup.pilots(book, state, each, [id])
    ]
    yield from (orders.BuyOff(id, name) for name in state.members[id].sheet.talents)
    for each in (*flown, id):
        if skill := muster(book, state.members[each].sheet).loadout.in_hand.weapon.skill:
            yield orders.Train(id, skill)
    yield orders.Raise(id, Attribute.FOR)
    yield from (orders.Learn(id, name) for name in WANTED_TALENTS)


def _health(who: Combatant) -> float:
    return min(who.body[location].share for location in VITALS)


def pick_squad(campaign_run: CampaignRun, mission: str) -> tuple[int, ...]:
    """The Frames that have pilots, then the best shots who are well enough."""
    state, book = campaign_run.state, campaign_run.book
    fit = {
        id: muster(book, each.sheet)
        for id, each in state.present.items()
        if not mission_setup.unfit(book, each)
    }
    people = [id for id in fit if state.members[id].person]
    well = [id for id in people if _health(fit[id]) >= BENCHED] or people

    def merit(id: int) -> float:
        who = fit[id]
        aim = who[Attribute.AGI] + who.character.rank(who.loadout.in_hand.weapon.skill or "")
        return (aim + who[Attribute.FOR] + who.body[VITALS[1]].dr) * _health(who) - 3 * who.body.out(
            who.body.locations
        )

    squad: list[int] = []
    teams = [[id, *mission_setup.pilots(book, state, id, people)[:1]] for id in fit if id not in people]
    for extra in [*teams, *([id] for id in sorted(well, key=merit, reverse=True))]:
        with suppress(RuleError):
            mission_setup.crews(book, state, mission, [*squad, *extra])
            squad += extra
    return tuple(squad)
