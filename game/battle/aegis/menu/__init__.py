"""The Ash & Aegis action menu (SRD §20), each entry with its cost or the reason it is closed."""

from game.battle.aegis.menu.attacks import attacks
from game.battle.aegis.menu.kit import kit
from game.battle.aegis.menu.machines import jump, machines, siege
from game.battle.aegis.menu.routine import move, routine, timely
from game.battle.aegis.plans.machines import OUT_OF_PLACE
from game.battle.aegis.view import AegisView
from game.battle.commands import EndTurn
from game.battle.display import Action, Shelf
from rules.aegis.behemoth import is_behemoth


def actions(view: AegisView) -> list[Action]:
    label = "End turn" if view.resumes is None else "Done"
    end = Action("end-turn", label, "end-turn", "Unspent AP are lost.", Shelf.MAIN, commands=(EndTurn(),))
    if is_behemoth(view.actor.state):
        return [*siege(view), end]
    menu = [
        move(view),
        *jump(view),
        *attacks(view),
        *timely(view),
        *machines(view),
        *routine(view),
        *kit(view),
        end,
    ]
    return [action for action in menu if action.reason != OUT_OF_PLACE]
