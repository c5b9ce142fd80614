from functools import partial

from pygame import FRect

from game.ui.hud.handlers import HudHandlers
from game.ui.toolkit.canvas import Hotspot


def test_a_hotspot_is_known_by_the_handler_that_it_is_bound_to():
    handlers = HudHandlers(choose_unit=[].append, choose_action=[].append)
    portrait = Hotspot("", FRect(), on_press=partial(handlers.choose_unit, 7))
    button = Hotspot("", FRect(), on_press=partial(handlers.choose_action, "fire"))
    assert [handlers.unit_of(each) for each in (portrait, button, None)] == [7, None, None]
    assert [handlers.action_of(each) for each in (portrait, button, None)] == [None, "fire", None]


def test_handlers_that_were_never_given_are_not_mistaken_for_each_other():
    handlers = HudHandlers()
    assert handlers.unit_of(Hotspot("", FRect(), on_press=partial(handlers.scroll_log, 1))) is None
