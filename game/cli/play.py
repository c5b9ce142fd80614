"""`ashaegis` and `ashaegis play`."""

from typing import Annotated

import typer

from game.bots.difficulty import Difficulty
from game.cli.flags import DifficultyName, RuleOptions, choice, rule_options


def title(context: typer.Context) -> None:
    """Ash & Aegis: Skirmish. With no command, opens the title screen."""
    if context.invoked_subcommand is None:
        from game.ui.launch import launch

        launch()


def play(
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="A scenario's id or file.")],
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")] = None,
    hot_seat: Annotated[bool, typer.Option("--hot-seat", help="People play every side.")] = False,
    secrets: Annotated[bool, typer.Option("--secrets", help="Fog and a curtain between players.")] = False,
    option: RuleOptions = None,
    difficulty: DifficultyName = "normal",
) -> None:
    """Go straight into a battle."""
    from game.files.scenarios import load_scenario
    from game.ui.launch import launch
    from game.ui.seating import Seating

    setup = load_scenario(scenario, rule_options(option))
    level = choice("--difficulty", difficulty, Difficulty)
    launch(Seating.of(setup, hot_seat=hot_seat, secrets=secrets, difficulty=level, seed=seed))
