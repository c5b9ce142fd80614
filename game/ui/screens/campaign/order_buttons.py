"""An order as a button, with what it would cost, the checks that it would call for, or why it is closed."""

import collections
from typing import NamedTuple

from pygame import Surface

from game.campaign.campaign_run import CampaignRun, OrderPreview
from game.campaign.orders import Order
from game.engine.display import percent
from game.render.theme import ALLY, CHOICE, DISABLED, INK, RULE, TEXT, Typeface
from game.text.templates import with_sign
from game.ui.screens.builder.parts import BARRED, paragraph
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import RIGHT, Box, Canvas, text_width
from rules.aegis.actions.checks import Check
from rules.names import RuleError

MOST_CHECKS = 6


class StopPosition(NamedTuple):
    """Where a player is looking."""

    tab: str
    member: int
    group: str = ""
    page: int = 0
    kit_page: int = 0
    pictures: tuple[tuple[str, Surface], ...] = ()
    """Of the missions' ground, as each is painted."""


class OrderButtons:
    """Draws offers, and remembers which order each press stands for."""

    def __init__(self, campaign_run: CampaignRun) -> None:
        self.campaign_run = campaign_run
        self.book = campaign_run.book
        self.orders: dict[str, Order] = {}

    def weigh(self, order: Order) -> tuple[OrderPreview | None, str]:
        self.orders[repr(order)] = order
        try:
            return self.campaign_run.preview(order), ""
        except RuleError as error:
            return None, str(error)

    def tile(
        self,
        canvas: Canvas,
        order: Order,
        box: Box,
        name: str,
        text: str,
        icon: str = "",
        price: str = "",
        tip: tuple[str, ...] = (),
    ) -> None:
        (x, y, width, height), (forecast, why) = box, self.weigh(order)
        canvas.plate(box, fill=INK, edge=RULE, cut=8)
        canvas.hotspot(repr(order), box, tip=(*(tip or (name, text)), *_particulars(forecast, why)))
        left, right, price = x + 12 + 40 * bool(icon), x + width - 12, price or _cost(forecast)
        if icon:
            canvas.icon(icon, x + 11, y + 11, DISABLED if why else TEXT, 30)
        canvas.text(price, right, y + 26, 18, DISABLED if why else CHOICE, Typeface.HEADING, RIGHT)
        room = right - left - text_width(canvas.scale, price, 18, Typeface.HEADING) - 8
        canvas.text(name, left, y + 27, 20, DISABLED if why else TEXT, Typeface.STRONG, room=room)
        foot = why or _gist(forecast)
        paragraph(canvas, text, (left, y + 32, right - left, height - 36 - 22 * bool(foot)))
        canvas.text(foot, left, y + height - 9, 16, BARRED if why else ALLY, room=right - left)

    def button(self, canvas: Canvas, order: Order, box: Box, label: str, meaning: str) -> None:
        forecast, why = self.weigh(order)
        cost = _cost(forecast)
        tip = label, meaning, *_particulars(forecast, why)
        widgets.tab(canvas, repr(order), label + f" · {cost}" * bool(cost), box, tip=tip, live=not why)


def _cost(forecast: OrderPreview | None) -> str:
    if forecast and forecast.scrip:
        return f"{forecast.scrip} scrip" if forecast.scrip > 0 else f"+{-forecast.scrip}"
    return f"{forecast.xp} XP" if forecast and forecast.xp else ""


def _gist(forecast: OrderPreview | None) -> str:
    """Its chances, or for a scene that rolls nothing, what it does."""
    lines = forecast.lines if forecast else ()
    odds = collections.Counter(
        f"{each.text.partition(', ')[0]} {percent(each.check.chance)}" for each in lines if each.check
    )
    if odds or not (lines and lines[0].heading):
        return " · ".join(text + f" ×{count}" * (count > 1) for text, count in odds.items())
    return " ".join(each.text for each in lines[1:])


def _particulars(forecast: OrderPreview | None, why: str) -> list[str]:
    checks = [(line.text, line.check) for line in forecast.checks if line.check] if forecast else []
    rows = [f"{text}: {percent(check.chance)}. {workings(check)}" for text, check in checks[:MOST_CHECKS]]
    return (
        [f"{why}."]
        if why
        else rows + [f"And {len(checks) - MOST_CHECKS} more."] * (len(checks) > MOST_CHECKS)
    )


def workings(check: Check) -> str:
    bonuses = ", ".join(f"{label} {with_sign(value)}" for label, value in check.bonuses)
    extras = ", ".join(f"{label} {with_sign(value)}" for label, value in check.modifiers[1:])
    return f"2d{check.die}, {bonuses}, against {check.tn}" + f" ({extras})" * bool(extras) + "."
