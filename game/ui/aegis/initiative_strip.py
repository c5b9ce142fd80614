"""The initiative strip shows who acts now, and who after."""

import math
from collections.abc import Mapping
from functools import partial

from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.card_and_action_types import LEAST_PERCENT, percent
from game.engine.forecast import Forecast, attacks_on
from game.match.unseen_enemies import nearest_to_the_unseen
from game.render.theme import ALLY, DIVIDER_COLOUR, ENEMY, HIGHLIGHT, INK, SECONDARY, TEXT, WHITE
from game.render.unit_looks import unit_colour, unit_face
from game.ui.board.danger_plates import DIGGING, chance_of_loss, will_be_undermined
from game.ui.hud.glossary_tips import meaning
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.parts import FIGURE, HEADLINE, LINE, outline, side_badge
from game.ui.shared.portrait import Portrait, unit_portrait
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.canvas import CENTRE, Handler
from game.ui.toolkit.layer import BOTTOM_LEFT, BOTTOM_RIGHT, MIDDLE
from game.ui.toolkit.layout import Align, Column, Padding, Row, Spacer, Stack, Widget, Wrapper
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Divider, Icon, Meter
from game.ui.toolkit.style import MEDIUM, NOTE, SMALL
from game.ui.toolkit.text import Text
from rules.aegis.units.body import Life

SLOT, ACTIVE_SLOT, ROUND_MARK = 66, 80, 48
"""The widths of a portrait, of the acting unit's, and of the mark between one round and the next."""
GAP, BORDER, PORTRAIT_HEIGHT = 1, 2, 56
MOST_SLOTS = 14


def initiative_strip(
    view: AegisView,
    forecast: Forecast | None,
    colours: Mapping[str, str],
    page: int,
    max_width: float,
    handlers: HudHandlers,
) -> Widget:
    """Return the strip. An order that is too long is shown a page at a time, and the pages go round."""
    slots = min(MOST_SLOTS, 1 + int((max_width - _width(1)) / (SLOT + GAP)))
    this_round = [id for id in (view.active, *view.waiting) if id in view.order]
    queue = this_round + [id for id in view.order if id not in this_round]
    queue += [id for id, unit in view.units.items() if _has_fallen(view, unit)]
    paged = len(queue) > slots
    per_page = slots - 1 if paged else slots
    first = page % math.ceil(len(queue) / per_page) * per_page
    shown = queue[first : first + per_page]
    cells = [_slot(view, forecast, id, colours, handlers) for id in shown if id in this_round]
    if next_round := [_slot(view, forecast, id, colours, handlers) for id in shown if id not in this_round]:
        cells += [_round_mark(), *next_round]
    if paged:
        hidden = [view.units[id] for id in queue if id not in shown]
        danger = max(_most_at_risk(view, forecast, unit)[1] for unit in hidden)
        pager = _page_button(len(queue) - first - len(shown), danger, handlers.next_initiative_page)
        cells += (
            [Wrapper(pager, grow=1)] if len(shown) == per_page else [Spacer(), Wrapper(pager, width=SLOT)]
        )
    # Every page is as wide as any can be, so that its button stays under the pointer.
    return Panel(Row(cells, GAP), (MEDIUM, SMALL, MEDIUM, 4), width=_width(slots) if paged else None)


def _width(slots: int) -> float:
    return 2 * MEDIUM + ACTIVE_SLOT + GAP + ROUND_MARK + (SLOT + GAP) * (slots - 1)


def _captioned(picture: Widget, caption: str, colour: str) -> Widget:
    return Column([picture, Text(caption, FIGURE, colour, align=CENTRE, height=LINE)], gap=0)


def _has_fallen(view: AegisView, unit: AegisUnit) -> bool:
    """Say whether a unit is one of the viewer's people, who is down and may yet be saved."""
    return view.side in (None, unit.side) and unit.state.body.life in (Life.DYING, Life.STABILISED)


def _slot(
    view: AegisView, forecast: Forecast | None, id: int, colours: Mapping[str, str], handlers: HudHandlers
) -> Widget:
    unit, active = view.units[id], id == view.active
    colour = colours[unit.side]
    # An enemy's number is on its badge.
    caption = unit.name if colour == ALLY else unit.name.removesuffix(f" {unit.identity.number}")
    ink, tip = TEXT if active else SECONDARY, meaning(view.book, "Initiative")
    layers = [unit_portrait(unit.identity, colour), Align(side_badge(unit, colour), BOTTOM_RIGHT)]
    threat = next((each for each in forecast.attacks if each.enemy == id), None) if forecast else None
    at_risk, danger = _most_at_risk(view, forecast, unit)
    if not unit.able:
        layers = [
            Portrait(unit.identity.miniature, DIVIDER_COLOUR, unit_face(unit.identity)),
            _fallen_mark(unit),
        ]
        tip = meaning(view.book, unit.state.body.life.label)
    elif threat and threat.scripted and (victim := view.units.get(threat.victim or 0)):
        caption, ink = f"› {victim.name}", ENEMY
        tip = f"It will attack {victim.name} if nothing changes."
    elif danger >= LEAST_PERCENT:
        mark = None if at_risk is unit else Icon("drive", ENEMY, 16)
        figure = Row([mark, Text(percent(danger), FIGURE, ENEMY, height=LINE - 4)], gap=2, align=CENTRE)
        layers.append(Align(_inset(figure), BOTTOM_LEFT))
        tip = f"{at_risk.name}: {chance_of_loss(at_risk, danger)}, once the enemies in sight have acted."
        if mark and forecast:
            thrown_out = chance_of_loss(unit, forecast.dangers.get(id, 0))
            tip += f" A wreck throws {unit.name} out, prone: {thrown_out}."
    elif forecast and view.side in (None, unit.side) and attacks_on(unit.mover, forecast):
        layers.append(Align(_inset(Icon("warning", HIGHLIGHT, 20)), BOTTOM_LEFT))
        tip = f"{view.units[unit.mover].name} is a target, but can hardly be dropped."
    elif forecast and view.side in (None, unit.side) and will_be_undermined(forecast, unit):
        layers.append(Align(_inset(Icon("tremor", HIGHLIGHT, 20)), BOTTOM_LEFT))
        tip = f"{DIGGING}, and burst out a turn later."
    elif forecast and (lurkers := nearest_to_the_unseen(view).get(unit.mover)):
        layers.append(Align(_inset(Icon("search", HIGHLIGHT, 20)), BOTTOM_LEFT))
        tip = f"{view.units[unit.mover].name} is the nearest to {lurkers.names}, out of sight."
    bar = Meter(unit.health, unit_colour(unit.identity, colour))
    picture = Padding(Column([Stack(layers, height=PORTRAIT_HEIGHT), bar], gap=0), BORDER)
    framed = Stack([picture, outline(WHITE, BORDER)]) if active else picture
    return Pressable(
        _captioned(framed, caption, ink),
        partial(handlers.choose_unit, id),
        id=f"unit:{id}",
        tip=(unit.name, tip),
        width=ACTIVE_SLOT if active else SLOT,
    )


def _most_at_risk(view: AegisView, forecast: Forecast | None, unit: AegisUnit) -> tuple[AegisUnit, float]:
    """Return a unit or its vehicle, with its danger. A vehicle has no turn, so its riders show that."""
    dangers = forecast.dangers if forecast and view.side in (None, unit.side) else {}
    at_risk = max((unit, view.units[unit.mover]), key=lambda each: dangers.get(each.id, 0))
    return at_risk, dangers.get(at_risk.id, 0)


def _fallen_mark(unit: AegisUnit) -> Widget:
    """Return the rounds left to live, or the mark of the Stabilised."""
    body = unit.state.body
    marks: list[Widget] = [Icon("stabilise", ALLY, 28)]
    if body.life is Life.DYING:
        marks = [Icon("skull", HIGHLIGHT, 26), Text(str(body.clock), HEADLINE, HIGHLIGHT, size=28)]
    return Align(_inset(Row(marks, gap=2, align=CENTRE)), MIDDLE)


def _inset(content: Widget) -> Widget:
    return Panel(content, (3, 0, 3, 0), fill=INK, edge=INK, cut=0)


def _round_mark() -> Widget:
    tick = Divider(width=1, grow=1)
    words = [Text(word, NOTE, SECONDARY, height=20) for word in ("Next", "round")]
    return Padding(Column([tick, *words, tick], gap=0, align=CENTRE), (0, BORDER, 0, 6), width=ROUND_MARK)


def _page_button(units_left: int, danger: float, on_press: Handler) -> Widget:
    """Return the button, with the greatest `danger` of anyone who is on another page."""
    count, caption = (f"+{units_left}", "More") if units_left else ("…", "Back")
    layers = [outline(DIVIDER_COLOUR, 1), Text(count, HEADLINE, size=28, align=CENTRE)]
    if danger >= LEAST_PERCENT:
        layers.append(Align(_inset(Text(percent(danger), FIGURE, ENEMY, height=LINE - 4)), BOTTOM_LEFT))
    box = Stack(layers, height=PORTRAIT_HEIGHT + 4)
    return Pressable(_captioned(Padding(box, BORDER), caption, SECONDARY), on_press, id="initiative")
