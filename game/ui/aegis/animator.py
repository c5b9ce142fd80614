"""This animator adds what only Ash & Aegis has: hit locations, blasts, machines and burrowing."""

import math
from collections.abc import Iterable

from pygame import Vector2

from game.aegis import events
from game.aegis.actions.attack_actions import ICONS
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.aegis.wound_causes import is_lingering
from game.engine.components import Aboard, Identity
from game.engine.events import (
    Attacked,
    CloudCleared,
    CloudFormed,
    Demolished,
    Event,
    GroundNoticed,
    Moved,
    Noticed,
)
from game.grid.cells import Cell
from game.render.theme import ALLY, HIGHLIGHT
from game.render.wound_marks import WoundMarks
from game.text.log import dying_line
from game.ui.aegis import event_sounds, figure_wounds
from game.ui.aegis.log_lines import NAMED_SHOTS, AegisLog, pool_lost, wounded_place
from game.ui.board import area_effects, effects
from game.ui.board.animation_clock import Animation
from game.ui.board.attack_animator import ACID, BLOOD, AttackAnimator
from game.ui.board.event_animator import BANNER_SECONDS, TEXT_SECONDS
from game.ui.board.unit_sprites import UnitSprite, map_position
from game.ui.sound import Cue
from rules.aegis.combat.damage_and_armour import Bypass
from rules.aegis.terms import BodyType, Instinct, Payload, Seat
from rules.aegis.units.body import Life
from rules.names import slug
from rules.terms import AttackKind

BURST_PAINTERS = {
    Payload.EMP: area_effects.draw_pulse,
    Payload.ACID: area_effects.draw_splash,
    Payload.SURGE: area_effects.draw_eruption,
}
CLOUD_FADE_SECONDS = 0.6


class AegisAnimator(AttackAnimator[AegisView]):
    LOG = AegisLog

    def sync(self, view: AegisView) -> None:
        super().sync(view)
        for unit in view.units.values():
            if unit.state.body.life is Life.DYING:
                self.casualties.reword(unit.id, dying_line(unit.name, unit.state.body.clock))

    def _wounds_of(self, unit: AegisUnit) -> WoundMarks:
        return figure_wounds.unit_wounds(unit)

    def _hunts_in_pack(self, who: Identity) -> bool:
        # One that only crosses the side's sight is in no view, so its miniature is all there is to go by.
        return any(
            Instinct.MOB_STRIKE in form.instincts and who.miniature == (form.miniature or slug(form.name))
            for form in self._view.book.forms.values()
        )

    def _shot_cue(self, shot: Attacked) -> Cue:
        return event_sounds.attack_cue(self._view.book, shot)

    def _is_thrown(self, attack: Attacked) -> bool:
        return bool(attack.manner == AttackKind.THROWN)

    def _is_carried(self, aboard: Aboard | None) -> bool:
        return aboard is not None and aboard.seat is Seat.CARRIED

    def _step_cue(self, move: Moved) -> Cue:
        return event_sounds.movement_cue(self._view.units.get(move.unit), move.pace)

    def _animate(self, event: Event) -> Animation:
        if isinstance(event, events.Threw | events.Sprayed | events.Swept):
            self._attacker = self._visible_sprite(event.unit)
        if isinstance(event, Attacked) and event.manner in NAMED_SHOTS:
            self._float_text(self._visible_sprite(event.unit), NAMED_SHOTS[event.manner], ALLY)
        if not isinstance(event, events.Checked | events.Threw):
            yield from super()._animate(event)
            return
        if self._tally and (entry := self.log.entry(event)) and entry.minor:
            self.log.add(event)
            return
        sprite = self._visible_sprite(event.unit)
        self.camera_target = sprite.at
        yield from self._roll(event, sprite)
        if isinstance(event, events.Checked):
            yield from self._clock.wait(0.45 if self._mass_roll else 0.3)
            return
        yield from self._pause_on_roll(event)
        sprite.face(self._spot(event.lands))
        yield from self._lob(sprite.at, self._spot(event.lands), self._icon(event.item))

    def _animate_own(self, event: Event) -> Animation:
        match event:
            case events.Boarded() if event.unit in self.sprites:
                yield from self._board(self.sprites[event.unit], event)
            case events.Swept():
                yield from self._swing(self.sprites[event.unit], event)
            case events.Wounded():
                yield from self._wound(self.sprites[event.unit], event)
            case events.Pinned():
                self._float_text(self.sprites[event.unit], "Pinned", HIGHLIGHT)
                yield from self._clock.wait(0.25)
            case events.Credited():
                self._float_text(self._visible_sprite(event.unit), event.talent, ALLY)
                if event.cell:
                    self.effects.append(
                        effects.Marker(lasts=BANNER_SECONDS, at=self._spot(event.cell), text=event.talent)
                    )
            case events.Tunnelled():
                sprite = self.sprites[event.unit]
                sprite.burrowed = event.burrowed
                self.effects.append(effects.Sparks(lasts=0.4, on=sprite, colour="#B08A5A", count=20))
            case _:
                yield from self._animate_ground(event)

    def _animate_ground(self, event: Event) -> Animation:
        """Animate what happens to the ground, and in the air over it."""
        match event:
            case Noticed():
                self.things = event.things
            case Demolished():
                self._queue_sound(Cue.RUBBLE, self._spot(event.cells[0]))
                self._add_rubble(event.cells)
            case GroundNoticed():
                self._add_rubble(event.rubble)
            case CloudFormed() | CloudCleared():
                forming = isinstance(event, CloudFormed)
                self.camera_target = self._spot(event.cloud.at) if forming else None
                for progress in self._clock.progress(CLOUD_FADE_SECONDS):
                    self.clouds[event.cloud] = progress if forming else 1 - progress
                    yield
                self.clouds[event.cloud] = 1
                if not forming:
                    del self.clouds[event.cloud]
            case events.Scattered():
                words = f"{event.direction} {event.metres} m" if event.direction else "kicked"
                self.effects.append(
                    effects.Marker(lasts=TEXT_SECONDS, at=self._spot(event.start), text=words)
                )
                yield from self._lob(self._spot(event.start), self._spot(event.end), self._icon(event.item))
            case events.Sprayed():
                yield from self._lob(self.sprites[event.unit].at, self._spot(event.at), "acid", ACID)
            case events.Blasted():
                self._queue_sound(event_sounds.blast_cue(event.blast.payload), self._spot(event.at.cell))
                if event.blast.payload is Payload.SMOKE:
                    return
                paint, level = (
                    BURST_PAINTERS.get(event.blast.payload, area_effects.draw_explosion),
                    self._terrain.level(event.at.cell),
                )
                self.camera_target, self._mass_roll = self._spot(event.at.cell), True
                self.effects.append(
                    effects.BurstEffect(
                        lasts=0.8, paint=paint, at=event.at.centre, level=level, radius=event.blast.core
                    )
                )
                yield from self._clock.wait(0.3)
            case events.Suppressed():
                sprite, cone, self._mass_roll = self.sprites[event.unit], event.cone, True
                sprite.face(self._spot(cone.toward))
                heading = Vector2(cone.heading).normalize()
                lasts = effects.TRACER_SECONDS + effects.SECONDS_BETWEEN_ROUNDS * event.fired
                self.effects.append(
                    effects.SuppressingFire(
                        lasts=lasts, source=sprite, heading=heading, degrees=cone.degrees, rounds=event.fired
                    )
                )
                yield from self._shoot(Cue.AUTOMATIC, sprite, self._spot(cone.toward), event.fired)

    def _add_rubble(self, cells: Iterable[Cell]) -> None:
        self.rubble = self.rubble.union(cells)
        self._terrain = self._terrain.changed(self._terrain.changes._replace(rubble=self.rubble))

    def _icon(self, item: str) -> str:
        blast = getattr(self._view.book.gear[item], "blast", None)
        return ICONS[blast.payload] if blast else "throw-blade"

    def _board(self, sprite: UnitSprite, event: events.Boarded) -> Animation:
        start, end = sprite.at, map_position(self._terrain, event.footprint.cell, event.footprint.size)
        if event.aboard is None:
            sprite.board(None, event.footprint.size)
        for progress in self._clock.progress(0 if sprite.aboard else 0.3):
            sprite.at = self.camera_target = start.lerp(end, progress)
            sprite.hop = math.sin(progress * math.pi)
            yield
        sprite.at, sprite.hop = end, 0
        sprite.board(event.aboard, event.footprint.size, self._is_carried(event.aboard))

    def _swing(self, sprite: UnitSprite, event: events.Swept) -> Animation:
        toward, home = self._spot(event.toward), sprite.at
        sprite.face(toward)
        sprite.steer(toward)
        self.camera_target, self._mass_roll = toward, True
        self._float_text(sprite, event.weapon, HIGHLIGHT)
        self._queue_sound(Cue.SWING, home)
        for progress in self._clock.progress(0.4):
            sprite.at = home.move_towards(toward, sprite.size / 2 * math.sin(progress * math.pi))
            yield
        sprite.at = home

    def _wound(self, sprite: UnitSprite, event: events.Wounded) -> Animation:
        net = sum(wound.net for wound in event.wounds)
        metal = event.wounds[0].part.build in (BodyType.CHASSIS, BodyType.HULL)
        attacker = self._attacker
        if (
            attacker
            and attacker is not sprite
            and attacker.colour == sprite.colour
            and not is_lingering(event.cause)
        ):
            self._attacker = None
            self._queue_sound(Cue.FRIENDLY_FIRE)
            self._float_text(sprite, "Friendly fire", BLOOD)
        text = f"{wounded_place(event)} −{pool_lost(event)}" if net else "Armour holds"
        if net and (is_lingering(event.cause) or sprite.shut_in):
            text = f"{event.cause}: {text}"
        if any(wound.bypass is Bypass.SEVERE and wound.part.full[1] for wound in event.wounds):
            text += " · severe bypass"
        part = event.wounds[-1].part
        wounds = figure_wounds.with_wound(sprite.wounds, sprite.identity.miniature, event.location, part)
        yield from self._land_blow(event.unit, net, event.health, wounds, text, metal=metal)
