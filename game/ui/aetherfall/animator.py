"""Plays out what only Aetherfall has: d100s, spells, malfunctions and its two tracks."""

from game.aetherfall import events
from game.aetherfall.view import AetherfallView
from game.engine.events import Attacked, Event
from game.render.miniature_sprites import Pose
from game.render.theme import ENEMY, KEYLINE, SECONDARY
from game.ui.aetherfall.colours import AETHER, GALVANIC, MENDING, SCHOOLS
from game.ui.aetherfall.log import ROUTINE, AetherfallLog, changes
from game.ui.aetherfall.spell_effects import Lightning, Sigil, Stream
from game.ui.board import effects
from game.ui.board.event_animator import BLOOD, HIT_FREEZE, Animation, EventAnimator
from game.ui.board.unit_sprites import UnitSprite
from game.ui.sound import Cue
from rules.aetherfall.terms import Band, Fault, Skill, Tag
from rules.names import slug

CRACKLING = "Arc"


class AetherfallAnimator(EventAnimator[AetherfallView]):
    LOG = AetherfallLog

    def match(self, view: AetherfallView) -> None:
        super().match(view)
        self.count = max(self.count, view.count)

    def _report(self, shot: Attacked) -> Cue:
        weapon = self._view.book.weapons.get(shot.weapon)
        if weapon is None or weapon.skill is not Skill.FIREARMS or Tag.SILENT in weapon.tags:
            return Cue.THROW
        if shot.fired > 1 or Tag.SCATTER in weapon.tags:
            return Cue.AUTOMATIC if shot.fired > 1 else Cue.SHOTGUN
        return Cue.RIFLE if weapon.reach is Band.DISTANT else Cue.PISTOL

    def _fire(self, puppet: UnitSprite, target: UnitSprite, shot: Attacked) -> Animation:
        weapon = self._view.book.weapons.get(shot.weapon)
        if weapon and weapon.rating and Tag.SILENT not in weapon.tags:
            self._hear(Cue.EMP, puppet.at)
            self.effects.append(
                Lightning(lasts=0.3, source=puppet, target=target, colour=GALVANIC, astray=not shot.hit)
            )
            yield from self._wait(0.25)
        else:
            yield from super()._fire(puppet, target, shot)

    def _perform(self, event: Event) -> Animation:
        if isinstance(event, events.Tested) and event.good and event.check.purpose in ROUTINE:
            self.log.add(event)
        elif isinstance(event, events.Tested | events.SpellCast):
            puppet = self.puppets[event.unit]
            self.attention = puppet.at
            yield from self._roll(event, puppet)
            yield from self._dwell_on(event) if isinstance(event, events.SpellCast) else ()
            yield from self._wait(0.35)
        else:
            yield from super()._perform(event)

    def _stage(self, event: Event) -> Animation:
        match event:
            case events.Counted():
                self.count = event.count
            case events.SpellLoosed():
                yield from self._loose(self.puppets[event.unit], self.puppets[event.target], event)
            case events.Malfunctioned():
                puppet = self.puppets[event.unit]
                self._hear(Cue.EXPLOSION if event.fault is Fault.CATASTROPHE else Cue.ARMOUR, puppet.at)
                self.effects.append(effects.Sparks(lasts=0.4, on=puppet, colour=GALVANIC, count=16))
                self._say(puppet, f"Malfunction: {event.fault.label}", GALVANIC)
                yield from self._wait(0.6)
            case events.Backlashed():
                puppet = self.puppets[event.unit]
                self._hear(Cue.ACID, puppet.at)
                self.effects.append(
                    Sigil(lasts=0.7, on=puppet, colour=ENEMY, radius=1.4, points=7, icon="backlash")
                )
                self._say(puppet, f"Backlash: {event.effect}" if event.effect else "Backlash", AETHER)
                yield from self._wait(0.4)
            case events.Harmed():
                yield from self._harm(self.puppets[event.unit], event)
            case events.Restored():
                puppet = self.puppets[event.unit]
                puppet.health = event.health
                puppet.pose = Pose.PRONE if event.able and puppet.pose is Pose.FALLEN else puppet.pose
                self._say(puppet, changes(event), MENDING if event.hp > 0 or event.ep > 0 else AETHER)
                yield from self._wait(0.15)

    def _loose(self, caster: UnitSprite, target: UnitSprite, event: events.SpellLoosed) -> Animation:
        colour = SCHOOLS[event.school]
        caster.face(target.at)
        self.attention = caster.at.lerp(target.at, 0.7)
        self._hear(Cue.JETS, caster.at)
        if caster is not target:
            flight = Lightning if event.spell == CRACKLING else Stream
            self.effects.append(flight(lasts=0.35, source=caster, target=target, colour=colour))
            yield from self._wait(0.33)
        self._hear(Cue.EXPLOSION if event.radius else Cue.EMP, target.at)
        radius, icon = (event.radius or 0.4 + 0.25 * event.tier) + 0.5, f"spell-{slug(event.spell)}"
        self.effects.append(
            Sigil(lasts=0.9, on=target, colour=colour, radius=radius, points=4 + event.tier, icon=icon)
        )
        self._say(caster, f"{event.tier.label} {event.spell}" + ", pushed" * event.pushed, colour)
        yield from self._wait(0.4)

    def _harm(self, puppet: UnitSprite, event: events.Harmed) -> Animation:
        harm = event.harm
        self.attention, puppet.flashing = puppet.at, not self.calm
        self._hear(Cue.WOUND if harm.net else Cue.ARMOUR, puppet.at)
        yield from self._wait(HIT_FREEZE)
        puppet.flashing, puppet.health = False, event.health
        self.effects.append(
            effects.Sparks(
                lasts=0.35, on=puppet, colour=BLOOD if harm.net else KEYLINE, count=6 + min(harm.net, 18)
            )
        )
        stopped = "The ward holds" if harm.absorbed else "Armour holds"
        self._say(puppet, f"−{harm.net} HP" if harm.net else stopped, BLOOD if harm.net else SECONDARY)
        yield from self._wait(0.35)
