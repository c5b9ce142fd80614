"""This module lists each form's script, which both the `chimera` bot and the forecast run."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from game.aegis.bots.chimera import behemoth, burrower, corroder, pack_hunter, stalker, warden_and_harvester
from game.aegis.bots.chimera.difficulty_numbers import (
    BURROWER_CLOSING_AP,
    HUNTER_BITES,
    HUNTER_CHARGE_AP,
    WARDEN_CHARGE_AP,
)
from game.aegis.bots.chimera.script_helpers import follow_lure
from game.aegis.commands import BreakFree
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.bots.bot import Memory, first_legal
from game.engine.commands import Command, EndTurn, Stand
from game.engine.match_config import Difficulty
from rules.aegis.terms import Instinct


class Script(NamedTuple):
    act: Callable[[AegisView, Memory, Difficulty], Command | None]
    closing_ap: Mapping[Difficulty, int]
    """It moves on at most this many AP before it attacks."""
    repeats: Mapping[Difficulty, int] | None = None
    """If it only ever repeats its first attack, this is the most in all. A forecast then runs it no more."""

    def next_command(self, view: AegisView, memory: Memory, difficulty: Difficulty) -> Command:
        hampered = view.actor.prone or view.actor.held_by is not None
        return (
            (first_legal(view, BreakFree(), Stand()) if hampered else None)
            or follow_lure(view, memory)
            or self.act(view, memory, difficulty)
            or EndTurn()
        )


def _always(ap: int) -> dict[Difficulty, int]:
    return dict.fromkeys(Difficulty, ap)


SCRIPTS = {
    Instinct.MOB_STRIKE: Script(pack_hunter.hunt, HUNTER_CHARGE_AP, HUNTER_BITES),
    Instinct.AMBUSH: Script(stalker.stalk, _always(stalker.STRIKING_AP)),
    Instinct.BURROWS: Script(burrower.tunnel, BURROWER_CLOSING_AP),
    Instinct.CAUSTIC: Script(corroder.corrode, _always(corroder.PROWL_AP)),
    Instinct.TERRITORIAL: Script(warden_and_harvester.guard, WARDEN_CHARGE_AP),
    Instinct.HARVESTS: Script(warden_and_harvester.harvest, _always(warden_and_harvester.LASHING_AP)),
    Instinct.SIEGE: Script(behemoth.besiege, _always(0)),
}


def script_for(unit: AegisUnit) -> Script | None:
    return next((SCRIPTS[each] for each in unit.state.character.instincts if each in SCRIPTS), None)
