"""These functions make the documents that the editor starts from."""

from game.editor.document import Document
from game.engine.scenario import Controller, RulesetName, Scenario, Side
from game.grid.maps import Map

UNTITLED = "Untitled"
BLANK_SIZE = 48, 32


def blank_map() -> Map:
    return Map(UNTITLED, f"{'.' * BLANK_SIZE[0]}\n" * BLANK_SIZE[1])


def document_on(map: Map, ruleset: RulesetName | None) -> Document:
    """Return a map alone, or with a scenario of some game, which has two sides and nobody on them."""
    sides = Side("players", "The Players"), Side("enemy", "The Enemy", Controller.VETERAN)
    return Document(map, Scenario(map.name, "", sides, ruleset=ruleset) if ruleset else None)
