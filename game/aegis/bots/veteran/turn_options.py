"""This module scores whole turns, by what each deals, what it then stands to take, and the objective."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.aegis.bots.forecast.forecast import AegisForecast
from game.aegis.bots.veteran import shot_value
from game.aegis.bots.veteran.area_attack_value import area_attacks
from game.aegis.bots.veteran.candidate_cells import Cells, Scores, candidate_cells, metres
from game.aegis.bots.veteran.objective_score import (
    choose_destination,
    holding_scores,
    is_ground_at_stake,
    position_scores,
)
from game.aegis.bots.veteran.threat_map import (
    KnownEnemy,
    covered_share,
    expects_gunfire,
    known_enemies,
    map_threats,
)
from game.aegis.commands import Hide, Overwatch, Suppress
from game.aegis.plans.move_plans import Reach
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory
from game.engine.bots.personality import Personality
from game.engine.bots.reasoning import Reasoning, WeighedTurn
from game.engine.commands import Command, Move, TakeCover
from game.engine.match_config import Difficulty, Opposition
from game.grid.cells import Cell, Footprint, distance
from rules.aegis.units.combatant import Combatant
from rules.terms import Pace

EFFORT = 0.3
"""Each AP of moving costs this, so that it stays put unless somewhere is better."""
CHARGE_COST = {Pace.SPRINT: 2, Pace.JUMP: 8}
"""Using up a Sprint Charge or a jump costs this."""
EVASION = 0.06
"""Each point of TN for running takes this share off the danger."""
RESERVE = 5
"""Each AP kept in hand is worth this, up to an attack's cost, while a known enemy is out of sight."""
FOLLOW_UP = 0.9
"""A blast leaves this share of the worth of a shot after it."""
MAX_MOVE_ATTACKS = 3
WATCHING_A_CHARGE, WATCHING_THE_UNSEEN = 24, 8
"""Overwatch is worth the first with an enemy in sight who will move, and the second with one expected."""
RETURNING, SAME_PLACE = 20, 4
"""It costs the first to go back, with no attack, to within the second's metres of where it fell back from."""


class _MoveAndAttack(NamedTuple):
    """This is a move to somewhere that it can attack from."""

    merit: float
    move: Move
    place: int
    volley: shot_value.ShotValue
    move_cost: float


def _overwatch_worth(view: AegisView, against: list[KnownEnemy]) -> float:
    if view.objection(Overwatch()):
        return 0
    friends = [ally.footprint for ally in view.allies if ally.threat]
    if any(each.seen and all(distance(each.place, friend) >= 2 for friend in friends) for each in against):
        return WATCHING_A_CHARGE
    return WATCHING_THE_UNSEEN if against or view.signals else 0


def _is_steady(state: Combatant) -> bool:
    return not (state.turn.run_ap or state.turn.sprinted)


def _cost_of_returning(view: AegisView, memory: Memory, cells: Cells) -> Scores:
    round, cell = memory.left.get(view.actor.id, (-1, (0, 0)))
    near = metres(cells, Footprint(*cell), view.actor.footprint.size) <= SAME_PLACE
    return np.asarray(RETURNING * (near & ~near[0]) * (view.round - round <= 1), float)


class TurnSearch:
    def __init__(
        self, view: AegisView, personality: Personality, memory: Memory, difficulty: Difficulty
    ) -> None:
        self._view, self._personality = view, personality
        forecast = view.forecast(Opposition(difficulty))
        assert isinstance(forecast, AegisForecast)
        self._worths = shot_value.target_worths(view, forecast)
        heading, against = (
            choose_destination(view, personality, memory),
            known_enemies(view, forecast, memory.last_seen),
        )
        self._forecast, self._against = forecast, against
        self._watching = _overwatch_worth(view, against)
        self._cells = candidate_cells(view, heading.way)
        gunfire = expects_gunfire(view) or any(
            not enemy.state.loadout.in_hand.weapon.melee for enemy in against
        )
        held = holding_scores(view, personality, self._cells)
        self._position_score = position_scores(view, personality, heading, self._cells, gunfire) + held
        covered = covered_share(view, against, self._cells)
        self._position_score += personality.shelter * (covered - covered[0])
        # Running out of rounds wins nothing, so it dares more as they go.
        caution = personality.frame_caution if view.actor.state.frame else personality.caution
        caution *= 1 - (view.round / (view.scenario.rounds + 1)) ** 2
        self._standing, self._ducking, hiding = (
            caution * each for each in map_threats(view, against, self._cells)
        )
        self._hiding = hiding + held
        self._holding_score = held
        self._returning = _cost_of_returning(view, memory, self._cells)
        self._can_hide = gunfire and not (view.actor.aboard or is_ground_at_stake(view))
        self._wary = any(not enemy.seen for enemy in against) and not view.enemies

    def reason(self, committed: bool = False) -> Reasoning:
        """Rank the turns. One who is `committed` has come here to attack, and does so if it can."""
        view, found = self._view, list(self._from_here())
        if not (committed and found):
            state = view.actor.state
            found += dict.fromkeys([self._stay(0, state), self._best_ending(0, state, view.reach)])
            found += self._from_elsewhere()
        ranked = sorted(found, key=lambda option: -option.score)
        return Reasoning(view, ranked, self._cells, self._position_score - self._standing)

    def _cell(self, index: int) -> Cell:
        return int(self._cells[index, 0]), int(self._cells[index, 1])

    def _from_here(self) -> Iterator[WeighedTurn]:
        """Yield the turns that attack without moving first, scored by the previews themselves."""
        view, state = self._view, self._view.actor.state
        best: dict[tuple[int, bool], tuple[float, list[Command], Combatant]] = {}

        def weigh(worth: float, steps: list[Command], after: Combatant) -> None:
            key = after.turn.ap, after.turn.stays_steady
            if worth > best.get(key, (0,))[0]:
                best[key] = worth, steps, after

        for template in shot_value.templates(view):
            for enemy in view.enemies:
                if view.objection(shot := replace(template, target=enemy.id)):
                    continue
                plan = view.preview(shot)
                spent = shot_value.emptied(state, plan.after)
                for times in range(1, 1 + (1 if shot.snap else state.turn.ap // max(1, plan.ap))):
                    worth = shot_value.shot_worth(
                        self._personality, self._worths[enemy.id], enemy, plan.odds, times, spent
                    )
                    weigh(worth, [shot] * times, plan.after.with_turn(ap=state.turn.ap - plan.ap * times))
        gunfire = list(best.values())
        for command, area, worth in area_attacks(view, self._personality, self._forecast, self._against):
            assert area.after is not None
            if isinstance(command, Suppress):
                if worth > 0:
                    ending = self._stay(0, area.after)
                    yield ending._replace(steps=(command, *ending.steps), dealt=worth)
                continue
            weigh(worth, [command], area.after)
            for more, then, after in gunfire:
                if after.turn.ap >= area.ap and worth > 0:
                    weigh(
                        worth + FOLLOW_UP * more,
                        [command, *then],
                        after.with_turn(ap=after.turn.ap - area.ap),
                    )
        for worth, steps, after in best.values():
            ending = self._best_ending(0, after)
            yield ending._replace(steps=(*steps, *ending.steps), dealt=worth)

    def _from_elsewhere(self) -> Iterator[WeighedTurn]:
        view, ap = self._view, self._view.actor.state.turn.ap
        if not view.enemies or len(self._cells) == 1 or not ap:
            return
        evaluator = shot_value.ShotEvaluator(view, self._personality, self._worths, self._cells)
        move_attacks: list[_MoveAndAttack] = []
        for gait in (each for each in view.reach.paces if each.pace is not Pace.SPRINT):
            costs = view.reach.costs_at(gait, self._cells)
            for cost in range(ap):
                if not (among := costs == cost).any():
                    continue
                state = view.preview(Move(self._cell(int(among.argmax())), gait.pace)).after
                move_cost = EFFORT * (cost + 1) + CHARGE_COST.get(gait.pace, 0)
                best: dict[int, _MoveAndAttack] = {}
                for volley in evaluator.volleys(state, among):
                    spare = volley.after.turn.ap
                    # With AP to spare it needn't stay where it shoots from.
                    merit = (
                        volley.worth
                        + self._position_score
                        - self._danger(volley.after, spare) * (0.3 if spare else 1)
                    )
                    index = int(merit.argmax())
                    if volley.worth[index] > 0 and merit[index] > best.get(spare, (-np.inf,))[0]:
                        best[spare] = _MoveAndAttack(
                            float(merit[index]),
                            Move(self._cell(index), gait.pace),
                            index,
                            volley,
                            move_cost,
                        )
                move_attacks += best.values()
        move_attacks.sort(key=lambda each: each.move_cost - each.merit)
        staying = [each for each in move_attacks if not each.volley.after.turn.ap][:MAX_MOVE_ATTACKS]
        leaving = [each for each in move_attacks if each.volley.after.turn.ap][:MAX_MOVE_ATTACKS]
        for _, move, index, volley, move_cost in staying + leaving:
            if not view.after(move).objection(volley.command):
                ending = self._best_ending(index, volley.after)
                yield WeighedTurn(
                    (move, volley.command, *ending.steps),
                    float(volley.worth[index]),
                    ending.taken,
                    ending.purpose - move_cost,
                )

    def _danger(self, state: Combatant, spare: int | Scores, pace: Pace = Pace.WALK) -> Scores:
        """Return the danger in each cell, with the best that its spare AP can do about it."""
        paces = self._view.book.core.paces
        fastest = Pace.SPRINT if state.turn.sprinted or pace is Pace.SPRINT else Pace.RUN
        evading = paces[fastest].target_tn * (
            fastest is Pace.SPRINT or pace is Pace.RUN or bool(state.turn.run_ap)
        )
        plain = (
            np.minimum(self._standing + self._holding_score, self._hiding)
            if state.stance.hidden and not evading
            else self._standing
        )
        guarded = np.minimum(self._ducking, self._hiding) if self._can_hide else self._ducking
        return np.asarray(
            np.where(np.asarray(spare) >= 1, np.minimum(plain, guarded), plain) * (1 - EVASION * evading)
        )

    def _stay(self, place: int, state: Combatant) -> WeighedTurn:
        ap, kept = state.turn.ap, self._view.book.core.ap.attack
        taken = float(self._danger(state, ap)[place])
        if not place and state.turn.taking_cover:
            taken = min(taken, float(self._ducking[0]))
        ground = float(self._position_score[place]) + RESERVE * self._wary * min(ap, kept) / kept
        ground += self._watching * (ap >= 1 and _is_steady(state))
        return WeighedTurn(self._defensive_step(place, state) if ap else (), 0, taken, ground)

    def _best_ending(self, start: int, state: Combatant, reach: Reach | None = None) -> WeighedTurn:
        """Return the best way to end the turn from a cell, with no more attacks."""
        view, ap, best = self._view, state.turn.ap, self._stay(start, state)
        reserve, kept = RESERVE * self._wary, view.book.core.ap.attack
        if len(self._cells) > 1 and (ap or state.turn.metres):
            unit = replace(view.actor, state=state, footprint=view.actor.footprint.at(self._cell(start)))
            reach = reach or Reach(view.book, view.terrain, unit, list(view.units.values()))
            for gait in reach.paces:
                costs = reach.costs_at(gait, self._cells)
                possible = np.isfinite(costs)
                left = np.where(possible, ap - costs, 0)
                danger = self._danger(state, left, gait.pace)
                gain = (
                    self._position_score
                    - EFFORT * (ap - left + 1)
                    - CHARGE_COST.get(gait.pace, 0)
                    + reserve * np.minimum(left, kept) / kept
                    + self._watching * (left >= 1) * (_is_steady(state) and gait.pace is Pace.WALK)
                    - self._returning * (not state.turn.attacks)
                )
                index = int(np.where(possible, gain - danger, -np.inf).argmax())
                steps = (
                    Move(self._cell(index), gait.pace),
                    *(self._defensive_step(index, state) if left[index] else ()),
                )
                option = WeighedTurn(steps, 0, float(danger[index]), float(gain[index]))
                if possible[index] and option.score > best.score:
                    best = option
        return best

    def _defensive_step(self, place: int, state: Combatant) -> tuple[Command, ...]:
        if self._can_hide and not state.stance.hidden and self._hiding[place] < self._ducking[place]:
            return (Hide(),)
        if self._ducking[place] < self._standing[place] and not state.turn.taking_cover:
            return (TakeCover(),)
        return ()
