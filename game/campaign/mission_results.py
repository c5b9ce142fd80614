"""A finished battle is carried back to the company: who came back and how, the spoils, and the XP."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from game.aegis.components import AegisEntity
from game.aegis.service.deeds import deeds
from game.aegis.service.exploits import final_entities
from game.aegis.service.records import fate_of
from game.campaign import addiction, experience, service, travel
from game.campaign.mission_report import MissionReport
from game.campaign.mission_setup import MEMBER_SHEET_PREFIX
from game.campaign.state import CampaignState
from game.campaign.transaction import CampaignTransaction, CheckAttempt, require
from game.engine.battle import Battle
from game.engine.bonus_progress import BonusProgress
from game.engine.events import Attacked
from rules.aegis.actions import initiative_and_ap, item_use
from rules.aegis.chimera.form_abilities import PEARLS
from rules.aegis.health import drugs, injury, medicine
from rules.aegis.machines import overclock_hardware
from rules.aegis.mustering.lasting_effects import without_lasting_effects
from rules.aegis.progression import inventory
from rules.aegis.progression.inventory import StoredItem
from rules.aegis.terms import Location, RigSystem, SystemCondition, Track
from rules.aegis.units.body import Life
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.conditions import drops
from rules.aegis.units.loadout import Kit
from rules.names import RuleError


def conclude(transaction: CampaignTransaction, battle: Battle) -> MissionReport:
    before, done = transaction.state, deeds(battle)
    active_mission, outcome = transaction.state.active_mission, battle.outcome
    require(active_mission and outcome, "No mission has just ended")
    assert active_mission is not None and outcome is not None
    scenario, campaign = battle.setup.scenario, transaction.state.definition.campaign
    mission, won = campaign.missions[active_mission.mission], outcome.winner == scenario.sides[0].id
    entities = final_entities(battle)
    view = battle.view(scenario.sides[0].id)
    verdict = f"won, {view.grade.label}" if view.grade else "won" if won else "lost"
    transaction.log(f"{scenario.name}: {verdict}", heading=True)
    ours = {
        int(each.identity.sheet.removeprefix(MEMBER_SHEET_PREFIX)): (unit, each)
        for unit, each in entities.items()
        if each.identity and each.identity.sheet.startswith(MEMBER_SHEET_PREFIX)
    }
    returned = {id: _combatant(entity) for id, (_, entity) in ours.items()}
    for id, who in returned.items():
        _record_condition(transaction, id, who, won)
    facility = campaign.stops[travel.destination(transaction, active_mission.mission, won)].facility
    for id, who in returned.items():
        if (
            who.character.person
            and who.body.life is Life.DYING
            and not _try_to_stabilise(transaction, id, who, facility)
        ):
            returned[id] = who = who.with_body(life=Life.DEAD)
        if who.character.person and who.body.life is Life.DEAD:
            _record_death(transaction, id, fate_of(done[ours[id][0]], scenario.name).rstrip("."), won)
    for id in (id for id in returned if id in transaction.state.people):
        for name in drugs.taken(returned[id]):
            if name not in before.members[id].sheet.dosed:
                addiction.after_dose(transaction, id, name)
    _trigger_cravings(transaction, list(returned.values()))
    salvage = (
        [*map(StoredItem, mission.salvage), *_dropped_gear(transaction, entities.values())] if won else []
    )
    if won:
        _collect_spoils(transaction, mission.pay, salvage)
        _pay_bonuses(transaction, view.bonuses, mission.bonus_pay)
    honours = {
        id: service.record_deeds(transaction, id, done[unit], scenario.name, won)
        for id, (unit, _) in ours.items()
        if unit in done
    }
    history, awards = battle.history(), {}
    # Nobody learns from a field that they leave before a shot is fired.
    for id in transaction.state.people if won or any(isinstance(each, Attacked) for each in history) else ():
        went = id in ours
        triggers = (
            experience.triggers(returned[id], _entities_of(transaction, id, ours), history) if went else ()
        )
        awards[id] = experience.mission_awards(transaction.book, went, won, mission.milestone, list(triggers))
        transaction.update_member(id, missions=transaction.member(id).missions + went)
    experience.grant(transaction, awards)
    travel.move_on(transaction, active_mission.mission, won, view.grade)
    pearls = [PEARLS] * (_pearls(transaction.state) - _pearls(before) - mission.salvage.count(PEARLS) * won)
    return MissionReport(
        before, transaction.state, (*(each.name for each in salvage), *pearls), awards, honours
    )


def _pearls(state: CampaignState) -> int:
    carried = (name for each in state.people.values() for name in (*each.sheet.gear, *each.sheet.packed))
    return [*carried, *(each.name for each in state.stores)].count(PEARLS)


def _combatant(entity: AegisEntity) -> Combatant:
    assert entity.character and entity.body and entity.loadout
    return Combatant(entity.character, entity.body, entity.loadout, frame=entity.frame)


def _record_condition(transaction: CampaignTransaction, id: int, who: Combatant, won: bool) -> None:
    member = transaction.member(id)
    if who.frame and who.frame.systems.pushed:
        who = overclock_hardware.destroy_pushed_system(who)
    sheet, spare = inventory.after_battle(transaction.book, member.sheet, who)
    transaction.update_member(id, sheet=sheet, resting=False)
    transaction.add_to_stores(spare)
    if item_use.count(who, PEARLS) > member.sheet.gear.count(PEARLS) and not transaction.state.stop.ward:
        transaction.update_state(tainted=True)
    if who.body.stage(Track.HARD) > member.sheet.contamination.get(Track.HARD, 0):
        transaction.update_member(id, certified=False, clear_days=0)
    torso_destroyed = drops(transaction.book, Location.TORSO, who.body[Location.TORSO])
    stopped = (
        who.frame.systems.actual(RigSystem.REACTOR) >= SystemCondition.OFFLINE
        if who.frame
        else not who.conscious
    )
    if not member.person and (torso_destroyed or stopped):
        transaction.update_member(
            id, sheet=replace(without_lasting_effects(sheet), spent=sheet.spent), wrecked=True
        )
        transaction.update_member(id, lost="" if won else "Left as a wreck")
        transaction.log(f"{member.name} is a wreck, and is {'hauled along' if won else 'left behind'}.")
    elif member.person and not who.conscious and transaction.combatant(id).conscious:
        # Someone can fall with HP to spare, as by failing a Critical check.
        transaction.update_sheet(
            id, wounds=sheet.wounds | {Location.TORSO: sum(who.body[Location.TORSO].full)}
        )


def _try_to_stabilise(transaction: CampaignTransaction, id: int, patient: Combatant, facility: bool) -> bool:
    """Try to stabilise the Dying. The best medic has a try for each round left, while the kits last."""
    name = transaction.member(id).name
    while patient.body.life is Life.DYING and (tries := _stabilise_attempts(transaction, patient, facility)):
        attempt, kit = max(tries, key=lambda each: each[0].check.chance)
        transaction.use_kit(kit, attempt.member)
        if transaction.passes(attempt, f"for {name}"):
            return True
        patient = injury.tick_death_clock(patient)
    return False


def _stabilise_attempts(
    transaction: CampaignTransaction, patient: Combatant, facility: bool
) -> list[tuple[CheckAttempt, str]]:
    tries = []
    for id in transaction.able_people():
        medic = initiative_and_ap.start_turn(transaction.book, transaction.combatant(id))
        for kit in transaction.available_kits(lambda item: item.trauma):
            with suppress(RuleError):
                equipped = medic.with_loadout(kits=(Kit(kit, kit.supply),)).with_turn(
                    ap=transaction.book.core.ap.equipment
                )
                _, check = medicine.treat(transaction.book, equipped, patient, facility=facility)
                tries.append((CheckAttempt(id, check), kit.name))
    return tries


def _record_death(transaction: CampaignTransaction, id: int, fate: str, gear_recovered: bool) -> None:
    member = transaction.member(id)
    transaction.update_member(id, lost=fate, lost_on_day=transaction.state.day)
    transaction.log(f"{member.name} is dead.")
    sheet = member.sheet
    for name, packed in [*((each, True) for each in sheet.packed), *((each, False) for each in sheet.gear)]:
        sheet, piece = inventory.take_off(transaction.book, sheet, name, packed)
        if gear_recovered:
            transaction.add_to_stores([piece])


def _trigger_cravings(transaction: CampaignTransaction, squad: list[Combatant]) -> None:
    """Start the cravings of those who saw a comrade fall, or saw one use."""
    stress = any(who.character.person and not who.conscious for who in squad)
    seen = {name for who in squad for name in drugs.taken(who)}
    for id, member in transaction.state.people.items():
        for name in member.drug_histories:
            if stress or name in seen:
                addiction.crave(transaction, id, name)


def _dropped_gear(transaction: CampaignTransaction, entities: Iterable[AegisEntity]) -> list[StoredItem]:
    """Return the gear that was dropped, which is picked up again. Pearls have to be carried out."""
    items = (each.thing.item for each in entities if each.thing and each.thing.item)
    return [
        inventory.stored_item_of(transaction.book, item)
        for item in items
        if transaction.book.gear[item.name].tier
    ]


def _collect_spoils(transaction: CampaignTransaction, pay: int, salvage: list[StoredItem]) -> None:
    state = transaction.state
    transaction.add_to_stores(salvage)
    transaction.update_state(
        scrip=state.scrip + pay, tainted=state.tainted or (bool(salvage) and not state.stop.ward)
    )
    if pay:
        transaction.log(f"The contract pays {pay} scrip.")
    if salvage:
        transaction.log(f"Salvage: {', '.join(each.name for each in salvage)}.")


def _pay_bonuses(transaction: CampaignTransaction, bonuses: Sequence[BonusProgress], pay: int) -> None:
    for row in bonuses:
        title = row.title.rstrip(".")
        if row.met:
            transaction.update_state(scrip=transaction.state.scrip + pay)
            transaction.log(f"Bonus met: {title}. It pays {pay} scrip." if pay else f"Bonus met: {title}.")
        else:
            transaction.log(f"Bonus missed: {title}.")


def _entities_of(
    transaction: CampaignTransaction, id: int, ours: dict[int, tuple[int, AegisEntity]]
) -> dict[int, AegisEntity]:
    """Return someone's own entity, and that of the Frame that they set out in."""
    assert transaction.state.active_mission is not None
    return dict(ours[each] for each in ours if id in (each, transaction.state.active_mission.crews.get(each)))
