"""Plays out what only Ash & Aegis has: wounds by location, throws, blasts, machines and burrowing."""

import math
from collections.abc import Iterable

from pygame import Vector2

from game.aegis import events
from game.aegis.actions.attack_actions import ICONS
from game.aegis.view import AegisView
from game.engine.events import (
    Attacked,
    CloudCleared,
    CloudFormed,
    Demolished,
    Event,
    GroundNoticed,
    Moved,
    Noticed,
    RoundBegan,
    TurnBegan,
)
from game.grid.cells import Cell
from game.render.theme import ALLY, CHOICE, KEYLINE, SECONDARY
from game.text.log import LINGERING
from game.ui.aegis.log import NAMED_SHOTS, AegisLog, lost, place_of
from game.ui.board import area_effects, effects
from game.ui.board.event_animator import (
    ACID,
    BANNER_LASTS,
    BLOOD,
    HIT_FREEZE,
    SPARKS,
    WORDS_LAST,
    Animation,
    EventAnimator,
)
from game.ui.board.unit_sprites import UnitSprite, spot
from game.ui.sound import Cue, cues
from rules.aegis.combat.damage import Bypass
from rules.aegis.terms import Build, Payload

BURSTS = {
    Payload.EMP: area_effects.draw_pulse,
    Payload.ACID: area_effects.draw_splash,
    Payload.SURGE: area_effects.draw_eruption,
}
FADE = 0.6


class AegisAnimator(EventAnimator[AegisView]):
    LOG = AegisLog
    _striker: UnitSprite | None = None

    def _report(self, shot: Attacked) -> Cue:
        return cues.report(self._view.book, shot)

    def _footfall(self, move: Moved) -> Cue:
        return cues.footfall(self._view.units.get(move.unit), move.pace)

    def _perform(self, event: Event) -> Animation:
        if isinstance(event, Attacked | events.Threw):
            self._striker = self._outside(event.unit)
        if isinstance(event, Attacked) and event.manner in NAMED_SHOTS:
            self._say(self._outside(event.unit), NAMED_SHOTS[event.manner], ALLY)
        if not isinstance(event, events.Checked | events.Threw):
            yield from super()._perform(event)
            return
        puppet = self._outside(event.unit)
        self.attention = puppet.at
        yield from self._roll(event, puppet)
        if isinstance(event, events.Checked):
            yield from self._wait(0.45 if self._volley else 0.3)
            return
        yield from self._dwell_on(event)
        puppet.face(self._spot(event.lands))
        yield from self._lob(puppet.at, self._spot(event.lands), self._icon(event.item))

    def _stage(self, event: Event) -> Animation:
        match event:
            case TurnBegan() | RoundBegan():
                self._striker = None
            case events.Boarded() if event.unit in self.puppets:
                yield from self._board(self.puppets[event.unit], event)
            case events.Swept():
                yield from self._swing(self.puppets[event.unit], event)
            case events.Wounded():
                yield from self._wound(self.puppets[event.unit], event)
            case events.Pinned():
                self._say(self.puppets[event.unit], "Pinned", CHOICE)
                yield from self._wait(0.25)
            case events.Credited():
                self._say(self._outside(event.unit), event.talent, ALLY)
                if event.cell:
                    self.effects.append(
                        effects.Marker(lasts=BANNER_LASTS, at=self._spot(event.cell), text=event.talent)
                    )
            case events.Tunnelled():
                puppet = self.puppets[event.unit]
                puppet.burrowed = event.burrowed
                self.effects.append(effects.Sparks(lasts=0.4, on=puppet, colour="#B08A5A", count=20))
            case _:
                yield from self._upheaval(event)

    def _upheaval(self, event: Event) -> Animation:
        """What happens to the ground, and in the air over it."""
        match event:
            case Noticed():
                self.things = event.things
            case Demolished():
                self._hear(Cue.RUBBLE, self._spot(event.cells[0]))
                self._add_rubble(event.cells)
            case GroundNoticed():
                self._add_rubble(event.rubble)
            case CloudFormed() | CloudCleared():
                forming = isinstance(event, CloudFormed)
                self.attention = self._spot(event.cloud.at) if forming else None
                for through in self._over(FADE):
                    self.clouds[event.cloud] = through if forming else 1 - through
                    yield
                self.clouds[event.cloud] = 1
                if not forming:
                    del self.clouds[event.cloud]
            case events.Scattered():
                words = f"{event.direction} {event.metres} m" if event.direction else "kicked"
                self.effects.append(effects.Marker(lasts=WORDS_LAST, at=self._spot(event.start), text=words))
                yield from self._lob(self._spot(event.start), self._spot(event.end), self._icon(event.item))
            case events.Sprayed():
                yield from self._lob(self.puppets[event.unit].at, self._spot(event.at), "acid", ACID)
            case events.Blasted():
                self._hear(cues.burst(event.blast.payload), self._spot(event.at.cell))
                if event.blast.payload is Payload.SMOKE:
                    return
                paint, level = (
                    BURSTS.get(event.blast.payload, area_effects.draw_explosion),
                    self._terrain.level(event.at.cell),
                )
                self.attention, self._volley = self._spot(event.at.cell), True
                self.effects.append(
                    effects.BurstEffect(
                        lasts=0.8, paint=paint, at=event.at.centre, level=level, radius=event.blast.core
                    )
                )
                yield from self._wait(0.3)
            case events.Suppressed():
                puppet, cone, self._volley = self.puppets[event.unit], event.cone, True
                puppet.face(self._spot(cone.toward))
                heading = Vector2(cone.heading).normalize()
                lasts = effects.TRACER + effects.BETWEEN_ROUNDS * event.fired
                self.effects.append(
                    effects.Sweep(
                        lasts=lasts, source=puppet, heading=heading, degrees=cone.degrees, rounds=event.fired
                    )
                )
                yield from self._rattle(Cue.AUTOMATIC, puppet, event.fired)

    def _add_rubble(self, cells: Iterable[Cell]) -> None:
        self.rubble = self.rubble.union(cells)
        self._terrain = self._terrain.changed(self._terrain.changes._replace(rubble=self.rubble))

    def _icon(self, item: str) -> str:
        blast = getattr(self._view.book.gear[item], "blast", None)
        return ICONS[blast.payload] if blast else "throw-blade"

    def _board(self, puppet: UnitSprite, event: events.Boarded) -> Animation:
        start, end = puppet.at, spot(self._terrain, event.footprint.cell, event.footprint.size)
        if event.aboard is None:
            puppet.board(None, event.footprint.size)
        for through in self._over(0 if puppet.aboard else 0.3):
            puppet.at = self.attention = start.lerp(end, through)
            puppet.hop = math.sin(through * math.pi)
            yield
        puppet.at, puppet.hop = end, 0
        puppet.board(event.aboard, event.footprint.size)

    def _swing(self, puppet: UnitSprite, event: events.Swept) -> Animation:
        toward, home = self._spot(event.toward), puppet.at
        puppet.face(toward)
        puppet.steer(toward)
        self.attention, self._volley = toward, True
        self._say(puppet, event.weapon, CHOICE)
        self._hear(Cue.SWING, home)
        for through in self._over(0.4):
            puppet.at = home.move_towards(toward, puppet.size / 2 * math.sin(through * math.pi))
            yield
        puppet.at = home

    def _wound(self, puppet: UnitSprite, event: events.Wounded) -> Animation:
        net = sum(wound.net for wound in event.wounds)
        metal = event.wounds[0].part.build in (Build.CHASSIS, Build.HULL)
        self.attention, puppet.flashing = puppet.at, not self.calm
        self._hear(Cue.WOUND if net and not metal else Cue.ARMOUR, puppet.at)
        striker = self._striker
        if (
            striker
            and striker is not puppet
            and striker.colour == puppet.colour
            and event.cause not in LINGERING
        ):
            self._striker = None
            self._hear(Cue.FRIENDLY_FIRE)
            self._say(puppet, "Friendly fire", BLOOD)
        yield from self._wait(HIT_FREEZE)
        puppet.flashing, puppet.health = False, event.health
        self.effects.append(
            effects.Sparks(
                lasts=0.35,
                on=puppet,
                colour=BLOOD if net and not metal else SPARKS if net else KEYLINE,
                count=6 + min(net, 18),
            )
        )
        text = (
            f"{event.cause}: " * (event.cause in LINGERING or puppet.shut_in)
            + f"{place_of(event)} −{lost(event)}"
            if net
            else "Armour holds"
        )
        severe = any(wound.bypass is Bypass.SEVERE and wound.part.full[1] for wound in event.wounds)
        self._say(puppet, text + " · severe bypass" * severe, BLOOD if net else SECONDARY)
        yield from self._wait(0.4)
