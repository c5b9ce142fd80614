"""Whole turns, each scored by what it deals, what it then stands to take, and the objective."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.aegis.bots.veteran import shot_value
from game.aegis.bots.veteran.area_attack_value import area_attacks
from game.aegis.bots.veteran.candidate_cells import Scores, places
from game.aegis.bots.veteran.objective_score import errand, holding, purpose
from game.aegis.bots.veteran.threat_map import expects_gunfire, foes, menace
from game.aegis.commands import Hide
from game.aegis.plans.movement import Reach
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory
from game.engine.bots.personality import Personality
from game.engine.bots.reasoning import Reasoning, WeighedTurn
from game.engine.commands import Command, Move, TakeCover
from game.grid.cells import Cell
from rules.aegis.units.combatant import Combatant
from rules.terms import Pace

EFFORT = 0.3
"""Against each AP of moving, so that it stays put unless somewhere is better."""
CHARGE = {Pace.SPRINT: 2, Pace.JUMP: 8}
"""Against using up a Sprint Charge or a jump."""
EVASION = 0.06
"""The share of the danger that each point of TN for running takes off."""
RESERVE = 5
"""For each AP, up to an attack's worth, that it keeps in hand when it knows of no enemy."""
FOLLOW_UP = 0.9
"""What a blast leaves of the worth of a shot after it."""
MOST_SORTIES = 3


class _Sortie(NamedTuple):
    """A move to somewhere that it can attack from."""

    merit: float
    move: Move
    place: int
    volley: shot_value.ShotValue
    toll: float


class TurnSearch:
    def __init__(self, view: AegisView, nature: Personality, memory: Memory) -> None:
        self._view, self._nature = view, nature
        task, against = errand(view, nature, memory), foes(view, memory.cards)
        self._cells = places(view, task.way)
        gunfire = expects_gunfire(view) or any(not foe.state.loadout.in_hand.weapon.melee for foe in against)
        held = holding(view, nature, self._cells)
        self._purpose = purpose(view, nature, task, self._cells, gunfire) + held
        # Running out of rounds wins nothing, so it dares more as they go.
        caution = nature.frame_caution if view.actor.state.frame else nature.caution
        caution *= 1 - (view.round / (view.scenario.rounds + 1)) ** 2
        self._standing, self._ducking, hiding = (
            caution * each for each in menace(view, against, self._cells)
        )
        self._hiding = hiding + held
        self._unheld = held
        self._can_hide = gunfire and not view.actor.aboard
        self._wary = any(not foe.seen for foe in against) and not view.enemies

    def reason(self, committed: bool = False) -> Reasoning:
        """One who is `committed` has come here to attack, and does so if it can."""
        view, found = self._view, list(self._from_here())
        if not (committed and found):
            state = view.actor.state
            found += dict.fromkeys([self._stay(0, state), self._rest(0, state, view.reach)])
            found += self._from_elsewhere()
        ranked = sorted(found, key=lambda option: -option.score)
        return Reasoning(view, ranked, self._cells, self._purpose - self._standing)

    def _cell(self, index: int) -> Cell:
        return int(self._cells[index, 0]), int(self._cells[index, 1])

    def _from_here(self) -> Iterator[WeighedTurn]:
        """By the previews themselves."""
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
                    worth = shot_value.shot_worth(view, self._nature, enemy, plan.odds, times, spent)
                    weigh(worth, [shot] * times, plan.after.with_turn(ap=state.turn.ap - plan.ap * times))
        gunfire = list(best.values())
        for command, area, worth in area_attacks(view, self._nature):
            assert area.after is not None
            weigh(worth, [command], area.after)
            for more, then, after in gunfire:
                if after.turn.ap >= area.ap and worth > 0:
                    weigh(
                        worth + FOLLOW_UP * more,
                        [command, *then],
                        after.with_turn(ap=after.turn.ap - area.ap),
                    )
        for worth, steps, after in best.values():
            rest = self._rest(0, after)
            yield rest._replace(steps=(*steps, *rest.steps), dealt=worth)

    def _from_elsewhere(self) -> Iterator[WeighedTurn]:
        view, ap = self._view, self._view.actor.state.turn.ap
        if not view.enemies or len(self._cells) == 1 or not ap:
            return
        gunsight = shot_value.ShotEvaluator(view, self._nature, self._cells)
        sorties: list[_Sortie] = []
        for gait in (each for each in view.reach.paces if each.pace is not Pace.SPRINT):
            costs = view.reach.costs_at(gait, self._cells)
            for cost in range(ap):
                if not (among := costs == cost).any():
                    continue
                state = view.preview(Move(self._cell(int(among.argmax())), gait.pace)).after
                toll = EFFORT * (cost + 1) + CHARGE.get(gait.pace, 0)
                best: dict[int, _Sortie] = {}
                for volley in gunsight.volleys(state, among):
                    spare = volley.after.turn.ap
                    # With AP to spare it needn't stay where it shoots from.
                    merit = (
                        volley.worth
                        + self._purpose
                        - self._danger(volley.after, spare) * (0.3 if spare else 1)
                    )
                    index = int(merit.argmax())
                    if volley.worth[index] > 0 and merit[index] > best.get(spare, (-np.inf,))[0]:
                        best[spare] = _Sortie(
                            float(merit[index]),
                            Move(self._cell(index), gait.pace),
                            index,
                            volley,
                            toll,
                        )
                sorties += best.values()
        sorties.sort(key=lambda active_mission: active_mission.toll - active_mission.merit)
        staying = [each for each in sorties if not each.volley.after.turn.ap][:MOST_SORTIES]
        leaving = [each for each in sorties if each.volley.after.turn.ap][:MOST_SORTIES]
        for _, move, index, volley, toll in staying + leaving:
            if not view.after(move).objection(volley.command):
                rest = self._rest(index, volley.after)
                yield WeighedTurn(
                    (move, volley.command, *rest.steps),
                    float(volley.worth[index]),
                    rest.taken,
                    rest.purpose - toll,
                )

    def _danger(self, state: Combatant, spare: int | Scores, pace: Pace = Pace.WALK) -> Scores:
        """With the best that its spare AP can do about it."""
        paces = self._view.book.core.paces
        fastest = Pace.SPRINT if state.turn.sprinted or pace is Pace.SPRINT else Pace.RUN
        evading = paces[fastest].target_tn * (
            fastest is Pace.SPRINT or pace is Pace.RUN or bool(state.turn.run_ap)
        )
        plain = (
            np.minimum(self._standing + self._unheld, self._hiding)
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
        ground = float(self._purpose[place]) + RESERVE * self._wary * min(ap, kept) / kept
        return WeighedTurn(self._guard(place, state) * bool(ap), 0, taken, ground)

    def _rest(self, start: int, state: Combatant, reach: Reach | None = None) -> WeighedTurn:
        """The best way to end the turn from a place, with no more attacks."""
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
                    self._purpose
                    - EFFORT * (ap - left + 1)
                    - CHARGE.get(gait.pace, 0)
                    + reserve * np.minimum(left, kept) / kept
                )
                index = int(np.where(possible, gain - danger, -np.inf).argmax())
                steps = Move(self._cell(index), gait.pace), *self._guard(index, state) * bool(left[index])
                option = WeighedTurn(steps, 0, float(danger[index]), float(gain[index]))
                if possible[index] and option.score > best.score:
                    best = option
        return best

    def _guard(self, place: int, state: Combatant) -> tuple[Command, ...]:
        if self._can_hide and not state.stance.hidden and self._hiding[place] < self._ducking[place]:
            return (Hide(),)
        return (TakeCover(),) * bool(
            self._ducking[place] < self._standing[place] and not state.turn.taking_cover
        )
