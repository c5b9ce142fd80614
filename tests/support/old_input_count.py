"""This counts the clicks and key presses that release 1.0.0's window needs for a side's commands."""

from game.engine.commands import Attack, EndTurn, Move, Pointed, Targeted
from game.match.hints import action_for
from rules.aegis.terms import Location


def old_inputs(played):
    """Yield the fewest inputs for each command, given with its view and whether an order played it.

    The count errs in that release's favour. It leaves out opening a shelf and stepping through grenades, and
    all of an order's legs in a turn take one click at any pace.
    """
    turn = None
    for view, command, by_order in played:
        if view.turn != turn:
            turn, selected, aim, pace, leg = view.turn, "move", Location.HEAD, None, False
        if isinstance(command, Move) and by_order:
            yield int(not leg)
        elif isinstance(command, Move):
            presses, pace = _presses_for_pace(view, command, selected, pace)
            selected = "move" if presses else selected
            yield 1 + presses
        elif isinstance(command, EndTurn):
            yield 1 + _asks_first(view)
        elif isinstance(command, Pointed):
            selected = "move"
            yield 2
        elif isinstance(command, Targeted):
            wanted, part = action_for(view, command).id, getattr(command, "aim", None) or aim
            if wanted != selected and (wanted, selected) != (usual_attack(view), "move"):
                selected, presses = wanted, 1
            else:
                presses = 0
            yield 1 + presses + (part != aim)
            aim = part
        else:
            yield 1
        leg = isinstance(command, Move) and by_order


def usual_attack(view):
    return next(action.id for action in view.actions if action.aimed)


def _presses_for_pace(view, move, selected, pace):
    """Return how often Move is pressed to step to a pace that gives this move, and that pace."""
    paces, wanted = [None, *view.paces], view.preview(move).pace
    start = paces.index(pace) if pace in paces else 0
    for steps, each in enumerate(paces[start:] + paces[:start]):
        if not view.objection(Move(move.to, each)) and view.preview(Move(move.to, each)).pace is wanted:
            return steps + (steps > 0 and selected != "move"), each
    raise AssertionError(move)


def _asks_first(view):
    shots = [each for action in view.actions for each in action.commands if isinstance(each, Attack)]
    return any(view.units[shot.target].threat for shot in shots)
