"""One line of a card gives the forecast for its unit: a soldier's danger, or what an enemy will do."""

from typing import NamedTuple

from game.engine.card_and_action_types import LEAST_PERCENT, percent
from game.engine.forecast import WORTH_A_WARNING, Forecast, Intent, Threat, attacks_on, may_collapse
from game.engine.view import View
from game.match.unseen_enemies import ARRIVED, lurkers_near, unseen_nearby
from game.render.theme import ALLY, HIGHLIGHT, SECONDARY
from game.ui.board.danger_plates import (
    DIGGING,
    chance_of_loss,
    is_in_reach,
    will_be_undermined,
    word_for_loss,
    worst_attacker,
)
from game.ui.toolkit.style import WARNING_TEXT

QUIET = "None in sight will attack"
TIMES = {1: "", 2: " twice"}


class Outlook(NamedTuple):
    text: str
    colour: str


def outlook(view: View, forecast: Forecast | None, unit: int) -> Outlook | None:
    if forecast is None or not view.units[unit].able:
        return None
    if unit in forecast.enemies:
        return _intention(view, forecast.threat(unit))
    if (danger := forecast.dangers.get(unit)) is None:
        return None
    who = view.units[unit]
    carrier = view.units[who.aboard.carrier] if who.aboard else None
    if carrier and (wrecked := forecast.dangers.get(carrier.id, 0)) >= max(danger, LEAST_PERCENT):
        then = f"; {percent(danger)} down" if danger >= LEAST_PERCENT else ", and thrown out"
        return Outlook(f"{carrier.name}: {chance_of_loss(carrier, wrecked)}{then}", WARNING_TEXT)
    if danger > 0 and may_collapse(forecast, unit):
        return Outlook(f"Critical: {percent(danger)} to be down, until treated", WARNING_TEXT)
    friend = _friend_in_danger(view, forecast) if unit == view.active else ""
    if danger >= WORTH_A_WARNING or (danger > 0 and not friend):
        return Outlook(_danger_text(who.name, danger, forecast.dangers_before_own_turn[unit]), WARNING_TEXT)
    if unit == view.active and view.my_turn and (hazards := view.queries.threats(view)):
        return Outlook(hazards[0], WARNING_TEXT)
    if friend:
        return Outlook(friend, WARNING_TEXT)
    if will_be_undermined(forecast, who):
        return Outlook(DIGGING, HIGHLIGHT)
    if (burn := forecast.burns.get(unit, 0)) >= LEAST_PERCENT:
        return Outlook(f"{percent(burn)} to be burnt by acid, which eats armour", HIGHLIGHT)
    for target in filter(None, (who, carrier)):
        if attacks := attacks_on(target.id, forecast):
            attacker = worst_attacker(forecast, attacks).name
            return Outlook(f"{target.name} is a target of {attacker}", HIGHLIGHT)
    quiet = bool(forecast.enemies) and not forecast.attacks
    if forecast.enemies and (lurkers := lurkers_near(view, who)):
        return Outlook(f"Not a target, but {lurkers.number} unseen may attack", HIGHLIGHT)
    if warning := unseen_nearby(view, who):
        return Outlook(f"{QUIET}; more are coming" if quiet and warning == ARRIVED else warning, HIGHLIGHT)
    if is_in_reach(who, forecast) and not who.shut_in:
        return Outlook(f"{QUIET} yet" if quiet else "In reach, but not a target", HIGHLIGHT)
    return (
        Outlook("Safe from all in sight", ALLY)
        if forecast.enemies
        else Outlook("No enemy in sight", SECONDARY)
    )


def _friend_in_danger(view: View, forecast: Forecast) -> str:
    """Say who of the actor's side is in most danger, and from whom, if anyone is in much."""
    side = view.units[view.active or 0].side
    own = (unit for id, unit in forecast.units.items() if id in forecast.dangers and unit.side == side)
    worst = max(own, key=lambda unit: forecast.dangers[unit.id])
    if (danger := forecast.dangers[worst.id]) < WORTH_A_WARNING:
        return ""
    words = f"{worst.name}: {percent(danger)} to be {word_for_loss(worst)}"
    if may_collapse(forecast, worst.id):
        return f"{words}, as Critical"
    attacks = attacks_on(worst.id, forecast)
    return f"{words}, by {worst_attacker(forecast, attacks).name}" if attacks else words


def _danger_text(name: str, danger: float, before_own_turn: float) -> str:
    if percent(before_own_turn) == percent(danger):
        return f"{percent(danger)} to be down once the enemy has acted"
    return f"{percent(danger)} to be down; {percent(before_own_turn)} before {name} can act"


def _intention(view: View, threat: Threat) -> Outlook:
    if threat.victim is not None and threat.victim in view.units:
        verb, times = (
            "Will" if threat.scripted else "Could",
            TIMES.get(threat.attacks, f" {threat.attacks} times"),
        )
        victim = view.units[threat.victim].name
        return Outlook(f"{verb} attack {victim}{times}: {percent(threat.drop)} to drop", WARNING_TEXT)
    if threat.intent is Intent.UNDERMINE:
        return Outlook("Will dig in, and burst out a turn later", HIGHLIGHT)
    if not threat.scripted:
        return Outlook("Has nobody in reach", SECONDARY)
    return Outlook("Will move, and attack nobody" if threat.path else "Will attack nobody", SECONDARY)
