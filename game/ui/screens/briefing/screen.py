"""The briefing screen has a row for each player, and one for each term of the match that applies."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.engine.bots.personality import DEFAULT_PERSONALITY, personalities
from game.engine.match_config import MatchConfig
from game.engine.scenario import Controller
from game.files.reading import BadInput
from game.render.theme import HIGHLIGHT
from game.ui.rulesets import PRESENTATIONS
from game.ui.screens.briefing import player_config_edits
from game.ui.shared.base_briefing import BaseBriefingScreen
from game.ui.shared.difficulty_options import DIFFICULTIES
from game.ui.toolkit.buttons import SMALL_BUTTON_HEIGHT, SmallButton
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.choices_and_sliders import Choices, FormRow, Option
from game.ui.toolkit.layout import Column, Row, Spacer, Widget
from game.ui.toolkit.style import LABEL, MEDIUM, SMALL
from game.ui.toolkit.text import Text
from game.ui.toolkit.text_prompt import TextPrompt

NAME_WIDTH, TEAM_BUTTON_WIDTH = 152, 40
MOST_ROWS = player_config_edits.MOST_PLAYERS + 3
VETERAN = "A bot that plans its whole turn. Press again for another personality."
CONTROLLERS = (
    Option(Controller.PERSON, "Person", "Someone at this screen."),
    Option(Controller.CHIMERA, "Instinct", "Each Chimera hunts as its form does."),
    Option(Controller.VETERAN, "Veteran", VETERAN),
    Option(Controller.GREEDY, "Greedy", "A plain bot: it heads for the objective and takes its best shot."),
    Option(Controller.RANDOM, "Random", "A bot that does anything legal."),
)
TABLES = (
    Option("open", "Open table", "Everyone sees everything, as with miniatures."),
    Option(
        "secret", "Fog and curtain", "Each player sees only what their side sees, with a curtain in between."
    ),
)
DEPLOYMENTS = (
    Option("fixed", "As written", "Units start where the scenario puts them."),
    Option("zones", "Hidden, in zones", "Each side places its units in its own zone, unseen."),
)
TEAMMATE = "Add a teammate", "Teammates share a side's sight and objectives. Its units are dealt round them."


class BriefingScreen(BaseBriefingScreen):
    def deploy(self) -> None:
        if not self.window.locked:
            presentation = PRESENTATIONS[self.config.setup.scenario.ruleset]
            try:
                self.config = presentation.with_service_marks(self.config)
            except BadInput as error:
                self.window.show_error(error)
        super().deploy()

    def _change(self, **changes: object) -> None:
        self.config = replace(self.config, **changes)

    def _edit_player(self, edit: Callable[..., MatchConfig], index: int, *values: object) -> None:
        # Two presses can come in one frame, and the second may be on a row that the first took away.
        if index < len(self.config.players):
            self.config = edit(self.config, index, *values)

    def _ask_for_name(self, index: int) -> None:
        if index < len(self.config.players):
            rename = partial(self._edit_player, player_config_edits.with_name, index)
            self.window.open(TextPrompt(self.window, "Name", self.config.players[index].name, rename))

    def panel(self) -> Canvas:
        return self.layer.build(self._panel, self.config)

    def _panel(self, config: MatchConfig) -> Widget:
        if config.setup.scenario.lessons:
            return self.orders_panel(None)
        rows = [self._player_row(config, index) for index in range(len(config.players))]
        rows += self._term_rows(config)
        who_plays = Column([Text("Who plays each side", LABEL, HIGHLIGHT), *rows], SMALL)
        return self.orders_panel(who_plays, (MOST_ROWS - len(rows)) * (SMALL_BUTTON_HEIGHT + SMALL))

    def _player_row(self, config: MatchConfig, index: int) -> Widget:
        player = config.players[index]
        name = SmallButton(
            config.name_of(index),
            partial(self._ask_for_name, index),
            id=f"rename:{index}",
            tip=(config.setup.scenario.side(player.side).title, "Press to give this player a name."),
            width=NAME_WIDTH,
        )
        choose = partial(self._edit_player, player_config_edits.with_controller, index)
        choices = Choices(_controllers(config, index), player.controller, choose, f"player:{index}", grow=1)
        return Row([name, Row([choices, self._team_button(config, index)], grow=1)], MEDIUM)

    def _team_button(self, config: MatchConfig, index: int) -> Widget:
        side = config.players[index].side
        if index != config.team(side)[0]:
            leave, tip = (
                partial(self._edit_player, player_config_edits.without_teammate, index),
                ("Remove this teammate",),
            )
            return SmallButton("−", leave, id=f"leave:{index}", tip=tip, width=TEAM_BUTTON_WIDTH)
        if player_config_edits.has_room_for_teammate(config, side):
            join = partial(self._edit_player, player_config_edits.with_teammate, index)
            return SmallButton("+", join, id=f"join:{index}", tip=TEAMMATE, width=TEAM_BUTTON_WIDTH)
        return Spacer(width=TEAM_BUTTON_WIDTH)

    def _term_rows(self, config: MatchConfig) -> list[Widget]:
        rows: list[Widget] = []
        if any(player.controller is Controller.CHIMERA for player in config.players):
            level = Choices(
                DIFFICULTIES, config.difficulty, lambda to: self._change(difficulty=to), "difficulty"
            )
            rows.append(FormRow("Difficulty", level))
        if len(config.people) > 1:
            chosen = "secret" if config.secrets else "open"
            table = Choices(TABLES, chosen, lambda to: self._change(secrets=to == "secret"), "table")
            rows.append(FormRow("Hot-seat", table))
        if any(side.zone for side in config.setup.scenario.sides):
            chosen = "zones" if config.deploying else "fixed"
            start = Choices(
                DEPLOYMENTS, chosen, lambda to: self._change(deploying=to == "zones"), "deployment"
            )
            rows.append(FormRow("Deployment", start))
        return rows


def _controllers(config: MatchConfig, index: int) -> list[Option[Controller]]:
    """Return who could play in one player's place. A veteran goes by the name of its personality."""
    player, setup = config.players[index], config.setup
    options = {option.value: option for option in CONTROLLERS}
    if not any(
        setup.listing(force.unit).kind == "chimera"
        for force in setup.scenario.side(player.side).possible_forces
    ):
        del options[Controller.CHIMERA]
    if (personality := player.personality or DEFAULT_PERSONALITY) != DEFAULT_PERSONALITY:
        meaning = f"{personalities()[personality].summary} {VETERAN}"
        options[Controller.VETERAN] = Option(Controller.VETERAN, personality.capitalize(), meaning)
    return list(options.values())
