"""This animator adds what only Aetherfall has: d100s, spells, malfunctions and its two tracks."""

from game.aetherfall import events
from game.aetherfall.mishap_rolls import ROUTINE_ROLLS
from game.aetherfall.unit import AetherfallUnit
from game.aetherfall.view import AetherfallView
from game.engine.events import Attacked, Event
from game.render.miniature_sprites import Pose
from game.render.theme import ENEMY
from game.render.wound_marks import BLOOD_STAIN, SCORCH, WoundMarks, marks_for_health
from game.ui.aetherfall.colours import AETHER, GALVANIC, MENDING, SCHOOLS
from game.ui.aetherfall.log_lines import AetherfallLog, restored_text
from game.ui.aetherfall.spell_effects import Lightning, Sigil, Stream
from game.ui.board import effects
from game.ui.board.animation_clock import Animation
from game.ui.board.attack_animator import AttackAnimator
from game.ui.board.unit_sprites import UnitSprite
from game.ui.sound import Cue
from rules.aetherfall.terms import Band, Fault, Skill, Tag
from rules.names import slug
from rules.terms import AttackKind

LIGHTNING_SPELL = "Arc"


class AetherfallAnimator(AttackAnimator[AetherfallView]):
    LOG = AetherfallLog

    def sync(self, view: AetherfallView) -> None:
        super().sync(view)
        self.count = max(self.count, view.count)

    def _wounds_of(self, unit: AetherfallUnit) -> WoundMarks:
        return self._wounds_at(unit.id, unit.health)

    def _wounds_at(self, unit: int, health: float) -> WoundMarks:
        known = self._view.units.get(unit)
        return marks_for_health(health, SCORCH if known and known.machine else BLOOD_STAIN)

    def _shot_cue(self, shot: Attacked) -> Cue:
        weapon = self._view.book.weapons.get(shot.weapon)
        if weapon is None or weapon.skill is not Skill.FIREARMS or Tag.SILENT in weapon.tags:
            return Cue.THROW
        if shot.fired > 1 or Tag.SCATTER in weapon.tags:
            return Cue.AUTOMATIC if shot.fired > 1 else Cue.SHOTGUN
        return Cue.RIFLE if weapon.reach is Band.DISTANT else Cue.PISTOL

    def _is_thrown(self, attack: Attacked) -> bool:
        return attack.manner is AttackKind.THROWN

    def _fire(self, sprite: UnitSprite, target: UnitSprite, shot: Attacked) -> Animation:
        weapon = self._view.book.weapons.get(shot.weapon)
        if weapon and weapon.rating and Tag.SILENT not in weapon.tags:
            self._queue_sound(Cue.EMP, sprite.at)
            self.effects.append(
                Lightning(lasts=0.3, source=sprite, target=target, colour=GALVANIC, astray=not shot.hit)
            )
            yield from self._clock.wait(0.25)
        else:
            yield from super()._fire(sprite, target, shot)

    def _animate(self, event: Event) -> Animation:
        if isinstance(event, events.Tested) and event.good and event.check.purpose in ROUTINE_ROLLS:
            self.log.add(event)
        elif isinstance(event, events.Tested | events.SpellCast):
            sprite = self.sprites[event.unit]
            self.camera_target = sprite.at
            yield from self._roll(event, sprite)
            if isinstance(event, events.SpellCast):
                yield from self._pause_on_roll(event)
            yield from self._clock.wait(0.35)
        else:
            yield from super()._animate(event)

    def _animate_own(self, event: Event) -> Animation:
        match event:
            case events.Counted():
                self.count = event.count
            case events.SpellLoosed():
                yield from self._cast(self.sprites[event.unit], self.sprites[event.target], event)
            case events.Malfunctioned():
                sprite = self.sprites[event.unit]
                self._queue_sound(
                    Cue.EXPLOSION if event.fault is Fault.CATASTROPHE else Cue.ARMOUR, sprite.at
                )
                self.effects.append(effects.Sparks(lasts=0.4, on=sprite, colour=GALVANIC, count=16))
                self._float_text(sprite, f"Malfunction: {event.fault.label}", GALVANIC)
                yield from self._clock.wait(0.6)
            case events.Backlashed():
                sprite = self.sprites[event.unit]
                self._queue_sound(Cue.ACID, sprite.at)
                self.effects.append(
                    Sigil(lasts=0.7, on=sprite, colour=ENEMY, radius=1.4, points=7, icon="backlash")
                )
                self._float_text(sprite, f"Backlash: {event.effect}" if event.effect else "Backlash", AETHER)
                yield from self._clock.wait(0.4)
            case events.Harmed():
                yield from self._harm(event)
            case events.Restored():
                sprite = self.sprites[event.unit]
                sprite.health, sprite.wounds = event.health, self._wounds_at(event.unit, event.health)
                sprite.pose = Pose.PRONE if event.able and sprite.pose is Pose.FALLEN else sprite.pose
                self._float_text(
                    sprite, restored_text(event), MENDING if event.hp > 0 or event.ep > 0 else AETHER
                )
                yield from self._clock.wait(0.15)

    def _cast(self, caster: UnitSprite, target: UnitSprite, event: events.SpellLoosed) -> Animation:
        colour = SCHOOLS[event.school]
        caster.face(target.at)
        self._attacker = caster
        self.exchange = caster, target
        self._queue_sound(Cue.JETS, caster.at)
        if caster is not target:
            flight = Lightning if event.spell == LIGHTNING_SPELL else Stream
            self.effects.append(flight(lasts=0.35, source=caster, target=target, colour=colour))
            yield from self._clock.wait(0.33)
        self._queue_sound(Cue.EXPLOSION if event.radius else Cue.EMP, target.at)
        radius, icon = (event.radius or 0.4 + 0.25 * event.tier) + 0.5, f"spell-{slug(event.spell)}"
        self.effects.append(
            Sigil(lasts=0.9, on=target, colour=colour, radius=radius, points=4 + event.tier, icon=icon)
        )
        spell = f"{event.tier.label} {event.spell}"
        self._float_text(caster, f"{spell}, pushed" if event.pushed else spell, colour)
        yield from self._clock.wait(0.4)

    def _harm(self, event: events.Harmed) -> Animation:
        harm, wounds = event.harm, self._wounds_at(event.unit, event.health)
        stopped = "The ward holds" if harm.absorbed else "Armour holds"
        text = f"−{harm.net} HP" if harm.net else stopped
        yield from self._land_blow(event.unit, harm.net, event.health, wounds, text)
