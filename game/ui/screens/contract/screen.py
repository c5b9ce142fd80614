"""The contract screen briefs a generated mission, and lets the player draw another or share this one."""

from datetime import date
from functools import partial

import pygame
from msgspec.structs import replace

from game.content.won_scenarios import read_victories
from game.contracts.compose import contract_setup
from game.contracts.export import save_to_own_scenarios
from game.contracts.terms import THREATS, Contract, Kind
from game.engine.match_config import Difficulty, MatchConfig
from game.files.reading import BadInput
from game.render.theme import ALLY, HIGHLIGHT
from game.ui import routes
from game.ui.shared import threat_mark
from game.ui.shared.base_briefing import BaseBriefingScreen
from game.ui.shared.difficulty_options import DIFFICULTIES
from game.ui.shared.grade_marks import grade_mark
from game.ui.toolkit.buttons import SmallButton
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.choices_and_sliders import Choices, FormRow, Option
from game.ui.toolkit.layer import BOTTOM_RIGHT
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import LABEL, LARGE, MEDIUM, SMALL, TITLE
from game.ui.toolkit.text import Text
from game.ui.toolkit.text_prompt import TextPrompt
from game.ui.toolkit.window import Window
from rules.names import RuleError

WIDTH, HEIGHT = 900, 200
THREAT_OPTIONS = [Option(each, word) for each, word in zip(THREATS, threat_mark.THREATS, strict=True)]
KIND_OPTIONS: list[Option[Kind | None]] = [
    Option(None, "Any"),
    *(Option[Kind | None](each, each.capitalize()) for each in Kind),
]


def quick_battle(window: Window, after: str = "") -> None:
    window.show(ContractScreen(window, Contract.from_code(after).following() if after else Contract.of()))


def todays_contract(window: Window) -> None:
    window.show(ContractScreen(window, Contract.of_day(date.today())))


def ask_for_code(window: Window, typed: str = "", fault: str = "") -> None:
    """Ask for a contract's code, and show that contract. A code with a slip is offered again."""

    def read(code: str) -> None:
        try:
            window.show(ContractScreen(window, Contract.from_code(code)))
        except RuleError as error:
            ask_for_code(window, code, f"{error}.")

    window.open(TextPrompt(window, "A contract’s code", typed, read, fault))


class ContractScreen(BaseBriefingScreen):
    covered_below = HEIGHT

    def __init__(
        self,
        window: Window,
        contract: Contract,
        difficulty: Difficulty = Difficulty.NORMAL,
        wanted_kind: Kind | None = None,
    ) -> None:
        super().__init__(
            window, MatchConfig.of(contract_setup(contract, window.rules), difficulty=difficulty)
        )
        self.contract, self._wanted_kind, self._note = contract, wanted_kind, ""
        try:
            self._grades = read_victories().grades(self.config.setup)
        except BadInput as error:
            self._grades = {}
            window.show_error(error)

    def _show(self, contract: Contract, wanted_kind: Kind | None) -> None:
        self.window.show(screen := ContractScreen(self.window, contract, self.config.difficulty, wanted_kind))
        screen.layer.focus = self.layer.focus

    def _draw_another(self, kind: Kind | None) -> None:
        self._show(self.contract.following(kind), kind)

    def _choose_threat(self, threat: int) -> None:
        self._show(replace(self.contract, threat=threat), self._wanted_kind)

    def _choose_difficulty(self, difficulty: Difficulty) -> None:
        self.config = replace(self.config, difficulty=difficulty)

    def _choose_players(self) -> None:
        routes.briefing(self.window, self.config, partial(self._show, self.contract, self._wanted_kind))

    def _copy_code(self) -> None:
        pygame.scrap.put_text(self.contract.code)
        self._note = "The code is on the clipboard."

    def _save(self) -> None:
        try:
            self._note = f"Saved among your scenarios, as {save_to_own_scenarios(self.config.setup).name}."
        except BadInput as error:
            self.window.show_error(error)

    def panel(self) -> Canvas:
        return self.layer.build(self._orders, self.config.difficulty)

    def _orders(self, difficulty: Difficulty) -> Widget:
        levels = Choices(DIFFICULTIES, difficulty, self._choose_difficulty, "difficulty", grow=1)
        tip = "Players", "Add a teammate, or let a friend play the enemy."
        players = SmallButton(
            "Players", self._choose_players, id="players", key=pygame.K_p, tip=tip, width=110
        )
        return self.orders_panel(FormRow("Difficulty", Row([levels, players], MEDIUM)))

    def place_other_panels(self) -> None:
        self.layer.place(self.layer.build(self._terms, self._note), BOTTOM_RIGHT)

    def _terms(self, note: str) -> Widget:
        contract, today = self.contract, self.contract == Contract.of_day(date.today())
        best = self._grades.get(self.config.difficulty)
        heading = [
            Text(f"{'Today’s contract' if today else 'Contract'} · {contract.kind}", LABEL, HIGHLIGHT),
            Text(contract.code, TITLE, size=32),
            grade_mark(best, f"Your best: {best.label}") if best else None,
            Text(note, colour=ALLY, grow=1),
        ]
        sharing = "Copy code", "Whoever enters this code on the title gets the same contract."
        buttons = [
            SmallButton(
                "Another",
                partial(self._draw_another, self._wanted_kind),
                id="another",
                key=pygame.K_n,
                grow=1,
            ),
            SmallButton("Copy code", self._copy_code, id="copy", key=pygame.K_c, tip=sharing, grow=1),
            SmallButton(
                "Enter a code", partial(ask_for_code, self.window), id="code", key=pygame.K_e, grow=1
            ),
            SmallButton("Save as a scenario", self._save, id="save", key=pygame.K_v, grow=1),
        ]
        rows = [
            Row(heading, LARGE),
            FormRow("Threat", Choices(THREAT_OPTIONS, contract.threat, self._choose_threat, "threat")),
            FormRow("Kind", Choices(KIND_OPTIONS, self._wanted_kind, self._draw_another, "kind")),
            Row(buttons),
        ]
        return Panel(Column(rows, SMALL), (LARGE, MEDIUM), width=WIDTH)
