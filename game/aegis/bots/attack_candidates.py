"""This module lists the attacks and the places to throw at that any bot weighs."""

from itertools import combinations

from game.aegis.actions.attack_actions import aimed_actions
from game.aegis.commands import Launch, Throw
from game.aegis.view import AegisView
from game.engine.card_and_action_types import Action
from game.grid.cells import Cell, Footprint, distance
from rules.aegis.combat import throwing
from rules.aegis.schema.tables import Blast, Equipment, Weapon

AIM_POINTS = 3
"""A bot works out this many places in full for each kind of grenade."""


def attack_actions(view: AegisView) -> list[Action]:
    """Return the part of the menu that attacks, which is all that needs working out."""
    if "arsenal" not in view.notes:
        view.notes["arsenal"] = list(aimed_actions(view)) if view.actor.state.turn.ap else []
    actions: list[Action] = view.notes["arsenal"]
    return actions


def blast_of(view: AegisView, command: Throw | Launch) -> Blast:
    item = (
        view.book.gear[command.item]
        if isinstance(command, Throw)
        else throwing.launch(view.book, view.actor.state, command.weapon)[1]
    )
    assert isinstance(item, Equipment | Weapon) and item.blast
    return item.blast


def aim_points(view: AegisView, blast: Blast) -> list[Cell]:
    """Return the cells on and between enemies that have most enemies near, and no friend in the Core."""
    places = [enemy.footprint for enemy in view.enemies]
    cells = [place.cell for place in places]
    cells += [
        ((a.x + b.x) // 2, (a.y + b.y) // 2)
        for a, b in combinations(places, 2)
        if distance(a, b) <= 2 * blast.core
    ]
    friends = [unit.footprint for unit in view.units.values() if unit.side == view.side and unit.takes_room]

    def crowd(cell: Cell, among: list[Footprint]) -> int:
        return sum(distance(Footprint(*cell), place) <= blast.core for place in among)

    safe = [cell for cell in dict.fromkeys(cells) if not crowd(cell, friends)]
    return sorted(safe, key=lambda cell: -crowd(cell, places))[:AIM_POINTS]
