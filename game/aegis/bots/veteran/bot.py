"""A veteran does what is urgent first, and then the best turn that it can find."""

import math

from game.aegis.bots import urgent_actions_and_advancing
from game.aegis.bots.driving_and_boarding import catch_a_ride, ride
from game.aegis.bots.healing_and_rearming import give_aid, rearm
from game.aegis.bots.navigation import DEADLY, hazard_cost, moves_into_reach
from game.aegis.bots.objective_tasks import breach, has_something_to_fetch
from game.aegis.bots.piloting import maintain_frame
from game.aegis.bots.smoke_screens import lay_smoke
from game.aegis.bots.veteran.objective_score import choose_destination
from game.aegis.bots.veteran.threat_map import expects_gunfire
from game.aegis.bots.veteran.turn_options import TurnSearch
from game.aegis.commands import BreakFree, Overwatch, Recover, Search, Smash
from game.aegis.plans.attack_plans import within_reach
from game.aegis.view import AegisView
from game.engine.bots.bot import Bot, Intent, first_legal
from game.engine.commands import Attack, Command, EndTurn, Move, Stand, TakeCover, Treat
from game.grid.cells import distance
from rules.aegis.health import medicine
from rules.aegis.units.body import Life

URGENT_ROUNDS = 2
"""With this many rounds left to a Dying friend, treating them comes before any shot."""
CARE_WORTH = 20
"""Looking after a friend is worth this much, and comes before any attack that is worth less."""
SEARCHES_WITHIN = 25


class VeteranBot(Bot[AegisView]):
    def act(self, view: AegisView) -> Command:
        memory, turn = self.memory, view.actor.state.turn
        earlier, self.reasoning = self.reasoning, None
        memory.last_seen |= {each.id: each.state for each in view.enemies if each.acts}
        intent, memory.intent = memory.intent, None
        if urgent := urgent_actions_and_advancing.urgent_command(view, memory, planned=True) or _treat_dying(
            view, URGENT_ROUNDS
        ):
            return urgent
        if view.actor.cone:
            # A step would end the suppressing fire.
            return self._next_step(view, ())
        then = intent.then if intent and _still_applies(view, intent) else None
        attacking = then is not None and bool(then) and isinstance(then[0], Attack)
        if (then is not None and not attacking) or not (turn.ap or turn.metres):
            self.reasoning = earlier if then else None
            return self._next_step(view, then or ())
        if first := first_legal(view, Stand()) or (
            None if view.enemies or _is_in_danger(view) else self._upkeep(view)
        ):
            return first
        reasoning = TurnSearch(view, self.personality, memory, self.difficulty).reason(committed=attacking)
        best = reasoning.options[0]
        if view.enemies and best.dealt < CARE_WORTH and not _is_in_danger(view):
            upkeep = _care(view) if best.dealt else self._upkeep(view)
            if upkeep:
                return upkeep
        self.reasoning = reasoning
        if best.steps and isinstance(move := best.steps[0], Move):
            memory.intent = Intent(view.actor.id, view.round, move.to, _known_enemies(view), best.steps[1:])
            if not (best.dealt or turn.moved):
                memory.left[view.actor.id] = view.round, view.actor.footprint.cell
        return self._next_step(view, best.steps)

    def _next_step(self, view: AegisView, steps: tuple[Command, ...]) -> Command:
        """Return the next step, or else some use for the AP that are left."""
        turn = view.round, view.actor.id
        options = list(steps[:1])
        if view.actor.state.turn.ap:
            options += [BreakFree(), Overwatch()]
            if self.memory.last_search != turn and _suspects_hidden_enemy(view):
                options.append(Search())
            options.append(Recover())
            if view.enemies:
                options.append(TakeCover())
        command = first_legal(view, *options) or EndTurn()
        if command == Search():
            self.memory.last_search = turn
        return command

    def _upkeep(self, view: AegisView) -> Command | None:
        """Return something useful to do when nothing is worth shooting."""
        return (
            first_legal(view, BreakFree())
            or _care(view)
            or rearm(view)
            or maintain_frame(view)
            or catch_a_ride(view)
            or first_legal(view, *(Smash(thing.cell) for thing in view.things if thing.side))
            or urgent_actions_and_advancing.urge_out_of_danger(view)
            or (ride(view, self.memory) if view.actor.aboard else None)
            or (urgent_actions_and_advancing.advance(view, self.memory) if _must_leave_cover(view) else None)
            or (
                None
                if view.enemies
                else breach(view, choose_destination(view, self.personality, self.memory).way)
            )
        )


def _must_leave_cover(view: AegisView) -> bool:
    """Return whether to go and fetch something, as cover from unseen guns would outweigh a short walk."""
    return not view.enemies and expects_gunfire(view) and has_something_to_fetch(view)


def _care(view: AegisView) -> Command | None:
    return give_aid(view) or _treat_dying(view) or lay_smoke(view)


def _is_in_danger(view: AegisView) -> bool:
    unit = view.actor
    free = not unit.aboard and unit.held_by is None
    return free and bool(hazard_cost(view)[unit.footprint.y, unit.footprint.x] >= DEADLY)


def _known_enemies(view: AegisView) -> frozenset[int]:
    """Return the enemies whose places it knows this round."""
    return frozenset(
        [
            *(each.id for each in view.enemies),
            *(each.unit for each in view.last_known if each.round == view.round),
        ]
    )


def _still_applies(view: AegisView, intent: Intent) -> bool:
    unit = view.actor
    arrived = (unit.id, view.round, unit.footprint.cell) == (intent.unit, intent.round, intent.to)
    return arrived and _known_enemies(view) <= intent.known


def _treat_dying(view: AegisView, clock: float = math.inf) -> Command | None:
    """Treat a friend with at most so many rounds left, or go to them if there is still time this turn."""
    state, danger = view.actor.state, hazard_cost(view)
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
            moves_into_reach(view, unit, state.turn.ap - view.book.core.ap.equipment), key=lambda way: way[1]
        )
        safe = [move for move, _ in ways if danger[move.to[1], move.to[0]] < DEADLY]
        beside = within_reach(view.book, view.terrain, view.actor, unit)
        if command := first_legal(view, *([Treat(unit.id)] if beside else safe[:1])):
            return command
    return None


def _suspects_hidden_enemy(view: AegisView) -> bool:
    """Return whether an enemy was lately seen close by, and may be hiding."""
    here = view.actor.footprint
    return any(each.able and distance(here, each.footprint) <= SEARCHES_WITHIN for each in view.last_known)
