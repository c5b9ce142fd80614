"""Each unit that is in danger has one plate, with the sum of what is coming at it."""

from game.engine.card_and_action_types import LEAST_PERCENT, percent
from game.engine.forecast import Forecast, Threat
from game.engine.view import View
from game.render.theme import ALLY, ENEMY, HIGHLIGHT
from game.ui.board.plates import Plate

WORTH_A_PLATE = 0.05
"""A unit that nobody is making for has a plate if its danger is at least this."""


def danger_plates(view: View, forecast: Forecast) -> dict[int, Plate]:
    plates = {}
    for id, danger in forecast.dangers.items():
        unit, attacks = view.units[id], _attacks_on(id, forecast)
        certain = any(each.scripted for each in attacks)
        if view.side in (None, unit.side) and (
            certain or danger >= (LEAST_PERCENT if attacks else WORTH_A_PLATE)
        ):
            plate = _plate(f"{unit.name} · {_chance(danger, attacks)}", attacks)
            sooner = forecast.dangers_before_own_turn[id]
            plates[id] = _with_time_to_act(plate, sooner, attacks) if attacks and sooner < danger else plate
    return plates


def _with_time_to_act(plate: Plate, sooner: float, attacks: list[Threat]) -> Plate:
    """Return the plate of a unit whose own turn comes before some of the attacks."""
    if sooner >= LEAST_PERCENT:
        return plate._replace(
            detail=f"{percent(sooner)} before their turn; {len(attacks)} {_verb(attacks)} attack"
        )
    return plate._replace(detail=f"Acts first; then {len(attacks)} {_verb(attacks)} attack")


def plate_for_move(view: View, forecast: Forecast) -> Plate:
    """Return the actor's plate at the end of a move, which it has even if it is safe there."""
    id = view.actor.id
    attacks, danger = _attacks_on(id, forecast), forecast.dangers.get(id, 0)
    if attacks or danger >= LEAST_PERCENT:
        return _plate(f"Here: {_chance(danger, attacks)}", attacks)
    x, y = view.actor.footprint.cell
    if forecast.threatened[y, x]:
        return Plate("Here: in reach", "None is making for this place", HIGHLIGHT, "warning")
    return Plate("Here: safe", "Out of reach of all in sight", ALLY, "cover")


def _attacks_on(id: int, forecast: Forecast) -> list[Threat]:
    return [each for each in forecast.attacks if each.victim == id]


def _verb(attacks: list[Threat]) -> str:
    return "will" if all(each.scripted for each in attacks) else "could"


def _chance(danger: float, attacks: list[Threat]) -> str:
    if danger < LEAST_PERCENT:
        return "a target"
    certain = all(each.scripted for each in attacks)
    return f"{percent(danger)} down" if certain else f"up to {percent(danger)} down"


def _plate(title: str, attacks: list[Threat]) -> Plate:
    if not attacks:
        return Plate(title, "From wounds, or if a friend falls", HIGHLIGHT, "warning")
    times = sum(each.attacks for each in attacks)
    how_often = "" if times == len(attacks) else f", up to {times} times"
    return Plate(title, f"{len(attacks)} {_verb(attacks)} attack{how_often}", ENEMY, "warning")
