"""This panel says who is in most danger, and what the actor could do about it."""

from functools import partial

from game.engine.commands import Move, Pointed, Treat
from game.engine.unit import Unit
from game.match.countermeasures import Countermeasure, Countermeasures, Harm
from game.match.hints import CommandDescriber, in_words
from game.render.theme import ALLY, DIVIDER_COLOUR, ENEMY, HIGHLIGHT, PADDING, SECONDARY, TEXT, Typeface
from game.ui.board.danger_plates import unseen_nearby, word_for_loss
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.unit_card import CARD_WIDTH
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.canvas import RIGHT
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.panels import Panel, Tint
from game.ui.toolkit.style import NOTE, SMALL, TextStyle
from game.ui.toolkit.text import Paragraph, Text

ROW_HEIGHT = 28
TITLE, STEPS = TextStyle(22, Typeface.HEADING), TextStyle(19, Typeface.STRONG)
MOST_NAMES = 3
HARM_WORDS = {Harm.BURN: "burnt", Harm.DAMAGE: "damage"}


def countermeasures_panel(
    found: Countermeasures, describe_own: CommandDescriber, handlers: HudHandlers
) -> Widget:
    actor, unit = found.view.actor, found.unit
    whom = "" if unit.id == actor.id else f" for {unit.name}"
    loss = HARM_WORDS.get(found.harm, word_for_loss(unit))
    heading = [
        Text(f"What {actor.name} can do{whom}", TITLE, TEXT, grow=1),
        Text(f"{found.harm.in_words(found.risk)} {loss}", TITLE, ENEMY, align=RIGHT),
    ]
    rows = [_row(found, place, describe_own, handlers) for place in range(len(found.options))]
    nothing = Paragraph(_nothing_helps(found), STEPS, HIGHLIGHT, max_lines=2)
    others = Paragraph(_who_else(found), NOTE, SECONDARY, max_lines=3)
    contents = [Row(heading, height=ROW_HEIGHT), *(rows or [nothing]), others, _doubt(found)]
    return Panel(Column(contents, gap=2), (PADDING, SMALL), width=CARD_WIDTH)


def _row(found: Countermeasures, place: int, describe_own: CommandDescriber, handlers: HudHandlers) -> Widget:
    option = found.options[place]
    cells = [
        Text(_steps_in_words(found, option, describe_own), STEPS, TEXT, grow=1),
        Text(f"to {found.harm.in_words(option.risk)}", TITLE, ALLY, align=RIGHT),
    ]
    face = Tint(
        Column([Row(cells, height=ROW_HEIGHT), _passed_on(found.harm, option)], gap=0),
        padding=(SMALL, 0),
        fill=DIVIDER_COLOUR,
    )
    return Pressable(face, partial(handlers.take_countermeasure, option.steps), id=f"countermeasure:{place}")


def _steps_in_words(found: Countermeasures, option: Countermeasure, describe_own: CommandDescriber) -> str:
    view, last = found.view, option.steps[-1]
    words = in_words(view, option.steps, describe_own)
    if isinstance(last, Treat):
        words[-1] = f"Treat {found.unit.name}"
    elif isinstance(last, Pointed):
        target = next(each for each in view.enemies if each.footprint.cell == last.at)
        words[-1] = f"{words[-1].removeprefix('Throw the ')} at {target.name}"
    return " › ".join(words)


def _passed_on(harm: Harm, option: Countermeasure) -> Widget | None:
    if option.worse_off is None:
        return None
    friend, risk = option.worse_off
    return Text(f"But then {friend.name} is at {harm.in_words(risk)}", NOTE, HIGHLIGHT)


def _doubt(found: Countermeasures) -> Widget | None:
    view = found.view
    moves = (option.steps[0] for option in found.options if isinstance(option.steps[0], Move))
    if any(unseen_nearby(each, each.units[found.unit.id]) for each in (view, *map(view.after, moves))):
        return Text("Enemies out of sight may change all this.", NOTE, HIGHLIGHT)
    return None


def _nothing_helps(found: Countermeasures) -> str:
    if found.harm is Harm.COLLAPSE:
        return f"{found.view.actor.name} can't treat them this turn."
    if found.unit.id == found.view.actor.mover:
        return "No one attack or move would lower this."
    return "No attack that is left would lower this."


def _who_else(found: Countermeasures) -> str:
    unit, helpers = found.unit, [each for each in found.acting_first if each.id != found.unit.id]
    if found.harm is Harm.COLLAPSE:
        lines = [f"{unit.name} is Critical, and may collapse each round until treated."]
    elif found.acting_first:
        lines = (
            [f"{unit.name} has a turn in which to get away."]
            if len(helpers) < len(found.acting_first)
            else []
        )
        lines += [f"{_names(helpers)} can also act before the attack."] if helpers else []
    else:
        lines = ["This is your last turn before the attack."]
    if found.beyond_help:
        lines.append(f"{found.view.actor.name} can't help {found.beyond_help.name}.")
    return " ".join(lines)


def _names(units: list[Unit]) -> str:
    if len(units) > MOST_NAMES:
        return f"{len(units)} others"
    *names, last = [each.name for each in units]
    return f"{', '.join(names)} and {last}" if names else last
