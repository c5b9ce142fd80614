"""The action bar has a large button for each main action, and rows of lesser actions above them."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pygame
from msgspec.structs import replace

from game.engine.card_and_action_types import Action, ActionGroup
from game.match.selection import ATTACK, MOVE
from game.match.spent_turns import is_spent
from game.ui.hud.action_keys import COMMON_KEYS, END_TURN, UNDO, ActionKeys
from game.ui.hud.bar_buttons import GAP, BarButton, large_button, small_button
from game.ui.hud.button_places import PLAIN_SIGHT, TIMELY, OfferedButtons, PlacedButtons
from game.ui.hud.handlers import HudHandlers
from game.ui.toolkit.buttons import Shortcut
from game.ui.toolkit.layout import Column, Flow, Grid, Spacer, Stack, Widget

USUAL_BAR_WIDTH, USUAL_WIDTH, NARROWEST_WIDTH = 858, 102, 70

THROW = "throw"
STANDING_ORDERS = "hold", "keep-firing"
"""These come before the actions that differ from unit to unit, so that they are always in one place."""

HINT_ACTION = Action(
    "hint", "Hint", "hint", "See what a veteran would do here. It costs nothing.", ActionGroup.MORE
)
REASONS_ACTION = Action(
    "reasons", "Reasons", "sensor", "Show or hide what a veteran weighs, and where.", ActionGroup.MORE
)
UNDO_ACTION = Action(UNDO, "Undo", "undo", "Take back what rolled and revealed nothing.", ActionGroup.TIMELY)
ATTACK_HINT = "Open the table of attacks on the likeliest target. Press again for the next target."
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


class BarState(NamedTuple):
    actions: Sequence[Action]
    selected: str
    open_group: ActionGroup | None
    can_undo: bool
    move_label: str
    keys: ActionKeys = COMMON_KEYS
    attack: Action | None = None
    """The row of the table of attacks that the Attack button speaks of."""
    extras: Sequence[BarButton] = ()
    """The game's own buttons, which follow the timely actions."""


def action_bar(buttons: PlacedButtons, width: float) -> Widget:
    small = [small_button(button, room) if button else Spacer(width=room) for button, room in buttons.small]
    shortcuts = [Shortcut(each.key, each.on_press, each.id) for each in buttons.unseen if each.key]
    rows = Column([Flow(small, GAP, upwards=True), _main_grid(buttons.large, width)], GAP)
    return Stack([*shortcuts, rows], width=width)


def _main_grid(buttons: Sequence[BarButton], width: float) -> Widget:
    """Return the large buttons. They narrow before they wrap, and End turn keeps the last corner."""
    *cells, end_turn = (
        large_button(button, pygame.K_TAB if button.action.id == ATTACK else None) for button in buttons
    )
    usual, most = (int((width + GAP) // (each + GAP)) for each in (USUAL_WIDTH, NARROWEST_WIDTH))
    columns = min(most, max(len(cells) + 1, usual))
    blanks = [Spacer() for _ in range(columns - 1 - len(cells) % columns)]
    return Grid([*cells, *blanks, end_turn], columns, GAP)


def offered_buttons(bar: BarState, handlers: HudHandlers) -> OfferedButtons:
    """Return the bar's buttons, each with its key."""
    sections, grouped = _sections(bar, handlers), _grouped_buttons(bar, handlers)
    if bar.open_group:
        sections[bar.open_group.name] = [each for each in grouped if each.action.menu_group is bar.open_group]
    attacks = [_button(each, handlers) for each in bar.actions if each.menu_group is ActionGroup.ATTACK]
    timely = _timely_buttons(bar, handlers)
    lettered = [
        *GROUP_TOGGLES.values(),
        *(each.action for each in (*sections[PLAIN_SIGHT], *timely, *grouped)),
    ]
    numbers = bar.keys.number_keys(bar.actions)
    keys = bar.keys.letter_keys([*bar.actions, *lettered]) | numbers

    def keyed(buttons: Sequence[BarButton]) -> list[BarButton]:
        return [button._replace(key=keys.get(button.action.id)) for button in buttons]

    return OfferedButtons(
        keyed(_large_buttons(bar, handlers)),
        {section: keyed(buttons) for section, buttons in sections.items()},
        keyed([*grouped, *attacks, *timely]),
    )


def _large_buttons(bar: BarState, handlers: HudHandlers) -> list[BarButton]:
    """Return the large buttons in order. A group's shows its selected or first open action."""
    shown: dict[str, Action] = {}
    for action in bar.actions:
        if action.menu_group is ActionGroup.MAIN and action.id != END_TURN:
            first = shown.setdefault(action.group or action.id, action)
            if action.id == bar.selected or (first.reason and not action.reason):
                shown[action.group or action.id] = action
    spent, buttons = is_spent(bar.actions), []
    for id in (id for _, id in bar.keys.numbered(bar.actions) if id in shown):
        action = shown[id]
        lit = action.id == bar.selected and not (spent or action.reason)
        buttons.append(_button(replace(action, id=id, label=_main_label(bar, id, action)), handlers, lit))
    if bar.attack:
        lit = bar.selected == ATTACK and not bar.attack.reason
        buttons.insert(int(MOVE in shown), _button(_attack_button(bar.attack), handlers, lit))
    end_turn = next(action for action in bar.actions if action.id == END_TURN)
    return [*buttons, _button(end_turn, handlers, spent)]


def _attack_button(attack: Action) -> Action:
    note = attack.label if attack.commands else "No target"
    return Action(ATTACK, "Attack", attack.icon, ATTACK_HINT, ActionGroup.MAIN, note, attack.reason)


def _main_label(bar: BarState, id: str, action: Action) -> str:
    if id == THROW and sum(each.group == THROW for each in bar.actions) > 1:
        return "Throw"
    if action.group_label and action.id != bar.selected:
        return action.group_label
    return bar.move_label if id == MOVE else action.label


def _sections(bar: BarState, handlers: HudHandlers) -> dict[str, list[BarButton]]:
    """Return the small buttons that show, by section, apart from the open group's own."""
    stocked, gear = {action.menu_group for action in bar.actions}, {ActionGroup.GEAR, ActionGroup.DROP}

    def toggle(group: ActionGroup) -> BarButton:
        on_press = partial(handlers.toggle_action_group, group)
        return BarButton(GROUP_TOGGLES[group], on_press, group is bar.open_group, brief=True)

    offered = {
        ActionGroup.MORE: True,
        ActionGroup.GEAR: bool(stocked & gear),
        ActionGroup.MACHINE: ActionGroup.MACHINE in stocked,
    }
    undo = UNDO_ACTION if bar.can_undo else replace(UNDO_ACTION, reason="Nothing to undo")
    timely = _timely_buttons(bar, handlers)
    orders = [each._replace(brief=True) for each in timely if each.action.id in STANDING_ORDERS]
    toggles = [toggle(group) for group in offered if offered[group]]
    sections = {PLAIN_SIGHT: [*toggles, BarButton(undo, handlers.undo, brief=True), *orders]}
    variants = _variants(bar)
    if len(variants) < 2 or variants[0].group != THROW:
        sections[TIMELY] = [each for each in timely if each.action.id not in STANDING_ORDERS]
    if len(variants) > 1:
        sections[variants[0].group] = [_button(each, handlers, each.id == bar.selected) for each in variants]
    if bar.open_group in gear:
        sections["dropping"] = [toggle(ActionGroup.DROP)] if ActionGroup.DROP in stocked else []
    return sections


def _variants(bar: BarState) -> list[Action]:
    """Return the actions that share a large button with the selected one."""
    group = next((action.group for action in bar.actions if action.id == bar.selected), "")
    return [action for action in bar.actions if group and action.group == group]


def _timely_buttons(bar: BarState, handlers: HudHandlers) -> list[BarButton]:
    timely = [
        _button(each, handlers, (each.urgent and not each.reason) or each.id == bar.selected)
        for each in bar.actions
        if each.menu_group is ActionGroup.TIMELY
    ]
    return [*timely, *bar.extras]


def _grouped_buttons(bar: BarState, handlers: HudHandlers) -> list[BarButton]:
    """Return the buttons that are seen only while their group is open. Their keys always work."""
    grouped = [
        _button(each, handlers, each.id == bar.selected)
        for each in bar.actions
        if each.menu_group in GROUP_TOGGLES
    ]
    return [
        *grouped,
        BarButton(HINT_ACTION, handlers.hint, brief=True),
        BarButton(REASONS_ACTION, handlers.toggle_reasons, brief=True),
    ]


def _button(action: Action, handlers: HudHandlers, lit: bool = False) -> BarButton:
    return BarButton(action, partial(handlers.choose_action, action.id), lit)
