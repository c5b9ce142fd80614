"""From a finished battle back to the company: who came back and how, the spoils, and the XP."""

from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from msgspec.structs import astuple, replace

from game.aegis.components import AegisEntity
from game.aegis.events import Credited
from game.campaign import addiction, travel
from game.campaign.mission_setup import PREFIX
from game.campaign.transaction import CampaignTransaction, CheckAttempt, need
from game.engine.battle import Battle
from game.engine.events import Attacked, Event
from rules.aegis.actions import item_use, turns
from rules.aegis.actions.checks import Check
from rules.aegis.chimera.form_abilities import PEARLS
from rules.aegis.health import drugs, injury, medicine
from rules.aegis.health.body import Life
from rules.aegis.health.conditions import drops
from rules.aegis.machines import overclock_hardware
from rules.aegis.progression import inventory
from rules.aegis.progression.inventory import Piece
from rules.aegis.terms import Condition, Location, RigSystem, Track
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.lasting_effects import unmarked
from rules.aegis.units.loadout import Kit
from rules.names import RuleError
from rules.terms import Modifier


def conclude(transaction: CampaignTransaction, battle: Battle) -> None:
    active_mission, outcome = transaction.state.active_mission, battle.outcome
    need(active_mission and outcome, "No mission has just ended")
    assert active_mission is not None and outcome is not None
    scenario, mission = (
        battle.setup.scenario,
        transaction.state.definition.campaign.missions[active_mission.mission],
    )
    won, entities = (
        outcome.winner == scenario.sides[0].id,
        cast(tuple[AegisEntity, ...], battle.snapshot().state.entities),
    )
    transaction.note(f"{scenario.name}: {'won' if won else 'lost'}", heading=True)
    ours = {
        int(each.identity.sheet.removeprefix(PREFIX)): (unit, each)
        for unit, each in enumerate(entities, 1)
        if each.identity and each.identity.sheet.startswith(PREFIX)
    }
    returned = {id: _combatant(entity) for id, (_, entity) in ours.items()}
    before = transaction.state.members
    for id, who in returned.items():
        _come_back(transaction, id, who, won)
    facility = transaction.state.definition.campaign.stops[
        travel.destination(transaction, active_mission.mission, won)
    ].facility
    for id, who in returned.items():
        if who.body.life is Life.DYING and not _saved(transaction, id, who, facility):
            returned[id] = who = who.with_body(life=Life.DEAD)
        if who.character.person and who.body.life is Life.DEAD:
            _bury(transaction, id, f"Died at {scenario.name}", won)
    for id in (id for id in returned if id in transaction.state.people):
        for name in drugs.taken(returned[id]):
            if name not in before[id].sheet.dosed:
                addiction.after_dose(transaction, id, name)
    _cravings(transaction, list(returned.values()))
    if won:
        _spoils(transaction, mission.pay, [*map(Piece, mission.salvage), *_left_lying(transaction, entities)])
    history = battle.history()
    # Nobody learns from a field that they leave before a shot is fired.
    for id in transaction.state.people if won or any(isinstance(each, Attacked) for each in history) else ():
        deeds = list(_deeds(returned[id], _bodies(transaction, id, ours), history)) if id in ours else []
        _award(transaction, id, id in ours, won, mission.milestone, deeds)
    travel.move_on(transaction, active_mission.mission, won)


def _combatant(entity: AegisEntity) -> Combatant:
    assert entity.character and entity.body and entity.loadout
    return Combatant(entity.character, entity.body, entity.loadout, frame=entity.frame)


def _come_back(transaction: CampaignTransaction, id: int, who: Combatant, won: bool) -> None:
    member = transaction.member(id)
    if who.frame and who.frame.systems.pushed:
        who = overclock_hardware.broken(who)
    sheet, spare = inventory.after_battle(transaction.book, member.sheet, who)
    transaction.update(id, sheet=sheet, resting=False)
    transaction.store(spare)
    if item_use.count(who, PEARLS) > member.sheet.gear.count(PEARLS) and not transaction.state.stop.ward:
        transaction.change(tainted=True)
    if who.body.stage(Track.HARD) > member.sheet.contamination.get(Track.HARD, 0):
        transaction.update(id, certified=False, clear_days=0)
    gutted = drops(transaction.book, Location.TORSO, who.body[Location.TORSO])
    if who.frame and (gutted or who.frame.systems.actual(RigSystem.REACTOR) >= Condition.OFFLINE):
        transaction.update(id, sheet=replace(unmarked(sheet), spent=sheet.spent), wrecked=True)
        transaction.update(id, lost="" if won else "Left as a wreck")
        transaction.note(f"{member.name} is a wreck, and is {'hauled along' if won else 'left behind'}.")
    elif not (who.frame or who.conscious) and transaction.who(id).conscious:
        # Someone can fall with HP to spare, as by failing a Critical check.
        transaction.mark(id, wounds=sheet.wounds | {Location.TORSO: sum(who.body[Location.TORSO].full)})


def _saved(transaction: CampaignTransaction, id: int, patient: Combatant, facility: bool) -> bool:
    """Each round left on the clock is a try, by the best medic who is awake, while the kits last."""
    name = transaction.member(id).name
    while patient.body.life is Life.DYING and (tries := _medics(transaction, patient, facility)):
        attempt, kit = max(tries, key=lambda each: each[0].check.chance)
        transaction.use(kit, attempt.member)
        if transaction.passes(attempt, f"for {name}"):
            return True
        patient = injury.tick(patient)
    return False


def _medics(
    transaction: CampaignTransaction, patient: Combatant, facility: bool
) -> list[tuple[CheckAttempt, str]]:
    tries = []
    for id in transaction.awake():
        medic = turns.start_turn(transaction.book, transaction.who(id))
        for kit in transaction.kits(lambda item: item.trauma):
            with suppress(RuleError):
                handed = medic.with_loadout(kits=(Kit(kit, kit.supply),)).with_turn(
                    ap=transaction.book.core.ap.equipment
                )
                _, check = medicine.treat(transaction.book, handed, patient, facility=facility)
                tries.append((CheckAttempt(id, check), kit.name))
    return tries


def _bury(transaction: CampaignTransaction, id: int, fate: str, gear_recovered: bool) -> None:
    member = transaction.member(id)
    transaction.update(id, lost=fate)
    transaction.note(f"{member.name} is dead.")
    sheet = member.sheet
    for name, packed in [*((each, True) for each in sheet.packed), *((each, False) for each in sheet.gear)]:
        sheet, piece = inventory.take_off(transaction.book, sheet, name, packed)
        transaction.store([piece] * gear_recovered)


def _cravings(transaction: CampaignTransaction, squad: list[Combatant]) -> None:
    """The triggers are seeing a comrade fall, and seeing one use."""
    stress = any(who.character.person and not who.conscious for who in squad)
    seen = {name for who in squad for name in drugs.taken(who)}
    for id, member in transaction.state.people.items():
        for name in member.habits:
            if stress or name in seen:
                addiction.crave(transaction, id, name)


def _left_lying(transaction: CampaignTransaction, entities: tuple[AegisEntity, ...]) -> list[Piece]:
    """Gear that was dropped is picked up again. Pearls have to be carried out."""
    items = (each.thing.item for each in entities if each.thing and each.thing.item)
    return [
        inventory.piece_of(transaction.book, item) for item in items if transaction.book.gear[item.name].tier
    ]


def _spoils(transaction: CampaignTransaction, pay: int, salvage: list[Piece]) -> None:
    state = transaction.state
    transaction.store(salvage)
    transaction.change(
        scrip=state.scrip + pay, tainted=state.tainted or (bool(salvage) and not state.stop.ward)
    )
    if pay:
        transaction.note(f"The contract pays {pay} scrip.")
    if salvage:
        transaction.note(f"Salvage: {', '.join(each.name for each in salvage)}.")


def _bodies(
    transaction: CampaignTransaction, id: int, ours: dict[int, tuple[int, AegisEntity]]
) -> dict[int, AegisEntity]:
    """Someone's own entity, and that of the Frame that they set out in."""
    assert transaction.state.active_mission is not None
    return dict(ours[each] for each in ours if id in (each, transaction.state.active_mission.crews.get(each)))


def _deeds(who: Combatant, bodies: dict[int, AegisEntity], history: list[Event]) -> Iterator[str]:
    """What stands in for the triggers that a GM would notice (SRD §8, Earning XP)."""
    if any(isinstance(each, Attacked) and each.unit in bodies and each.critical for each in history):
        yield "a critical roll"
    credited = {name for each in history if getattr(each, "unit", None) in bodies for name in _cited(each)}
    burdens = {
        each.trait: each.name for each in who.character.talents if each.xp < 0 and each.name in credited
    }
    yield from (f"{name} came into play" for name in burdens.values())
    platforms = (each.character.platform for each in bodies.values() if each.character)
    if who.body.lace.merged_rounds and any(each and each.eidolon for each in platforms):
        yield "Merge with an Eidolon"


def _cited(event: Event) -> list[str]:
    """The names of what made a difference to it."""
    if isinstance(event, Credited):
        return [event.talent]
    fields = [each.bonuses + each.modifiers if isinstance(each, Check) else each for each in astuple(event)]
    return [
        part.label
        for each in fields
        if isinstance(each, tuple)
        for part in each
        if isinstance(part, Modifier)
    ]


def _award(
    transaction: CampaignTransaction, id: int, went: bool, won: bool, milestone: bool, deeds: list[str]
) -> None:
    awards = transaction.book.career.awards
    base = (
        ("a win", awards.most) if went and won else ("the mission" if went else "keeping camp", awards.least)
    )
    reasons = [base, *[("a milestone", awards.milestone)] * (won and milestone)]
    reasons += [(deed, awards.trigger) for deed in deeds]
    transaction.update(id, missions=transaction.member(id).missions + went)
    transaction.award(id, sum(xp for _, xp in reasons), ", ".join(why for why, _ in reasons))
