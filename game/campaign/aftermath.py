"""From a finished battle back to the company: who came back and how, the spoils, and the XP."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import astuple, replace

from game.battle.battle import Battle
from game.battle.components import Entity
from game.battle.events import Attacked, Credited, Event
from game.campaign import habits, travel
from game.campaign.camp import Attempt, Camp, need
from game.campaign.fielding import PREFIX
from rules.aegis import belongings, drugs, gear, hardware, injury, medicine, turns
from rules.aegis.belongings import Piece
from rules.aegis.body import Life
from rules.aegis.checks import Check
from rules.aegis.chimera import PEARLS
from rules.aegis.combatant import Combatant
from rules.aegis.conditions import drops
from rules.aegis.loadout import Kit
from rules.aegis.marks import unmarked
from rules.aegis.terms import Condition, Location, RigSystem, Track
from rules.names import RuleError
from rules.terms import Modifier


def conclude(camp: Camp, battle: Battle) -> None:
    sortie, outcome = camp.state.sortie, battle.outcome
    need(sortie and outcome, "No mission has just ended")
    assert sortie is not None and outcome is not None
    scenario, mission = battle.setup.scenario, camp.state.saga.campaign.missions[sortie.mission]
    won, entities = outcome.winner == scenario.sides[0].id, battle.snapshot().state.entities
    camp.note(f"{scenario.name}: {'won' if won else 'lost'}", heading=True)
    ours = {
        int(each.identity.sheet.removeprefix(PREFIX)): (unit, each)
        for unit, each in enumerate(entities, 1)
        if each.identity and each.identity.sheet.startswith(PREFIX)
    }
    returned = {id: _combatant(entity) for id, (_, entity) in ours.items()}
    before = camp.state.members
    for id, who in returned.items():
        _come_back(camp, id, who, won)
    facility = camp.state.saga.campaign.stops[travel.destination(camp, sortie.mission, won)].facility
    for id, who in returned.items():
        if who.body.life is Life.DYING and not _saved(camp, id, who, facility):
            returned[id] = who = who.with_body(life=Life.DEAD)
        if who.character.person and who.body.life is Life.DEAD:
            _bury(camp, id, f"Died at {scenario.name}", won)
    for id in (id for id in returned if id in camp.state.people):
        for name in drugs.taken(returned[id]):
            if name not in before[id].sheet.dosed:
                habits.after_dose(camp, id, name)
    _cravings(camp, list(returned.values()))
    if won:
        _spoils(camp, mission.pay, [*map(Piece, mission.salvage), *_left_lying(camp, entities)])
    history = battle.history()
    # Nobody learns from a field that they leave before a shot is fired.
    for id in camp.state.people if won or any(isinstance(each, Attacked) for each in history) else ():
        deeds = list(_deeds(returned[id], _bodies(camp, id, ours), history)) if id in ours else []
        _award(camp, id, id in ours, won, mission.milestone, deeds)
    travel.move_on(camp, sortie.mission, won)


def _combatant(entity: Entity) -> Combatant:
    assert entity.character and entity.body and entity.loadout
    return Combatant(entity.character, entity.body, entity.loadout, frame=entity.frame)


def _come_back(camp: Camp, id: int, who: Combatant, won: bool) -> None:
    member = camp.member(id)
    if who.frame and who.frame.systems.pushed:
        who = hardware.broken(who)
    sheet, spare = belongings.after_battle(camp.book, member.sheet, who)
    camp.update(id, sheet=sheet, resting=False)
    camp.store(spare)
    if gear.count(who, PEARLS) > member.sheet.gear.count(PEARLS) and not camp.state.stop.ward:
        camp.change(tainted=True)
    if who.body.stage(Track.HARD) > member.sheet.contamination.get(Track.HARD, 0):
        camp.update(id, certified=False, clear_days=0)
    gutted = drops(camp.book, Location.TORSO, who.body[Location.TORSO])
    if who.frame and (gutted or who.frame.systems.actual(RigSystem.REACTOR) >= Condition.OFFLINE):
        camp.update(id, sheet=replace(unmarked(sheet), spent=sheet.spent), wrecked=True)
        camp.update(id, lost="" if won else "Left as a wreck")
        camp.note(f"{member.name} is a wreck, and is {'hauled along' if won else 'left behind'}.")
    elif not (who.frame or who.conscious) and camp.who(id).conscious:
        # Someone can fall with HP to spare, as by failing a Critical check.
        camp.mark(id, wounds=sheet.wounds | {Location.TORSO: sum(who.body[Location.TORSO].full)})


def _saved(camp: Camp, id: int, patient: Combatant, facility: bool) -> bool:
    """Each round left on the clock is a try, by the best medic who is awake, while the kits last."""
    name = camp.member(id).name
    while patient.body.life is Life.DYING and (tries := _medics(camp, patient, facility)):
        attempt, kit = max(tries, key=lambda each: each[0].check.chance)
        camp.use(kit, attempt.member)
        if camp.passes(attempt, f"for {name}"):
            return True
        patient = injury.tick(patient)
    return False


def _medics(camp: Camp, patient: Combatant, facility: bool) -> list[tuple[Attempt, str]]:
    tries = []
    for id in camp.awake():
        medic = turns.start_turn(camp.book, camp.who(id))
        for kit in camp.kits(lambda item: item.trauma):
            with suppress(RuleError):
                handed = medic.with_loadout(kits=(Kit(kit, kit.supply),)).with_turn(
                    ap=camp.book.core.ap.equipment
                )
                _, check = medicine.treat(camp.book, handed, patient, facility=facility)
                tries.append((Attempt(id, check), kit.name))
    return tries


def _bury(camp: Camp, id: int, fate: str, gear_recovered: bool) -> None:
    member = camp.member(id)
    camp.update(id, lost=fate)
    camp.note(f"{member.name} is dead.")
    sheet = member.sheet
    for name, packed in [*((each, True) for each in sheet.packed), *((each, False) for each in sheet.gear)]:
        sheet, piece = belongings.take_off(camp.book, sheet, name, packed)
        camp.store([piece] * gear_recovered)


def _cravings(camp: Camp, squad: list[Combatant]) -> None:
    """The triggers are seeing a comrade fall, and seeing one use."""
    stress = any(who.character.person and not who.conscious for who in squad)
    seen = {name for who in squad for name in drugs.taken(who)}
    for id, member in camp.state.people.items():
        for name in member.habits:
            if stress or name in seen:
                habits.crave(camp, id, name)


def _left_lying(camp: Camp, entities: tuple[Entity, ...]) -> list[Piece]:
    """Gear that was dropped is picked up again. Pearls have to be carried out."""
    items = (each.thing.item for each in entities if each.thing and each.thing.item)
    return [belongings.piece_of(camp.book, item) for item in items if camp.book.gear[item.name].tier]


def _spoils(camp: Camp, pay: int, salvage: list[Piece]) -> None:
    state = camp.state
    camp.store(salvage)
    camp.change(scrip=state.scrip + pay, tainted=state.tainted or (bool(salvage) and not state.stop.ward))
    if pay:
        camp.note(f"The contract pays {pay} scrip.")
    if salvage:
        camp.note(f"Salvage: {', '.join(each.name for each in salvage)}.")


def _bodies(camp: Camp, id: int, ours: dict[int, tuple[int, Entity]]) -> dict[int, Entity]:
    """Someone's own entity, and that of the Frame that they set out in."""
    assert camp.state.sortie is not None
    return dict(ours[each] for each in ours if id in (each, camp.state.sortie.crews.get(each)))


def _deeds(who: Combatant, bodies: dict[int, Entity], history: list[Event]) -> Iterator[str]:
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


def _award(camp: Camp, id: int, went: bool, won: bool, milestone: bool, deeds: list[str]) -> None:
    awards = camp.book.career.awards
    base = (
        ("a win", awards.most) if went and won else ("the mission" if went else "keeping camp", awards.least)
    )
    reasons = [base, *[("a milestone", awards.milestone)] * (won and milestone)]
    reasons += [(deed, awards.trigger) for deed in deeds]
    camp.update(id, missions=camp.member(id).missions + went)
    camp.award(id, sum(xp for _, xp in reasons), ", ".join(why for why, _ in reasons))
