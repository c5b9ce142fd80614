"""An order's button shows what it would cost and the checks that it would call for, or why it is refused."""

from collections import Counter
from functools import partial

from game.campaign.campaign_run import OrderPreview
from game.campaign.orders import Order
from game.engine.card_and_action_types import percent
from game.render.theme import ALLY, DISABLED, HIGHLIGHT, SECONDARY, TEXT
from game.ui.screens.campaign.stop_context import StopContext
from game.ui.screens.campaign.wording import describe_check
from game.ui.toolkit.buttons import Pressable, SmallButton
from game.ui.toolkit.canvas import Tip
from game.ui.toolkit.layout import Column, Padding, Row, Widget
from game.ui.toolkit.panels import Tile
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.style import MEDIUM, NOTE, STRONG, SUBHEADING, TIGHT
from game.ui.toolkit.text import Paragraph, Text
from rules.names import RuleError

MAX_CHECKS_LISTED = 6
TILE_PADDING = MEDIUM, 6, MEDIUM, 3


def order_button(context: StopContext, order: Order, label: str, meaning: str, width: float) -> Widget:
    preview, refusal = _try_order(context, order)
    cost = _cost(preview)
    return SmallButton(
        f"{label} · {cost}" if cost else label,
        partial(context.on_order, order),
        id=repr(order),
        tip=(label, meaning, *_tip_lines(preview, refusal)),
        dimmed=bool(refusal),
        width=width,
    )


def order_tile(
    context: StopContext,
    order: Order,
    name: str,
    text: str,
    price: str,
    icon: str | Widget = "",
    tip: Tip = (),
) -> Widget:
    preview, refusal = _try_order(context, order)
    colour, price_colour = (DISABLED, DISABLED) if refusal else (TEXT, HIGHLIGHT)
    outcome = refusal or _summary(preview)
    lines = [
        Row([Text(name, STRONG, colour, size=20, grow=1), Text(price, SUBHEADING, price_colour, size=18)]),
        Paragraph(text, NOTE, grow=1),
        Text(outcome, NOTE, SECONDARY if refusal else ALLY) if outcome else None,
    ]
    mark = Icon(icon, colour, 30) if isinstance(icon, str) else icon
    picture = Column([Padding(mark, (0, TIGHT))]) if icon else None
    return Pressable(
        Tile(Row([picture, Column(lines, gap=0, grow=1)], gap=10), TILE_PADDING),
        partial(context.on_order, order),
        id=repr(order),
        tip=(*(tip or (name, text)), *_tip_lines(preview, refusal)),
    )


def _try_order(context: StopContext, order: Order) -> tuple[OrderPreview, str]:
    """Return an order's preview and no reason, or an empty preview and the reason why it is refused."""
    try:
        return context.campaign_run.preview(order), ""
    except RuleError as error:
        return OrderPreview(0, 0, ()), str(error)


def _cost(preview: OrderPreview) -> str:
    if preview.scrip:
        return f"{preview.scrip} scrip" if preview.scrip > 0 else f"+{-preview.scrip}"
    return f"{preview.xp} XP" if preview.xp else ""


def _summary(preview: OrderPreview) -> str:
    """Return an order's chances, or what it does if it is a scene that rolls nothing."""
    lines = preview.lines
    odds = Counter(
        f"{line.text.partition(', ')[0]} {percent(line.check.chance)}" for line in lines if line.check
    )
    if not odds and lines and lines[0].heading:
        return " ".join(line.text for line in lines[1:])
    return " · ".join(f"{text} ×{count}" if count > 1 else text for text, count in odds.items())


def _tip_lines(preview: OrderPreview, refusal: str) -> list[str]:
    if refusal:
        return [f"{refusal}."]
    checks = [
        f"{line.text}: {percent(line.check.chance)}. {describe_check(line.check)}"
        for line in preview.checks
        if line.check
    ]
    if len(checks) > MAX_CHECKS_LISTED:
        checks[MAX_CHECKS_LISTED:] = [f"And {len(checks) - MAX_CHECKS_LISTED} more."]
    return checks
