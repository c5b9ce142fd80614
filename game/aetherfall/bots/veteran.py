"""The `veteran` bot weighs each action's worth against what its counts could have earned."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from game.aetherfall import commands
from game.aetherfall.bots import action_value
from game.aetherfall.bots.objective_tasks import Destination, choose_destination, objective_command
from game.aetherfall.bots.position_value import (
    PositionValue,
    Scores,
    bound_for,
    candidates,
    spell_rate,
    staying,
    weapon_rate,
)
from game.aetherfall.commands import Cast
from game.aetherfall.plans.plan_types import AttackPlan, CastPlan, TreatPlan
from game.aetherfall.view import AetherfallView
from game.engine.bots.bot import Bot, first_legal
from game.engine.bots.personality import Personality
from game.engine.bots.reasoning import Reasoning, WeighedTurn
from game.engine.commands import (
    Attack,
    ClearJam,
    Command,
    Draw,
    EndTurn,
    Move,
    Reload,
    Stand,
    Take,
    TakeCover,
    Targeted,
)
from game.engine.decisions import Dilemma
from game.grid.cells import distance
from rules.aetherfall import attack, casting
from rules.aetherfall.figure import CarriedWeapon
from rules.aetherfall.terms import Band, Cover, Fault, Guard, Life, Tier

HORIZON = 9
"""It compares one course with another over this many counts."""
SOLDIER = 0.28
"""This many HP make a hundredth of a soldier dropped, the unit of personalities and of reasoning."""
EFFORT = 0.4
PATIENCE = 0.375
"""Its caution runs out over this share of a battle's rounds."""
MAX_MOVES = 4
WORTH_DRAWING = 1.4
"""Another weapon must be this many times as good, to be worth drawing."""
ALONE_BEYOND = 7
"""Beyond this many metres from a friend, it counts as alone."""
SAVING, TOPPING_UP, REARMING = 9, 1, 0.8
"""These are the worth of a dying friend; and between fights, of a full gun and of the best weapon in hand."""


class AetherfallVeteranBot(Bot[AetherfallView]):
    def act(self, view: AetherfallView) -> Command:
        self.reasoning = None
        if order := objective_command(view) or first_legal(view, Stand()) or _abandon_lost_attack(view):
            return order
        search = _ActionSearch(view, self.personality, choose_destination(view, self.memory))
        if (guard := search.guard()) is not view.actor.state.stance.guard:
            return commands.Defend(guard)
        self.reasoning = search.reason()
        return self.reasoning.options[0].steps[0]

    def resolve_dilemma(self, view: AetherfallView, dilemma: Dilemma) -> int:
        order, caster = dilemma.action, view.units[dilemma.unit]
        if not isinstance(order, Cast) or caster.token or order.target not in view.units:
            return dilemma.usual
        book, spell, who = view.book, view.book.spells[order.spell], caster.state
        offered = [way.choice for way in dilemma.ways]
        # A target at the top of the range lists every way, the push included.
        ways = casting.release_options(
            book, spell, who.character.wild, max(book.core.casting.margins), Tier(dilemma.usual)
        )
        allowed = [each for each in ways if each.tier in offered]
        return max(
            allowed,
            key=lambda way: action_value.release_worth(view, caster, view.units[order.target], spell, way),
        ).tier.value


def _abandon_lost_attack(view: AetherfallView) -> Command | None:
    """Abandon a friend's slow attack on someone who has gone."""
    for ally in view.allies:
        if (token := ally.token) and isinstance(token.command, Targeted):
            slow = token.lands - view.count > view.book.core.counts.sprint
            if slow and token.command.target not in view.units:
                return first_legal(view, commands.Abandon(ally.id))
    return None


def _counts_to_ready(view: AetherfallView, arm: CarriedWeapon) -> int:
    """Return the counts before an empty or jammed gun can fire, and one more so that it isn't put off."""
    if arm.fault is Fault.JAM:
        return view.book.core.counts.clear_jam + 1
    return (arm.weapon.reload or 0) + 1 if arm.shots < attack.rounds_used(view.book, arm.weapon) else 0


class _ActionSearch:
    def __init__(self, view: AetherfallView, personality: Personality, destination: Destination) -> None:
        self._view, self._personality, self._who = view, personality, view.actor.state
        self._cells, self._counts = (
            candidates(view) if destination.way is not None or view.enemies else staying(view)
        )
        self._position_value, self._spells = PositionValue(view, self._cells), spell_rate(view, view.actor)
        self._offence = self._rates(self._who.loadout.in_hand)
        danger, escaped = self._position_value.danger(self._counts)
        # Stepping out of every attack would work for ever, and win nothing.
        caution = personality.caution * max(0, 1 - view.round / (PATIENCE * view.scenario.rounds))
        self._danger, self._escaped = danger * caution, escaped * caution
        self._position = self._position_scores(destination)

    def _rates(self, arm: CarriedWeapon) -> Scores:
        loadout = self._who.loadout
        usable = arm.fault in (None, Fault.JAM) and (
            arm.shots or not arm.weapon.shots or arm.weapon.reload is not None
        )
        weapon = (arm if usable else loadout.arms[loadout.bare]).weapon
        return self._position_value.offence(weapon, self._spells) * self._personality.aggression

    def _position_scores(self, destination: Destination) -> Scores:
        view, personality, (xs, ys) = self._view, self._personality, self._cells.T
        ground = np.zeros(len(xs))
        if destination.way is not None and np.isfinite(destination.way[ys[0], xs[0]]):
            pull = personality.haste if destination.urgent else personality.pursuit * (not self._offence[0])
            ground += pull * np.clip(destination.way[ys[0], xs[0]] - destination.way[ys, xs], -50, None)
        if area := destination.hold:
            inside = (
                (area.x <= xs) & (xs < area.x + area.width) & (area.y <= ys) & (ys < area.y + area.height)
            )
            holders = sum(area.touches(each.footprint) for each in view.allies if each.id != view.active)
            ground += personality.holding * inside / (1 + 3 * holders)
        others = [each for each in view.units.values() if each.side == view.side and each.id != view.active]
        gaps = {each.id: np.hypot(*(self._cells - each.footprint.cell).T) for each in others}
        if view.enemies and (friends := [gaps[each.id] for each in others if each.acts]):
            ground -= personality.company * np.clip(np.min(friends, axis=0) - ALONE_BEYOND, 0, ALONE_BEYOND)
        for each in (each for each in others if each.acts):
            gap = np.hypot(*(self._cells - bound_for(each).cell).T)
            ground -= personality.spacing * (
                2 * (gap <= view.book.core.ground.close) + (gap <= view.book.core.ground.area)
            )
        heals = any(view.book.spells[name].tiers[0].heals for name in self._who.character.spells)
        for each in others:
            if heals and each.state.vitals.life is Life.DYING:
                ground += SAVING / 2 / SOLDIER * (gaps[each.id] <= view.book.core.ground.close)
        return ground * SOLDIER

    def guard(self) -> Guard:
        """Return the active defence that saves more harm than the counts that it costs would deal."""
        view, unit = self._view, self._view.actor
        gains = dict.fromkeys(Guard, 0.0)
        for enemy in view.enemies:
            order = enemy.token and enemy.token.command
            weapon = enemy.state.loadout.in_hand.weapon
            engaged = (
                weapon.melee and distance(enemy.footprint, unit.footprint) <= view.book.core.ground.close
            )
            if engaged or (isinstance(order, Attack | commands.TakeAim) and order.target == unit.id):
                taken = {
                    guard: weapon.speed
                    * weapon_rate(
                        view,
                        enemy,
                        weapon,
                        replace(unit, state=self._who.with_stance(guard=guard)),
                        Band.CLOSE,
                        Cover.NONE,
                    )
                    for guard in Guard
                }
                for guard in Guard:
                    if saved := taken[Guard.NOTHING] - taken[guard]:
                        gains[guard] += (
                            saved - 0.5 * view.book.core.counts.defence * float(self._offence[0]) - EFFORT
                        )
        return max(gains, key=gains.__getitem__)

    def reason(self) -> Reasoning:
        options = sorted([*self._actions(), *self._moves()], key=lambda option: -option.score)
        merits = (HORIZON * (self._offence - self._danger) + self._position) / SOLDIER
        return Reasoning(self._view, options, self._cells, merits)

    def _option(
        self, command: Command, dealt: float, rate: float, place: int = 0, spared: float = 0
    ) -> WeighedTurn:
        """Score a command. `dealt` is its own worth, and the rest of the horizon goes at `rate`."""
        counts = self._view.preview(command).counts
        rest = HORIZON - counts
        taken = (
            counts * self._danger[0]
            + max(0, rest) * self._danger[place] * (1 - spared)
            - self._escaped[place]
        )
        ground = self._position[place] - (EFFORT if place else 0)
        return WeighedTurn(
            (command,), (dealt + rest * rate) / SOLDIER, float(taken) / SOLDIER, float(ground) / SOLDIER
        )

    def _actions(self) -> Iterator[WeighedTurn]:
        view, loadout = self._view, self._who.loadout
        plans = {order: view.preview(order) for action in view.actions for order in action.commands}
        worths = {
            order: action_value.attack_worth(view, plan)
            for order, plan in plans.items()
            if isinstance(plan, AttackPlan)
        }
        worths |= {
            order: action_value.casting_worth(view, view.actor, plan)
            for order, plan in plans.items()
            if isinstance(plan, CastPlan)
        }
        rate, arm = float(self._offence[0]), loadout.in_hand
        pending = rate * _counts_to_ready(view, arm)
        best = max((each / plans[order].counts for order, each in worths.items()), default=0)
        rate = min(rate, best * self._personality.aggression) if best > 0 else rate
        yield self._option(EndTurn(), -pending - EFFORT * (best > 0), rate)
        # What it can really do here corrects the estimates for other places and weapons.
        realism = rate / float(self._offence[0]) if self._offence[0] else 1
        self._offence *= realism
        for order, plan in plans.items():
            if order in worths:
                thrown = isinstance(plan, AttackPlan) and plan.thrown
                if worths[order] > 0:
                    yield self._option(
                        order, worths[order] * self._personality.aggression - pending, rate * (not thrown)
                    )
            elif isinstance(plan, TreatPlan):
                yield self._option(order, SAVING * plan.check.chance, rate)
            elif isinstance(order, ClearJam | Reload):
                yield self._option(
                    order,
                    TOPPING_UP * (not rate) * (1 - arm.shots / max(1, arm.weapon.shots) + bool(arm.fault)),
                    rate,
                )
            elif isinstance(order, TakeCover) and self._danger[0]:
                yield self._option(order, -pending, rate, spared=0.1)
            elif isinstance(order, Draw | Take) and plan.after:
                drawn = plan.after.loadout.in_hand
                other = float(self._rates(drawn)[0]) * realism
                if view.enemies and other > WORTH_DRAWING * rate:
                    yield self._option(order, -other * _counts_to_ready(view, drawn), other)
                elif not view.enemies and (plan.after.loadout.ready < loadout.ready or arm.fault):
                    yield self._option(order, REARMING, 0)

    def _moves(self) -> Iterator[WeighedTurn]:
        rest = HORIZON - self._counts
        merits = (
            rest * (self._offence - self._danger)
            - self._counts * self._danger[0]
            + self._escaped
            + self._position
        )
        for place in (np.argsort(-merits[1:], kind="stable")[:MAX_MOVES] + 1).tolist():
            x, y = self._cells[place].tolist()
            rate = float(self._offence[place])
            yield self._option(
                Move((x, y)), -rate * _counts_to_ready(self._view, self._who.loadout.in_hand), rate, place
            )
