"""This animator plays the rolls, attacks, blows and falls that both games have."""

from collections.abc import Iterable, Mapping

from pygame import Vector2

from game.engine import events
from game.render.miniature_sprites import Pose
from game.render.theme import HIGHLIGHT, KEYLINE, SECONDARY, TEXT, unit_mark
from game.render.unit_looks import wears_colours
from game.render.vehicle_sprites import is_vehicle_art
from game.render.wound_marks import WoundMarks
from game.text.log import fall_line
from game.ui.board import effects
from game.ui.board.animation_clock import Animation
from game.ui.board.bite_tally import TALLY_SECONDS, Bite, BiteTally
from game.ui.board.event_animator import EventAnimator, V
from game.ui.board.figure_motions import STRIKE_SECONDS, TOPPLE_SECONDS, FigureMotions
from game.ui.board.unit_sprites import UnitSprite
from game.ui.sound import Cue

HIT_FREEZE_SECONDS = 0.06
RESULT_SECONDS = 0.4
"""How long a hit or a miss is left to be read."""
BITE_RESULT_SECONDS = 0.19
"""The same for a pack's bite, whose result stays on the tally."""
CASUALTY_SECONDS, CASUALTY_AMONG_BITES_SECONDS = 0.9, 0.5
"""How long everything stops once one of the viewer's own has fallen."""
HEAVY_BLOW = 12
"""A blow of this much damage has the greatest recoil."""
BLOOD, ACID, SPARKS = "#FF8A6A", "#A6F046", "#FFD27A"


class AttackAnimator(EventAnimator[V]):
    """Each game's subclass adds its own events."""

    def __init__(self, view: V, history: Iterable[events.Event], colours: Mapping[str, str]) -> None:
        self._motions = FigureMotions()
        self._attacker: UnitSprite | None = None
        self._tally: BiteTally | None = None
        """The tally of the pack's bite that is being played, if one is."""
        self._mass_roll = False
        """Whether many are rolling against one thing, so that their dice don't tumble."""
        super().__init__(view, history, colours)

    def sync(self, view: V) -> None:
        super().sync(view)
        self._mass_roll, self._tally = False, None

    def update(self, seconds: float) -> None:
        self._motions.reduced = self.reduced_motion
        super().update(seconds)
        self._motions.update(seconds)

    def _animate(self, event: events.Event) -> Animation:
        match event:
            case events.Attacked():
                yield from self._attack(event)
                return
            case events.Afflicted():
                self.log.add(event)
                yield from self._afflict(self.sprites[event.unit], event)
                return
            case events.RoundBegan():
                self._attacker = self._tally = None
            case events.TurnBegan():
                self._attacker = self._tally = None
                if (sprite := self.sprites.get(event.unit)) and self._is_own(sprite):
                    self.defender = None
        yield from super()._animate(event)

    def _shot_cue(self, shot: events.Attacked) -> Cue:
        raise NotImplementedError

    def _is_thrown(self, attack: events.Attacked) -> bool:
        raise NotImplementedError

    def _is_own(self, sprite: UnitSprite) -> bool:
        """Return whether a unit is the viewer's. With every side on show, all are but the Chimera."""
        who = sprite.identity
        if self._sees_all:
            return is_vehicle_art(who.miniature) or wears_colours(who.miniature)
        return who.side == self._view.side

    def _roll(self, event: events.Event, over: UnitSprite) -> Animation:
        """Tumble the dice over a figure, and then put the roll in the log."""
        entry = self.log.entry(event)
        assert entry is not None
        self.effects = [effect for effect in self.effects if not isinstance(effect, effects.DiceEffect)]
        tumble = 0 if entry.minor or self._mass_roll or self.reduced_motion else effects.TUMBLE_SECONDS
        if not (entry.minor or self._mass_roll):
            self._queue_sound(Cue.DICE)
        lasts = effects.TUMBLE_SECONDS + 1.1 + self.roll_pause
        self.effects.append(
            effects.DiceEffect(lasts=lasts, age=effects.TUMBLE_SECONDS - tumble, over=over, entry=entry)
        )
        yield from self._clock.wait(tumble)
        self.log.add(event)

    def _pause_on_roll(self, roll: events.Event) -> Animation:
        self.last_roll = roll
        yield from self._clock.wait(self.roll_pause + (effects.TUMBLE_SECONDS if self.reduced_motion else 0))

    def _attack(self, event: events.Attacked) -> Animation:
        sprite, target = self._visible_sprite(event.unit), self.sprites[event.target]
        sprite.face(target.at)
        self.exchange = sprite, target
        self._attacker, self._tally = sprite, None
        self.defender = event.target if self._is_own(target) else None
        if event.melee and self._hunts_in_pack(sprite.identity):
            yield from self._bite(sprite, target, event)
            return
        yield from self._roll(event, target)
        yield from self._pause_on_roll(event)
        if self._is_thrown(event):
            yield from self._lob(sprite.at, target.at, "throw-blade", TEXT)
        else:
            yield from (self._lunge if event.melee else self._fire)(sprite, target, event)
        yield from self._clock.wait(0 if event.hit else 0.3)

    def _lunge(self, sprite: UnitSprite, target: UnitSprite, blow: events.Attacked) -> Animation:
        """Play a blow until it lands. The figure comes back while its result is shown."""
        self._queue_sound(Cue.SWING, sprite.at)
        self._motions.lunge(sprite, target.at)
        yield from self._clock.wait(STRIKE_SECONDS)
        if blow.hit:
            self.effects.append(effects.Slash(lasts=0.22, on=target, leftward=sprite.faces_left))
        elif target.pose is Pose.STANDING and target.size == 1:
            self._motions.dodge(target, sprite.at)

    def _fire(self, sprite: UnitSprite, target: UnitSprite, shot: events.Attacked) -> Animation:
        lasts = effects.TRACER_SECONDS + effects.SECONDS_BETWEEN_ROUNDS * (shot.fired - 1)
        self.effects.append(
            effects.Tracers(lasts=lasts, source=sprite, target=target, rounds=shot.fired, hit=shot.hit)
        )
        yield from self._shoot(self._shot_cue(shot), sprite, target.at, shot.fired)

    def _shoot(self, cue: Cue, sprite: UnitSprite, toward: Vector2, rounds: int) -> Animation:
        for _ in range(rounds):
            self._queue_sound(cue, sprite.at)
            self._motions.kick(sprite, toward)
            yield from self._clock.wait(effects.SECONDS_BETWEEN_ROUNDS)
        yield from self._clock.wait(effects.TRACER_SECONDS - effects.SECONDS_BETWEEN_ROUNDS)

    def _lob(self, start: Vector2, end: Vector2, icon: str, colour: str = HIGHLIGHT) -> Animation:
        self.camera_target = end
        self._queue_sound(Cue.THROW, start)
        lasts = min(0.8, 0.25 + 0.02 * start.distance_to(end))
        self.effects.append(effects.Lob(lasts=lasts, start=start, end=end, icon=icon, colour=colour))
        yield from self._clock.wait(lasts)

    def _bite(self, sprite: UnitSprite, target: UnitSprite, event: events.Attacked) -> Animation:
        """Play one of a pack's bites, whose dice go on a tally without tumbling."""
        yield from self._lunge(sprite, target, event)
        entry, self._tally = self.log.entry(event), self._tally_of(target)
        assert entry is not None
        self.log.add(event)
        mark = unit_mark(sprite.colour, sprite.identity.number)
        to_come = sum(
            isinstance(each, events.Attacked) and each.target == event.target for each in self._queue
        )
        self._tally.add(Bite(sprite.colour, mark, entry.dice, entry.verdict), to_come)
        self._tally.lasts = TALLY_SECONDS + self.roll_pause
        self.last_roll = event
        yield from self._clock.wait(self.roll_pause + (0 if event.hit else BITE_RESULT_SECONDS))

    def _tally_of(self, victim: UnitSprite) -> BiteTally:
        for effect in self.effects:
            if isinstance(effect, BiteTally) and effect.victim is victim:
                return effect
        self.effects.append(tally := BiteTally(lasts=TALLY_SECONDS, victim=victim))
        return tally

    def _land_blow(
        self, unit: int, damage: int, health: float, wounds: WoundMarks, text: str, *, metal: bool = False
    ) -> Animation:
        """Flash a figure, knock it back, mark it, and say what the blow did."""
        sprite, colour = self.sprites[unit], BLOOD if damage else SECONDARY
        if self._is_own(sprite):
            self.defender = unit
        self.camera_target, sprite.flashing = sprite.at, not self.reduced_motion
        self._queue_sound(Cue.WOUND if damage and not metal else Cue.ARMOUR, sprite.at)
        yield from self._clock.wait(HIT_FREEZE_SECONDS)
        sprite.flashing, sprite.health, sprite.wounds = False, health, wounds
        self.view_after_blow = next(self._coming_views(), None)
        if self._attacker and sprite.pose is Pose.STANDING:
            self._motions.recoil(sprite, self._attacker.at, min(1, damage / HEAVY_BLOW))
        sparks = KEYLINE if not damage else SPARKS if metal else BLOOD
        self.effects.append(effects.Sparks(lasts=0.35, on=sprite, colour=sparks, count=6 + min(damage, 18)))
        if self._tally and self._tally.victim is sprite:
            self._tally.set_result(text, colour)
            yield from self._clock.wait(BITE_RESULT_SECONDS - HIT_FREEZE_SECONDS if health else 0)
        else:
            self._float_text(sprite, text, colour)
            yield from self._clock.wait(RESULT_SECONDS)

    def _afflict(self, sprite: UnitSprite, event: events.Afflicted) -> Animation:
        falls = not event.able and sprite.pose is not Pose.FALLEN
        casualty = (falls or event.dead) and self._is_own(sprite)
        self._float_text(self._visible_sprite(event.unit), event.condition, HIGHLIGHT)
        if casualty:
            self.casualties.add(event.unit, fall_line(sprite.identity.name, event))
            self.falling, self.defender = sprite, event.unit
            self._queue_sound(Cue.CASUALTY)
            if not self.reduced_motion:
                self.effects.append(effects.ClosingRing(lasts=0.6, on=sprite))
        if falls:
            if sprite.pose is Pose.STANDING:
                self._motions.topple(sprite)
            yield from self._clock.wait(TOPPLE_SECONDS)
            self._motions.stop(sprite)
            sprite.pose = Pose.FALLEN
            self._queue_sound(Cue.FALL, sprite.at)
        elif not self._tally:
            yield from self._clock.wait(0.25)
        if casualty:
            yield from self._clock.wait(CASUALTY_AMONG_BITES_SECONDS if self._tally else CASUALTY_SECONDS)
            self.falling = None
