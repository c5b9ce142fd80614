import pytest

from game.engine.events import Progressed
from game.engine.scenario import Controller
from game.ui import routes
from game.ui.board.speech_bubble import SPEECH_SECONDS
from tests.support.units import sheet

pytestmark = pytest.mark.usefixtures("unpainted")


@pytest.fixture
def player(seat):
    sides = {"red": {"controller": Controller.GREEDY}}
    return seat("...#..\n.ad#m.\n.ef#n.\n...#..", a=sheet(AWR=30), sides=sides)


def labels_after_an_objective(player):
    """Return the boxes of the labels that a spoken line adds to the board."""
    viewport = player.top_screen.viewport
    player.send()
    before = len(viewport.labels.drawn)
    viewport.animator.play([Progressed(viewport.view.side, "Hold", 1, 1, "Side")])
    for _ in range(3):
        player.send()
    return viewport.labels.drawn[before:]


def test_a_line_is_shown_near_its_speaker_clear_of_figures_and_labels_and_then_goes(player):
    viewport = player.top_screen.viewport
    [bubble] = labels_after_an_objective(player)
    speaker = viewport.animator.sprites[viewport.animator.speech.remark.speaker].body(viewport.camera)
    assert bubble.inflate(300, 300).colliderect(speaker)
    assert bubble.collidelist([*viewport.board.figure_boxes, *viewport.labels.drawn[:-1]]) < 0
    for _ in range(round(SPEECH_SECONDS * 10) + 1):
        player.send(seconds=0.1)
    assert bubble not in viewport.labels.drawn


def test_the_setting_turns_lines_off(player):
    routes.settings(player.window)
    player.send()
    player.press("spoken_lines:off")
    player.press("back")
    player.send()
    assert not labels_after_an_objective(player)
