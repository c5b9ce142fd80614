"""What a veteran does next: its duties first, and then the best turn that it can find."""

import math

from game.aegis.bots import priorities
from game.aegis.bots.attack_value import lay_smoke
from game.aegis.bots.crews import catch_a_ride, ride
from game.aegis.bots.navigation import DEADLY, peril, pounces
from game.aegis.bots.objectives import breach
from game.aegis.bots.piloting import maintain
from game.aegis.bots.recovery import rearm, tend
from game.aegis.bots.veteran.objective_score import errand
from game.aegis.bots.veteran.turn_options import TurnSearch
from game.aegis.commands import BreakFree, Overwatch, Recover, Search, Smash
from game.aegis.plans.attack import within_reach
from game.aegis.view import AegisView
from game.engine.bots.bot import Bot, Intent, first_legal
from game.engine.commands import Attack, Command, EndTurn, Move, Stand, TakeCover, Treat
from game.grid.cells import distance
from rules.aegis.health import medicine
from rules.aegis.health.body import Life

LAST_GASP = 2
"""Rounds left to a Dying friend at which treating them comes before any shot."""
CARE = 20
"""The worth of looking after a friend, which comes before any attack that is worth less."""
SEARCHES_WITHIN = 25


class VeteranBot(Bot[AegisView]):
    def act(self, view: AegisView) -> Command:
        memory, turn = self.memory, view.actor.state.turn
        earlier, self.reasoning = self.reasoning, None
        memory.cards |= {each.id: each.state for each in view.enemies if each.acts}
        intent, memory.intent = memory.intent, None
        if duty := priorities.pressing(view, memory, planned=True) or _aid(view, LAST_GASP):
            return duty
        then = intent.then if intent and _stands(view, intent) else None
        attacking = then is not None and bool(then) and isinstance(then[0], Attack)
        if (then is not None and not attacking) or not (turn.ap or turn.metres):
            self.reasoning = earlier if then else None
            return self._finish(view, then or ())
        if first := first_legal(view, Stand()) or (
            None if view.enemies or _imperilled(view) else self._chore(view)
        ):
            return first
        reasoning = TurnSearch(view, self.nature, memory).reason(committed=attacking)
        best = reasoning.options[0]
        if view.enemies and best.dealt < CARE and not _imperilled(view):
            chore = _care(view) if best.dealt else self._chore(view)
            if chore:
                return chore
        self.reasoning = reasoning
        if best.steps and isinstance(move := best.steps[0], Move):
            memory.intent = Intent(view.actor.id, view.round, move.to, _known(view), best.steps[1:])
        return self._finish(view, best.steps)

    def _finish(self, view: AegisView, steps: tuple[Command, ...]) -> Command:
        """The next step, or else some use for the AP that are left."""
        turn = view.round, view.actor.id
        idle: list[Command] = [
            BreakFree(),
            Overwatch(),
            *[Search()] * (self.memory.searched != turn and _suspects(view)),
            Recover(),
            *[TakeCover()] * bool(view.enemies),
        ]
        command = first_legal(view, *steps[:1], *idle * bool(view.actor.state.turn.ap)) or EndTurn()
        if command == Search():
            self.memory.searched = turn
        return command

    def _chore(self, view: AegisView) -> Command | None:
        """For when there is nothing worth shooting."""
        return (
            first_legal(view, BreakFree())
            or _care(view)
            or rearm(view)
            or maintain(view)
            or catch_a_ride(view)
            or first_legal(view, *(Smash(thing.cell) for thing in view.things if thing.side))
            or priorities.warn(view)
            or (ride(view, self.memory) if view.actor.aboard else None)
            or (None if view.enemies else breach(view, errand(view, self.nature, self.memory).way))
        )


def _care(view: AegisView) -> Command | None:
    return tend(view) or _aid(view) or lay_smoke(view)


def _imperilled(view: AegisView) -> bool:
    unit = view.actor
    free = not unit.aboard and unit.held_by is None
    return free and bool(peril(view)[unit.footprint.y, unit.footprint.x] >= DEADLY)


def _known(view: AegisView) -> frozenset[int]:
    """The enemies whose places it knows this round."""
    return frozenset(
        [
            *(each.id for each in view.enemies),
            *(each.unit for each in view.last_known if each.round == view.round),
        ]
    )


def _stands(view: AegisView, intent: Intent) -> bool:
    unit = view.actor
    return (unit.id, view.round, unit.footprint.cell) == (intent.unit, intent.round, intent.to) and _known(
        view
    ) <= intent.known


def _aid(view: AegisView, clock: float = math.inf) -> Command | None:
    """Treats a friend with at most so many rounds left, or goes to them if it can still do so this turn."""
    state, danger = view.actor.state, peril(view)
    for unit in view.units.values() if medicine.trauma_supply(state) and not view.actor.aboard else ():
        body, (x, y) = unit.state.body, unit.footprint.cell
        # Someone who lies in a fire would only be Dying again.
        if (
            unit.side != view.side
            or body.life is not Life.DYING
            or body.clock > clock
            or danger[y, x] >= DEADLY
        ):
            continue
        ways = sorted(
            pounces(view, unit, state.turn.ap - view.book.core.ap.equipment), key=lambda way: way[1]
        )
        safe = [move for move, _ in ways if danger[move.to[1], move.to[0]] < DEADLY]
        beside = within_reach(view.book, view.terrain, view.actor, unit)
        if command := first_legal(view, *([Treat(unit.id)] if beside else safe[:1])):
            return command
    return None


def _suspects(view: AegisView) -> bool:
    """Whether an enemy was lately seen close by, and may be hiding."""
    here = view.actor.footprint
    return any(each.able and distance(here, each.footprint) <= SEARCHES_WITHIN for each in view.last_known)
