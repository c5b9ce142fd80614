"""This panel says who is in most danger, and what the actor could do about it."""

from collections.abc import Iterator
from functools import partial

from game.engine.commands import Move, Pointed, Treat
from game.engine.forecast import WORTH_A_WARNING
from game.engine.unit import Unit
from game.grid.cells import COMPASS_POINTS, compass_point
from game.match.countermeasure_search import Countermeasure, Harm, Steps
from game.match.countermeasures import Countermeasures
from game.match.hints import CommandDescriber, in_words
from game.match.repeated_attack import can_attack
from game.match.unseen_enemies import unseen_nearby
from game.match.ways import rules_of
from game.render.theme import ALLY, DIVIDER_COLOUR, ENEMY, HIGHLIGHT, PADDING, SECONDARY, TEXT, Typeface
from game.ui.board.danger_plates import chance_of_loss
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.unit_card import CARD_WIDTH
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.canvas import RIGHT
from game.ui.toolkit.layout import Children, Column, Padding, Row, Widget
from game.ui.toolkit.panels import Panel, Tint
from game.ui.toolkit.pictures import Divider
from game.ui.toolkit.style import NOTE, SMALL, TIGHT, TextStyle
from game.ui.toolkit.text import Paragraph, Text

ROW_HEIGHT = 28
TITLE, STEPS = TextStyle(22, Typeface.HEADING), TextStyle(19, Typeface.STRONG)
MOST_NAMES = 3


def countermeasures_panel(
    found: Countermeasures, describe_own: CommandDescriber, handlers: HudHandlers
) -> Widget:
    actor, unit = found.view.actor, found.unit
    whom = "" if unit.id == actor.id else f" for {unit.name}"
    rows = [_row(found, place, describe_own, handlers) for place in range(len(found.options))]
    nothing = Paragraph(_nothing_helps(found), STEPS, HIGHLIGHT, max_lines=2)
    warnings = (Paragraph(each, NOTE, HIGHLIGHT, max_lines=2) for each in _warnings(found))
    others = Paragraph(_who_else(found), NOTE, SECONDARY, max_lines=3)
    contents = [
        *(rows or [nothing]),
        *warnings,
        _later(found.later, describe_own) if found.later else None,
        others if not found.later or found.harm is Harm.COLLAPSE else None,
    ]
    return advice_panel(
        f"What {actor.name} can do{whom}", _risk_in_words(found.harm, unit, found.risk), contents
    )


def advice_panel(title: str, danger: str, contents: Children) -> Widget:
    heading = [Text(title, TITLE, TEXT, grow=1), Text(danger, TITLE, ENEMY, align=RIGHT)]
    return Panel(
        Column([Row(heading, height=ROW_HEIGHT), *contents], gap=2), (PADDING, SMALL), width=CARD_WIDTH
    )


def advice_line(words: str, outcome: str) -> Widget:
    return Row([Text(words, STEPS, TEXT, grow=1), Text(outcome, TITLE, ALLY, align=RIGHT)], height=ROW_HEIGHT)


def advice_button(face: Widget, steps: Steps, handlers: HudHandlers, id: str) -> Widget:
    """Return a row that previews some commands while it is pointed at, and plays them when it is pressed."""
    tinted = Tint(face, padding=(SMALL, 0), fill=DIVIDER_COLOUR)
    return Pressable(tinted, partial(handlers.take_countermeasure, steps), id=id)


def _risk_in_words(harm: Harm, unit: Unit, risk: float) -> str:
    if harm is Harm.DAMAGE:
        return f"{harm.in_words(risk)} damage"
    return f"{harm.in_words(risk)} burnt" if harm is Harm.BURN else chance_of_loss(unit, risk)


def _row(found: Countermeasures, place: int, describe_own: CommandDescriber, handlers: HudHandlers) -> Widget:
    option = found.options[place]
    return advice_button(
        _option(found, option, describe_own), option.steps, handlers, f"countermeasure:{place}"
    )


def _later(found: Countermeasures, describe_own: CommandDescriber) -> Widget:
    """Return what a friend could do in their own turn, which can't be pressed yet."""
    helper, unit = found.view.actor, found.unit
    whom = "" if unit.id == helper.id else f" for {unit.name}"
    heading = [
        Text(f"Later, what {helper.name} can do{whom}", STEPS, HIGHLIGHT, grow=1),
        Text(_risk_in_words(found.harm, unit, found.risk), NOTE, ENEMY, align=RIGHT),
    ]
    option = Tint(_option(found, found.options[0], describe_own), padding=(SMALL, 0))
    return Column([Divider(), Row(heading), option], gap=2)


def _option(found: Countermeasures, option: Countermeasure, describe_own: CommandDescriber) -> Widget:
    line = advice_line(_steps_in_words(found, option, describe_own), f"to {found.harm.in_words(option.risk)}")
    drawback = _drawback(found, option)
    return Column([line, drawback and Padding(drawback, (0, 0, 0, TIGHT))], gap=0)


def _steps_in_words(found: Countermeasures, option: Countermeasure, describe_own: CommandDescriber) -> str:
    view, last = found.view, option.steps[-1]
    words = in_words(view, option.steps, describe_own)
    if isinstance(last, Move):
        words[-1] += f" {COMPASS_POINTS[compass_point(view.actor.footprint.cell, last.to)]}"
    elif isinstance(last, Treat):
        words[-1] = f"Treat {found.unit.name}"
    elif isinstance(last, Pointed):
        target = next(each for each in view.enemies if each.footprint.cell == last.at)
        words[-1] = f"{words[-1].removeprefix('Throw the ')} at {target.name}"
    return " › ".join(words)


def _drawback(found: Countermeasures, option: Countermeasure) -> Widget | None:
    """Say whom an option puts in danger, or else what is lurking where it ends."""
    if option.worse_off:
        friend, risk = option.worse_off
        fate = f": {_risk_in_words(found.harm, friend, risk)}" if risk >= WORTH_A_WARNING else " is attacked"
        return Text(f"But then {friend.name}{fate}", NOTE, HIGHLIGHT)
    there = found.view.after(option.steps[0]) if isinstance(option.steps[0], Move) else None
    warning = there and unseen_nearby(there, there.actor)
    return Text(f"There: {warning}", NOTE, HIGHLIGHT) if warning else None


def _warnings(found: Countermeasures) -> Iterator[str]:
    view = found.view
    if found.beyond_help and not found.later:
        yield f"{found.beyond_help.name} is in more danger, but {view.actor.name} can do little."
    if machine := rules_of(view).machine_to_mount(view, view.actor.id):
        yield f"{view.actor.name} can mount {machine}, and fight from inside it."
    for hazard in view.queries.threats(view)[:1]:
        yield f"{view.actor.name} is {hazard[0].lower()}{hazard[1:]}, and should move."
    if warning := unseen_nearby(view, found.unit):
        yield f"Not counted: {warning}."


def _nothing_helps(found: Countermeasures) -> str:
    if found.harm is Harm.COLLAPSE:
        alone = found.unit.id == found.view.actor.id
        return (
            "Someone else must treat this."
            if alone
            else f"{found.view.actor.name} can't treat them this turn."
        )
    if all(each.burrowed for each in found.attackers):
        return "It is underground, where nothing can hit it."
    if found.unit.id == found.view.actor.mover:
        return "No attack or way out was found."
    if not can_attack(found.view):
        return f"{found.view.actor.name} has no attack to make from here."
    return "One attack from here won't lower this, but several might."


def _who_else(found: Countermeasures) -> str:
    if found.harm is Harm.COLLAPSE:
        return f"{found.unit.name} is Critical, and may collapse each round until treated."
    if found.acting_first:
        return f"{_names(found.acting_first)} can also act before the attack."
    return "This is your last turn before the attack."


def _names(units: list[Unit]) -> str:
    if len(units) > MOST_NAMES:
        return f"{len(units)} others"
    *names, last = [each.name for each in units]
    return f"{', '.join(names)} and {last}" if names else last
