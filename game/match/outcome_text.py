"""These functions say how a battle ended, in words for whoever reads them."""

from collections.abc import Iterable

from game.engine.battle import ReplayViewer
from game.engine.match_config import MatchConfig
from game.engine.organiser_edit_checks import addable_units
from game.engine.recorded_steps import Entities
from game.engine.scenario import Goal, Setup, Side
from game.engine.victory_and_defeat import (
    Defeat,
    DefeatCause,
    defeat,
    meets_victory_condition,
    standalone_title,
)
from game.engine.view import View
from game.match.match import Match
from game.rulesets import ruleset_for


def reader_of(config: MatchConfig) -> str | None:
    """Return the side that is addressed as "you". When people share the screen, there is none."""
    return config.people[0] if len(config.people) == 1 else None


def describe_match_ending(match: Match) -> str:
    """Return why a finished match ended, for the people who played it."""
    return describe_ending(
        match.config.setup, match.battle.snapshot().state.entities, reader_of(match.config)
    )


def describe_ending(setup: Setup, entities: Entities, reader: str | None) -> str:
    """Return why a finished battle ended, as the side `reader` sees it, or with None as an onlooker does."""
    view = ReplayViewer(setup, ruleset_for(setup)).view(entities, None)
    assert view.outcome is not None
    sides, defeats = setup.scenario.sides, _defeats(setup, entities, view)
    achievers = [
        side
        for side in sides
        if meets_victory_condition(side, (row.met for row in view.objectives if row.side == side.id))
    ]

    def describe_defeat(side: Side) -> str:
        return _describe_defeat(side, defeats[side.id], reader, _any_extracted(entities, side))

    if len(achievers) > 1:
        names = " and ".join(_name(side, reader) for side in _reader_first(achievers, reader))
        wiped_out = all(side.id in defeats and not _any_extracted(entities, side) for side in achievers)
        return f"{names} fell together" if wiped_out else f"{names} met their objectives together"
    if reader in defeats and reader != view.outcome.winner:
        return describe_defeat(setup.scenario.side(reader))
    if achievers:
        return _describe_victory(view, achievers[0], reader)
    if len(defeats) >= len(sides) - 1:
        return "; ".join(describe_defeat(side) for side in sides if side.id in defeats)
    if view.outcome.winner is None:
        return "Time is up, and nobody has won"
    leader = "your squad" if view.outcome.winner == reader else setup.scenario.side(view.outcome.winner).title
    return f"Time is up, with {leader} ahead"


def _defeats(setup: Setup, entities: Entities, view: View) -> dict[str, Defeat]:
    listings, found = addable_units(setup, view.book), {}
    for entity in entities:
        if entity.knowledge and entity.standing:
            side = setup.scenario.side(entity.knowledge.side)
            rows = [row for row in view.objectives if row.side == side.id]
            if loss := defeat(side, entity.standing, rows, view.units.values(), listings.__getitem__):
                found[side.id] = loss
    return found


def _any_extracted(entities: Entities, side: Side) -> bool:
    """Return whether any of a side's units left the field, rather than falling on it."""
    return any(each.identity and each.identity.side == side.id and not each.footprint for each in entities)


def _reader_first(sides: Iterable[Side], reader: str | None) -> list[Side]:
    return sorted(sides, key=lambda side: side.id != reader)


def _name(side: Side, reader: str | None) -> str:
    return "Your squad" if side.id == reader else side.title


def _describe_defeat(side: Side, loss: Defeat, reader: str | None, any_extracted: bool) -> str:
    name = _name(side, reader)
    match loss.cause:
        case DefeatCause.CONCEDED:
            return f"{'You' if side.id == reader else name} conceded"
        case DefeatCause.NOBODY_STANDING:
            return f"{name} had nobody left on the field" if any_extracted else f"{name} fell"
        case DefeatCause.TOO_FEW_TO_GET_OUT:
            return f"{name} had too few left to get out"
        case DefeatCause.TOO_LATE_TO_RESCUE:
            assert loss.objective is not None
            return f"{name} came too late for {loss.objective.target or 'the fallen'}"


def _describe_victory(view: View, winner: Side, reader: str | None) -> str:
    objective = [row.objective for row in view.objectives if row.side == winner.id and row.met][-1]
    if winner.id == reader:
        return f"Objective met: {standalone_title(objective)}"
    if objective.kind is not Goal.ELIMINATE:
        return f"{winner.title} met the objective: {standalone_title(objective)}"
    fallen = [
        _name(side, reader) for side in _reader_first(view.scenario.sides, reader) if side.id != winner.id
    ]
    return f"{objective.target or ' and '.join(fallen)} fell"
