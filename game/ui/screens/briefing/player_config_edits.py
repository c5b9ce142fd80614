"""These functions return a match with one of its players changed, or as it was if that isn't allowed."""

from msgspec.structs import replace

from game.engine.bots.personality import DEFAULT_PERSONALITY, personalities
from game.engine.match_config import MAX_PEOPLE, MatchConfig, Player
from game.engine.scenario import Controller

MOST_PLAYERS = MAX_PEOPLE + 1


def with_name(config: MatchConfig, index: int, name: str) -> MatchConfig:
    return _spliced(config, index, replace(config.players[index], name=name))


def with_controller(config: MatchConfig, index: int, controller: Controller) -> MatchConfig:
    """Return the match with a new controller. A veteran that is chosen again takes the next personality."""
    player = config.players[index]
    if controller is player.controller is Controller.VETERAN:
        names = list(personalities())
        following = names[(names.index(player.personality or DEFAULT_PERSONALITY) + 1) % len(names)]
        return _spliced(config, index, replace(player, personality=following))
    return _spliced(config, index, replace(player, controller=controller))


def with_teammate(config: MatchConfig, index: int) -> MatchConfig:
    player = config.players[index]
    if not has_room_for_teammate(config, player.side):
        return config
    last = config.team(player.side)[-1]
    return _spliced(
        config, last, config.players[last], replace(player, controller=Controller.PERSON, name="")
    )


def without_teammate(config: MatchConfig, index: int) -> MatchConfig:
    return _spliced(config, index) if len(config.team(config.players[index].side)) > 1 else config


def has_room_for_teammate(config: MatchConfig, side: str) -> bool:
    units = sum(force.count for force in config.setup.scenario.side(side).forces)
    people = sum(each.person for each in config.players)
    return len(config.team(side)) < units and people < MAX_PEOPLE and len(config.players) < MOST_PLAYERS


def _spliced(config: MatchConfig, index: int, *new: Player) -> MatchConfig:
    """Return the match with `new` in the place of one player, unless that makes too many people."""
    players = *config.players[:index], *new, *config.players[index + 1 :]
    return replace(config, players=players) if sum(each.person for each in players) <= MAX_PEOPLE else config
