"""A volley at flesh, written for icepool from the rules and sharing no code with them."""

from functools import cache

import icepool

from rules.aegis.terms import VITALS


def icepool_odds(book, attack, body):
    """The chance to hit, the chance to drop and the mean net damage, under the default options."""
    damage, needed = attack.damage, attack.check.tn - attack.check.bonus
    places = {face: place for place, faces in book.core.hit_locations.items() for face in faces}
    bullets, severe = damage.bullets[0] @ icepool.d(damage.bullets[1]), book.core.wounds.severe_bypass

    def land(a, b):
        if (a, b) != (10, 10) and ((a, b) == (1, 1) or a + b < needed):
            return "", False
        return str(places.get(min(a, b), attack.choice)), (a, b) == (10, 10)

    @cache
    def volley(part, critical):
        """Each outcome is whether the location is gone, and the net damage."""

        def bullet(state, die):
            first, second, worn, total = state
            dr = part.natural_dr + sum(layer.dr for layer in part.layers if layer.integrity > worn)
            net = damage.base + die - max(0, dr - damage.ignores_dr) - damage.cover_dr
            if net <= 0:
                return state
            left = max(0, first - net), max(0, second - max(0, net - first))
            if net >= severe:
                left = 0, left[1] if first else 0
            return *left, worn + bool(part.layers), total + net

        die = icepool.Die([damage.die]) if critical else icepool.d(damage.die)
        after = [icepool.Die([(part.first, part.second, 0, 0)])]
        for _ in range(bullets.max_outcome()):
            after.append(icepool.map(bullet, after[-1], die, star=False))
        ends = bullets.map(lambda count: after[count], star=False)
        return ends.map(lambda state: (not state[0] and not state[1], state[3]), star=False)

    hit = drop = mean = 0
    landings = icepool.map(land, icepool.d10, icepool.d10, star=False)
    for (name, critical), chance in zip(landings.outcomes(), landings.probabilities(), strict=True):
        if name:
            place = type(attack.choice)(name)
            gone, net = volley(body[place], critical).marginals
            hit += chance
            drop += chance * gone.probability(True) * (place in VITALS)
            mean += chance * net.mean()
    return float(hit), float(drop), float(mean)
