"""This package builds the Ash & Aegis action menu (SRD §20), with each entry's cost or why it is closed."""

from msgspec.structs import replace

from game.aegis.actions.attack_actions import aimed_actions
from game.aegis.actions.basic_actions import move_action, situational_actions, standard_actions
from game.aegis.actions.gear_actions import gear_actions
from game.aegis.actions.machine_actions import behemoth_actions, crew_actions, jump_actions
from game.aegis.plans.machine_control_plans import OUT_OF_PLACE
from game.aegis.plans.plan_types import AegisPlan
from game.aegis.view import AegisView
from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.commands import EndTurn
from rules.aegis.chimera.behemoth import is_behemoth


def actions(view: AegisView) -> list[Action]:
    label = "End turn" if view.resumes is None else "Done"
    end = Action(
        "end-turn", label, "end-turn", "Unspent AP are lost.", ActionGroup.MAIN, commands=(EndTurn(),)
    )
    if is_behemoth(view.actor.state):
        return [_marked_if_free(view, action) for action in (*behemoth_actions(view), end)]
    menu = [
        move_action(view),
        *jump_actions(view),
        *aimed_actions(view),
        *situational_actions(view),
        *crew_actions(view),
        *standard_actions(view),
        *gear_actions(view),
        end,
    ]
    return [_marked_if_free(view, action) for action in menu if action.reason != OUT_OF_PLACE]


def _marked_if_free(view: AegisView, action: Action) -> Action:
    """Mark a button for one command if its plan takes no AP. The other actions price themselves."""
    if action.cost and action.commands and not (action.aimed or action.pointed):
        plan = view.preview(action.commands[0])
        if isinstance(plan, AegisPlan) and plan.ap == 0:
            return replace(action, costs_nothing=True)
    return action
