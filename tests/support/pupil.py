"""A pupil does only what a lesson's panel says, with whichever device the test player has."""

import itertools
import re

import pygame

from game.engine.commands import Attack
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.debrief.screen import DebriefScreen
from game.ui.screens.title.screen import TitleScreen
from tests.support.input_devices import Finger, Keyed, Pad


def start_from_title(hands, setup):
    player = hands()
    player.window.show(TitleScreen(player.window, [setup]))
    player.send()
    for _ in ("title", "briefing"):
        assert setup.scenario.name.upper() in player.reads()
        if isinstance(player, Keyed):
            player.hit("A" if hands is Pad else "Enter")
        else:
            player.press("deploy")
    while not isinstance(player.top_screen, BattleScreen):
        player.send()
    settle(player)
    return player


def panel(player):
    """The lesson's words: its title, its number, its text and, last, what to do."""
    panels = ([text for text, _ in canvas.words] for canvas, _ in player.layer.placed)
    return next((words for words in panels if any(text.startswith("LESSON") for text in words)), None)


def in_the_open(player, cell):
    pixel = player.pixel_of(cell)
    assert player.window.surface.get_rect().collidepoint(pixel) and not player.layer.covers(pixel), (
        panel(player),
        cell,
        pixel,
    )
    return pixel


def pixel_named(player, name):
    """Return the pixel of the button, or the row of the table, that shows the name which a direction gave."""
    if name == "the card at the bottom left":
        return player.place_of("name")
    if name == "the grenade button":
        return player.place_of("action:throw")
    kind = "attack:" if " in the table" in name else "action:"
    label, scale = name.partition(" in the table")[0], player.layer.scale
    for canvas, at in player.layer.placed:
        for text, box in canvas.words:
            pixel = (box.centerx + at[0]) * scale, (box.centery + at[1]) * scale
            if text == label and (found := player.layer.at(pixel)) and found[0].id.startswith(kind):
                return pixel
    raise AssertionError(f"nothing on screen is called {name}")


def obey(player, choose=lambda cells: cells[len(cells) // 2]):
    """Do the one thing that the panel asks."""
    screen, direction = player.top_screen, panel(player)[-1]
    if "same place" in direction:
        player.click(player.window.pointer)
    elif direction.startswith("Answer") and isinstance(player, Keyed):
        player.hit("A" if isinstance(player, Pad) else "Y")
    elif direction.startswith("Answer"):
        player.press("answer:1")
    elif direction == "The odds are at the bottom right.":
        assert "HIT | DROP" in player.reads()
    elif direction == "The whole card is at the bottom left.":
        assert screen.viewport.hud.card_size.whole
    elif direction.startswith("You have no shot") and isinstance(player, Keyed):
        player.hit("Y" if isinstance(player, Pad) else "E")
    elif direction.startswith("You have no shot"):
        player.press("action:end-turn")
    elif direction.startswith("Steer"):
        player.steer(_cell_meant(screen, direction, choose))
    elif isinstance(player, Keyed):
        player.hit(re.search(r"Press (\S+) to", direction)[1])
    else:
        _point(player, direction, choose)
    settle(player)


def settle(player):
    """Wait until the panel asks for something, through any turns that end by themselves."""
    for _ in range(20):
        player.wait()
        screen = player.top_screen
        if not isinstance(screen, BattleScreen) or screen.tutorial.lesson is None:
            return
        if panel(player)[-1] not in screen.tutorial.lesson.text:
            return
    raise AssertionError("the turns never stopped ending by themselves")


def _cell_meant(screen, direction, choose):
    if "marked ground" in direction:
        return choose(list(screen.tutorial.lesson.area.cells()))
    if "blue cell" in direction:
        return choose(screen.tutorial.safe_cells(screen.player)[:5])
    view = screen.player
    return min(
        screen.tutorial.targets(view), key=lambda unit: bool(view.objection(Attack(unit.id)))
    ).footprint.cell


def _point(player, direction, choose):
    verbs = "Tap|Hold a finger on" if isinstance(player, Finger) else "Click|Right-click|Point at"
    found = re.search(rf"({verbs}) (.*)\.", direction)
    assert found, direction
    verb, what = found.groups()
    if re.match("the target|an enemy|the marked ground|a blue cell", what):
        cell = _cell_meant(player.top_screen, direction, choose)
        if not player.top_screen.tutorial.strict and player.layer.covers(player.pixel_of(cell)):
            player.find(cell)
        pixel = in_the_open(player, cell)
    else:
        pixel = pixel_named(player, what)
    if verb == "Right-click":
        player.click(pixel, 3)
    else:
        getattr(player, {"Point at": "point", "Hold a finger on": "hold"}.get(verb, "click"))(pixel)


def follow(player, until=None, each_step=lambda: None, **habits):
    """Go on to a task's lesson, or to the debrief. Return the titles of the lessons on the way."""
    titles = []
    settle(player)
    for _ in range(200):
        if not isinstance(player.top_screen, BattleScreen) or player.top_screen.tutorial.lesson.task is until:
            return list(dict.fromkeys(titles))
        titles.append(panel(player)[0])
        each_step()
        if isinstance(player.top_screen, BattleScreen):
            obey(player, **habits)
    raise AssertionError(f"stuck at {panel(player)}")


def won(player):
    return isinstance(player.top_screen, DebriefScreen) and "VICTORY" in player.reads()


def assert_lesson_is_clear(player):
    """The panel is whole and overlaps nothing, and the actor and the lesson's ground are in the open."""
    layer, screen = player.layer, player.top_screen
    assert not any("…" in text for text in panel(player))
    for (a, a_at), (b, b_at) in itertools.combinations(layer.placed, 2):
        assert not any(x.move(a_at).colliderect(y.move(b_at)) for x in a.solid for y in b.solid)
    canvas, at = layer.placed[-1]
    assert pygame.FRect(0, 0, layer.width, layer.height).contains((*at, canvas.width, canvas.height))
    for (_, first), (_, second) in itertools.combinations(canvas.words, 2):
        assert not first.colliderect(second)
    area = screen.tutorial.lesson.area
    for cell in [screen.view.actor.footprint.cell, *(area.cells() if area else ())]:
        in_the_open(player, cell)
