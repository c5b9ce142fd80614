"""The rows that say who plays, and on what terms."""

from msgspec.structs import replace

from game.engine.bots.personality import USUAL, personalities
from game.engine.match_config import MOST_PEOPLE, Difficulty, MatchConfig
from game.engine.scenario import Controller
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.widgets import LABEL, ROW

MOST_PLAYERS = MOST_PEOPLE + 1
MOST_ROWS = MOST_PLAYERS + 3
CONTROLLERS = {
    Controller.PERSON: ("Person", "Someone at this screen."),
    Controller.CHIMERA: ("Instinct", "Each Chimera hunts as its form does."),
    Controller.VETERAN: ("Veteran", "A bot that plans its whole turn. Press again for another personality."),
    Controller.GREEDY: ("Greedy", "A plain bot: it heads for the objective and takes its best shot."),
    Controller.RANDOM: ("Random", "A bot that does anything legal."),
}
TABLES = {
    "open": ("Open table", "Everyone sees everything, as with miniatures."),
    "secret": ("Fog and curtain", "Each player sees only what their side sees, with a curtain in between."),
}
DEPLOYMENTS = {
    "fixed": ("As written", "Units start where the scenario puts them."),
    "zones": ("Hidden, in zones", "Each side places its units in its own zone, unseen."),
}
DIFFICULTIES = {
    Difficulty.EASY.value: ("Easy", "The Chimera attack once a turn. The dice are the same at every level."),
    Difficulty.NORMAL.value: (
        "Normal",
        "Pack Hunters and Burrowers attack twice a turn, and Wardens charge.",
    ),
    Difficulty.HARD.value: ("Hard", "The Chimera charge from far off, and attack more often."),
}
TEAMMATE = "Add a teammate", "Teammates share a side's sight and objectives. Its units are dealt round them."

Term = tuple[str, str, dict[str, tuple[str, str]], str]
"""A row's id, label, choices and chosen value."""


def amended(config: MatchConfig, id: str) -> MatchConfig:
    """After a press on one of the rows."""
    kind, _, value = id.partition(":")
    if kind == "table":
        return replace(config, secrets=value == "secret")
    if kind == "difficulty":
        return replace(config, difficulty=Difficulty(value))
    if kind == "deployment":
        return replace(config, deploying=value == "zones")
    number, _, value = value.partition(":")
    index, players = int(number), list(config.players)
    # Two presses can come in one frame, and the second may be on a row that the first took away.
    if index >= len(players):
        return config
    if kind == "name":
        players[index] = replace(players[index], name=value)
    elif kind == "player" and value == players[index].controller == Controller.VETERAN:
        names = list(personalities())
        following = names[(names.index(players[index].personality or USUAL) + 1) % len(names)]
        players[index] = replace(players[index], personality=following)
    elif kind == "player":
        players[index] = replace(players[index], controller=Controller(value))
    elif kind == "join" and _has_room(config, players[index].side):
        teammate = replace(players[index], controller=Controller.PERSON, name="")
        players.insert(config.team(teammate.side)[-1] + 1, teammate)
    elif kind == "leave" and len(config.team(players[index].side)) > 1:
        del players[index]
    return (
        replace(config, players=tuple(players))
        if sum(each.person for each in players) <= MOST_PEOPLE
        else config
    )


def _has_room(config: MatchConfig, side: str) -> bool:
    strength = sum(force.count for force in config.setup.scenario.side(side).forces)
    people = sum(each.person for each in config.players)
    return len(config.team(side)) < strength and people < MOST_PEOPLE and len(config.players) < MOST_PLAYERS


def _terms(config: MatchConfig) -> list[Term]:
    terms: list[Term] = []
    if any(player.controller is Controller.CHIMERA for player in config.players):
        terms.append(("difficulty", "Difficulty", DIFFICULTIES, config.difficulty))
    if len(config.people) > 1:
        terms.append(("table", "Hot-seat", TABLES, "secret" if config.secrets else "open"))
    if any(side.zone for side in config.setup.scenario.sides):
        terms.append(("deployment", "Deployment", DEPLOYMENTS, "zones" if config.deploying else "fixed"))
    return terms


def count_rows(config: MatchConfig) -> int:
    return len(config.players) + len(_terms(config))


def paint_rows(canvas: Canvas, config: MatchConfig, x: float, top: float, width: float) -> None:
    setup = config.setup
    for index, player in enumerate(config.players):
        y, side = top + ROW * index, setup.scenario.side(player.side)
        tip = side.title, "Press to give this player a name."
        widgets.tab(canvas, f"rename:{index}", config.name_of(index), (x, y, LABEL - 12, ROW - 8), tip=tip)
        chimera = any(setup.listing(force.unit).kind == "chimera" for force in side.forces)
        options = {
            each.value: text
            for each, text in CONTROLLERS.items()
            if chimera or each is not Controller.CHIMERA
        }
        if (nature := player.personality or USUAL) != USUAL:
            meaning = f"{personalities()[nature].summary} {CONTROLLERS[Controller.VETERAN][1]}"
            options[Controller.VETERAN] = nature.capitalize(), meaning
        widgets.choices(
            canvas, f"player:{index}", "", options, player.controller, (x + LABEL, y, width - LABEL - 48, ROW)
        )
        box = x + width - 40, y, 40, ROW - 8
        if index != config.team(side.id)[0]:
            widgets.tab(canvas, f"leave:{index}", "−", box, tip=("Remove this teammate",))
        elif _has_room(config, side.id):
            widgets.tab(canvas, f"join:{index}", "+", box, tip=TEAMMATE)
    for index, term in enumerate(_terms(config), len(config.players)):
        widgets.choices(canvas, *term, (x, top + ROW * index, width, ROW))
