"""These checks see that each objective and bonus goal could be met."""

from msgspec.structs import replace

from game.content.scenario_checks.context import CheckContext
from game.engine.scenario import (
    BONUS_KEYS,
    Bonus,
    BonusKind,
    Force,
    Goal,
    Objective,
    Side,
)
from rules.names import known_spelling, name_key, slug


def checked_objective(context: CheckContext, place: str, side: Side, objective: Objective) -> Objective:
    terms = objective.terms
    strength = sum(force.count for force in side.forces) + (side.director.most_units if side.director else 0)
    if terms.area and terms.target and objective.count > strength > 0:
        context.refuse(f"{place}.count", f"{objective.count} is more than the side's {strength} units")
    if terms.timed:
        context.check_deadline(f"{place}.rounds", objective.rounds)
    if objective.area is not None:
        context.check_area(f"{place}.area", objective.area)
    elif terms.area and not context.is_replaced(f"{place}.area"):
        context.refuse(place, f"this {objective.kind} objective needs an area = [x, y, width, height]")
    earlier = after = checked_after(context, place, objective.after)
    for _ in context.waits_for:
        if earlier and name_key(earlier) == name_key(objective.id):
            context.refuse(f"{place}.after", f"'{objective.id}' would come after itself")
            # This breaks the circle, so that it is reported once.
            context.waits_for.pop(name_key(objective.id), None)
            break
        earlier = context.waits_for.get(name_key(earlier or ""))
    return replace(objective, id=slug(objective.id), after=after)


def checked_after(context: CheckContext, place: str, objective: str | None) -> str | None:
    if objective is not None:
        with context.noting(f"{place}.after"):
            return known_spelling("objective", objective, context.objectives)
    return None


def with_checked_targets(context: CheckContext, place: str, side: Side, sides: tuple[Side, ...]) -> Side:
    """Return the side with the units and the items that its objectives name spelt properly."""
    objectives = []
    for index, objective in enumerate(side.objectives):
        here, kind = f"{place}.objectives[{index}]", objective.kind
        if context.is_replaced(f"{here}.kind"):
            continue
        among = [each for each in sides if (each is side) != (kind is Goal.ELIMINATE)]
        forces = [force for each in among for force in each.possible_forces]
        if objective.target is not None and not objective.terms.target:
            context.refuse(f"{here}.target", f"a {kind} objective has no target")
        elif objective.target is not None and all(each.name or context.is_loaded(each) for each in forces):
            with context.noting(f"{here}.target"):
                names = map(context.setup.name_of, forces)
                objective = replace(objective, target=known_spelling("unit", objective.target, names))
        if (objective.item is None) == (kind is Goal.RETRIEVE):
            context.refuse(here, "a retrieve objective has an 'item', and no other kind does")
        elif objective.item is not None:
            with context.noting(f"{here}.item"):
                objective = replace(objective, item=context.loader.item(objective.item, context.setup))
        objectives.append(objective)
    bonuses = (
        _bonus(context, f"{place}.bonuses[{i}]", each, side, sides) for i, each in enumerate(side.bonuses)
    )
    return replace(side, objectives=tuple(objectives), bonuses=tuple(bonuses))


def _bonus(context: CheckContext, place: str, bonus: Bonus, side: Side, sides: tuple[Side, ...]) -> Bonus:
    """Return a bonus with what it names spelt properly. Refuse one that could never be earned."""
    if any(context.is_replaced(f"{place}.{key}") for key in bonus.__struct_fields__):
        return bonus
    kind, keys, enemies = bonus.kind, BONUS_KEYS[bonus.kind], [each for each in sides if each is not side]
    context.check_one_line(f"{place}.label", bonus.label)
    for key in ("count", "rounds", "target", "item"):
        if key not in keys and getattr(bonus, key) is not None:
            context.refuse(f"{place}.{key}", f"this {kind} bonus takes no '{key}'")
            return bonus
        if key in keys and key in ("rounds", "item") and getattr(bonus, key) is None:
            context.refuse(place, f"this {kind} bonus needs '{key}'")
            return bonus
    if not bonus.number and not bonus.is_limit:
        context.refuse(f"{place}.count", "it must be 1 or more")
    if bonus.item is not None:
        with context.noting(f"{place}.item"):
            bonus = replace(bonus, item=context.loader.item(bonus.item, context.setup))
    if kind is BonusKind.QUICK:
        context.check_deadline(f"{place}.rounds", bonus.number)
    elif kind is BonusKind.DESTROY_LURES:
        most = sum(len(each.lures) + bool(each.director) for each in enemies)
        if bonus.number > most:
            context.refuse(f"{place}.count", f"{bonus.number} is more than the enemy's {most} lures")
    elif kind is BonusKind.EXTRACT and not any(each.terms.leaving for each in side.objectives):
        context.refuse(place, "an extract bonus needs an exit: an extract, retrieve or rescue objective")
    elif "target" in keys:
        return _bonus_target(context, place, bonus, enemies if kind is BonusKind.ELIMINATE else [side])
    return bonus


def _bonus_target(context: CheckContext, place: str, bonus: Bonus, among: list[Side]) -> Bonus:
    forces, setup = [force for each in among for force in each.possible_forces], context.setup
    if not forces or not all(map(context.is_loaded, forces)):
        return bonus
    with context.noting(f"{place}.target"):
        if bonus.target is not None:
            target = known_spelling("unit", bonus.target, map(setup.name_of, forces))
            bonus = replace(bonus, target=target)

        def counts(force: Force) -> bool:
            return bonus.counts(setup.name_of(force), setup.listing(force.unit).machine)

        most = sum(force.count for each in among for force in each.forces if counts(force))
        for director in (each.director for each in among if each.director):
            costs = [each.cost for each in director.units if counts(each.force((0, 0)))]
            most += director.budget // min(costs) if costs else 0
        if bonus.number > most and not bonus.is_limit:
            context.refuse(f"{place}.count", f"{bonus.number} is more than the {most} that could count")
    return bonus
