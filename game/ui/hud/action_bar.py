"""The action bar, and the row of lesser actions above it."""

from collections.abc import Mapping, Sequence
from itertools import count
from operator import itemgetter
from typing import NamedTuple

import pygame
from msgspec.structs import replace

from game.engine.display import Action, ActionGroup
from game.engine.view import View
from game.render.theme import CHOICE, DISABLED, INK, PANEL, RULE, SECONDARY, TEXT, Typeface
from game.ui.toolkit.canvas import CENTRE, RIGHT, Box, Canvas, text_width
from game.ui.toolkit.input.key_labels import key_name
from game.ui.toolkit.input.keys import HINT, REASONS
from rules.aegis.terms import Location, Seat

WIDTH, HEIGHT, STEP = 1048, 96, 105
NARROWEST_STEP = 86
RIDE_ON = Action(
    "ride-on",
    "Ride on",
    "seat",
    "End this turn, and each other passenger's until the vehicle moves.",
    ActionGroup.TIMELY,
)
ASK = Action("hint", "Hint", "hint", "See what a veteran would do here. It costs nothing.", ActionGroup.MORE)
WHY = Action(
    "reasons", "Reasons", "sensor", "Show or hide what a veteran weighs, and where.", ActionGroup.MORE
)
ROW = 42
END_TURN = "end-turn"
URGENT = ("treat", "stand", "break", "extract", "jam", "reboot", "apply", "regain")
SLOTS = {
    "move": 1,
    "fire": 2,
    "burst": 3,
    "full-auto": 4,
    "aim": 5,
    "suppress": 6,
    "throw": 7,
    "cover": 8,
    "reload": 9,
    "spells-harm": 3,
    "spells-aid": 4,
    "spells-weave": 6,
}
"""These are on the same number key, whoever's turn it is."""
KEYS = {
    "hide": pygame.K_h,
    "search": pygame.K_q,
    "recover": pygame.K_r,
    "prone": pygame.K_p,
    "stand": pygame.K_p,
    "draw": pygame.K_x,
    "treat": pygame.K_t,
    "door": pygame.K_o,
    "extract": pygame.K_g,
    "break-free": pygame.K_b,
    "choose": pygame.K_k,
    "undo": pygame.K_z,
    "overwatch": pygame.K_v,
    "take": pygame.K_f,
    "drag": pygame.K_y,
    "more": pygame.K_m,
    "frame": pygame.K_j,
    "board": pygame.K_u,
    "dismount": pygame.K_u,
    "overclock": pygame.K_o,
    "gear": pygame.K_i,
    "defend": pygame.K_v,
    ASK.id: HINT,
    WHY.id: REASONS,
    END_TURN: pygame.K_e,
}
SHELVES = {
    ActionGroup.MORE: Action(
        "more", "More", "more", "Hide, search, go prone and the rest.", ActionGroup.MORE
    ),
    ActionGroup.GEAR: Action(
        "gear", "Gear", "treat", "Draw a weapon, use a kit, or drop something.", ActionGroup.GEAR
    ),
    ActionGroup.MACHINE: Action(
        "frame", "Frame", "reactor", "The link, repairs, and getting out.", ActionGroup.MACHINE
    ),
    ActionGroup.DROP: Action(
        "drop", "Drop…", "drop", "Put something down. It costs no AP.", ActionGroup.DROP
    ),
}
"""The button that opens each."""


class Bar(NamedTuple):
    actions: Sequence[Action]
    selected: str
    move_label: str
    aim: Location | None
    aims: Sequence[Location]
    shelf: ActionGroup | None
    can_undo: bool
    spent: bool
    """Nothing is left to do but end the turn."""


def paint_actions(scale: float, bar: Bar, room: float = WIDTH) -> Canvas:
    lesser, keys = _lesser(bar), _letter_keys([*SHELVES.values(), *bar.actions])
    rows, main = _flow(scale, lesser, keys, room), _main(bar)
    columns = min(int((room + 6) // NARROWEST_STEP), max(len(main) + 1, int((room + 6) // STEP)))
    top, step = ROW * len(rows), min(STEP, (room + 6) / columns)
    canvas = Canvas(scale, room, top + (HEIGHT + 6) * (len(main) // columns) + HEIGHT)
    for index, row in enumerate(rows):
        for action, x, width in row:
            _small(
                canvas, action, x, top - ROW * (index + 1), width, keys.get(action.id), _is_lit(bar, action)
            )
    for index, (slot, action, lit) in enumerate(_slotted(main)):
        box = index % columns * step, top + index // columns * (HEIGHT + 6), step - 6, HEIGHT
        _large(
            canvas,
            action,
            box,
            pygame.K_0 + slot if slot <= 9 else None,
            lit and not (bar.spent or action.reason),
        )
    end = next(action for action in bar.actions if action.id == END_TURN)
    _large(
        canvas, end, (room - step + 6, canvas.height - HEIGHT, step - 6, HEIGHT), KEYS[END_TURN], bar.spent
    )
    for action in bar.actions:
        if action.shelf in SHELVES and action.id in keys and action not in lesser:
            canvas.hotspot(f"action:{action.id}", (0, 0, 0, 0), (keys[action.id],))
    if not bar.can_undo:
        canvas.hotspot("action:undo", (0, 0, 0, 0), (KEYS["undo"],))
    return canvas


def _main(bar: Bar) -> list[tuple[Action, bool]]:
    """The large buttons, and whether each is selected. A group shows as its selected or first open action."""
    buttons: dict[str, Action] = {}
    for action in bar.actions:
        if action.shelf is ActionGroup.MAIN and action.id != END_TURN:
            shown = buttons.setdefault(action.group or action.id, action)
            if action.id == bar.selected or (shown.reason and not action.reason):
                buttons[action.group or action.id] = action
    labels = {"move": bar.move_label}
    labels |= {
        id: each.group_label for id, each in buttons.items() if each.group_label and each.id != bar.selected
    }
    return [
        (replace(action, id=id, label=labels.get(id, action.label)), action.id == bar.selected)
        for id, action in buttons.items()
    ]


def _slotted(main: Sequence[tuple[Action, bool]]) -> list[tuple[int, Action, bool]]:
    """In the order of their number keys. One with no key of its own takes the first that is left."""
    taken = {SLOTS.get(action.id) for action, _ in main}
    free = (slot for slot in count(1) if slot not in taken)
    return sorted(((SLOTS.get(each.id) or next(free), each, lit) for each, lit in main), key=itemgetter(0))


def _lesser(bar: Bar) -> list[Action]:
    undo = Action("undo", "Undo", "undo", "Take back what rolled and revealed nothing.", ActionGroup.TIMELY)
    stocked = {action.shelf for action in bar.actions}
    toggles = [ActionGroup.MORE, *[ActionGroup.GEAR] * bool(stocked & {ActionGroup.GEAR, ActionGroup.DROP})]
    toggles += [ActionGroup.MACHINE] * (ActionGroup.MACHINE in stocked)
    toggles += [ActionGroup.DROP] * (
        bar.shelf in (ActionGroup.GEAR, ActionGroup.DROP) and ActionGroup.DROP in stocked
    )
    group = next((action.group for action in bar.actions if action.id == bar.selected), "")
    members = [action for action in bar.actions if group and action.group == group]
    return [
        *(SHELVES[shelf] for shelf in toggles),
        *[undo] * bar.can_undo,
        *members * (len(members) > 1),
        *(Action(f"aim:{each}", each.label, "aim", "", ActionGroup.MORE) for each in bar.aims if bar.aim),
        *(action for action in bar.actions if action.shelf is ActionGroup.TIMELY),
        *(action for action in bar.actions if action.shelf is bar.shelf),
    ]


def _is_lit(bar: Bar, action: Action) -> bool:
    if action in SHELVES.values():
        return action.shelf is bar.shelf
    urgent = (
        action.id.partition("-")[0] in URGENT and action.shelf is ActionGroup.TIMELY and not action.reason
    )
    return urgent or action.id in (f"aim:{bar.aim}", bar.selected)


def _letter_keys(actions: Sequence[Action]) -> dict[str, int]:
    """Where several actions share a letter, it goes to the first that can be taken."""
    owners = {KEYS["undo"]: "undo"}
    for action in sorted(actions, key=lambda action: action.reason is not None):
        if key := KEYS.get(action.id) or KEYS.get(action.id.partition("-")[0]):
            owners.setdefault(key, action.id)
    return {id: key for key, id in owners.items()}


def _note(action: Action) -> str:
    return action.reason or action.cost


def _flow(
    scale: float, actions: Sequence[Action], keys: Mapping[str, int], room: float
) -> list[list[tuple[Action, float, float]]]:
    rows: list[list[tuple[Action, float, float]]] = []
    x = room
    for action in actions:
        name = key_name(keys[action.id]) if action.id in keys else ""
        words = min(220, text_width(scale, action.label, 18, Typeface.STRONG)) + text_width(
            scale, _note(action), 16, Typeface.STRONG
        )
        width = words + (
            66 + max(18, text_width(scale, name, 16, Typeface.HEADING) + 10)
            if name
            else 60
            if _note(action)
            else 50
        )
        if x + width > room:
            rows.append([])
            x = 0
        rows[-1].append((action, x, width))
        x += width + 6
    return rows


def _press(canvas: Canvas, action: Action, box: Box, key: int | None, lit: bool) -> str:
    """Draws the plate, and returns the colour of what goes on it."""
    canvas.plate(
        box, fill=CHOICE if lit else INK if action.reason else PANEL, edge=CHOICE if lit else RULE, cut=8
    )
    tip = (action.label, *filter(None, (action.reason, action.hint))) if action.hint else ()
    canvas.hotspot(f"action:{action.id}", box, (key,) if key else (), tip)
    return INK if lit else DISABLED if action.reason else TEXT


def _large(canvas: Canvas, action: Action, box: Box, key: int | None, lit: bool) -> None:
    (x, y, width, _), colour = box, _press(canvas, action, box, key, lit)
    if key:
        canvas.keycap(key_name(key), x + 6, y + 6, lit)
    canvas.icon(action.icon, x + width / 2 - 16, y + 12, colour)
    canvas.text(action.label, x + width / 2, y + 66, 18, colour, Typeface.STRONG, CENTRE, room=width - 8)
    idle = action.aimed is not None and not action.commands and not action.reason
    note = f"{action.cost} · no target" if idle else _note(action)
    tone = colour if lit or action.reason else SECONDARY if idle else CHOICE
    canvas.text(
        note,
        x + width / 2,
        y + 86,
        15 if idle or action.reason else 16,
        tone,
        Typeface.HEADING if idle or action.reason else Typeface.STRONG,
        CENTRE,
        room=width - 8,
    )


def _small(
    canvas: Canvas, action: Action, x: float, y: float, width: float, key: int | None, lit: bool
) -> None:
    colour = _press(canvas, action, (x, y, width, ROW - 6), key, lit)
    left = canvas.keycap(key_name(key), x + 8, y + 8, lit) + 6 if key and key_name(key) else x + 10
    canvas.icon(action.icon, left, y + 8, colour, 20)
    canvas.text(action.label, left + 26, y + 24, 18, colour, Typeface.STRONG, room=220)
    canvas.text(
        _note(action),
        x + width - 12,
        y + 24,
        16,
        colour if lit or action.reason else CHOICE,
        Typeface.STRONG,
        RIGHT,
    )


def is_passenger(view: View) -> bool:
    """Shut inside a vehicle, with no work to do there."""
    unit = view.actor
    return unit.shut_in and unit.aboard is not None and unit.aboard.seat in (Seat.PASSENGER, Seat.CO_PILOT)
