"""This module implements `ashaegis campaign`."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.flags import AsJson, DifficultyName, RulesFolder, choice, house_rules
from game.cli.output import print_json, print_table
from game.engine.match_config import Difficulty
from game.engine.scenario import Controller
from game.files.find_by_name import SHIPPED, file_named
from game.files.player_folder import CAMPAIGN_SAVE
from game.files.reading import BadInput
from game.files.writing import TrackedFile

if TYPE_CHECKING:
    from game.campaign.definition import CampaignDefinition
    from game.campaign.state import CampaignState


def campaign(
    source: Annotated[
        str, typer.Argument(metavar="CAMPAIGN|SAVE", help="A campaign's id or file, or its save.")
    ] = f"{SHIPPED}ash-road",
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")] = None,
    difficulty: DifficultyName = "normal",
    simulate: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Bots play it N times, with no window.")
    ] = None,
    bot: Annotated[str, typer.Option(metavar="NAME", help="Who leads the company then.")] = "veteran",
    choose: Annotated[
        str | None, typer.Option(metavar="weigh|safest|richest", help="How it picks a frontier's contracts.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=256, help="One for each core if left out.")
    ] = None,
    rules: RulesFolder = None,
    as_json: AsJson = False,
) -> None:
    """Take a company through a campaign, or have bots do it."""
    from game.campaign.loading import load_campaign

    level, tables = choice("--difficulty", difficulty, Difficulty), house_rules(rules)
    leader = choice("--bot", bot, Controller)
    if leader in (Controller.PERSON, Controller.CHIMERA):
        raise BadInput("--bot", "", "a company is led by veteran, greedy or random")
    for_bots = {
        "--json": as_json,
        "--bot": leader is not Controller.VETERAN,
        "--choose": choose,
        "--jobs": jobs,
    }
    for flag in (flag for flag, given in for_bots.items() if given and not simulate):
        raise BadInput(flag, "", "this goes with --simulate")
    if source.lower().endswith(CAMPAIGN_SAVE):
        from game.campaign.saves import read_campaign_save
        from game.ui.launch import launch
        from game.ui.screens.campaign.stop_screen import resume_campaign

        if simulate or seed is not None or level is not Difficulty.NORMAL:
            raise BadInput(source, "", "a save has its own dice and difficulty, and takes no flags")
        file = TrackedFile(file_named(source))
        launch(partial(resume_campaign, save=read_campaign_save(file.path), file=file), tables)
    elif simulate:
        first = 1 if seed is None else seed
        from game.campaign.autoplay import play_campaign
        from game.campaign.contract_choice import Policy

        definition, policy = load_campaign(source, tables), choice("--choose", choose or Policy.WEIGH, Policy)
        play = partial(play_campaign, definition, difficulty=level, leader=leader, policy=policy)
        _report(definition, _play_all(play, range(first, first + simulate), jobs), leader, as_json)
    else:
        from game.ui.launch import launch
        from game.ui.screens.campaign.new_campaign import NewCampaignScreen

        definition = load_campaign(source, tables)
        launch(lambda window: window.show(NewCampaignScreen(window, [definition], seed, level)), tables)


def _play_all(
    play: Callable[[int], "CampaignState"], seeds: range, jobs: int | None
) -> list["CampaignState"]:
    from rich.console import Console
    from rich.progress import track

    from game.lab.workers import cores, map_in_workers

    ends, console = map_in_workers(play, seeds, jobs or cores()), Console(stderr=True)
    return list(
        track(ends, "Campaigns", len(seeds), console=console, transient=True, disable=not console.is_terminal)
    )


def _report(
    definition: "CampaignDefinition", ends: list["CampaignState"], leader: Controller, as_json: bool
) -> None:
    """Print each mission's wins and losses. A frontier's contracts are counted by their kinds."""
    from game.campaign.definition import Ending

    missions = {id: {"won": 0, "lost": 0} for id in definition.campaign.missions}
    for end in ends:
        for result in end.results:
            terms = end.definition.campaign.missions[result.mission].contract
            counts = missions.setdefault(terms.kind.value if terms else result.mission, {"won": 0, "lost": 0})
            counts["won" if result.won else "lost"] += 1
    completed = sum(end.ending is Ending.WON for end in ends)
    deaths = sum(each.person and bool(each.lost) for end in ends for each in end.members) / len(ends)
    if as_json:
        print_json(
            {"campaigns": len(ends), "completed": completed, "mean_deaths": deaths, "missions": missions}
        )
        return
    print_table(("Mission", "Won", "Lost"), ((id, *each.values()) for id, each in missions.items()))
    print(
        f"\n{leader} completed {completed} of {len(ends)}, and lost {deaths:.1f} people in each on average."
    )
