"""The action bar has a large button for each main action, and rows of lesser actions above them."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.card_and_action_types import Action, ActionGroup
from game.match.click_planner import MOVE
from game.render.theme import DISABLED, DIVIDER_COLOUR, HIGHLIGHT, INK, PANEL, SECONDARY, TEXT, Typeface
from game.ui.hud.action_keys import COMMON_KEYS, END_TURN, UNDO, ActionKeys, number_key
from game.ui.hud.handlers import HudHandlers
from game.ui.hud.parts import CUT, FIGURE
from game.ui.toolkit.buttons import Pressable, Shortcut
from game.ui.toolkit.canvas import CENTRE, Handler
from game.ui.toolkit.layer import TOP_LEFT
from game.ui.toolkit.layout import Align, Column, Flow, Grid, Insets, Padding, Row, Spacer, Stack, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Icon
from game.ui.toolkit.style import LARGE, MEDIUM, SMALL, STRONG, TIGHT, TextStyle
from game.ui.toolkit.text import KeyCap, Text

WIDEST_BAR, GAP = 1048, 6
LARGE_HEIGHT, USUAL_WIDTH, NARROWEST_WIDTH = 96, 99, 80
SMALL_HEIGHT, LONGEST_LABEL = 36, 220
REASON = TextStyle(15, Typeface.HEADING)

HINT_ACTION = Action(
    "hint", "Hint", "hint", "See what a veteran would do here. It costs nothing.", ActionGroup.MORE
)
REASONS_ACTION = Action(
    "reasons", "Reasons", "sensor", "Show or hide what a veteran weighs, and where.", ActionGroup.MORE
)
UNDO_ACTION = Action(UNDO, "Undo", "undo", "Take back what rolled and revealed nothing.", ActionGroup.TIMELY)
GROUP_TOGGLES = {
    toggle.menu_group: toggle
    for toggle in (
        Action("more", "More", "more", "Hide, search, go prone and the rest.", ActionGroup.MORE),
        Action("gear", "Gear", "treat", "Draw a weapon, use a kit, or drop something.", ActionGroup.GEAR),
        Action("frame", "Frame", "reactor", "The link, repairs, and getting out.", ActionGroup.MACHINE),
        Action("drop", "Drop…", "drop", "Put something down. It costs no AP.", ActionGroup.DROP),
    )
}
"""The button that opens each group of lesser actions."""


class BarButton(NamedTuple):
    action: Action
    on_press: Handler
    lit: bool = False


class BarState(NamedTuple):
    actions: Sequence[Action]
    selected: str
    open_group: ActionGroup | None
    can_undo: bool
    move_label: str
    keys: ActionKeys = COMMON_KEYS
    options: Sequence[BarButton] = ()
    """The game's own choices for the selected action, such as where to aim."""
    extras: Sequence[BarButton] = ()
    """The game's own buttons, which follow the timely actions."""

    @property
    def spent(self) -> bool:
        """Return whether nothing is left to do but end the turn."""
        return all(each.reason or not each.cost or each.costs_nothing for each in self.actions)


def action_bar(bar: BarState, handlers: HudHandlers, width: float) -> Widget:
    keys = bar.keys.letter_keys([*GROUP_TOGGLES.values(), *bar.actions, HINT_ACTION, REASONS_ACTION])
    lesser = _lesser_buttons(bar, handlers)
    rows = Flow([_small(button, keys.get(button.action.id)) for button in lesser], GAP, upwards=True)
    shown = {button.action.id for button in lesser}
    unseen = [*_grouped_buttons(bar, handlers), BarButton(UNDO_ACTION, handlers.undo)]
    shortcuts = [
        Shortcut(keys[action.id], on_press, _button_id(action))
        for action, on_press, _ in unseen
        if action.id in keys and action.id not in shown
    ]
    return Stack([*shortcuts, Column([rows, _main_grid(bar, handlers, width)], GAP)], width=width)


def _main_grid(bar: BarState, handlers: HudHandlers, width: float) -> Widget:
    """Return the large buttons. They narrow before they wrap, and End turn keeps the last corner."""
    main, spent = _main_actions(bar), bar.spent
    cells = []
    for number, id in bar.keys.numbered(list(main)):
        action = main[id]
        lit = action.id == bar.selected and not (spent or action.reason)
        button = _button(replace(action, id=id, label=_main_label(bar, id, action)), handlers, lit)
        cells.append(_large(button, number_key(number)))
    usual, most = (int((width + GAP) // (each + GAP)) for each in (USUAL_WIDTH, NARROWEST_WIDTH))
    columns = min(most, max(len(cells) + 1, usual))
    blanks = [Spacer() for _ in range(columns - 1 - len(cells) % columns)]
    end_turn = next(action for action in bar.actions if action.id == END_TURN)
    last = _large(_button(end_turn, handlers, spent), bar.keys.letters[END_TURN])
    return Grid([*cells, *blanks, last], columns, GAP)


def _main_actions(bar: BarState) -> Mapping[str, Action]:
    """Return what each large button shows. For a group, that is its selected or first open action."""
    shown: dict[str, Action] = {}
    for action in bar.actions:
        if action.menu_group is ActionGroup.MAIN and action.id != END_TURN:
            first = shown.setdefault(action.group or action.id, action)
            if action.id == bar.selected or (first.reason and not action.reason):
                shown[action.group or action.id] = action
    return shown


def _main_label(bar: BarState, id: str, action: Action) -> str:
    if action.group_label and action.id != bar.selected:
        return action.group_label
    return bar.move_label if id == MOVE else action.label


def _lesser_buttons(bar: BarState, handlers: HudHandlers) -> list[BarButton]:
    buttons = [
        BarButton(GROUP_TOGGLES[group], partial(handlers.toggle_action_group, group), group is bar.open_group)
        for group in _openable_groups(bar)
    ]
    if bar.can_undo:
        buttons.append(BarButton(UNDO_ACTION, handlers.undo))
    selected_group = next((action.group for action in bar.actions if action.id == bar.selected), "")
    variants = [action for action in bar.actions if selected_group and action.group == selected_group]
    if len(variants) > 1:
        buttons += [_button(action, handlers, action.id == bar.selected) for action in variants]
    buttons += bar.options
    for action in bar.actions:
        if action.menu_group is ActionGroup.TIMELY:
            urgent = action.urgent and not action.reason
            buttons.append(_button(action, handlers, urgent or action.id == bar.selected))
    buttons += bar.extras
    return buttons + [
        each for each in _grouped_buttons(bar, handlers) if each.action.menu_group is bar.open_group
    ]


def _openable_groups(bar: BarState) -> list[ActionGroup]:
    stocked, gear = {action.menu_group for action in bar.actions}, {ActionGroup.GEAR, ActionGroup.DROP}
    offered = {
        ActionGroup.MORE: True,
        ActionGroup.GEAR: bool(stocked & gear),
        ActionGroup.MACHINE: ActionGroup.MACHINE in stocked,
        ActionGroup.DROP: ActionGroup.DROP in stocked and bar.open_group in gear,
    }
    return [group for group in offered if offered[group]]


def _grouped_buttons(bar: BarState, handlers: HudHandlers) -> list[BarButton]:
    """Return the buttons that are seen only while their group is open. Their keys always work."""
    grouped = [
        _button(each, handlers, each.id == bar.selected)
        for each in bar.actions
        if each.menu_group in GROUP_TOGGLES
    ]
    return [
        *grouped,
        BarButton(HINT_ACTION, handlers.hint),
        BarButton(REASONS_ACTION, handlers.toggle_reasons),
    ]


def _button(action: Action, handlers: HudHandlers, lit: bool) -> BarButton:
    return BarButton(action, partial(handlers.choose_action, action.id), lit)


def _button_id(action: Action) -> str:
    return f"action:{action.id}"


def _ink(button: BarButton, usual: str = TEXT) -> str:
    if button.lit:
        return INK
    return DISABLED if button.action.reason else usual


def _plate(button: BarButton, key: int | None, contents: Widget, padding: Insets, height: float) -> Widget:
    action = button.action
    fill, edge = (HIGHLIGHT, HIGHLIGHT) if button.lit else (INK if action.reason else PANEL, DIVIDER_COLOUR)
    tip = (action.label, *filter(None, (action.reason, action.hint))) if action.hint else ()
    plate = Panel(contents, padding, fill=fill, edge=edge, cut=CUT)
    return Pressable(plate, button.on_press, id=_button_id(action), key=key, tip=tip, height=height)


def _large(button: BarButton, key: int | None) -> Widget:
    action, ink = button.action, _ink(button)
    if action.reason:
        note, style, colour = action.reason, REASON, ink
    elif action.aimed is not None and not action.commands:
        note, style, colour = f"{action.cost} · no target", REASON, _ink(button, SECONDARY)
    else:
        note, style, colour = action.cost, FIGURE, _ink(button, HIGHLIGHT)
    face = [
        Align(Icon(action.icon, ink), grow=1),
        Text(action.label, STRONG, ink, align=CENTRE, height=LARGE),
        Text(note, style, colour, align=CENTRE, height=LARGE + SMALL),
    ]
    key_cap = Align(Padding(KeyCap(key, button.lit), 2), TOP_LEFT) if key else None
    return _plate(button, key, Stack([key_cap, Column(face, gap=0)]), TIGHT, LARGE_HEIGHT)


def _small(button: BarButton, key: int | None) -> Widget:
    action, ink = button.action, _ink(button)
    key_cap, note = KeyCap(key or "", button.lit), action.reason or action.cost
    cells = [
        key_cap if key_cap.name else None,
        Icon(action.icon, ink, size=20),
        Text(action.label, STRONG, ink, max_width=LONGEST_LABEL),
        Padding(Text(note, FIGURE, _ink(button, HIGHLIGHT)), (TIGHT, 0, 0, 0)) if note else None,
    ]
    return _plate(button, key, Row(cells, GAP), (SMALL, 0, MEDIUM, 0), SMALL_HEIGHT)
