"""This module scores a campaign that has ended, and keeps the list of those that have."""

from datetime import date
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.aegis.service.records import Fallen
from game.campaign.definition import Ending
from game.campaign.state import CampaignState
from game.engine.bonus_progress import rank
from game.engine.match_config import Difficulty
from game.files.in_place_edits import read_record, update_record
from game.files.player_folder import home
from game.files.reading import FORMAT

NOUN = "list of finished campaigns"
PER_THREAT, PER_BONUS, FOR_VICTORY, PER_DEATH = 100, 25, 1000, -75


class FinishedRun(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    campaign: str
    seed: int
    ending: Ending
    score: int
    company: str = ""
    difficulty: Difficulty = Difficulty.NORMAL
    missions: int = 0
    wins: int = 0
    days: int = 0
    dead: tuple[Fallen, ...] = ()
    date: str = ""


class FinishedRuns(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    format: int = FORMAT
    runs: tuple[FinishedRun, ...] = ()


def score_parts(state: CampaignState) -> dict[str, int]:
    """Return what makes up a run's score, by its label."""
    wins = [each for each in state.results if each.won]
    return {
        "Missions won": PER_THREAT
        * sum(state.definition.setups[each.mission].scenario.threat for each in wins),
        "Grades": PER_BONUS * sum(max(0, rank(each.grade) - 1) for each in wins),
        "Victory": FOR_VICTORY * (state.ending is Ending.WON),
        "The dead": PER_DEATH * len(the_dead(state)),
    }


def score(state: CampaignState) -> int:
    return max(0, sum(score_parts(state).values()))


def the_dead(state: CampaignState) -> list[Fallen]:
    """Return the company's dead, in the order in which they died."""
    dead = sorted(
        (each for each in state.members if each.lost and each.person), key=lambda each: each.lost_on_day
    )
    return [
        Fallen(
            each.name,
            each.sheet.callsign,
            each.sheet.miniature or "",
            each.sheet.looks,
            each.sheet.scars,
            f"{each.lost}.",
            each.record,
            f"Day {each.lost_on_day}" if each.lost_on_day else "",
        )
        for each in dead
    ]


def read_finished_runs() -> tuple[FinishedRun, ...]:
    """Raises BadInput."""
    return read_record(_path(), FinishedRuns, NOUN).runs


def record_finished_run(state: CampaignState) -> None:
    """List a campaign that has ended, unless it is listed. Raises BadInput, and leaves a damaged file."""
    assert state.ending is not None
    run = FinishedRun(
        state.definition.campaign.name,
        state.seed,
        state.ending,
        score(state),
        state.company_name,
        state.difficulty,
        len(state.results),
        len(state.results) - state.defeats,
        state.day,
        tuple(the_dead(state)),
    )

    def with_it(old: FinishedRuns) -> FinishedRuns:
        listed = run in (replace(each, date="") for each in old.runs)
        return old if listed else replace(old, runs=(*old.runs, replace(run, date=date.today().isoformat())))

    update_record(_path(), FinishedRuns, NOUN, with_it, renew=False)


def _path() -> Path:
    return home() / "finished-campaigns.toml"
