"""A pack's moves are played together, ahead of the bites that came between them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from game.engine import events
from game.engine.view import View

Travel = events.Moved | events.Appeared | events.Vanished


@dataclass
class PackMove:
    by_unit: dict[int, list[Travel]] = field(default_factory=dict)


@dataclass
class ViewReached:
    """The panels take this view, between the events of one command and those of the next."""

    view: View
    moved_early: set[int] = field(default_factory=set)
    """These figures have already made moves that come after the view."""


Queued = events.Event | PackMove | ViewReached


def with_pack_moves_together(
    items: Iterable[events.Event | View], in_pack: Callable[[int], bool]
) -> list[Queued]:
    """Return the items in the order of playing, with each run of a pack's moves brought forward to its first.

    No move passes anything that might have caused it, or that it might explain: see `_ends_run`.
    """
    queue: list[Queued] = []
    together: PackMove | None = None
    views: list[ViewReached] = []
    fighting: set[int] = set()
    for item in items:
        if isinstance(item, View):
            views.append(ViewReached(item))
            queue.append(views[-1])
        elif isinstance(item, Travel) and in_pack(item.unit):
            if together is None or item.unit in fighting:
                together, views, fighting = PackMove(), [], set()
                queue.append(together)
            together.by_unit.setdefault(item.unit, []).append(item)
            for view in views:
                view.moved_early.add(item.unit)
        else:
            queue.append(item)
            if _ends_run(item, in_pack):
                together = None
            elif isinstance(item, events.Attacked):
                fighting |= {item.unit, item.target}
            elif not isinstance(item, events.TurnBegan | events.Retold) and hasattr(item, "unit"):
                fighting.add(item.unit)
    return queue


def _ends_run(event: events.Event, in_pack: Callable[[int], bool]) -> bool:
    """Return whether an event is a fall, a shot, a new round, or something that another unit does."""
    match event:
        case events.Afflicted():
            return not event.able
        case events.Attacked():
            return not (event.melee and in_pack(event.unit))
        case events.TurnBegan():
            return not in_pack(event.unit)
    return isinstance(
        event, events.RoundBegan | events.Moved | events.Shifted | events.DoorWorked | events.Announced
    )
