"""This module implements `ashaegis` and `ashaegis play`."""

from functools import partial
from typing import Annotated

import typer
from msgspec.structs import replace

from game.cli.flags import (
    DifficultyName,
    RuleOptions,
    RulesFolder,
    choice,
    house_rules,
    note_own_rules,
    rule_options,
)
from game.engine.match_config import Difficulty, MatchConfig
from game.files.find_by_name import file_named
from game.files.player_folder import CAMPAIGN_SAVE, REPLAY, SAVE
from game.files.reading import BadInput
from game.files.writing import TrackedFile


def title(context: typer.Context, rules: RulesFolder = None) -> None:
    """Ash & Aegis: Skirmish. With no command, opens the title screen."""
    if context.invoked_subcommand is None:
        from game.ui.launch import launch

        launch(rules=house_rules(rules))
    else:
        context.default_map = {context.invoked_subcommand: {"rules": rules}}


def play(
    source: Annotated[
        str, typer.Argument(metavar="SCENARIO|SAVE", help="A scenario's id or file, or a save.")
    ],
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")] = None,
    hot_seat: Annotated[bool, typer.Option("--hot-seat", help="People play every side.")] = False,
    secrets: Annotated[bool, typer.Option("--secrets", help="Fog and a curtain between players.")] = False,
    deploying: Annotated[bool, typer.Option("--deploy", help="Sides with a zone place their units.")] = False,
    table_dice: Annotated[bool, typer.Option("--table-dice", help="People enter real dice.")] = False,
    option: RuleOptions = None,
    difficulty: DifficultyName = "normal",
    rules: RulesFolder = None,
) -> None:
    """Go straight into a battle."""
    from game.content.save_format import read_save
    from game.content.scenarios import load_scenario
    from game.ui.launch import launch
    from game.ui.screens.loading.screen import deploy, resume

    level, tables = choice("--difficulty", difficulty, Difficulty), house_rules(rules)
    if source.lower().endswith(REPLAY):
        raise BadInput(source, "", "this is a replay: open it with 'ashaegis replay'")
    if source.lower().endswith(CAMPAIGN_SAVE):
        raise BadInput(source, "", "this is a campaign's save: open it with 'ashaegis campaign'")
    if source.lower().endswith(SAVE):
        path = file_named(source)
        if seed is not None or any(
            (hot_seat, secrets, deploying, table_dice, option, level is not Difficulty.NORMAL)
        ):
            raise BadInput(path, "", "a save has its own dice, players and options, and takes no flags")
        file, save = TrackedFile(path), read_save(path)
        note_own_rules(source, save.snapshot.setup.rules, tables)
        launch(partial(resume, save=save, file=file), tables)
        return
    setup = load_scenario(source, rule_options(option), rules=tables)
    config = MatchConfig.of(setup, hot_seat=hot_seat, secrets=secrets, difficulty=level, seed=seed)
    launch(partial(deploy, config=replace(config, deploying=deploying, table_dice=table_dice)), tables)
