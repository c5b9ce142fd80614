"""This module lists what a side of an Ash & Aegis battle has before it that a tip could explain."""

from collections.abc import Iterator

from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.components import CloudKind, ThingKind
from rules.aegis.actions import weapon_handling
from rules.aegis.terms import Instinct, Payload, TalentEffect
from rules.aegis.units.body import Life
from rules.names import slug
from rules.terms import Light

LOW_SHARE = 0.25
"""A magazine is low when no more than this share of it is left."""


def tip_subjects(view: AegisView) -> Iterator[str]:
    """Yield the subjects. It must be the side's turn."""
    enemies = [unit for unit in view.units.values() if unit.side != view.side and unit.able]
    yield from _present(_emergencies(view, enemies))
    yield from (slug(unit.form) for unit in enemies if unit.form)
    # A Stalker is hidden again before the side's turn comes.
    yield from (each.identity.miniature for each in view.last_known if each.able)
    yield from _present(_surroundings(view, enemies))
    yield from _present(_tools(view, enemies))


def _present(subjects: dict[str, object]) -> Iterator[str]:
    return (subject for subject, is_present in subjects.items() if is_present)


def _emergencies(view: AegisView, enemies: list[AegisUnit]) -> dict[str, object]:
    return {
        "dying": _has_own(view, Life.DYING),
        "tremor": _has_cloud(view, CloudKind.TREMOR),
        "jam": weapon_handling.jammed(view.actor.state) is not None,
        "pinned": any(unit.state.stance.pinned for unit in view.allies),
        "signal": any(signal.side != view.side for signal in view.signals),
        "tread": any(unit.course for unit in enemies),
    }


def _surroundings(view: AegisView, enemies: list[AegisUnit]) -> dict[str, object]:
    return {
        "guns": any(map(_has_gun, enemies)),
        "hidden": any(unit.hidden or Instinct.AMBUSH in unit.state.character.instincts for unit in enemies),
        "territory": any(hazard.kind == "territory" for hazard in view.hazards) if view.homes else False,
        "lure": any(thing.kind is not ThingKind.GEAR and thing.side != view.side for thing in view.things),
        "contamination": view.scenario.hazards,
        "darkness": view.scenario.light is not Light.DAY,
        "dragging": _has_own(view, Life.STABILISED),
    }


def _tools(view: AegisView, enemies: list[AegisUnit]) -> dict[str, object]:
    state, in_hand = view.actor.state, view.actor.state.loadout.in_hand
    payloads = {
        kit.item.blast.payload for kit in state.loadout.kits if kit.item.blast and not kit.item.planted
    }
    can_watch = state.mind.character.effect(TalentEffect.OVERWATCH)
    return {
        "reload": in_hand.weapon.magazine and in_hand.rounds <= LOW_SHARE * in_hand.weapon.magazine,
        "frames": any(unit.state.frame for unit in view.allies),
        "vehicles": any(unit.state.character.vehicle for unit in view.allies),
        "grenades": enemies and payloads - {Payload.SMOKE},
        "smoke": _has_cloud(view, CloudKind.SMOKE)
        or (Payload.SMOKE in payloads and any(map(_has_gun, enemies))),
        "overwatch": (enemies and can_watch) or any(unit.state.turn.overwatch for unit in enemies),
    }


def _has_own(view: AegisView, life: Life) -> bool:
    own = (unit for unit in view.units.values() if unit.side == view.side and not unit.machine)
    return any(unit.state.body.life is life for unit in own)


def _has_cloud(view: AegisView, kind: CloudKind) -> bool:
    return any(cloud.kind is kind for cloud in view.clouds)


def _has_gun(unit: AegisUnit) -> bool:
    return unit.threat and not unit.form and any(not weapon.melee for weapon in unit.weapons)
