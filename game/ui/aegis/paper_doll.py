"""The paper doll shows a body's hit locations."""

from game.ui.toolkit.canvas import Point

_ARM = [(21, 27), (30, 31), (35, 56), (36, 78), (28, 78), (25, 56), (21, 45)]
_LEG = [(14, 72), (2, 72), (4, 102), (6, 134), (21, 134), (16, 126), (17, 100)]
_FORELEG = [(17, 18), (28, 18), (31, 60), (34, 96), (20, 96), (21, 60)]
DOLL: dict[str, list[Point]] = {
    "head": [(-10, 6), (-7, 1), (0, 0), (7, 1), (10, 6), (10, 17), (5, 23), (-5, 23), (-10, 17)],
    "torso": [(-17, 27), (17, 27), (18, 44), (13, 68), (-13, 68), (-18, 44)],
    "left-arm": [*_ARM],
    "right-arm": [(-x, y) for x, y in _ARM],
    "left-leg": [*_LEG],
    "right-leg": [(-x, y) for x, y in _LEG],
    "front-left-leg": [(x + 4, y + 66) for x, y in _FORELEG],
    "front-right-leg": [(-x - 4, y + 66) for x, y in _FORELEG],
}
"""The outline of each hit location is measured from the top of the doll's head."""
