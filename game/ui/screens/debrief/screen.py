"""How the battle ended, and what each unit did."""

from collections import defaultdict

import pygame
from pygame import Surface

from game.content.victories import note_victory
from game.engine.components import Identity
from game.files.reading import BadInput
from game.match.known_names import as_remembered, misnamed
from game.match.match import Match
from game.match.outcome_text import describe_match_ending
from game.match.unit_statistics import UnitStatistics, unit_statistics
from game.render.miniature_sprites import portrait
from game.render.theme import CHOICE, ENEMY, SECONDARY, TEXT, Typeface, side_colours
from game.ui.board.camera import Camera
from game.ui.board.scenery import ground_for
from game.ui.board.still_picture import draw_forces
from game.ui.hud.objective_panel import checklist
from game.ui.screens.briefing.screen import BriefingScreen
from game.ui.screens.loading.screen import watch
from game.ui.sound import Cue
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import RIGHT, Canvas, capitals
from game.ui.toolkit.layer import MIDDLE_LEFT
from game.ui.toolkit.window import Screen, Window

WIDTH, INSET, ROW = 820, 36, 42
INNER = WIDTH - 2 * INSET
MOST_ROWS = 9
BUTTONS = (
    ("again", "Play again", pygame.K_RETURN),
    ("replay", "Replay", pygame.K_r),
    ("title", "Title", pygame.K_ESCAPE),
)
AFTER_LESSONS = (
    ("title", "Pick a battle", pygame.K_RETURN),
    BUTTONS[1],
    ("again", "Train again", pygame.K_a),
)
AFTER_A_WIN = (("title", "Next battle", pygame.K_RETURN), BUTTONS[1], ("again", "Play again", pygame.K_a))
IN_A_CAMPAIGN = (("onward", "Go on", pygame.K_RETURN), *BUTTONS[1:])
COLUMNS = (("Attacks", 380), ("Hits", 440), ("Expected", 535), ("Damage", 615), ("Fate", WIDTH - INSET))


class DebriefScreen(Screen):
    def __init__(self, window: Window, match: Match, camera: Camera) -> None:
        super().__init__(window)
        self.match = match
        self._page = 0
        self._view = match.battle.view(None).renamed(as_remembered(match.battle.steps, match.config.people))
        self._ground = ground_for(match.config.setup)
        self._ground.set_rubble(match.view.terrain.rubble)
        self._camera = Camera(
            camera.viewport, camera.x - camera.viewport[0] / camera.zoom / 5, camera.y, camera.zoom
        )
        outcome = match.battle.outcome
        window.sound(Cue.VICTORY if outcome and outcome.winner in match.config.people else Cue.DEFEAT)
        if _triumph(match) and not (window.locked or match.save_file):
            try:
                note_victory(match.config.setup.scenario.name)
            except BadInput as error:
                window.show_error(error)

    def close(self) -> None:
        self._ground.close()

    def press(self, id: str) -> None:
        if id == "again":
            self.window.show(BriefingScreen(self.window, self.match.config))
        elif id == "onward" and self.match.save_file:
            from game.ui.screens.campaign.stop_screen import come_back

            come_back(self.window, self.match.save_file, self.match.battle)
        elif id == "replay":
            watch(self.window, self.match.replay())
        elif id == "title":
            self.window.go_home()
        else:
            self._page = int(id.removeprefix("page:"))

    def draw(self, screen: Surface) -> None:
        view = self._view
        self.begin(screen)
        self._camera.viewport = screen.size
        self._ground.draw(screen, self._camera, view.terrain.open_doors, self.window.ambient_seconds)
        draw_forces(screen, self._camera, self.layer.scale, view, side_colours(self.match.config.sides))
        self.layer.place(self.layer.paint(_paint, self.match, self._page), MIDDLE_LEFT, dx=48)
        self.layer.draw(screen, self.pointer)


def _triumph(match: Match) -> bool:
    """People on one side have beaten the bots."""
    outcome = match.battle.outcome
    return outcome is not None and list(match.config.people) == [outcome.winner]


def _paint(scale: float, match: Match, page: int) -> Canvas:
    view, people, sides = match.battle.view(None), match.config.people, match.config.sides
    outcome, colours = view.outcome, side_colours(sides)
    assert outcome is not None
    judged = outcome.winner if outcome.winner in (people or sides) else (people or sides)[0]
    objectives = [row for row in view.objectives if row.side == judged]
    records = unit_statistics(match.battle.history(), as_remembered(match.battle.steps, people))
    records.sort(key=lambda pair: (sides.index(pair[0].side), pair[0].number))
    seen_as = _seen_as(match)
    if outcome.winner is None:
        headline, colour = "No decision", SECONDARY
    elif len(people) == 1:
        headline, colour = ("Victory", CHOICE) if outcome.winner in people else ("Defeat", ENEMY)
    else:
        headline, colour = f"{view.scenario.side(outcome.winner).title} wins", colours[outcome.winner]
    luck = 204 + 24 * len(objectives)
    table, pages = luck + 28 * len(sides) + 20, widgets.pages(len(records), MOST_ROWS)
    foot = table + 12 + ROW * min(len(records), MOST_ROWS) + 8
    canvas = Canvas(scale, WIDTH, foot + ROW * (pages > 1) + 92)
    canvas.plate(accent=colour)
    canvas.label(f"Debrief · {view.scenario.name} · round {outcome.rounds}", INSET, 44, room=INNER)
    canvas.text(capitals(headline), INSET, 116, 72, colour, Typeface.DISPLAY, room=INNER)
    canvas.text(describe_match_ending(match), INSET, 152, 22, room=INNER)
    checklist(canvas, objectives, INSET, 190, 400)
    for index, side in enumerate(sides):
        y, title = luck + 28 * index, view.scenario.side(side).title
        canvas.text(title, INSET, y, 22, colours[side], Typeface.HEADING, room=220)
        canvas.text(_luck([record for who, record in records if who.side == side]), INSET + 232, y, 20)
    for heading, x in COLUMNS:
        canvas.label(heading, x, table, align=RIGHT)
    for index, (identity, record) in enumerate(records[page * MOST_ROWS :][:MOST_ROWS]):
        y = table + 12 + ROW * index
        canvas.rule(INSET, y, INNER)
        size = round(40 * scale), round(34 * scale)
        canvas.picture(portrait(identity.miniature, colours[identity.side], size), INSET, y + 5)
        if note := seen_as.get(identity):
            canvas.text(identity.name, INSET + 52, y + 21, 20, TEXT, Typeface.HEADING, room=220)
            canvas.text(note, INSET + 52, y + 38, 16, SECONDARY, room=280)
        else:
            canvas.text(identity.name, INSET + 52, y + 29, 22, TEXT, Typeface.HEADING, room=220)
        cells = (record.attacks, record.hits, f"{record.expected:.1f}", record.damage, record.fate)
        for cell, (_, x) in zip(cells, COLUMNS, strict=True):
            canvas.text(str(cell), x, y + 28, 18, TEXT, Typeface.STRONG, RIGHT, room=150)
    widgets.pager(canvas, page, pages, (INSET, foot, INNER, ROW))
    third, top = (INNER + 12) / 3, canvas.height - 84
    usual = AFTER_A_WIN if _triumph(match) else BUTTONS
    buttons = IN_A_CAMPAIGN if match.save_file else AFTER_LESSONS if view.scenario.lessons else usual
    for index, (id, label, key) in enumerate(buttons):
        canvas.button(id, label, (INSET + third * index, top, third - 12, 48), key, primary=not index)
    canvas.hotspot("title", (0, 0, 0, 0), (pygame.K_ESCAPE,))
    return canvas


def _seen_as(match: Match) -> dict[Identity, str]:
    """Return a note for each unit that one of several opposing players knew by another name."""
    people, aliases = match.config.people, defaultdict(list)
    for side in people if len(people) > 1 else ():
        for true, alias in misnamed(match.battle.steps, side):
            if alias.name != true.name:
                aliases[true].append(alias.name)
    return {true: f"Seen as {' and '.join(dict.fromkeys(names))}" for true, names in aliases.items()}


def _luck(records: list[UnitStatistics]) -> str:
    if not (attacks := sum(each.attacks for each in records)):
        return "made no attack"
    hits, expected = sum(each.hits for each in records), sum(each.expected for each in records)
    return f"hit with {hits} of {attacks}, where the odds gave {expected:.1f}"
