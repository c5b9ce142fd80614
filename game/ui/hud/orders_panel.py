"""These panels list the standing orders, each with a button that cancels it, and say why any stopped."""

from collections.abc import Callable, Sequence
from functools import partial

from game.match.standing_orders import Stop
from game.render.theme import ALLY, HIGHLIGHT
from game.ui.hud.parts import PROMPT_WIDTH
from game.ui.toolkit.buttons import SmallButton
from game.ui.toolkit.canvas import Handler
from game.ui.toolkit.layout import Column, Flow, Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.style import MEDIUM, MUTED, SMALL, SUBHEADING, TIGHT
from game.ui.toolkit.text import Text

MOST_LISTED = 5


def orders_panel(
    orders: Sequence[tuple[str, tuple[int, ...]]],
    on_cancel: Callable[[Sequence[int]], None],
    max_width: float,
) -> Widget:
    """Return the panel, given each order in words with the units that have it."""
    buttons = [
        SmallButton(
            f"{words}  ×",
            partial(on_cancel, units),
            id=f"cancel-order:{units[0]}",
            tip=(words, "Press to cancel this order."),
        )
        for words, units in orders[:MOST_LISTED]
    ]
    if len(orders) > 1:
        everyone = tuple(id for _, units in orders for id in units)
        buttons.append(SmallButton("Cancel all", partial(on_cancel, everyone), id="cancel-orders"))
    return Panel(Flow(buttons, TIGHT), TIGHT, accent=ALLY, max_width=max_width)


def stop_panel(stop: Stop, on_carry_on: Handler, max_width: float) -> Widget:
    *others, last = stop.names
    whom = f"{', '.join(others)} and {last} await" if others else f"{last} awaits"
    lines = Column(
        [Text(stop.reason, SUBHEADING, HIGHLIGHT), Text(f"{whom} your orders.", MUTED)], gap=0, grow=1
    )
    button = SmallButton(
        "Carry on", on_carry_on, id="carry-on", meaning="Go on with the orders that stopped."
    )
    return Panel(
        Row([Icon("warning", HIGHLIGHT), lines, button if stop.resumable else None], gap=MEDIUM),
        (MEDIUM, SMALL),
        accent=HIGHLIGHT,
        max_width=min(PROMPT_WIDTH, max_width),
    )
