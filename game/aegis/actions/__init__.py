"""This package builds the Ash & Aegis action menu (SRD §20), with each entry's cost or why it is closed."""

from game.aegis.actions.attack_actions import attacks
from game.aegis.actions.basic_actions import move, routine, timely
from game.aegis.actions.gear_actions import kit
from game.aegis.actions.machine_actions import jump, machines, siege
from game.aegis.plans.machines import OUT_OF_PLACE
from game.aegis.view import AegisView
from game.engine.commands import EndTurn
from game.engine.display import Action, ActionGroup
from rules.aegis.chimera.behemoth import is_behemoth


def actions(view: AegisView) -> list[Action]:
    label = "End turn" if view.resumes is None else "Done"
    end = Action(
        "end-turn", label, "end-turn", "Unspent AP are lost.", ActionGroup.MAIN, commands=(EndTurn(),)
    )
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
