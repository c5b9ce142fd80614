"""Each unit that is in danger has one plate, with the sum of what is coming at it."""

from itertools import islice

from game.engine.card_and_action_types import LEAST_PERCENT, percent
from game.engine.forecast import (
    WORTH_A_WARNING,
    Forecast,
    Intent,
    Threat,
    attacks_on,
    may_collapse,
    undermining,
)
from game.engine.unit import Unit
from game.engine.view import View
from game.match.unseen_enemies import Lurkers, nearest_to_the_unseen, unseen_nearby
from game.render.theme import ALLY, ENEMY, HIGHLIGHT
from game.ui.board.plates import Plate

DIGGING = "A Burrower will dig in here"
COLLAPSE = "Critical: may collapse until treated"
MOST_IN_FULL, MOST_PLATES = 2, 5
"""Only the worst off have a plate of two lines. The strip gives the chances of any who have none."""


def danger_plates(view: View, forecast: Forecast, before: Forecast | None = None) -> dict[int, Plate]:
    """Return the plates. For a previewed move, `before` is the forecast as things really stand."""
    plates = {}
    for id, danger in forecast.dangers.items():
        unit, attacks = forecast.units[id], attacks_on(id, forecast)
        least = 0 if any(each.scripted for each in attacks) else LEAST_PERCENT if attacks else WORTH_A_WARNING
        if view.side in (None, unit.side) and danger >= least:
            changed = before and (
                percent(before.dangers.get(id, 0)) != percent(danger)
                or bool(attacks) != bool(attacks_on(id, before))
            )
            plates[id] = danger_plate(forecast, unit, f"If you go: {unit.name}" if changed else None)
        elif view.side in (None, unit.side) and before and before.dangers.get(id, 0) >= WORTH_A_WARNING:
            was = percent(before.dangers[id])
            plates[id] = Plate(
                f"If you go: {unit.name} {chance_of_loss(unit, danger)}", f"From {was} now", ALLY, "cover"
            )
    worst_first = sorted(
        plates, key=lambda id: -max(each.dangers.get(id, 0) for each in (forecast, before or forecast))
    )
    plates = {id: plates[id] for id in worst_first}
    for id, lurkers in nearest_to_the_unseen(view).items():
        if id not in plates and len(plates) < MOST_IN_FULL:
            plates[id] = _lurkers_plate(view.units[id], lurkers)
    return {
        id: plate if place < MOST_IN_FULL else plate._replace(detail="")
        for place, (id, plate) in enumerate(islice(plates.items(), MOST_PLATES))
    }


def _lurkers_plate(unit: Unit, lurkers: Lurkers) -> Plate:
    detail = f"{lurkers.nearest} was {lurkers.metres:.0f} m from {unit.name}"
    return Plate(f"{lurkers.number} unseen may attack", detail, HIGHLIGHT, "search")


def plate_for_move(view: View, forecast: Forecast) -> Plate:
    """Return the plate of whatever moves, at the end of its move. It has one even if it is safe there."""
    unit = view.units[view.actor.mover]
    if attacks_on(unit.id, forecast) or forecast.dangers.get(unit.id, 0) >= LEAST_PERCENT:
        return danger_plate(forecast, unit, "Here:")
    warning = unseen_nearby(view, unit)
    if will_be_undermined(forecast, unit):
        return Plate(
            "Here: can't be sure" if warning else "Here: safe for a turn", DIGGING, HIGHLIGHT, "tremor"
        )
    if warning:
        return Plate("Here: can't be sure", warning, HIGHLIGHT, "warning")
    if is_in_reach(unit, forecast):
        return Plate("Here: in reach", "But none in sight is heading for it", HIGHLIGHT, "warning")
    return Plate("Here: safe", "Out of reach of all in sight", ALLY, "cover")


def will_be_undermined(forecast: Forecast, unit: Unit) -> bool:
    return any(not each.area.isdisjoint(unit.footprint.cells()) for each in undermining(forecast))


def is_in_reach(unit: Unit, forecast: Forecast) -> bool:
    x, y, size, _ = unit.footprint
    return bool(forecast.threatened[y : y + size, x : x + size].any())


def chance_of_loss(unit: Unit, chance: float) -> str:
    return f"{percent(chance)} {'to be ' if unit.machine else ''}{word_for_loss(unit)}"


def word_for_loss(unit: Unit) -> str:
    return "wrecked" if unit.machine else "down"


def danger_plate(forecast: Forecast, unit: Unit, subject: str | None = None) -> Plate:
    """Return a unit's plate. Its title begins with the `subject`, or else with the unit's name."""
    attacks, danger = attacks_on(unit.id, forecast), forecast.dangers.get(unit.id, 0)
    if attacks and danger < LEAST_PERCENT:
        return _target_plate(forecast, unit, attacks, subject)
    bound = "" if all(each.scripted for each in attacks) else "up to "
    title = f"{subject or f'{unit.name} ·'} {bound}{chance_of_loss(unit, danger)}"
    if not (attacks or subject or may_collapse(forecast, unit.id)) and _exposed_by(forecast, unit):
        return Plate(f"Then {unit.name} · {chance_of_loss(unit, danger)}", "", ENEMY, "warning")
    if not attacks or may_collapse(forecast, unit.id):
        return Plate(title, _indirect_cause(forecast, unit), ENEMY, "warning")
    return Plate(
        title, _detail(forecast, unit, attacks), ENEMY if danger >= WORTH_A_WARNING else HIGHLIGHT, "warning"
    )


def _detail(forecast: Forecast, unit: Unit, attacks: list[Threat]) -> str:
    """Say what is coming at a unit, with whatever else most needs saying about it."""
    coming, danger = _what_is_coming(forecast, attacks), forecast.dangers[unit.id]
    first = _exposed_by(forecast, unit)
    if first and 2 * sum(each.drop for each in attacks) < danger and len(attacks) == 1:
        return f"{coming}; more if {first.name} {_falls(first)}"
    if forecast.acts_before_attack(unit.id):
        return f"Has a turn, then {coming}"
    if forecast.dangers_before_own_turn.get(unit.id, 0) < danger:
        return f"{coming}; {unit.name} has a turn only after the first blows"
    times = sum(each.attacks for each in attacks)
    return f"{coming}, up to {times} times" if times > len(attacks) else coming


def _target_plate(forecast: Forecast, unit: Unit, attacks: list[Threat], subject: str | None) -> Plate:
    """Return the plate of a unit that will be attacked, but can't be dropped."""
    if (burn := forecast.burns.get(unit.id, 0)) >= LEAST_PERCENT:
        title = f"{subject or f'{unit.name} ·'} {percent(burn)} acid burn"
        return Plate(title, _what_is_coming(forecast, attacks) if subject else "", HIGHLIGHT, "warning")
    damage = round(forecast.damages.get(unit.id, 0))
    harm = f": about {damage} damage" if damage else ""
    if damage and unit.kind == "vehicle":
        # A hull loses Integrity by the hit, so points of damage would say nothing.
        harm = f": hull at {percent(unit.health)}"
    if subject:
        return Plate(f"{subject} a target", _what_is_coming(forecast, attacks) + harm, HIGHLIGHT, "warning")
    if _only_sprays(attacks):
        return Plate(f"{unit.name} is proof against the acid", "", ALLY, "cover")
    return Plate(f"{unit.name} is a target{harm}", "", HIGHLIGHT, "warning")


def _only_sprays(attacks: list[Threat]) -> bool:
    return all(each.intent is Intent.SPRAY for each in attacks)


def _what_is_coming(forecast: Forecast, attacks: list[Threat]) -> str:
    verb = "will" if all(each.scripted for each in attacks) else "could"
    return f"{name_attackers(forecast, attacks)} {verb} {'spray acid' if _only_sprays(attacks) else 'attack'}"


def worst_attacker(forecast: Forecast, attacks: list[Threat]) -> Unit:
    return forecast.units[max(attacks, key=lambda each: each.drop).enemy]


def name_attackers(forecast: Forecast, attacks: list[Threat]) -> str:
    """Name the most dangerous of some attackers, or only count them if they are several of a kind."""
    worst = worst_attacker(forecast, attacks)
    if len(attacks) == 1:
        return worst.name
    if all(forecast.units[each.enemy].identity.miniature == worst.identity.miniature for each in attacks):
        return f"{len(attacks)} enemies"
    return f"{worst.name} and {len(attacks) - 1} more"


def _indirect_cause(forecast: Forecast, unit: Unit) -> str:
    """Say why a unit that nobody is making for is in danger."""
    if may_collapse(forecast, unit.id):
        return COLLAPSE
    if (first := _exposed_by(forecast, unit)) is None:
        return "Caught in another's attack"
    return f"Next, if {first.name} {_falls(first)}"


def _exposed_by(forecast: Forecast, unit: Unit) -> Unit | None:
    """Return the friend after whose fall the enemy would turn on a unit."""
    return forecast.units.get(forecast.indirect_danger(unit.id).after or 0)


def _falls(unit: Unit) -> str:
    return "is wrecked" if unit.machine else "falls"
