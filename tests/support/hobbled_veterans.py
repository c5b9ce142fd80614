"""Veterans who are each denied one tool, to show what that tool is worth."""

from dataclasses import replace
from functools import cache

from game.aegis.bots.attack_candidates import attack_actions
from game.aegis.bots.veteran.bot import VeteranBot
from game.aegis.queries import QUERIES
from rules.names import RuleError
from tests.support.scenario_trials import tool_of


@cache
def queries_without(tool, side):
    def plan(view, command):
        if view.side == side and tool_of(command) == tool:
            raise RuleError("Not allowed")
        return QUERIES.plan(view, command)

    return replace(QUERIES, plan=plan)


class Hobbled(VeteranBot):
    TOOL = ""

    def act(self, view):
        allowed = [each for each in attack_actions(view) if tool_of(each.aimed or each.pointed) != self.TOOL]
        view = view.changed(queries=queries_without(self.TOOL, view.side))
        view.notes["arsenal"] = allowed
        return super().act(view)


class NoSuppress(Hobbled):
    TOOL = "suppress"


class NoSmoke(Hobbled):
    TOOL = "smoke"


class NoOverwatch(Hobbled):
    TOOL = "overwatch"


class NoGrenades(Hobbled):
    TOOL = "grenades"


class NoAiming(Hobbled):
    TOOL = "aimed"


WITHOUT = {each.TOOL: each for each in Hobbled.__subclasses__()}
