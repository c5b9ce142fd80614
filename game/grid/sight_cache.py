"""This module remembers, from one step to the next, whether any of several viewers sees a place."""

import math

from game.grid.cells import Footprint, distance
from game.grid.line_of_sight import sees
from game.grid.terrain import Terrain

Viewpoint = tuple[Footprint, float]
"""This is where someone stands, and the metres beyond which they are blind."""


def spots(terrain: Terrain, post: Viewpoint, place: Footprint) -> bool:
    eye, limit = post
    # Sight is mutual, so one order of the pair serves both sides from the cache.
    seen = sees(terrain, eye, place) if eye < place else sees(terrain, place, eye)
    return seen and (limit == math.inf or distance(eye, place) <= limit)


class SightCache:
    """This remembers what a set of viewers sees.

    Between two looks one unit has usually moved, so only the lines to and from it are traced again.
    """

    def __init__(
        self, terrain: Terrain, posts: frozenset[Viewpoint], last: "SightCache | None" = None
    ) -> None:
        self._terrain, self._posts = terrain, posts
        self._seen_from: dict[Footprint, Viewpoint | None] = {}
        last = last if last and last._terrain is terrain else None
        self._was_seen_from = last._seen_from if last else {}
        self._new_posts = posts - last._posts if last else posts

    def sees(self, place: Footprint) -> bool:
        if place not in self._was_seen_from:
            post = self._seen_from.get(place) or self._search(self._posts, place)
        elif (post := self._was_seen_from[place]) is None:
            post = self._search(self._new_posts, place) if self._new_posts else None
        elif post not in self._posts:
            post = self._search(self._posts, place)
        self._seen_from[place] = post
        return post is not None

    def _search(self, posts: frozenset[Viewpoint], place: Footprint) -> Viewpoint | None:
        for post in posts:
            if spots(self._terrain, post, place):
                return post
        return None
