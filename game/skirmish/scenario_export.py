"""This module saves a skirmish as a scenario, to play again, edit or put in a kiosk's playlist."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from game.content.new_file_names import free_path
from game.content.scenario_text import scenario_text
from game.content.shipped import shipped_maps
from game.engine.forces_protocol import PILOTING, PricedBook
from game.engine.scenario import Force
from game.files.player_folder import SCENARIOS, with_folder_made
from game.files.writing import locked, write_whole
from game.skirmish import map_sources
from game.skirmish.battle_setup import named_setup
from game.skirmish.choices import CannotField, Skirmish
from game.skirmish.own_units import is_own
from game.skirmish.random_forces import forces_of


def save_as_scenario(book: PricedBook, skirmish: Skirmish, name: str) -> Path:
    """Write a skirmish to the player's folder, with its map if generated. Raises BadInput or CannotField."""
    setup, files = named_setup(book, skirmish), forces_of(book).own_files(book)

    def source(unit: str) -> str:
        """Return the id or file that names a unit.

        A Frame that is paired with a pilot goes by its own name, as the pilot is among its crew.
        """
        unit = unit.rpartition(PILOTING)[2]
        if is_own(unit) and unit not in files:
            raise CannotField("The file of one of your characters has gone.")
        return str(files[unit]) if is_own(unit) else unit

    def filed(force: Force) -> Force:
        crew = tuple(replace(each, unit=source(each.unit)) for each in force.crew)
        name = book.units[force.unit].name if PILOTING in force.unit else force.name
        return replace(force, unit=source(force.unit), name=name, crew=crew)

    sides = tuple(replace(side, units=tuple(map(filed, side.units))) for side in setup.scenario.sides)
    scenario = replace(setup.scenario, name=name or setup.scenario.name, sides=sides, options=setup.options)
    data = msgspec.json.decode(msgspec.json.encode(scenario))
    del data["map"]
    ground = skirmish.map if isinstance(skirmish.map, str) else map_sources.save_generated_map(skirmish.map)
    where = ground if ground in set(shipped_maps()) else Path(ground)
    with locked():
        path = with_folder_made(free_path(SCENARIOS, scenario.name, book.house_rules))
        write_whole(path, scenario_text(data, where, path, book.house_rules).encode())
    return path
