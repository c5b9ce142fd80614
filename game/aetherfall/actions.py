"""This module builds the Aetherfall action menu, each entry with its counts or the reason it is closed."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.aetherfall import commands
from game.aetherfall.plans.plan_types import in_counts
from game.aetherfall.view import AetherfallView
from game.engine.actions import command_action, door_actions, exit_actions
from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.commands import (
    Attack,
    ClearJam,
    Drag,
    Draw,
    EndTurn,
    GoProne,
    LetGo,
    Reload,
    Stand,
    Take,
    TakeCover,
    Targeted,
    Treat,
)
from rules.aetherfall import attack, casting
from rules.aetherfall.spell_text import describe_spell
from rules.aetherfall.tables import Weapon
from rules.aetherfall.terms import Fault, Guard, Skill, Soak, Subject, Tag
from rules.names import RuleError, slug

SPELL_GROUPS = {
    Subject.ENEMY: ("spells-harm", "Harm spells"),
    Subject.FRIEND: ("spells-aid", "Aid spells"),
    Subject.SELF: ("spells-weave", "Weave spells"),
    Subject.ANYONE: ("spells-weave", "Weave spells"),
}
"""Spells share a button by whom they are cast on. Each button has an id and a label."""


def actions(view: AetherfallView) -> list[Action]:
    """Return the actor's actions.

    The first that is aimed is what pointing at an enemy weighs, so a caster's knife follows the spells.
    """
    move = Action(
        "move", "Move", "move", "Click a cell. You arrive when your token comes up.", ActionGroup.MAIN
    )
    delay = view.actor.state.stance.delay
    move = (
        replace(move, cost=f"{1 + delay}+ counts") if view.paces else replace(move, reason="Stand up first")
    )
    arms, spells = list(_weapon_actions(view)), list(_spells(view))
    wait = command_action(
        view,
        "end-turn",
        "Wait",
        "Do nothing, and declare again.",
        ActionGroup.MAIN,
        EndTurn(),
        "wait",
    )
    hint = "Partial cover becomes heavy until you move."
    cover = command_action(view, "cover", "Take cover", hint, ActionGroup.MAIN, TakeCover())
    attacks = [*spells, *arms] if view.actor.state.loadout.in_hand.weapon.melee else [*arms, *spells]
    return [move, *attacks, cover, *_situational_actions(view), *_standard_actions(view), wait]


def _with_targets(view: AetherfallView, action: Action, command: Targeted, counts: int) -> Action:
    among = [each.id for each in view.enemies] if action.targets is None else action.targets
    candidates = (replace(command, target=id) for id in among)
    return replace(
        action,
        cost=in_counts(counts + view.actor.state.stance.delay),
        aimed=command,
        commands=tuple(each for each in candidates if not view.objection(each)),
    )


def _attack(
    view: AetherfallView, action: Action, index: int, aimed: bool = False, thrown: bool = False
) -> Action:
    who = view.actor.state
    in_hand = index == who.loadout.ready
    command = commands.TakeAim(0) if aimed else Attack(0, None if in_hand else index, thrown=thrown)
    try:
        weapon = attack.require_ready(view.book, who, index, aimed, thrown)
    except RuleError as error:
        return replace(action, aimed=command, reason=str(error))
    return _with_targets(view, action, command, attack.speed(view.book, weapon, aimed, thrown))


def _icon(weapon: Weapon) -> str:
    if weapon.rating or weapon.melee:
        return "galvanic" if weapon.rating else "melee"
    return "revolver" if weapon.soak is Soak.BALLISTIC else "bow"


def _weapon_actions(view: AetherfallView) -> Iterator[Action]:
    loadout, book = view.actor.state.loadout, view.book
    weapon, ready = loadout.in_hand.weapon, loadout.ready
    label = "Strike" if weapon.melee else "Fire" if weapon.skill is Skill.FIREARMS else "Shoot"
    hint = f"{weapon.name}, {weapon.damage}. It is lost if the target is gone when your token comes up."
    yield _attack(view, Action("fire", label, _icon(weapon), hint, ActionGroup.MAIN), ready)
    if not weapon.melee:
        hint = f"A slower shot, at {book.core.to_hit.aimed:+} to hit."
        yield _attack(view, Action("aim", "Aim", "aim", hint, ActionGroup.MAIN), ready, aimed=True)
    if Tag.THROWABLE in weapon.tags:
        hint = "With Ranged, for a smaller die. It then lies where it was thrown."
        yield _attack(
            view, Action("throw", "Throw", "throw-blade", hint, ActionGroup.MAIN), ready, thrown=True
        )
    if weapon.reload is not None:
        yield command_action(view, "reload", "Reload", f"Back to {weapon.shots}.", ActionGroup.MAIN, Reload())
    if ready != loadout.bare:
        yield _attack(view, Action("punch", "Punch", "melee", "With Brawl.", ActionGroup.MORE), loadout.bare)


def _spells(view: AetherfallView) -> Iterator[Action]:
    unit, book = view.actor, view.book
    living = [each for each in view.units.values() if not each.dead]
    subjects = {
        Subject.ENEMY: None,
        Subject.FRIEND: tuple(each.id for each in living if each.side == unit.side and not each.machine),
        Subject.SELF: (unit.id,),
        Subject.ANYONE: tuple(each.id for each in living if each.able),
    }
    for spell in (book.spells[name] for name in unit.state.character.spells):
        group, group_label = SPELL_GROUPS[spell.subject]
        action = Action(
            f"spell-{slug(spell.name)}",
            spell.name,
            f"spell-{slug(spell.name)}",
            describe_spell(book, spell.name),
            ActionGroup.MAIN,
            group=group,
            group_label=group_label,
            targets=subjects[spell.subject],
        )
        command = commands.Cast(spell.name, 0)
        try:
            casting.require_castable(unit.state, spell)
        except RuleError as error:
            yield replace(action, aimed=command, reason=str(error))
        else:
            yield _with_targets(view, action, command, casting.casting_time(unit.state, spell))


def _situational_actions(view: AetherfallView) -> Iterator[Action]:
    unit, who, counts = view.actor, view.actor.state, view.book.core.counts
    guards = list(Guard)
    following = guards[(guards.index(who.stance.guard) + 1) % len(guards)]
    hint = (
        f"Once a count, oppose a hit with your own roll, and act {in_counts(counts.defence)} later. "
        f"Press to defend against {following}."
    )
    yield command_action(
        view, "defend", f"Defends: {who.stance.guard}", hint, ActionGroup.TIMELY, commands.Defend(following)
    )
    if who.loadout.in_hand.fault is Fault.JAM:
        yield command_action(
            view,
            "jam",
            "Clear jam",
            "It fires again after.",
            ActionGroup.TIMELY,
            ClearJam(),
            "repair",
            urgent=True,
        )
    if unit.prone:
        yield command_action(
            view, "stand", "Stand", "Get up from prone.", ActionGroup.TIMELY, Stand(), urgent=True
        )
    yield from door_actions(view)
    yield from exit_actions(view)
    yield from (action for action in _fallen_and_dropped(view) if action.commands)


def _fallen_and_dropped(view: AetherfallView) -> Iterator[Action]:
    """Yield the actions on fallen units and on loose items, whether or not they are legal."""
    offer = partial(command_action, view, menu_group=ActionGroup.TIMELY)
    yield offer("drag-end", "Let go", "Of the fallen.", command=LetGo(), icon="drag", family="drag")
    items = [arm.name for arm in view.actor.state.loadout.arms if arm.lies_at]
    for body in (each for each in view.units.values() if not each.able):
        items += body.state.loadout.items
        hint = "Medicine ends the death saves."
        yield offer(
            f"treat-{body.id}",
            f"Stabilise {body.name}",
            hint,
            command=Treat(body.id),
            icon="treat",
            family="treat",
            urgent=True,
        )
        hint = "You then move more slowly."
        yield offer(
            f"drag-{body.id}", f"Drag {body.name}", hint, command=Drag(body.id), icon="drag", family="drag"
        )
    for item in dict.fromkeys(items):
        hint = "From beside you."
        yield offer(
            f"take-{slug(item)}", f"Pick up {item}", hint, command=Take(item), icon="take", family="take"
        )


def _standard_actions(view: AetherfallView) -> Iterator[Action]:
    loadout, rules = view.actor.state.loadout, view.book.core
    if not view.actor.prone:
        hint = (
            f"Shots at you are at {rules.to_hit.prone_ranged:+}, and blows at {rules.to_hit.prone_melee:+}."
        )
        yield command_action(view, "prone", "Go prone", hint, ActionGroup.MORE, GoProne())
    for index, arm in enumerate(loadout.arms[: loadout.bare]):
        if index != loadout.ready:
            hint = f"{arm.weapon.damage}, in {in_counts(arm.weapon.speed)}."
            yield command_action(
                view,
                f"draw-{index}",
                f"Draw {arm.name}",
                hint,
                ActionGroup.GEAR,
                Draw(index),
                "draw",
                family="draw",
            )
    for ally in view.allies:
        if ally.token and not view.objection(command := commands.Abandon(ally.id)):
            hint = (
                f"They declare again, {in_counts(rules.counts.dropping)} slower. A cancelled spell costs EP."
            )
            label = f"{ally.name}: drop {ally.token.label}"
            yield command_action(
                view, f"abandon-{ally.id}", label, hint, ActionGroup.MORE, command, "abandon"
            )
