"""A presentation is all that the window asks of a game. Its functions take that game's own view or book."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from game.engine.battle import Battle
from game.engine.commands import Attack, Targeted
from game.engine.exploits import Exploits
from game.engine.match_config import MatchConfig
from game.engine.scenario import LessonTask
from game.match.lesson_tasks import OrderTest
from game.match.match import Match
from game.match.service_news import ServiceNews
from game.match.unit_statistics import EventCounter
from game.text.log import Caption
from game.text.reference.article import Article
from game.ui.board.presentation import BoardPresentation
from game.ui.hud.hud import Hud
from game.ui.toolkit.canvas import Tip


@dataclass(frozen=True, kw_only=True)
class Presentation(BoardPresentation):
    hud: type[Hud[Any]]
    opening: Caption
    """What the kiosk says of a battle before its first roll."""
    caption: Callable[[Any, Callable[[int], str]], Caption]
    """It explains a roll for the kiosk, given a function that names units."""
    articles: Callable[[Any], tuple[Article, ...]]
    count_event: EventCounter
    """It adds one of the game's own events to the statistics of a battle."""
    exploits: Callable[[Battle], Exploits]
    """It finds who dropped whom in a battle, and who rescued whom."""
    with_service_marks: Callable[[MatchConfig], MatchConfig] = lambda config: config
    """It puts what earlier battles have left on the soldiers of a new one. It raises BadInput."""
    keep_service: Callable[[Match], ServiceNews] = lambda match: ServiceNews()
    """It adds a finished battle to its soldiers' records. It raises BadInput."""
    callsign_of: Callable[[Any], str] = lambda listing: ""
    unit_tooltip: Callable[[Any, str], Tip] = lambda book, unit: ()
    """It describes a unit of a book, by its id, for the skirmish set-up."""
    is_passenger: Callable[[Any], bool] = lambda view: False
    """It says whether the acting unit is riding with no work to do, and so may be told to ride on."""
    attack_commands: tuple[type[Targeted], ...] = (Attack,)
    """A player who could still give one of these is asked before their turn is ended."""
    tip_subjects: Callable[[Any], Iterable[str]] = lambda view: ()
    """It lists what the side to act has before it that a first-time tip could explain."""
    lesson_orders: Mapping[LessonTask, OrderTest] = field(default_factory=dict)
    """These say which commands serve the lessons that only this game has."""
