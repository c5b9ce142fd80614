"""This module keeps a squad going: it sees to wounds, contamination, armour and weapons."""

from game.aegis.actions.gear_actions import remedy_actions
from game.aegis.commands import Apply, Dose, PushHardware, Reboot
from game.aegis.plans.treatment_plans import items_in_reach
from game.aegis.view import AegisView
from game.engine.bots.bot import first_legal
from game.engine.commands import ClearJam, Command, Draw, Reload, Take, Treat
from game.grid.cells import Cell, Footprint, distance
from rules.aegis.actions import weapon_handling
from rules.aegis.health import contamination, drugs, medicine, remedies
from rules.aegis.terms import ARMS, Band, Remedy, Tag, Track
from rules.aegis.units.body import Life
from rules.aegis.units.loadout import CarriedWeapon

HELPS_DYING_WITHIN = 20
DOSES_WITHIN = 10
"""This many metres from a hazard's edge, a unit takes what guards against it."""


def give_aid(view: AegisView) -> Command | None:
    actions = view.actions if view.actor.state.frame else remedy_actions(view)
    uses = (command for action in actions for command in action.commands if isinstance(command, Apply))
    ours = [unit for unit in view.units.values() if unit.side == view.side]
    hurt = (unit.id for unit in ours if medicine.needs_treatment(view.book, unit.state))
    doses = drugs.on_hand(view.actor.state) if view.enemies and view.actor.state.turn.attacks else []
    return (
        first_legal(view, *map(Treat, hurt))
        or next((use for use in uses if _worthwhile(view, use)), None)
        or first_legal(view, *map(Dose, doses))
    )


def _worthwhile(view: AegisView, use: Apply) -> bool:
    patient = view.units[use.target]
    body = patient.state.body
    if weapon := remedies.weapon_treated(use.remedy, patient.state, use.location):
        # Clearing one's own jam takes no roll.
        return weapon == patient.state.loadout.in_hand and (
            weapon.needs_workshop or use.target != view.active
        )
    match use.remedy:
        case Remedy.REPAIR | Remedy.JURY_RIG:
            assert use.location is not None
            return not view.enemies and any(layer.integrity <= 1 for layer in body[use.location].layers)
        case Remedy.STIM_PACK:
            return bool(view.enemies and view.actor.state.turn.attacks) and use.target == view.active
        case Remedy.CLEAR_BLEED | Remedy.CALIBRATE:
            return patient.state.mind.body.bleed >= view.book.core.wounds.bleed[0]
        case Remedy.RAD_FLUSH:
            return body.stage(Track.SOFT) > 1
        case Remedy.KI_TABLETS if body.iodine:
            return True
        case Remedy.HAZWALK | Remedy.KI_TABLETS | Remedy.HALT_HARD:
            near = (
                view.book.contaminants[zone.source]
                for zone in view.scenario.hazards
                if distance(Footprint(*zone.at), patient.footprint) <= zone.radius + DOSES_WITHIN
            )
            return any(
                (use.remedy in source.halted_by or (use.remedy is Remedy.KI_TABLETS and source.ki_bonus))
                and not contamination.immunity(patient.state, source)
                for source in near
            )
    return True


def patients(view: AegisView) -> list[Cell]:
    """Return where the Dying lie whom the actor could save."""
    unit = view.actor
    return [
        other.footprint.cell
        for other in view.units.values()
        if other.side == view.side
        and other.state.body.life is Life.DYING
        and medicine.trauma_supply(unit.state)
        and distance(unit.footprint, other.footprint) <= HELPS_DYING_WITHIN
    ]


def needs_rearming(view: AegisView) -> bool:
    """Return whether the gun in hand can't be fired as it is."""
    held = view.actor.state.loadout.in_hand
    return not held.weapon.melee and not (held.rounds and _usable(view, held))


def rearm(view: AegisView) -> Command | None:
    state = view.actor.state
    loadout, held = state.loadout, state.loadout.in_hand
    fixes = [PushHardware()] if state.turn.ap == view.book.core.ap.attack and view.enemies else []
    faulty = (
        held.fault
        or weapon_handling.jammed(state) is not None
        or loadout.offline
        or weapon_handling.is_stalled(state)
    )
    if faulty and (fix := first_legal(view, *fixes, ClearJam(), Reboot())):
        return fix
    low = held.rounds < (1 if view.enemies else held.weapon.magazine / 3)
    if low and (reload := first_legal(view, Reload())):
        return reload
    usable = [index for index, carried in enumerate(loadout.weapons) if _usable(view, carried)]
    if Tag.INNATE in held.weapon.tags:
        lying = [
            Take(item.name)
            for item, _ in items_in_reach(view)
            if isinstance(item, CarriedWeapon) and _usable(view, item)
        ]
        return first_legal(view, *lying, *map(Draw, usable))
    return (
        first_legal(view, Draw(usable[0]))
        if usable and loadout.ready not in usable[:1] and _would_swap(view, usable)
        else None
    )


def _would_swap(view: AegisView, usable: list[int]) -> bool:
    """Return whether the weapon in hand is no use, or a launcher has become usable again."""
    loadout = view.actor.state.loadout
    return loadout.ready not in usable or loadout.weapons[usable[0]].weapon.blast is not None


def _usable(view: AegisView, carried: CarriedWeapon) -> bool:
    unit, weapon = view.actor, carried.weapon
    if unit.shut_in and not carried.mounted:
        return False
    if Tag.INNATE in weapon.tags or weapon_handling.why_unusable(unit.state.loadout, carried):
        return False
    if Tag.HEAVY in weapon.tags and unit.state.body.out(ARMS):
        return False
    closest = view.book.core.bands[Band.CLOSE]
    if weapon.blast and any(distance(unit.footprint, enemy.footprint) <= closest for enemy in view.enemies):
        return False
    return weapon.melee or bool(carried.rounds or carried.spares)
